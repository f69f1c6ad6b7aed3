// The properties that can be edited, each as the text or the tick that its control holds.
import { Node, type BlendMode } from '../index.js';
import { formatNumber } from './labels.js';

export interface Property {
  label: string;
  control: 'text' | 'checkbox';
  read(node: Node): string;
  /** Throws, having changed nothing, if the text will not do. */
  write(node: Node, text: string): void;
}

type KeyOf<Value> = { [Key in keyof Node]: Node[Key] extends Value ? Key : never }[keyof Node];

function numeric(
  label: string,
  get: (node: Node) => number,
  set: (node: Node, value: number) => void,
): Property {
  return {
    label,
    control: 'text',
    read: (node) => formatNumber(get(node)),
    write(node, text) {
      if (!text.trim() || Number.isNaN(Number(text)))
        throw new Error(`${label} must be a number, not "${text}".`);
      set(node, Number(text));
    },
  };
}

function numberField(key: KeyOf<number>): Property {
  return numeric(
    key,
    (node) => node[key],
    (node, value) => Object.assign(node, { [key]: value }),
  );
}

function flag(key: KeyOf<boolean>): Property {
  return {
    label: key,
    control: 'checkbox',
    read: (node) => String(node[key]),
    write: (node, text) => Reflect.set(node, key, text === 'true'),
  };
}

function readColor(node: Node): string {
  const { r, g, b } = node.getColor();
  return `#${((r << 16) | (g << 8) | b).toString(16).padStart(6, '0')}`;
}

export function listProperties(): Property[] {
  return [
    { label: 'name', control: 'text', read: (node) => node.name, write: (node, text) => node.setName(text) },
    ...(['tag', 'localZOrder', 'globalZOrder', 'x', 'y', 'scaleX', 'scaleY'] as const).map(numberField),
    numeric(
      'width',
      (node) => node.getContentSize().width,
      (node, width) => node.setContentSize({ ...node.getContentSize(), width }),
    ),
    numeric(
      'height',
      (node) => node.getContentSize().height,
      (node, height) => node.setContentSize({ ...node.getContentSize(), height }),
    ),
    numeric(
      'anchorX',
      (node) => node.getAnchorPoint().x,
      (node, x) => node.setAnchorPoint({ ...node.getAnchorPoint(), x }),
    ),
    numeric(
      'anchorY',
      (node) => node.getAnchorPoint().y,
      (node, y) => node.setAnchorPoint({ ...node.getAnchorPoint(), y }),
    ),
    ...(['rotation', 'opacity'] as const).map(numberField),
    { label: 'color', control: 'text', read: readColor, write: (node, text) => node.setColor(text) },
    {
      label: 'blendMode',
      control: 'text',
      read: (node) => node.blendMode,
      write: (node, text) => (node.blendMode = text as BlendMode),
    },
    ...(['visible', 'pickable', 'ySort', 'joinsYSort', 'sortingGroup', 'isolated', 'cached'] as const).map(
      flag,
    ),
  ];
}
