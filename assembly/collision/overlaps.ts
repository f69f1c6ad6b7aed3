// Finding what overlaps: pairs of bodies, or the bodies in an area. Each query returns how many results it has.
import { xOf, yOf } from '../math/affine';
import { enterSpace } from './bodies';
import { BOX_SIZE, boxAround, GROUP, GROUP_BITS, meetingIn, probeFor } from './boxes';
import { FROM, MOST_PAIRS, RADIUS, RESULT_SIZE, TO } from './layout';
import { addResult, candidates, countWork, exchange, results, sortResults, spare } from './scratch';
import { depthOf, overlap, Shape, SHAPE_SIZE, times } from './shapes';
import { countVisits, shapeOf, sortIfDue, sortSlots, Tree } from './tree';

/** How many boxes go down a tree together. */
const BATCH: u32 = 64;

/** One of the boxes that seek, and a box of the tree that it meets. */
@unmanaged
class Candidate {
  seeker: u32;
  found: u32;
}

const CANDIDATE_SIZE: usize = 8;

const one = changetype<Shape>(memory.data(SHAPE_SIZE, 16));
const other = changetype<Shape>(memory.data(SHAPE_SIZE, 16));
const area = memory.data(<i32>BOX_SIZE, 16);

/**
 * Fills `candidates` with the slots that each of a run of boxes meets. They go down a level at a time, in flat loops
 * that leave the processor little to guess. If the boxes are the tree's own slots, each finds only later ones.
 */
function seek(tree: Tree, boxes: usize, first: u32, end: u32): void {
  sortIfDue(tree);
  let out = candidates.take((end - first) * CANDIDATE_SIZE);
  for (let seeker = first; seeker < end; seeker++, out += CANDIDATE_SIZE) store<u64>(out, seeker);
  const ownSlots: u32 = boxes == tree.box(0, 0) ? u32.MAX_VALUE : 0;
  for (let level = <i32>tree.top; level >= 0; level--) {
    candidates.swap(spare);
    countVisits(tree, <u32>(spare.size / CANDIDATE_SIZE));
    descend(tree.box(level, 0), boxes, level * GROUP_BITS, ownSlots);
  }
  countWork(<i32>(candidates.size / CANDIDATE_SIZE));
}

/** From the groups in `spare` to those of their boxes that are met. */
function descend(level: usize, boxes: usize, shift: u32, ownSlots: u32): void {
  const mostBytes = GROUP * CANDIDATE_SIZE;
  let out = candidates.take(mostBytes);
  let last = out + candidates.capacity - mostBytes;
  for (let at = spare.data, end = at + spare.size; at < end; at += CANDIDATE_SIZE) {
    if (out > last) {
      candidates.size = out - candidates.data;
      out = candidates.push(mostBytes);
      last = candidates.data + candidates.capacity - mostBytes;
    }
    const seeker = changetype<Candidate>(at).seeker;
    const start = changetype<Candidate>(at).found << GROUP_BITS;
    const earlier = <u32>max(<i32>((((seeker + 1) & ownSlots) >> shift) - start), 0);
    let met = inline.always(
      meetingIn(level + start * BOX_SIZE, probeFor(load<v128>(boxes + seeker * BOX_SIZE))),
    );
    met &= u32.MAX_VALUE << earlier;
    const next = out + popcnt(met) * CANDIDATE_SIZE;
    // Four are written at a time, met or not, so this seldom loops.
    do {
      met = writeLowest(out, seeker, start, met);
      met = writeLowest(out + CANDIDATE_SIZE, seeker, start, met);
      met = writeLowest(out + 2 * CANDIDATE_SIZE, seeker, start, met);
      met = writeLowest(out + 3 * CANDIDATE_SIZE, seeker, start, met);
      out += 4 * CANDIDATE_SIZE;
    } while (met);
    out = next;
  }
  candidates.size = out - candidates.data;
}

/** Returns the bits that are left. */
function writeLowest(out: usize, seeker: u32, start: u32, met: u32): u32 {
  changetype<Candidate>(out).seeker = seeker;
  changetype<Candidate>(out).found = start + ctz(met);
  return met & (met - 1);
}

/** In the circle at FROM, or the box from there to TO, edges included. */
export function findInArea(tree: Tree, isBox: bool): i32 {
  enterSpace(tree.space);
  const from = load<v128>(exchange, FROM * 8);
  const half = times(f64x2.sub(load<v128>(exchange, TO * 8), from), 0.5);
  if (isBox) one.setBox(f64x2.add(from, half), f64x2(xOf(half), 0), f64x2(0, yOf(half)));
  else one.setCircle(from, load<f64>(exchange, RADIUS * 8));
  store<v128>(area, boxAround(one.centre, one.reach));
  seek(tree, area, 0, 1);
  results.size = 0;
  for (let at = candidates.data; at < candidates.data + candidates.size; at += CANDIDATE_SIZE) {
    const index = tree.owner(changetype<Candidate>(at).found);
    shapeOf(other, tree, index);
    if (depthOf(one, other) >= 0) addResult(index, 0);
  }
  return sortResults();
}

/** Both trees must be fitted. They may be one tree, and then the earlier body of each pair comes first. */
export function findPairs(mine: Tree, theirs: Tree): i32 {
  const few = mine.count <= theirs.count ? mine : theirs;
  const many = few == mine ? theirs : mine;
  enterSpace(mine.space);
  // Otherwise it might be sorted half way through, and its slots are what seek.
  if (few == many) sortSlots(few);
  results.size = 0;
  for (
    let first: u32 = 0;
    first < few.count && results.size <= <usize>(MOST_PAIRS * RESULT_SIZE);
    first += BATCH
  ) {
    seek(many, few.box(0, 0), first, min(first + BATCH, few.count));
    for (let at = candidates.data, end = at + candidates.size; at < end; at += CANDIDATE_SIZE) {
      const seeker = few.owner(changetype<Candidate>(at).seeker);
      const found = many.owner(changetype<Candidate>(at).found);
      inline.always(shapeOf(one, few, seeker));
      inline.always(shapeOf(other, many, found));
      if (!inline.always(overlap(one, other)) || isOneNode(few, seeker, many, found)) continue;
      const flips = few == many ? found < seeker : few != mine;
      addResult(select(found, seeker, flips), select(seeker, found, flips));
    }
  }
  return sortResults();
}

function isOneNode(tree: Tree, index: u32, otherTree: Tree, otherIndex: u32): bool {
  const place = tree.fit(index).place;
  const otherPlace = otherTree.fit(otherIndex).place;
  return place && otherPlace ? place == otherPlace : tree.body(index).node == otherTree.body(otherIndex).node;
}
