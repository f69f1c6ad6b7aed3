// What every kind of action builds on. Two rules keep running actions free of garbage, because V8 boxes a fraction
// that crosses a call it cannot inline: fractions travel in shared cells, and a field that holds one starts as a number.
import { playhead, type ActionRun, type Runner } from '../time/action-protocol.js';
import type { Node } from '../scene/node.js';

/** The state of one action on one node. A repeat starts the same player again, and so allocates nothing. */
export interface Player extends Runner {
  start(node: Node): void;
}

/** A player for an action that remembers nothing, which every node can therefore share. */
export function statelessPlayer(update: (run: ActionRun, ending: boolean) => void): () => Player {
  const player: Player = { start() {}, update };
  return () => player;
}

/** How far the playhead is through an action. Easing can take it outside 0 to 1. Small enough to always be inlined. */
export function progress(seconds: number): number {
  return playhead.time / seconds;
}

/** Ask before playing a further part: a callback may have stopped the action. */
export function isCutShort(run: ActionRun): boolean {
  if (run.isDone) run.reachedEnd = false;
  return run.isDone;
}
