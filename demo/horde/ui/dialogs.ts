// Everything that stops the game to ask the player something.

import {
  Button,
  Dialog,
  Label,
  LayerColor,
  Layout,
  setAccessible,
  Sprite,
  type Atlas,
  type Node,
} from 'zelkova2d';
import { GOLD, PAPER, text } from '../look.js';
import type { Upgrade } from '../upgrades.js';

/** 44 CSS pixels on a small phone, which is what a finger needs. */
export const TARGET = 72;
const WIDTH = 440;
const CARD_HEIGHT = 96;
export const BUTTON_COLOR = '#41327e';

/** What lies between a dialog and the stopped game. */
export function backdrop(): Node {
  return new LayerColor('#0b081c80');
}

export function dialog(title: string, rows: Node[]): Dialog {
  const heading = text(title, 44, GOLD);
  setAccessible(heading, { role: 'heading', name: title });
  const content = new Layout({ gap: 14, padding: 4, children: [heading, ...rows] });
  const panel = new Dialog({ accessibleName: title, color: '#1e1740', content });
  panel.name = title;
  panel.setNormalizedPosition(0.5, 0.5);
  return panel;
}

export function paragraph(words: string): Label {
  const label = new Label(words, {
    fontSize: 22,
    lineHeight: 30,
    color: PAPER,
    align: 'center',
    maxWidth: WIDTH,
  });
  setAccessible(label, { role: 'text', name: words });
  return label;
}

export function button(caption: string, onClick: () => void): Button {
  const textStyle = { fontSize: 26, fontWeight: 'bold' } as const;
  return new Button({ text: caption, textStyle, width: 260, height: TARGET, color: BUTTON_COLOR, onClick });
}

export function upgradeCard(atlas: Atlas, { picture, title, effect }: Upgrade, onClick: () => void): Button {
  const accessibleName = `${title}: ${effect}`;
  const card = new Button({
    accessibleName,
    width: WIDTH,
    height: CARD_HEIGHT,
    color: BUTTON_COLOR,
    onClick,
  });
  card.addChild(new Sprite(atlas.getFrame(picture))).attr({ x: 52, y: CARD_HEIGHT / 2, scale: 1.2 });
  card.addChild(text(title, 26)).attr({ anchorX: 0, x: 104, y: 63 });
  card.addChild(new Label(effect, { fontSize: 20, color: '#d5ccff' })).attr({ anchorX: 0, x: 104, y: 31 });
  return card;
}
