// Tells sets of colliders what has become of their nodes, so that a game need not.
import type { Address } from '../core/exports.js';
import type { Node } from './node.js';

export const LOG_SIZE = 4096;

// A log is a ring of the addresses of the latest TRACKED nodes to change, and then the count of them all.
export const moveLog = /* @__PURE__ */ new Int32Array(LOG_SIZE + 1);
/** For any other change that may alter a node's transform or size. */
export const touchLog = /* @__PURE__ */ new Int32Array(LOG_SIZE + 1);

export function logMove(at: Address): void {
  moveLog[moveLog[LOG_SIZE]!++ & (LOG_SIZE - 1)] = at;
}

export function logTouch(at: Address): void {
  touchLog[touchLog[LOG_SIZE]!++ & (LOG_SIZE - 1)] = at;
}

/** Hears of each TRACKED child that has just joined or left a parent. It runs no game code, and never throws. */
export let trackEdit: (child: Node, parent: Node, joined: boolean) => void;

export function setEditTracker(tracker: typeof trackEdit): void {
  trackEdit = tracker;
}
