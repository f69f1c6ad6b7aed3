import type { CardName } from './edits.js';

/** Over twice the size at which the stage is shown, so that it is sharp on dense screens. */
export const STAGE_SIZE = { width: 1440, height: 1080 };

export interface Card {
  image: string;
  /** Where the card lies on the stage, whoever its parent is. */
  x: number;
  y: number;
  rotation: number;
}

export const cards: Record<CardName, Card> = {
  A: { image: new URL('../art/card-a.png', import.meta.url).href, x: 480, y: 690, rotation: -9 },
  B: { image: new URL('../art/card-b.png', import.meta.url).href, x: 860, y: 720, rotation: 8 },
  C: { image: new URL('../art/card-c.png', import.meta.url).href, x: 720, y: 345, rotation: -3 },
  D: { image: new URL('../art/card-d.png', import.meta.url).href, x: 1010, y: 440, rotation: 14 },
};

export const cardNames = Object.keys(cards) as CardName[];
