// The bits of a node's `$life`. The low two are its phase, which goes round in this order.
import type { NodeHandle } from './handle.js';

export const OFF = 0;
/** From the start of `onEnter` until the children have entered. */
export const ENTERING = 1;
export const RUNNING = 2;
/** Inside `onExit`. */
export const EXITING = 3;
export const PHASE = 3;

/** Inside `onEnterTransitionDidFinish`, and past it. */
export const FINISHING = 1 << 2;
export const FINISHED = 1 << 3;
/** `onExitTransitionDidStart` has been called since the node entered. */
export const ANNOUNCED = 1 << 4;
/** A child arrived while the node was entering, and still has to enter. */
export const CHILD_WAITING = 1 << 5;
export const IN_CLEANUP = 1 << 6;

/** A removal is under way. Any further request only adds its wishes. */
export const REMOVING = 1 << 7;
export const WANTS_CLEANUP = 1 << 8;
export const WANTS_DESTROY = 1 << 9;

export const DESTROYED = 1 << 10;
export const STAGE_ROOT = 1 << 11;
export const PAUSED = 1 << 12;
/** A scene whose transition is still running, and which is not to finish entering yet. */
export const IN_TRANSITION = 1 << 13;

export const UNPICKABLE = 1 << 14;
/** Passed over by hit tests until told otherwise, yet it can listen. */
export const BACKDROP = 1 << 15;
/** A sorting group whatever `sortingGroup` is set to. */
export const ALWAYS_GROUP = 1 << 16;

/** Lets a pass of hooks go by a leaf without reading its row. */
export const HAS_HAD_CHILDREN = 1 << 17;

/** The engine's own, and hidden from the game: see parts.ts. */
export const PART = 1 << 18;

/** A layout wants to hear of its edits: see `noteEdit`. */
export const WATCHED = 1 << 24;

/** It or a descendant has had a collider: see tracking.ts. */
export const TRACKED = 1 << 27;

/** A scene that waits below another. It comes back as it was, paused nodes and all. */
export const STACKED = 1 << 19;

export function isNotPart(node: NodeHandle): boolean {
  return !(node.$life & PART);
}

export function phaseOf(node: NodeHandle): number {
  return node.$life & PHASE;
}

export function setPhase(node: NodeHandle, phase: number): void {
  node.$life = (node.$life & ~PHASE) | phase;
}

export function isRunning(node: NodeHandle): boolean {
  return phaseOf(node) >= RUNNING;
}
