// Finding what overlaps: pairs of bodies, or the bodies in an area. Each query returns how many results it has.
import { enterSpace, place } from './bodies';
import { boxAround, GROUP, GROUP_BITS, meetingIn, probeFor, unionOf } from './boxes';
import { FROM, RADIUS, TO } from './layout';
import { addResult, countWork, exchange, results, sortResults } from './scratch';
import { depthOf, Shape, SHAPE_SIZE, times } from './shapes';
import { countVisits, groupsFor, sortIfDue, sortSlots, Tree } from './tree';
import { xOf, yOf } from '../math/affine';

const one = changetype<Shape>(memory.data(SHAPE_SIZE, 16));
const other = changetype<Shape>(memory.data(SHAPE_SIZE, 16));

/** Appends to the results, as their second indices, the slots under a group whose boxes meet the probe's. */
function collect(tree: Tree, level: u32, group: u32, probe: v128): u32 {
  let visits: u32 = 1;
  for (let met = meetingIn(tree.group(level, group), probe); met; met &= met - 1) {
    const index = (group << GROUP_BITS) + ctz(met);
    if (level == 0) {
      addResult(0, index);
    } else if (level > 1) {
      visits += collect(tree, level - 1, index, probe);
    } else {
      // Most visits are to the lowest level, so they are spared a call.
      visits++;
      for (let slots = meetingIn(tree.group(0, index), probe); slots; slots &= slots - 1)
        addResult(0, (index << GROUP_BITS) + ctz(slots));
    }
  }
  return visits;
}

/** Appends the slots near `one`, and returns the offset in the results at which they start. */
function collectNear(tree: Tree): usize {
  const start = results.size;
  sortIfDue(tree);
  countVisits(tree, collect(tree, tree.top, 0, probeFor(boxAround(one.centre, one.reach))));
  if (results.size > start) countWork(<i32>((results.size - start) >> 3));
  return start;
}

/** In the circle at FROM, or the box from there to TO, edges included. */
export function findInArea(tree: Tree, isBox: bool): i32 {
  enterSpace(tree.space);
  const from = load<v128>(exchange, FROM * 8);
  const half = times(f64x2.sub(load<v128>(exchange, TO * 8), from), 0.5);
  if (isBox) one.setBox(f64x2.add(from, half), f64x2(xOf(half), 0), f64x2(0, yOf(half)));
  else one.setCircle(from, load<f64>(exchange, RADIUS * 8));
  results.size = 0;
  collectNear(tree);
  const end = results.size;
  results.size = 0;
  for (let at: usize = 0; at < end; at += 8) {
    const index = tree.owner(load<u32>(results.data + at));
    place(other, tree.body(index));
    if (depthOf(one, other) >= 0) addResult(index, 0);
  }
  return sortResults();
}

/** Looks up each body of `few` in `many`, so only that tree has to be fitted. `flipped` puts its bodies first. */
export function findPairsBetween(few: Tree, many: Tree, flipped: bool): i32 {
  enterSpace(few.space);
  results.size = 0;
  for (let i: u32 = 0; i < few.count; i++) {
    const node = few.body(i).node;
    if (!node.exists) continue;
    place(one, few.body(i));
    let at = collectNear(many);
    const end = results.size;
    for (results.size = at; at < end; at += 8) {
      const index = many.owner(load<u32>(results.data + at));
      if (many.body(index).node == node) continue;
      place(other, many.body(index));
      if (depthOf(one, other) > 0) addResult(flipped ? index : i, flipped ? i : index);
    }
  }
  return sortResults();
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
  for (let met = meetingIn(tree.group(level, group), probe); met; met &= met - 1) {
    const index = (group << GROUP_BITS) + ctz(met);
    if (level == 0) pairWithEarlier(tree, index, leaf);
    else if (index >= leaf >> ((level - 1) * GROUP_BITS)) pairWithLater(tree, leaf, probe, level - 1, index);
  }
}

function pairWithEarlier(tree: Tree, slot: u32, leaf: u32): void {
  const first = leaf << GROUP_BITS;
  const earlier: u32 = (1 << min(slot - first, GROUP)) - 1;
  let met = meetingIn(tree.group(0, leaf), probeFor(load<v128>(tree.box(0, slot)))) & earlier;
  countWork(1 + popcnt(met));
  if (!met) return;
  const index = tree.owner(slot);
  place(one, tree.body(index));
  for (; met; met &= met - 1) {
    const partner = tree.owner(first + ctz(met));
    place(other, tree.body(partner));
    if (depthOf(one, other) > 0) addResult(min(index, partner), max(index, partner));
  }
}
