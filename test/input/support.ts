import { onTestFinished } from 'vitest';
import { Node, Stage } from 'zelkova2d';

const PRESS_TYPES = ['pointerdown', 'pointerup', 'pointercancel', 'click'];

/** A headless 400 by 300 stage, a log of `name:event`, and ways to fill both. */
export function inputStage(options = {}) {
  const stage = new Stage({ width: 400, height: 300, ...options });
  onTestFinished(() => stage.dispose());
  const log: string[] = [];
  const listen = (node, types = PRESS_TYPES) => {
    for (const type of types) node.on(type, () => log.push(`${node.name}:${type.replace('pointer', '')}`));
    return node;
  };
  const send = (type, x, y, more = {}) => stage.input.sendPointer({ type, x, y, ...more });
  const tap = (x, y, more = {}) => {
    send('down', x, y, more);
    send('up', x, y, more);
  };
  return { stage, listen, send, tap, heard: () => log.splice(0).join(' ') };
}

export function box(parent, name, x = 0, y = 0, size = 100, node = new Node()) {
  Object.assign(node, { name, x, y }).setContentSize(size, size);
  parent.addChild(node);
  return node;
}
