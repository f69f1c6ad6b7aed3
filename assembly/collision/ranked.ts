// Finding bodies in order of distance: from a point, or along a cast. A heap holds boxes, each with the least distance
// that anything in it can have, and bodies with their own. So whenever a body is on top, it is the next.
import { xOf, yOf } from '../math/affine';
import { enterSpace } from './bodies';
import { boxBetween, GROUP_BITS, leastOf, meetingIn, mostOf, probeFor } from './boxes';
import { CONTACT, DISTANCE, FROM, NORMAL, RADIUS, TO } from './layout';
import { addResult, exchange, results, spare } from './scratch';
import { depthOf, length, normal, Shape, SHAPE_SIZE, times, travelTo } from './shapes';
import { countVisits, shapeOf, sortIfDue, Tree } from './tree';

/** An entry's level when it is a body. At equal distances boxes come first, and then bodies in order. */
const BODY: u32 = 0xff;
const LEVEL_SHIFT: u32 = 24;
const ENTRY_SIZE: usize = 16;
/** More than a box's side can have lost in becoming an f32, as a share of it. */
const ROUNDING = 2e-7;

@unmanaged
class Entry {
  distance: f64;
  /** The level, then the index there. */
  what: u32;

  @inline
  precedes(distance: f64, what: u32): bool {
    return this.distance < distance || (this.distance == distance && this.what <= what);
  }
}

const seeker = changetype<Shape>(memory.data(SHAPE_SIZE, 16));
const shape = changetype<Shape>(memory.data(SHAPE_SIZE, 16));
let isCast = false;
let direction = f64x2(0, 0);
let limit: f64 = 0;

/**
 * Finds up to `wanted` bodies: the nearest to FROM within RADIUS, or the first that a circle of RADIUS meets on its way
 * from there to TO. Returns how many.
 */
export function findRanked(tree: Tree, casts: bool, wanted: i32): i32 {
  const probe = aim(tree, casts);
  sortIfDue(tree);
  results.size = spare.size = 0;
  let found = 0;
  let visits: u32 = 0;
  push(0, (tree.top + 1) << LEVEL_SHIFT);
  while (spare.size && found < wanted) {
    const level = entryAt(0).what >> LEVEL_SHIFT;
    const index = entryAt(0).what & ((1 << LEVEL_SHIFT) - 1);
    pop();
    if (level == BODY) {
      addResult(index, 0);
      found++;
    } else if (level == 0) {
      shapeOf(shape, tree, tree.owner(index));
      const exact = casts ? travelTo(seeker, direction, shape) : max(-depthOf(seeker, shape), 0);
      push(exact, (BODY << LEVEL_SHIFT) | tree.owner(index));
    } else {
      visits++;
      for (let met = meetingIn(tree.group(level - 1, index), probe); met; met &= met - 1) {
        const child = (index << GROUP_BITS) + ctz(met);
        push(leastDistance(load<v128>(tree.box(level - 1, child))), ((level - 1) << LEVEL_SHIFT) | child);
      }
    }
  }
  countVisits(tree, visits);
  return found;
}

/** Answers at DISTANCE, CONTACT and NORMAL for the cast that the exchange describes. False if it misses the body. */
export function describeHit(tree: Tree, index: u32): bool {
  aim(tree, true);
  shapeOf(shape, tree, index);
  const distance = travelTo(seeker, direction, shape);
  store<f64>(exchange, distance, DISTANCE * 8);
  store<v128>(exchange, f64x2.add(seeker.centre, times(direction, distance)), CONTACT * 8);
  // Adding 0 turns -0 into 0.
  store<v128>(exchange, f64x2.add(normal, f64x2.splat(0)), NORMAL * 8);
  return distance <= limit;
}

/** For the search for the nearest that the exchange describes. It is infinite for a body that is out of range. */
export function distanceTo(tree: Tree, index: u32): f64 {
  aim(tree, false);
  shapeOf(shape, tree, index);
  const distance = max(-depthOf(seeker, shape), 0);
  return distance <= limit ? distance : Infinity;
}

/** Reads the query, and returns the probe for all that it can reach. */
function aim(tree: Tree, casts: bool): v128 {
  enterSpace(tree.space);
  const from = load<v128>(exchange, FROM * 8);
  const to = casts ? load<v128>(exchange, TO * 8) : from;
  const radius = load<f64>(exchange, RADIUS * 8);
  const path = f64x2.sub(to, from);
  isCast = casts;
  limit = casts ? length(path) : radius;
  direction = limit > 0 ? f64x2.div(path, f64x2.splat(limit)) : path;
  seeker.setCircle(from, casts ? radius : 0);
  const margin = f64x2.splat(radius);
  return probeFor(
    boxBetween(f64x2.sub(f64x2.pmin(from, to), margin), f64x2.add(f64x2.pmax(from, to), margin)),
  );
}

function leastDistance(box: v128): f64 {
  const slack = times(f64x2.pmax(f64x2.abs(leastOf(box)), f64x2.abs(mostOf(box))), ROUNDING);
  const margin = f64x2.add(slack, f64x2.splat(seeker.radius + ROUNDING));
  const low = f64x2.sub(f64x2.sub(leastOf(box), margin), seeker.centre);
  const high = f64x2.sub(f64x2.add(mostOf(box), margin), seeker.centre);
  const zero = f64x2.splat(0);
  if (!isCast) return length(f64x2.pmax(f64x2.pmax(zero, low), f64x2.neg(high)));
  // Along an axis on which the cast does not move, these are infinite, or NaN and so passed over.
  const toLow = f64x2.div(low, direction);
  const toHigh = f64x2.div(high, direction);
  const enters = f64x2.pmax(zero, f64x2.min(toLow, toHigh));
  const leaves = f64x2.pmin(f64x2.splat(Infinity), f64x2.max(toLow, toHigh));
  const entry = max(xOf(enters), yOf(enters));
  return entry <= min(xOf(leaves), yOf(leaves)) ? entry : Infinity;
}

function entryAt(index: usize): Entry {
  return changetype<Entry>(spare.data + index * ENTRY_SIZE);
}

function moveEntry(from: usize, to: usize): void {
  store<v128>(changetype<usize>(entryAt(to)), load<v128>(changetype<usize>(entryAt(from))));
}

function push(distance: f64, what: u32): void {
  if (!(distance <= limit)) return;
  let at = spare.size / ENTRY_SIZE;
  spare.push(ENTRY_SIZE);
  for (; at > 0 && !entryAt((at - 1) >> 1).precedes(distance, what); at = (at - 1) >> 1)
    moveEntry((at - 1) >> 1, at);
  entryAt(at).distance = distance;
  entryAt(at).what = what;
}

function pop(): void {
  spare.size -= ENTRY_SIZE;
  const last = spare.size / ENTRY_SIZE;
  let at: usize = 0;
  for (let child: usize = 1; child < last; child = 2 * at + 1) {
    if (child + 1 < last && entryAt(child + 1).precedes(entryAt(child).distance, entryAt(child).what))
      child++;
    if (!entryAt(child).precedes(entryAt(last).distance, entryAt(last).what)) break;
    moveEntry(child, at);
    at = child;
  }
  moveEntry(last, at);
}
