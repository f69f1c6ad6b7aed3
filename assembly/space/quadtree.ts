// Where a wide parent keeps its sleeping children. A child is filed by the centre of its bounds, and each cell
// holds a box around its contents. The squares only steer filing, so no answer depends on them.
import { BOUNDS } from '../layout';
import { xOf, yOf } from '../math/affine';
import { Box } from '../math/box';
import { Chain, unchain } from '../memory/chain';
import { allocateZeroed, release } from '../memory/heap';
import { Node } from '../memory/node';

const LEAF_CAPACITY: u32 = 32;
export const CELL_SIZE: usize = 80;

/** Only leaves hold nodes, but every cell's `count` covers all that is below it. */
@unmanaged
export class Cell extends Chain {
  parent: usize;
  /** Four cells, or 0 for a leaf. */
  quadrants: usize;
  /** A node has left from the edge of its box, or of one below, so the box may be too large. */
  isLoose: bool;
  halfSize: f64;
  centre: v128;
  boxStart: v128;

  @inline
  get box(): Box {
    return changetype<Box>(changetype<usize>(this) + offsetof<Cell>('boxStart'));
  }

  @inline
  quadrant(number: usize): Cell {
    return changetype<Cell>(this.quadrants + number * CELL_SIZE);
  }

  @inline
  quadrantFor(point: v128): Cell {
    return this.quadrant(i64x2.bitmask(f64x2.ge(point, this.centre)));
  }
}

/** A sleeping node's subtree, in its parent's space. */
export function boundsOf(node: Node): Box {
  return changetype<Box>(node.address + BOUNDS);
}

/** Moves a node, whose bounds are not empty, out of its present chain and into the tree. */
export function fileNode(root: Cell, node: Node): void {
  const bounds = boundsOf(node);
  const centre = bounds.centre;
  // Nodes that overlap are in view together, and splitting could never part those that coincide.
  // The shorter side sets the limit, since long, thin nodes can lie side by side without overlapping.
  const size = f64x2.sub(bounds.max, bounds.min);
  const smallestUseful = 0.25 * min(xOf(size), yOf(size)) + 1e-6 * longerSide(size) + 1e-9;

  let cell = root;
  if (!root.quadrants) fitSquare(root);
  for (;;) {
    if (!cell.quadrants) {
      if (cell.count < LEAF_CAPACITY || cell.halfSize < smallestUseful) break;
      split(cell);
    }
    if (!cell.parent) {
      while (longerSide(f64x2.abs(f64x2.sub(centre, root.centre))) > root.halfSize)
        doubleTowards(root, centre);
    }
    cell = cell.quadrantFor(centre);
  }

  unchain(node);
  addToLeaf(cell, node);
  while (cell.parent) {
    cell = changetype<Cell>(cell.parent);
    cell.count++;
    cell.box.includeBox(bounds);
  }
}

/** Leaves boxes to be shrunk when they are next needed, since the node's neighbours often leave too. */
export function unfileNode(node: Node): void {
  let cell = changetype<Cell>(node.chain);
  unchain(node);
  const loosens =
    cell.isLoose || (cell.count <= LEAF_CAPACITY && touchesEdge(boundsOf(node), cell.box)) || !cell.count;
  for (;;) {
    if (loosens) cell.isLoose = true;
    if (!cell.parent) return;
    cell = changetype<Cell>(cell.parent);
    if (!--cell.count) freeQuadrants(cell);
  }
}

/** Shrinks every loose box to fit, children first. */
export function tighten(root: Cell): void {
  let cell = root;
  while (root.isLoose) {
    let number: usize = cell.quadrants ? 0 : 4;
    while (number < 4 && !cell.quadrant(number).isLoose) number++;
    if (number < 4) {
      cell = cell.quadrant(number);
    } else {
      refit(cell);
      cell = changetype<Cell>(cell.parent);
    }
  }
}

