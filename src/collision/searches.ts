// The steps that a set's queries share: saying where to look, and finding pairs or the first that a filter accepts.
import { FROM, MOVE_POSITION, MOVE_SIZE, RADIUS, TO } from '../../assembly/collision/layout.js';
import { fail, finite, object } from '../checks.js';
import { core, heap, readInt } from '../core/instance.js';
import { restoreBoth } from '../core/parking.js';
import type { Point } from '../geometry.js';
import { NodeHandle } from '../scene/handle.js';
import type { Node } from '../scene/node.js';
import { move } from '../scene/placement.js';
import { joinings, type Bodies } from './bodies.js';
import { exchange, kernels } from './kernels.js';
import type { Member } from './member.js';
import { dropResults, hasStayed, heldResult, holdResults } from './results.js';

export function isInside(node: NodeHandle, space: Node): boolean {
  restoreBoth(space, node);
  return core.isWithin(node.$at, space.$at) !== 0;
}

/** Writes a point, or where a node is in the space, at an index of the exchange. */
export function aimAt(subject: string, space: Node, index: number, place: Point): void {
  if (place instanceof NodeHandle) {
    if (!isInside(place, space))
      fail(
        'INVALID_ARGUMENT',
        subject,
        `${place.$describe()} is not inside the set's space. Ask before removing it, or give a point.`,
      );
    kernels.locate(place.$at, space.$at, index);
    return;
  }
  const { x, y } = object(subject, 'the place', place);
  if (!Number.isFinite(x)) finite(subject, "the place's x", x);
  if (!Number.isFinite(y)) finite(subject, "the place's y", y);
  heap.f64[exchange + index] = x;
  heap.f64[exchange + index + 1] = y;
}

/** Returns how many results there are. */
export function findPairs(mine: Bodies, theirs: Bodies): number {
  if (mine === theirs) return kernels.findPairsWithin(mine.fitted());
  if (mine.size <= theirs.size) return kernels.findPairsBetween(mine.fitted(), theirs.fitted(), 0);
  return kernels.findPairsBetween(theirs.fitted(), mine.fitted(), 1);
}

export function pushApart(mine: Bodies, theirs: Bodies): void {
  if (!findPairs(mine, theirs)) return;
  const moves = kernels.partPairs(mine.fitted(), theirs.fitted());
  const start = kernels.resultsAddress();
  for (let at = start; at < start + moves * MOVE_SIZE; at += MOVE_SIZE) {
    const position = move(mine.members[readInt(at)]!.node);
    const { f64 } = heap;
    f64[position] = f64[(at + MOVE_POSITION) >> 3]!;
    f64[position + 1] = f64[(at + MOVE_POSITION + 8) >> 3]!;
  }
}

let searches = 0;

/**
 * The first member, by distance from FROM or along the cast in the exchange, that the filter accepts. It asks for more
 * and more at a time, so its cost follows how many are refused. For a cast, the exchange then describes the hit.
 */
export function findFirst(
  bodies: Bodies,
  casts: number,
  except: unknown,
  filter: ((node: never) => unknown) | undefined,
): Member | null {
  const search = ++searches;
  const then = joinings;
  // A filter's own queries overwrite the exchange.
  const fromX = heap.f64[exchange + FROM]!;
  const fromY = heap.f64[exchange + FROM + 1]!;
  const toX = heap.f64[exchange + TO]!;
  const toY = heap.f64[exchange + TO + 1]!;
  const radius = heap.f64[exchange + RADIUS]!;
  for (let wanted = 1; ; wanted *= 4) {
    const count = kernels.findRanked(bodies.fitted(), casts, wanted);
    const start = holdResults(count, bodies);
    try {
      for (let i = start; i < start + count; i++) {
        const member = heldResult(i);
        if (member.refusedBy === search || member.node === except || !hasStayed(member, then)) continue;
        const isAccepted = !filter || (filter(member.node as never) && hasStayed(member, then));
        const { f64 } = heap;
        f64[exchange + FROM] = fromX;
        f64[exchange + FROM + 1] = fromY;
        f64[exchange + TO] = toX;
        f64[exchange + TO + 1] = toY;
        f64[exchange + RADIUS] = radius;
        if (isAccepted && (!casts || kernels.describeHit(bodies.fitted(), member.index))) return member;
        member.refusedBy = search;
      }
    } finally {
      dropResults(start);
    }
    if (count < wanted) return null;
  }
}
