// A set's bodies, and a tree of boxes over them with sixteen branches to a level. Level 0 has a slot for each body, and
// box N of a higher level is the union of group N below. Answers are right with the bodies in any slots, so moving one
// only refits boxes. Sorting the slots so that neighbours share groups is what makes them quick.
import { xOf, yOf } from '../math/affine';
import { Body, enterSpace, isSimple, metNormalized, place, simpleReach } from './bodies';
import { BOX_SIZE, boxAround, GROUP, GROUP_BITS, noBox, unionOf } from './boxes';
import { allocate, release } from './core';
import { BODY_NODE, BODY_SIZE, CIRCLE } from './layout';
import { countWork } from './scratch';
import { Shape, SHAPE_SIZE } from './shapes';
import { sortAlongCurve } from './curve';

/** A tree starts with its fields, and then the address of each level, of which there are at most seven. */
const LEVELS: usize = 36;
const HEADER_SIZE: usize = 64;
/** Sorting costs about a visit for each body, so this keeps it to a small share of the time that queries take. */
const VISITS_BETWEEN_SORTS: u32 = 4;

const shape = changetype<Shape>(memory.data(SHAPE_SIZE, 16));

/** What was last found of a body. For a simple one it is all that a refit or a query needs, so a crowd reads no rows. */
@unmanaged
class Fit {
  /** The address of the position that is its centre, or 0 if it is not simple. */
  place: usize;
  slot: u32;
  /** Half its size. The second has its sign bit set for a circle. */
  reachX: f64;
  reachY: f64;

  @inline
  get reach(): v128 {
    return f64x2.abs(load<v128>(changetype<usize>(this), offsetof<Fit>('reachX')));
  }
}

const FIT_SIZE: usize = offsetof<Fit>();

@unmanaged
export class Tree {
  space: usize;
  bodies: usize;
  fits: usize;
  /** For each slot, the index of its body. */
  owners: usize;
  size: usize;
  /** The level whose first group covers every slot. */
  top: u32;
  /** Of bodies, including those that have left. There are as many slots. */
  count: u32;
  /** Since the last sort: groups looked at, and whether any box has changed. */
  visits: u32;
  changed: bool;

  @inline
  body(index: u32): Body {
    return changetype<Body>(this.bodies + <usize>index * BODY_SIZE);
  }

  @inline
  fit(index: u32): Fit {
    return changetype<Fit>(this.fits + index * FIT_SIZE);
  }

  @inline
  owner(slot: u32): u32 {
    return load<u32>(this.owners + slot * 4);
  }

  /** The address of a box. */
  @inline
  box(level: u32, index: u32): usize {
    return load<usize>(changetype<usize>(this) + level * 4, LEVELS) + index * BOX_SIZE;
  }

  @inline
  group(level: u32, index: u32): usize {
    return this.box(level, index << GROUP_BITS);
  }
}

function groupsFor(boxes: u32): u32 {
  return (boxes + GROUP - 1) >> GROUP_BITS;
}

/** An empty tree, in one block, with room for a multiple of sixteen bodies. */
export function createTree(capacity: u32): Tree {
  let boxes = GROUP;
  for (let count = capacity; count > GROUP; count = groupsFor(count)) boxes += groupsFor(count) * GROUP;
  const size = HEADER_SIZE + capacity * (BODY_SIZE + FIT_SIZE + 4) + boxes * BOX_SIZE;
  const block = allocate(size);
  memory.fill(block, 0, HEADER_SIZE);
  const tree = changetype<Tree>(block);
  tree.size = size;
  // So that the first query sorts it.
  tree.visits = i32.MAX_VALUE;
  tree.bodies = block + HEADER_SIZE;
  tree.fits = tree.bodies + capacity * BODY_SIZE;
  tree.owners = tree.fits + capacity * FIT_SIZE;
  let at = tree.owners + capacity * 4;
  // These bytes read as NaN, which is no box.
  memory.fill(at, 0xff, boxes * BOX_SIZE);
  store<usize>(block, at, LEVELS);
  for (let count = capacity; count > GROUP; count = groupsFor(count)) {
    at += groupsFor(count) * GROUP * BOX_SIZE;
    store<usize>(block + ++tree.top * 4, at, LEVELS);
  }
  return tree;
}

