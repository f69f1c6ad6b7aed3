// A set's bodies, and a tree of boxes over them with sixteen branches to a level. Level 0 has a slot for each body, and
// box N of a higher level is the union of group N below. Answers are right with the bodies in any slots, so moving one
// only refits boxes. Sorting the slots so that neighbours share groups is what makes them quick.
import { Body, enterSpace, isSimple, metNormalized, place, simpleReach } from './bodies';
import { BOX_SIZE, boxAround, GROUP, GROUP_BITS, noBox, unionOf } from './boxes';
import { allocate, release } from './core';
import { BODY_NODE, BODY_SIZE } from './layout';
import { countWork } from './scratch';
import { Shape, SHAPE_SIZE } from './shapes';
import { sortAlongCurve } from './curve';

/** A tree starts with its fields, and then the address of each level, of which there are at most seven. */
const LEVELS: usize = 32;
const HEADER_SIZE: usize = 64;
/** Sorting costs about a visit for each body, so this keeps it to a small share of the time that queries take. */
const VISITS_BETWEEN_SORTS: u32 = 8;

const shape = changetype<Shape>(memory.data(SHAPE_SIZE, 16));

@unmanaged
export class Tree {
  space: usize;
  bodies: usize;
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

export function groupsFor(boxes: u32): u32 {
  return (boxes + GROUP - 1) >> GROUP_BITS;
}

/** An empty tree, in one block, with room for a multiple of sixteen bodies. */
export function createTree(capacity: u32): Tree {
  let boxes = GROUP;
  for (let count = capacity; count > GROUP; count = groupsFor(count)) boxes += groupsFor(count) * GROUP;
  const size = HEADER_SIZE + capacity * (BODY_SIZE + 4) + boxes * BOX_SIZE;
  const block = allocate(size);
  memory.fill(block, 0, HEADER_SIZE);
  const tree = changetype<Tree>(block);
  tree.size = size;
  tree.bodies = block + HEADER_SIZE;
  tree.owners = tree.bodies + capacity * BODY_SIZE;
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
    body.slot = tree.count++;
    body.push = f64x2.splat(0);
    store<u32>(tree.owners + index * 4, index);
  }
  return body;
}

/** The boxes above it may stay too large until the next refit. */
export function dropBody(tree: Tree, index: u32): void {
  const body = tree.body(index);
  store<usize>(body.address, 0, BODY_NODE);
  store<v128>(tree.box(0, body.slot), noBox());
  tree.changed = true;
}

function boxOf(body: Body): v128 {
  const node = body.node;
  if (isSimple(body, node)) return boxAround(node.location, simpleReach(body, node));
  place(shape, body);
  return boxAround(shape.centre, shape.reach);
}

/** This and `refitAll` return whether a frame may move what they placed. */
export function refitBody(tree: Tree, index: u32): bool {
  enterSpace(tree.space);
  const body = tree.body(index);
  let at = body.slot;
  store<v128>(tree.box(0, at), boxOf(body));
  for (let level: u32 = 0; level < tree.top; level++) {
    at >>= GROUP_BITS;
    store<v128>(tree.box(level + 1, at), unionOf(tree.group(level, at)));
  }
  tree.changed = true;
  countWork(1 + tree.top);
  return metNormalized();
}

export function refitAll(tree: Tree): bool {
  enterSpace(tree.space);
  const slots = tree.box(0, 0);
  const end = tree.body(tree.count).address;
  for (let at = tree.bodies; at < end; at += BODY_SIZE) {
    const body = changetype<Body>(at);
    if (body.node.exists) store<v128>(slots + body.slot * BOX_SIZE, boxOf(body));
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
    for (let slot: u32 = 0; slot < tree.count; slot++) tree.body(tree.owner(slot)).slot = slot;
    refitGroups(tree);
  }
  tree.changed = false;
  tree.visits = 0;
}

export function countVisits(tree: Tree, visits: u32): void {
  tree.visits += visits;
  countWork(visits);
}
