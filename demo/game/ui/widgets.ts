// The pieces that the screens are made of.

import {
  Button,
  delayTime,
  DrawNode,
  easeBackOut,
  Label,
  LayerColor,
  Node,
  scaleTo,
  sequence,
  type Color,
} from 'zelkova2d';
import { FOREST, PAPER } from '../palette.js';

const SERIF = "'Iowan Old Style', 'Palatino Linotype', Palatino, Georgia, 'Liberation Serif', serif";

export function text(words: string, fontSize: number, color: Color = PAPER): Label {
  const outline = { color: FOREST, width: 3 };
  return new Label(words, { fontSize, fontFamily: SERIF, color, align: 'center', outline });
}

/** 44 CSS pixels on the smallest phone, which is what a finger needs. */
export const PILL_HEIGHT = 136;
/** Fonts differ between devices, so a row of a menu that comes out wider than this is shrunk. */
const MENU_WIDTH = 840;
const LOOKS = {
  gold: { normal: '#e6ad45', hover: '#f2c86b', pressed: '#cc8d2b', rim: '#fadf8e', ink: FOREST },
  dark: { normal: '#15301f', hover: '#2a6342', pressed: '#0d2014', rim: '#7d9a62', ink: PAPER },
};

/** A plate with round ends, anchored at its centre. */
export function pill(width: number, fill = LOOKS.dark.normal, stroke = LOOKS.dark.rim): Node {
  const plate = new DrawNode();
  plate.drawRect(
    { x: 0, y: 0, width, height: PILL_HEIGHT },
    { fill, stroke, lineWidth: 3, radius: PILL_HEIGHT / 2 },
  );
  plate.setContentSize(width, PILL_HEIGHT);
  plate.setAnchorPoint(0.5, 0.5);
  return plate;
}

/** Gold is for the choice that most players want. */
export function button(words: string, look: keyof typeof LOOKS, onClick: () => void, width = 380): Button {
  const { normal, hover, pressed, rim, ink } = LOOKS[look];
  const result = new Button({
    text: words,
    textStyle: { fontSize: 56, fontFamily: SERIF, color: ink },
    normal: pill(width, normal, rim),
    hover: pill(width, hover, rim),
    pressed: pill(width, pressed, rim),
    onClick,
  });
  result.name = words;
  return result;
}

/** A node placed at a fraction of its parent's width and height, so that it follows a resize. */
export function pinned(x: number, y: number): Node {
  const pin = new Node();
  pin.setNormalizedPosition(x, y);
  return pin;
}

/** Dims the screen, and pops up rows one after another, each at its height above the middle. */
export function menu(dimming: number, rows: [y: number, row: Node][]): Node {
  const veil = new LayerColor({ r: 9, g: 24, b: 16, a: dimming });
  const middle = veil.addChild(pinned(0.5, 0.5));
  rows.forEach(([y, row], index) => {
    const scale = Math.min(row.scaleX, MENU_WIDTH / row.getContentSize().width);
    row.setScale(0);
    row.runAction(sequence(delayTime(index * 0.05), scaleTo(0.3, scale).easing(easeBackOut)));
    middle.addChild(row).setPosition(0, y);
  });
  return veil;
}

/** Calls back when one of the keys or gamepad buttons goes down, for as long as the node is on stage. */
export function onPress(node: Node, inputs: string[], callback: () => void): void {
  node.on('keydown', (event) => {
    if (inputs.includes(event.code) && !event.repeat) callback();
  });
  node.on('gamepaddown', (event) => inputs.includes(event.button) && callback());
}