export function releaseTree(tree: Tree): void {
  release(changetype<usize>(tree), tree.size);
}

export function setSpace(tree: Tree, space: usize): void {
  tree.space = space;
}

/** Returns the body for the host to fill in, adding it if it is the next. */
export function openBody(tree: Tree, index: u32): Body {
  const body = tree.body(index);
  if (index == tree.count) {
    store<usize>(body.address, 0, BODY_NODE);
    tree.fit(index).place = 0;
    tree.fit(index).slot = tree.count++;
    body.push = f64x2.splat(0);
    store<u32>(tree.owners + index * 4, index);
  }
  return body;
}

/** The boxes above it may stay too large until the next refit. */
export function dropBody(tree: Tree, index: u32): void {
  store<usize>(tree.body(index).address, 0, BODY_NODE);
  tree.fit(index).place = 0;
  store<v128>(tree.box(0, tree.fit(index).slot), noBox());
  tree.changed = true;
}

function boxOf(body: Body, fit: Fit): v128 {
  const node = body.node;
  if (!node.exists) return noBox();
  if (inline.always(isSimple(body, node))) {
    const reach = inline.always(simpleReach(body, node));
    fit.reachX = xOf(reach);
    fit.reachY = body.kind & CIRCLE ? -yOf(reach) : yOf(reach);
    fit.place = node.place;
    return inline.always(boxAround(node.location, reach));
  }
  fit.place = 0;
  place(shape, body);
  return boxAround(shape.centre, shape.reach);
}

/** The tree must be fitted. */
export function shapeOf(out: Shape, tree: Tree, index: u32): void {
  const fit = tree.fit(index);
  if (!fit.place) place(out, tree.body(index));
  else if (reinterpret<i64>(fit.reachY) < 0) out.setCircle(load<v128>(fit.place), fit.reachX);
  else out.setBox(load<v128>(fit.place), f64x2(fit.reachX, 0), f64x2(0, fit.reachY));
}

/** This and `refitAll` return whether a frame may move what they placed. */
export function refitBody(tree: Tree, index: u32): bool {
  enterSpace(tree.space);
  let at = tree.fit(index).slot;
  store<v128>(tree.box(0, at), boxOf(tree.body(index), tree.fit(index)));
  for (let level: u32 = 0; level < tree.top; level++) {
    at >>= GROUP_BITS;
    store<v128>(tree.box(level + 1, at), unionOf(tree.group(level, at)));
  }
  tree.changed = true;
  countWork(1 + tree.top);
  return metNormalized();
}

export function refitAll(tree: Tree, onlyMoved: bool): bool {
  enterSpace(tree.space);
  const slots = tree.box(0, 0);
  let at = tree.fits;
  for (let i: u32 = 0, count = tree.count; i < count; i++, at += FIT_SIZE) {
    const fit = changetype<Fit>(at);
    const position = onlyMoved ? fit.place : 0;
    const body = tree.body(i);
    const box = position ? inline.always(boxAround(load<v128>(position), fit.reach)) : boxOf(body, fit);
    store<v128>(slots + fit.slot * BOX_SIZE, box);
  }
  refitGroups(tree);
  tree.changed = true;
  return metNormalized();
}

function refitGroups(tree: Tree): void {
  let count = tree.count;
  countWork(count);
  for (let level: u32 = 0; level < tree.top; level++) {
    count = groupsFor(count);
    for (let i: u32 = 0; i < count; i++) store<v128>(tree.box(level + 1, i), unionOf(tree.group(level, i)));
  }
}

/** Sorts once queries have spent enough on a changed tree, however it came to be slow. Call it between queries. */
export function sortIfDue(tree: Tree): void {
  if (tree.visits > tree.count * VISITS_BETWEEN_SORTS) sortSlots(tree);
}

export function sortSlots(tree: Tree): void {
  if (tree.changed && tree.count > GROUP) {
    sortAlongCurve(tree.box(0, 0), tree.owners, tree.count);
    for (let slot: u32 = 0; slot < tree.count; slot++) tree.fit(tree.owner(slot)).slot = slot;
    refitGroups(tree);
  }
  tree.changed = false;
  tree.visits = 0;
}

export function countVisits(tree: Tree, visits: u32): void {
  tree.visits += visits;
  countWork(visits);
}
