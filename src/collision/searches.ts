// The steps that a set's queries share: saying where to look, and finding pairs or the first that a filter accepts.
import { FROM, MOST_PAIRS, MOVE_POSITION, MOVE_SIZE, RADIUS, TO } from '../../assembly/collision/layout.js';
import { PARENT } from '../../assembly/layout.js';
import { fail, finite, object } from '../checks.js';
import type { Address } from '../core/exports.js';
import { core, heap, readInt } from '../core/instance.js';
import { restoreBoth } from '../core/parking.js';
import type { Point } from '../geometry.js';
import { NodeHandle } from '../scene/handle.js';
import type { Node } from '../scene/node.js';
import { move } from '../scene/placement.js';
import type { Bodies } from './bodies.js';
import { exchange, kernels } from './kernels.js';
import type { Member } from './member.js';
import { dropResults, held, holdResults } from './results.js';

/** The space if the node is inside it, or else the nearest ancestor of both. 0 if they are in different trees. */
export function sharedAncestor(node: NodeHandle, space: Node): Address {
  restoreBoth(space, node);
  let top = space.$at;
  while (top && !core.isWithin(node.$at, top)) top = readInt(top + PARENT);
  return top;
}

/** Writes a point, or where a node is in the space, at an index of the exchange. */
export function aimAt(subject: string, space: Node, index: number, place: Point): void {
  if (place instanceof NodeHandle) {
    const top = sharedAncestor(place, space);
    if (!top)
      fail(
        'INVALID_ARGUMENT',
        subject,
        `${place.$describe()} is not in the same tree as the set's space. Ask while it is, or give a point.`,
      );
    if (!kernels.locate(place.$at, space.$at, top, index))
      fail(
        'SINGULAR_TRANSFORM',
        subject,
        "the set's space has a scale of 0, so nothing outside it has a place there.",
      );
    return;
  }
  const { x, y } = object(subject, 'the place', place);
  if (!Number.isFinite(x)) finite(subject, "the place's x", x);
  if (!Number.isFinite(y)) finite(subject, "the place's y", y);
  heap.f64[exchange + index] = x;
  heap.f64[exchange + index + 1] = y;
}

/** Returns how many results there are. */
export function findPairs(subject: string, mine: Bodies, theirs: Bodies): number {
  const count = kernels.findPairs(mine.fitted(), theirs.fitted());
  if (count > MOST_PAIRS)
    fail(
      'OUT_OF_MEMORY',
      subject,
      `over ${MOST_PAIRS} pairs overlap, which is the limit. Scatter the nodes, or call separate first.`,
    );
  return count;
}

/** Of too many pairs it parts those that it finds first, and later calls part the rest. */
export function pushApart(mine: Bodies, theirs: Bodies): void {
  if (!kernels.findPairs(mine.fitted(), theirs.fitted())) return;
  const moves = kernels.partPairs(mine.fitted(), theirs.fitted());
  const start = kernels.resultsAddress();
  for (let at = start; at < start + moves * MOVE_SIZE; at += MOVE_SIZE) {
    const position = move(mine.nodes[readInt(at)]!);
    const { f64 } = heap;
    f64[position] = f64[(at + MOVE_POSITION) >> 3]!;
    f64[position + 1] = f64[(at + MOVE_POSITION + 8) >> 3]!;
  }
}

type Filter = (node: never) => unknown;

let searches = 0;

/** From so many refusals on, and one for this many members, asking about all of them is quicker than ranking more. */
const MANY_REFUSED = 64;
const MEMBERS_A_REFUSAL = 128;

/**
 * The first member, by distance from FROM or along the cast in the exchange, that the filter accepts. It asks for more
 * and more at a time, so its cost follows how many are refused. For a cast, the exchange then describes the hit.
 */
export function findFirst(
  bodies: Bodies,
  casts: number,
  except: unknown,
  filter: Filter | undefined,
): Member | null {
  const search = ++searches;
  const { size } = bodies;
  for (let wanted = 1; ; wanted *= 4) {
    const count = kernels.findRanked(bodies.fitted(), casts, wanted);
    const start = holdResults(count, bodies);
    try {
      for (let i = start; i < start + count; i++) {
        const index = held[i]!;
        const member = bodies.nodeAt(index) && bodies.members[index];
        if (!member || member.refusedBy === search || member.node === except) continue;
        const isAccepted = !filter || (ask(filter, member) && bodies.nodeAt(index));
        if (isAccepted && (!casts || kernels.describeHit(bodies.fitted(), index))) return member;
        member.refusedBy = search;
      }
      // A filter that keeps adding nodes must not keep the search going.
      if (count < wanted || wanted > size) return null;
      if (filter && !casts && wanted >= MANY_REFUSED && wanted * MEMBERS_A_REFUSAL >= size)
        return nearestOfRest(bodies, search, except, filter);
    } finally {
      dropResults(start, bodies);
    }
  }
}

function nearestOfRest(bodies: Bodies, search: number, except: unknown, filter: Filter): Member | null {
  let nearest = -1;
  let least = Infinity;
  for (let index = 0, end = bodies.members.length; index < end; index++) {
    const member = bodies.nodeAt(index) && bodies.members[index];
    if (!member || member.refusedBy === search || member.node === except) continue;
    if (!ask(filter, member) || !bodies.nodeAt(index)) continue;
    const distance = kernels.distanceTo(bodies.fitted(), index);
    if (distance >= least) continue;
    least = distance;
    nearest = index;
  }
  return nearest >= 0 && bodies.nodeAt(nearest) ? bodies.members[nearest]! : null;
}

/** A filter's own queries overwrite the exchange, so this puts it back. */
function ask(filter: Filter, { node }: Member): boolean {
  const fromX = heap.f64[exchange + FROM]!;
  const fromY = heap.f64[exchange + FROM + 1]!;
  const toX = heap.f64[exchange + TO]!;
  const toY = heap.f64[exchange + TO + 1]!;
  const radius = heap.f64[exchange + RADIUS]!;
  const isAccepted = !!filter(node as never);
  const { f64 } = heap;
  f64[exchange + FROM] = fromX;
  f64[exchange + FROM + 1] = fromY;
  f64[exchange + TO] = toX;
  f64[exchange + TO + 1] = toY;
  f64[exchange + RADIUS] = radius;
  return isAccepted;
}
