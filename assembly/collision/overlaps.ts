// Finding what overlaps: pairs of bodies, or the bodies in an area. Each query returns how many results it has.
import { enterSpace } from './bodies';
import { boxAround, GROUP, GROUP_BITS, meetingIn, probeFor, unionOf } from './boxes';
import { FROM, RADIUS, TO } from './layout';
import { addResult, countWork, exchange, results, sortResults } from './scratch';
import { depthOf, overlap, Shape, SHAPE_SIZE, times } from './shapes';
import { countVisits, groupsFor, shapeOf, sortIfDue, sortSlots, Tree } from './tree';
import { xOf, yOf } from '../math/affine';

const one = changetype<Shape>(memory.data(SHAPE_SIZE, 16));
const other = changetype<Shape>(memory.data(SHAPE_SIZE, 16));

/** Appends to the results, as their second indices, the slots under a group whose boxes meet the probe's. */
function collect(tree: Tree, level: u32, group: u32, probe: v128): u32 {
  let visits: u32 = 1;
  for (let met = inline.always(meetingIn(tree.group(level, group), probe)); met; met &= met - 1) {
    const index = (group << GROUP_BITS) + ctz(met);
    if (level == 0) {
      addResult(0, index);
    } else if (level > 1) {
      visits += collect(tree, level - 1, index, probe);
    } else {
      // Most visits are to the lowest level, so they are spared a call.
      visits++;
      for (let slots = inline.always(meetingIn(tree.group(0, index), probe)); slots; slots &= slots - 1)
        addResult(0, (index << GROUP_BITS) + ctz(slots));
    }
  }
  return visits;
}

function collectNear(tree: Tree, box: v128): void {
  const start = results.size;
  sortIfDue(tree);
  countVisits(tree, collect(tree, tree.top, 0, probeFor(box)));
  countWork(<i32>((results.size - start) >> 3));
}

/** In the circle at FROM, or the box from there to TO, edges included. */
export function findInArea(tree: Tree, isBox: bool): i32 {
  enterSpace(tree.space);
  const from = load<v128>(exchange, FROM * 8);
  const half = times(f64x2.sub(load<v128>(exchange, TO * 8), from), 0.5);
  if (isBox) one.setBox(f64x2.add(from, half), f64x2(xOf(half), 0), f64x2(0, yOf(half)));
  else one.setCircle(from, load<f64>(exchange, RADIUS * 8));
  results.size = 0;
  collectNear(tree, boxAround(one.centre, one.reach));
  const end = results.size;
  results.size = 0;
  for (let at: usize = 0; at < end; at += 8) {
    const index = tree.owner(load<u32>(results.data + at));
    shapeOf(other, tree, index);
    if (depthOf(one, other) >= 0) addResult(index, 0);
  }
  return sortResults();
}

/** Looks up each body of `few` in `many`. `flipped` puts those of `many` first. */
export function findPairsBetween(few: Tree, many: Tree, flipped: bool): i32 {
  enterSpace(few.space);
  results.size = 0;
  for (let slot: u32 = 0; slot < few.count; slot++) {
    let at = results.size;
    collectNear(many, load<v128>(few.box(0, slot)));
    const end = results.size;
    if (at == end) continue;
    const seeker = few.owner(slot);
    shapeOf(one, few, seeker);
    for (results.size = at; at < end; at += 8) {
      const found = many.owner(load<u32>(results.data + at));
      shapeOf(other, many, found);
      if (overlap(one, other) && !isOneNode(few, seeker, many, found))
        addResult(flipped ? found : seeker, flipped ? seeker : found);
    }
  }
  return sortResults();
}

function isOneNode(tree: Tree, index: u32, otherTree: Tree, otherIndex: u32): bool {
  const place = tree.fit(index).place;
  const otherPlace = otherTree.fit(otherIndex).place;
  return place && otherPlace ? place == otherPlace : tree.body(index).node == otherTree.body(otherIndex).node;
}

export function findPairsWithin(tree: Tree): i32 {
  enterSpace(tree.space);
  sortSlots(tree);
  results.size = 0;
  for (let leaf: u32 = 0; leaf < groupsFor(tree.count); leaf++)
    pairWithLater(tree, leaf, probeFor(unionOf(tree.group(0, leaf))), tree.top, 0);
  return sortResults();
}

/** Pairs the slots of `leaf`, a group at level 0, with the later slots that are under another group. */
function pairWithLater(tree: Tree, leaf: u32, probe: v128, level: u32, group: u32): void {
  countWork(1);
  for (let met = inline.always(meetingIn(tree.group(level, group), probe)); met; met &= met - 1) {
    const index = (group << GROUP_BITS) + ctz(met);
    if (level == 0) pairWithEarlier(tree, index, leaf);
    else if (index >= leaf >> ((level - 1) * GROUP_BITS)) pairWithLater(tree, leaf, probe, level - 1, index);
  }
}

function pairWithEarlier(tree: Tree, slot: u32, leaf: u32): void {
  const first = leaf << GROUP_BITS;
  const earlier: u32 = (1 << min(slot - first, GROUP)) - 1;
  let met = inline.always(meetingIn(tree.group(0, leaf), probeFor(load<v128>(tree.box(0, slot))))) & earlier;
  countWork(1 + popcnt(met));
  if (!met) return;
  const index = tree.owner(slot);
  shapeOf(one, tree, index);
  for (; met; met &= met - 1) {
    const partner = tree.owner(first + ctz(met));
    shapeOf(other, tree, partner);
    if (overlap(one, other)) addResult(min(index, partner), max(index, partner));
  }
}
