// Hands a query's results to the game. They are copied out first, as a callback may edit anything or query again.
import { RESULT_FIRST, RESULT_SECOND, RESULT_SIZE } from '../../assembly/collision/layout.js';
import { heap } from '../core/instance.js';
import type { Node } from '../scene/node.js';
import type { Bodies } from './bodies.js';
import { kernels } from './kernels.js';

/** The bodies' indices for each query that is under way, outermost first. */
export const held: number[] = [];
let top = 0;
/** Up to this length it never shrinks, so it makes no garbage. */
const MOST_KEPT = 1 << 21;

/** Returns where they start in `held`. With `theirs`, each result is two indices. */
export function holdResults(count: number, mine: Bodies, theirs?: Bodies): number {
  const start = top;
  const { i32 } = heap;
  for (let at = kernels.resultsAddress(); count > 0; count--, at += RESULT_SIZE) {
    held[top++] = i32[(at + RESULT_FIRST) >> 2]!;
    if (theirs) held[top++] = i32[(at + RESULT_SECOND) >> 2]!;
  }
  mine.readers++;
  if (theirs) theirs.readers++;
  return start;
}

export function dropResults(start: number, mine: Bodies, theirs?: Bodies): void {
  top = start;
  if (!top && held.length > MOST_KEPT) held.length = 0;
  mine.readers--;
  if (theirs) theirs.readers--;
}

export function visitAll(bodies: Bodies, visit: (node: Node) => void): void {
  bodies.readers++;
  try {
    for (let index = 0, end = bodies.nodes.length; index < end; index++) {
      const node = bodies.nodeAt(index);
      if (node) visit(node);
    }
  } finally {
    bodies.readers--;
  }
}

export function visitResults(
  count: number,
  bodies: Bodies,
  except: unknown,
  visit: (node: Node) => void,
): void {
  const start = holdResults(count, bodies);
  try {
    for (let i = start; i < start + count; i++) {
      const node = bodies.nodeAt(held[i]!);
      if (node && node !== except) visit(node);
    }
  } finally {
    dropResults(start, bodies);
  }
}

export function visitPairs(
  count: number,
  mine: Bodies,
  theirs: Bodies,
  visit: (one: Node, other: Node) => void,
): void {
  const start = holdResults(count, mine, theirs);
  try {
    for (let i = start; i < start + 2 * count; i += 2) {
      const one = mine.nodeAt(held[i]!);
      const other = theirs.nodeAt(held[i + 1]!);
      if (one && other) visit(one, other);
    }
  } finally {
    dropResults(start, mine, theirs);
  }
}
