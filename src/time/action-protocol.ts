// How the scheduler drives actions, without knowing any. Times pass through `playhead`, never as arguments,
// because a fraction passed to a call that is not inlined is boxed, and that would be garbage every frame.
import type { Node } from '../scene/node.js';

/** In seconds. Sums of steps that fall this short of a deadline, by rounding, have reached it. */
export const TIME_TOLERANCE = 1e-9;

/** A step that would call one thing back more often than this is a mistake, and might never end. */
export const MOST_CALLS_IN_A_STEP = 1_000_000;

/** Seconds since the runner being updated began. Easing can take it past either end. */
export const playhead = { time: 0.5 };

export interface ActionRun {
  readonly node: Node;
  /** A callback can stop the action, or destroy the node, in the middle of an update. */
  readonly isDone: boolean;
  /** Set for the last update. A runner clears it if it is stopped with parts still to play. */
  reachedEnd: boolean;
}

/** One action's state on one node. */
export interface Runner {
  /** Moves to `playhead.time`. `ending` is true once, in the last call, which writes exact final values. */
  update(run: ActionRun, ending: boolean): void;
}
