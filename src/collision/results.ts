// Hands a query's results to the game. They are copied out first, as a callback may edit anything or query again.
import { RESULT_FIRST, RESULT_SECOND, RESULT_SIZE } from '../../assembly/collision/layout.js';
import { heap } from '../core/instance.js';
import { DESTROYED } from '../scene/life.js';
import type { Node } from '../scene/node.js';
import { joinings, type Bodies } from './bodies.js';
import { kernels } from './kernels.js';
import type { Member } from './member.js';

/** The results of each query that is under way, outermost first. It keeps its length, so it makes no garbage. */
const stack: (Member | null)[] = [];
let top = 0;

/** Whether it has been colliding ever since `joinings` was `then`. */
export function hasStayed(member: Member, then: number): boolean {
  return member.index >= 0 && member.since <= then && !(member.node.$life & DESTROYED);
}

/** Returns where they start. With `theirs`, each result is two members. */
export function holdResults(count: number, mine: Bodies, theirs?: Bodies): number {
  const start = top;
  const { i32 } = heap;
  for (let at = kernels.resultsAddress(); count > 0; count--, at += RESULT_SIZE) {
    stack[top++] = mine.members[i32[(at + RESULT_FIRST) >> 2]!]!;
    if (theirs) stack[top++] = theirs.members[i32[(at + RESULT_SECOND) >> 2]!]!;
  }
  return start;
}

export function holdAll({ members }: Bodies): number {
  const start = top;
  for (let i = 0; i < members.length; i++) if (members[i]) stack[top++] = members[i]!;
  return start;
}

export function heldResult(position: number): Member {
  return stack[position]!;
}

export function dropResults(start: number): void {
  while (top > start) stack[--top] = null;
}

export function visitEach(start: number, except: unknown, visit: (node: never) => void): void {
  const then = joinings;
  try {
    for (let i = start; i < top; i++) {
      const member = stack[i]!;
      if (hasStayed(member, then) && member.node !== except) (visit as (node: Node) => void)(member.node);
    }
  } finally {
    dropResults(start);
  }
}

export function visitPairs(start: number, visit: (mine: never, theirs: never) => void): void {
  const then = joinings;
  try {
    for (let i = start; i < top; i += 2) {
      const mine = stack[i]!;
      const theirs = stack[i + 1]!;
      if (hasStayed(mine, then) && hasStayed(theirs, then))
        (visit as (mine: Node, theirs: Node) => void)(mine.node, theirs.node);
    }
  } finally {
    dropResults(start);
  }
}
