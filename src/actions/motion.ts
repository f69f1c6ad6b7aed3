// What every kind of action builds on. A motion holds only what its maker was given; what it has to remember about a
// node goes in the run's state, an array of doubles. So a running action is small, and repeats without allocating.
// V8 boxes a fraction that crosses a call it cannot inline, so fractions travel in that array and in shared cells.
import { fail } from '../checks.js';
import type { Node } from '../scene/node.js';
import { playhead, type ActionRun, type Motion as MotionOf } from '../time/action-protocol.js';

export type Run = ActionRun<Node>;
export type Motion = MotionOf<Node>;

/** Motions play their parts by recursion, which must not overflow the stack. */
const MOST_LEVELS = 1000;

/** The depth of a motion that is made of these. */
export function depthAround(maker: string, parts: readonly Motion[]): number {
  const depth = 1 + parts.reduce((most, part) => Math.max(most, part.depth ?? 0), 0);
  if (depth > MOST_LEVELS)
    fail(
      'INVALID_ARGUMENT',
      maker,
      `actions nest at most ${MOST_LEVELS} deep. Gather the steps in an array, and make one sequence of them.`,
    );
  return depth;
}

/** A motion that remembers nothing. */
export function stateless(
  duration: number,
  update: (run: Run, at: number, ending: boolean) => void,
  reverse: () => Motion,
): Motion {
  return { duration, size: 0, start: doNothing, update, reverse };
}

export function delay(seconds: number): Motion {
  return stateless(seconds, doNothing, itself);
}

/** The `reverse` of a motion that is the same backwards. */
export function itself(this: Motion): Motion {
  return this;
}

export function failToReverse(maker: string, remedy: string): never {
  fail('NOT_REVERSIBLE', maker, `it cannot be reversed. ${remedy}`);
}

/** For a maker such as `moveTo`, which has a twin that can be reversed. */
export function failToReverseTo(maker: string): never {
  failToReverse(maker, `Use ${maker.replace('To', 'By')}, or a second ${maker} for the way back.`);
}

/** How far the playhead is through an action. Easing can take it outside 0 to 1. Small enough to always be inlined. */
export function progress(seconds: number): number {
  return playhead.time / seconds;
}

/** Ask before playing a further part: a callback may have stopped the action, or removed the node. */
export function isCutShort(run: Run): boolean {
  if (!run.isDone || (run.playsOn && !run.node.isDestroyed())) return false;
  run.reachedEnd = false;
  return true;
}

function doNothing(): void {}
