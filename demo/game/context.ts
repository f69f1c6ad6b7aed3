import type { Art } from './art.js';
import type { Dice } from './dice.js';

/** What a round is made from. */
export interface Context {
  readonly art: Art;
  readonly dice: Dice;
}
