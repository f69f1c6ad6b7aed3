// The colours and the lettering.

import { Label } from 'zelkova2d';

export const INK = '#1a1230';
export const PAPER = '#fff6e2';
export const GOLD = '#ffd84d';
export const AQUA = '#4fe3f0';
export const ROSE = '#ff5c7a';

export function text(words: string | number, fontSize: number, color = PAPER): Label {
  const outline = { color: INK, width: 2 };
  return new Label(words, { fontSize, fontWeight: 'bold', color, outline, align: 'center' });
}
