import type { Art } from './art.js';
import type { Dice } from '../scenes/dice.js';

/** The pictures and the random numbers that every part of a round shares. */
export interface Context {
  readonly art: Art;
  readonly dice: Dice;
}
