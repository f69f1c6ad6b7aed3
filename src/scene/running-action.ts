import type { Action } from '../actions/action.js';
import type { Node } from './node.js';

/** One action on one node. Awaiting it gives true when it finishes, or false if it is stopped. It never rejects. */
export interface RunningAction extends PromiseLike<boolean> {
  /** What is being played. */
  readonly action: Action;
  /** What it is played on. */
  readonly node: Node;
  /** As given to `runAction`, or -1. */
  readonly tag: number;
  /** Whether it has finished or been stopped. */
  readonly isDone: boolean;
  /** Multiplies its time. 1 at first; 0 holds it. */
  speed: number;
  /** Leaves the node as it is now. Does nothing if it is done. */
  stop(): void;
}
