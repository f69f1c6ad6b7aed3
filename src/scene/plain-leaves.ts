// A short cut for what most of a large level is: leaves with no hooks, timers or listeners. A pass runs no game code for
// them, so all that it does to one is to change a few bits, and one small loop serves every pass.
import * as life from './life.js';
import type { Node } from './node.js';
import type { StageContext } from './stage-context.js';

/** What a pass comes to for a plain leaf. */
export interface LeafChange {
  /** It applies only where the `checked` bits of `$life` are as `expected`. */
  readonly checked: number;
  readonly expected: number;
  readonly cleared: number;
  readonly raised: number;
  /** The stage that the leaf ends up on. */
  contextAfter(leaf: Node, parent: Node): StageContext | null;
}

const UNUSUAL = life.HAS_HAD_CHILDREN | life.DESTROYED | life.REMOVING;

/** Changes the children from `start` on, while they are plain leaves. Returns where it stopped. */
export function changePlainLeaves(
  parent: Node,
  children: readonly Node[],
  start: number,
  change: LeafChange,
): number {
  const before = children[start]!.$context;
  const after = change.contextAfter(children[start]!, parent);
  const end = changeRun(children, start, change, before, after);
  if (end > start && before !== after) {
    const context = (after ?? before)!;
    context.nodeCount += after ? end - start : start - end;
    context.edited = true;
  }
  return end;
}

/** It has no branch that only one pass takes, so V8 compiles it once for all of them. */
function changeRun(
  children: readonly Node[],
  index: number,
  { checked, expected, cleared, raised }: LeafChange,
  before: StageContext | null,
  after: StageContext | null,
): number {
  for (; index < children.length; index++) {
    const leaf = children[index]!;
    if ((leaf.$life & (checked | UNUSUAL)) !== expected) break;
    if (leaf.$context !== before || leaf.$belongings !== null || leaf.$hasHooks()) break;
    leaf.$life = (leaf.$life & ~cleared) | raised;
    leaf.$context = after;
  }
  return index;
}
