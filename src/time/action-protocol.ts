// How the scheduler drives actions, without knowing any. Times pass through `playhead`, never as arguments,
// because a fraction passed to a call that is not inlined is boxed, and that would be garbage every frame.
import { FRACTION } from '../fraction.js';

/** In seconds. Sums of steps that fall this short of a deadline, by rounding, have reached it. */
export const TIME_TOLERANCE = 1e-9;

/** A step that would call one thing back more often than this is a mistake, and might never end. */
export const MOST_CALLS_IN_A_STEP = 1_000_000;

/** Seconds since the motion being updated began. Easing can take it past either end. */
export const playhead = { time: FRACTION };

/** The key that a node's running actions are found by. It is not their class, which only games with actions carry. */
export const ACTIONS: object = {};

/** One playing of an action on a node. */
export interface ActionRun<Target> {
  readonly node: Target;
  /** All that its motions remember. Each is told where its own numbers start. */
  readonly state: number[];
  /** A callback can end the run in the middle of an update, by stopping it or by removing the node. */
  readonly isDone: boolean;
  /** False once it is stopped by hand. If its node is only removed, what is due in the same step still plays. */
  playsOn: boolean;
  /** Set by a motion that must not be left as it is now, should the run end early. */
  onStop: ((node: Target) => void) | null;
  /** Set for the last update. A motion clears it if it is cut short with parts still to play. */
  reachedEnd: boolean;
}

/** What an action does. It never changes, so any number of runs can share it. */
export interface Motion<Target> {
  readonly duration: number;
  /** How many numbers of a run's state it needs. */
  readonly size: number;
  /** How many levels of other motions it is made of, if any. */
  readonly depth?: number;
  /** Reads where the node is. A repeat calls it again for each round. */
  start(run: ActionRun<Target>, at: number): void;
  /** Moves to `playhead.time`. `ending` is true once, in the last call, which writes exact final values. */
  update(run: ActionRun<Target>, at: number, ending: boolean): void;
  reverse(): Motion<Target>;
}
