// Pushing bodies apart. Each pair sees the pushes of those before it, so two walls in line push once, not twice.
import { xOf, yOf } from '../math/affine';
import { sinCos } from '../math/angles';
import { Node } from '../memory/node';
import { matrixOfParent } from './bodies';
import { MOVE_POSITION, MOVE_SIZE, NESTED, RESULT_FIRST, RESULT_SECOND, RESULT_SIZE } from './layout';
import { results, spare } from './scratch';
import { depthOf, dot, normal, Shape, SHAPE_SIZE, times } from './shapes';
import { shapeOf, Tree } from './tree';

/** Successive multiples of it point in well spread directions. */
const GOLDEN_ANGLE = 137.50776405003785;

const one = changetype<Shape>(memory.data(SHAPE_SIZE, 16));
const other = changetype<Shape>(memory.data(SHAPE_SIZE, 16));

/**
 * Parts the pairs in the results, and replaces them with the moves for the host to make. Returns how many there are.
 * Within one tree, each body of a pair goes half the way. Between two, those of `theirs` stay.
 */
export function partPairs(mine: Tree, theirs: Tree): i32 {
  // Allocating may throw, which must not leave any pushes behind.
  const moves = spare.take(mine.count * MOVE_SIZE);
  for (let at = results.data; at < results.data + results.size; at += RESULT_SIZE) {
    const first = load<u32>(at, RESULT_FIRST);
    const second = load<u32>(at, RESULT_SECOND);
    const body = mine.body(first);
    const partner = theirs.body(second);
    if (
      (body.kind | partner.kind) & NESTED &&
      (holds(body.node, partner.node) || holds(partner.node, body.node))
    )
      continue;
    placePushed(one, mine, first);
    placePushed(other, theirs, second);
    const depth = depthOf(one, other);
    if (!(depth > 0)) continue;
    const way = dot(normal, normal) > 0 ? normal : sinCos((first + second) * GOLDEN_ANGLE);
    const push = times(way, mine == theirs ? depth / 2 : depth);
    body.push = f64x2.add(body.push, push);
    if (mine == theirs) partner.push = f64x2.sub(partner.push, push);
  }
  const count = results.size ? listMoves(mine, moves) : 0;
  results.swap(spare);
  return count;
}

/** No push could part a node from one that it carries, such as its shield. */
function holds(outer: Node, node: Node): bool {
  while (node.exists && node.address != outer.address) node = node.parent;
  return node.exists;
}

function placePushed(out: Shape, tree: Tree, index: u32): void {
  shapeOf(out, tree, index);
  out.centre = f64x2.add(out.centre, tree.body(index).push);
}

function listMoves(tree: Tree, moves: usize): i32 {
  let count = 0;
  for (let index: u32 = 0; index < tree.count; index++) {
    const body = tree.body(index);
    let push = body.push;
    // It tests a temporary, because `any_true` overwrites its operand in Safari before 17.2 on ARM.
    if (!v128.any_true(f64x2.ne(push, f64x2.splat(0)))) continue;
    body.push = f64x2.splat(0);
    if (body.node.address == tree.space) continue;
    if (body.kind & NESTED) {
      const parent = matrixOfParent(body.node.parent);
      push = parent.unmapPoint(f64x2.add(parent.origin, push));
    }
    const position = f64x2.add(body.node.location, push);
    // Under a parent with a scale of 0, no position would move it.
    if (!isFinite(xOf(position) + yOf(position))) continue;
    const move = moves + count++ * MOVE_SIZE;
    store<u32>(move, index);
    store<v128>(move, position, MOVE_POSITION);
  }
  return count;
}