/** Steps through the cells, parents first, entering this one only if asked to. Ends with a null address. */
export function nextCell(cell: Cell, enter: bool): Cell {
  if (enter && cell.quadrants) return cell.quadrant(0);
  for (; cell.parent; cell = changetype<Cell>(cell.parent)) {
    const sibling = changetype<usize>(cell) + CELL_SIZE;
    if (sibling < changetype<Cell>(cell.parent).quadrants + 4 * CELL_SIZE) return changetype<Cell>(sibling);
  }
  return changetype<Cell>(0);
}

/** Frees every cell below the root, without touching the nodes. */
export function freeCells(root: Cell): void {
  let cell = root;
  while (root.quadrants) {
    let number: usize = 0;
    while (number < 4 && !cell.quadrant(number).quadrants) number++;
    if (number < 4) {
      cell = cell.quadrant(number);
    } else {
      freeQuadrants(cell);
      cell = changetype<Cell>(cell.parent);
    }
  }
}

function longerSide(size: v128): f64 {
  return max(xOf(size), yOf(size));
}

function touchesEdge(inner: Box, outer: Box): bool {
  return v128.any_true(v128.or(f64x2.le(inner.min, outer.min), f64x2.ge(inner.max, outer.max)));
}

function addToLeaf(leaf: Cell, node: Node): void {
  leaf.append(node);
  leaf.box.includeBox(boundsOf(node));
}

function refit(cell: Cell): void {
  const box = cell.box;
  box.setEmpty();
  for (let node = cell.first; node.exists; node = node.next) box.includeBox(boundsOf(node));
  if (cell.quadrants) for (let number = 0; number < 4; number++) box.includeBox(cell.quadrant(number).box);
  cell.isLoose = false;
}

function fitSquare(root: Cell): void {
  if (root.count < LEAF_CAPACITY) return;
  tighten(root);
  root.centre = root.box.centre;
  root.halfSize = 0.5 * longerSide(f64x2.sub(root.box.max, root.box.min));
}

function split(leaf: Cell): void {
  giveQuadrants(leaf, allocateZeroed(4 * CELL_SIZE));
  const count = leaf.count;
  while (leaf.first.exists) {
    const node = leaf.first;
    unchain(node);
    addToLeaf(leaf.quadrantFor(boundsOf(node).centre), node);
  }
  leaf.count = count;
}

/** Makes the root's present square one quadrant of a square twice as wide. */
function doubleTowards(root: Cell, point: v128): void {
  const quadrants = allocateZeroed(4 * CELL_SIZE);
  const oldQuadrants = root.quadrants;
  const oldCentre = root.centre;
  root.centre = cornerOf(root, i64x2.bitmask(f64x2.ge(point, oldCentre)), root.halfSize);
  root.halfSize *= 2;
  giveQuadrants(root, quadrants);

  const old = root.quadrantFor(oldCentre);
  old.centre = oldCentre;
  old.count = root.count;
  old.isLoose = root.isLoose;
  old.box.includeBox(root.box);
  old.quadrants = oldQuadrants;
  for (let number = 0; number < 4; number++) old.quadrant(number).parent = changetype<usize>(old);
}

function giveQuadrants(cell: Cell, quadrants: usize): void {
  cell.quadrants = quadrants;
  for (let number = 0; number < 4; number++) {
    const quadrant = cell.quadrant(number);
    quadrant.parent = changetype<usize>(cell);
    quadrant.halfSize = cell.halfSize / 2;
    quadrant.centre = cornerOf(cell, number, quadrant.halfSize);
    quadrant.box.setEmpty();
  }
}

function cornerOf(cell: Cell, number: i32, reach: f64): v128 {
  return f64x2.add(cell.centre, f64x2(number & 1 ? reach : -reach, number & 2 ? reach : -reach));
}

function freeQuadrants(cell: Cell): void {
  release(cell.quadrants, 4 * CELL_SIZE);
  cell.quadrants = 0;
}
