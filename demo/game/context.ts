import type { Stage } from 'zelkova2d';
import type { Art } from './art.js';
import type { Dice } from './dice.js';

/** What every part of the game is built with. */
export interface Context {
  readonly stage: Stage;
  readonly art: Art;
  readonly dice: Dice;
}
