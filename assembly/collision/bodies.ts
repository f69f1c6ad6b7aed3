// Where a body's shape is now. It is worked out from the rows of the node and its ancestors.
import { NORMALIZED } from '../layout';
import { Affine, swapped, xOf, yOf } from '../math/affine';
import { Node } from '../memory/node';
import { compose, UNUSUAL_TRANSFORM } from '../space/transform';
import * as layout from './layout';
import { exchange } from './scratch';
import { length, Shape, times } from './shapes';

// prettier-ignore
@unmanaged
export class Body {
  @inline get address(): usize { return changetype<usize>(this); }
  @inline get node(): Node { return changetype<Node>(load<usize>(this.address, layout.BODY_NODE)); }
  @inline get kind(): i32 { return load<i32>(this.address, layout.BODY_KIND); }
  @inline get reach(): v128 { return load<v128>(this.address, layout.BODY_REACH); }
  @inline get offset(): v128 { return load<v128>(this.address, layout.BODY_OFFSET); }
  @inline get push(): v128 { return load<v128>(this.address, layout.BODY_PUSH); }
  @inline set push(value: v128) { store<v128>(this.address, value, layout.BODY_PUSH); }
}

const IDENTITY = changetype<Affine>(memory.data<f64>([1, 0, 0, 1, 0, 0], 16));
const local = changetype<Affine>(memory.data(offsetof<Affine>(), 16));
const placed = changetype<Affine>(memory.data(offsetof<Affine>(), 16));
/** Siblings tend to come together, so the matrix of the last parent is kept. */
const parentMatrix = changetype<Affine>(memory.data(offsetof<Affine>(), 16));
let lastParent: usize = 0;
let space: usize = 0;
let flagsMet = 0;

/** Each call from the host starts with this, as any node may have changed since the last. */
export function enterSpace(address: usize): void {
  space = address;
  lastParent = 0;
  flagsMet = 0;
}

/** Whether any node placed since then has a position that a frame may change. */
export function metNormalized(): bool {
  return (flagsMet & NORMALIZED) != 0;
}

/** From a node's space to the set's. The node is the space, or inside it. */
export function matrixOfParent(node: Node): Affine {
  if (node.address == space) return IDENTITY;
  if (node.address == lastParent) return parentMatrix;
  lastParent = node.address;
  parentMatrix.setIdentity();
  for (; node.address != space; node = node.parent) {
    flagsMet |= node.flags;
    compose(local, IDENTITY, node, node.flags);
    parentMatrix.setProduct(local, parentMatrix);
  }
  return parentMatrix;
}

export function matrixOf(node: Node): Affine {
  if (node.address == space) return IDENTITY;
  flagsMet |= node.flags;
  compose(placed, matrixOfParent(node.parent), node, node.flags);
  return placed;
}

/** Whether the shape's centre is simply the node's position, and any turn of the node can be ignored. */
export function isSimple(body: Body, node: Node): bool {
  const kind = body.kind;
  if (kind & (layout.OFF_CENTRE | layout.NESTED) || node.has(UNUSUAL_TRANSFORM | NORMALIZED)) return false;
  const offCentre = f64x2.mul(f64x2.sub(node.anchor, f64x2.splat(0.5)), node.size);
  if (v128.any_true(f64x2.ne(offCentre, f64x2.splat(0)))) return false;
  return node.rotationX == node.rotationY && (node.rotationX == 0 || (kind & layout.CIRCLE) != 0);
}

/** Half the size of a simple body. */
export function simpleReach(body: Body, node: Node): v128 {
  const scale = f64x2.abs(node.scale);
  if (body.kind == layout.CIRCLE) return f64x2.mul(body.reach, f64x2.pmax(scale, swapped(scale)));
  return f64x2.mul(f64x2.abs(halfSize(body, node)), scale);
}

function halfSize(body: Body, node: Node): v128 {
  return body.kind & layout.CONTENT_BOX ? times(node.size, 0.5) : body.reach;
}

export function place(out: Shape, body: Body): void {
  const node = body.node;
  const matrix = matrixOf(node);
  const centre = matrix.mapPoint(f64x2.add(times(node.size, 0.5), body.offset));
  const half = halfSize(body, node);
  if (body.kind & layout.CIRCLE)
    out.setCircle(centre, xOf(half) * max(length(matrix.xAxis), length(matrix.yAxis)));
  else out.setBox(centre, times(matrix.xAxis, xOf(half)), times(matrix.yAxis, yOf(half)));
}

/**
 * Writes where a node's anchor point is in a space, at an index of the exchange. `top` holds them both.
 * Returns false if the space is flat, and so has no such point.
 */
export function locate(node: Node, within: Node, top: usize, index: usize): bool {
  enterSpace(top);
  const isPlain = node.parent.address == top && !node.has(UNUSUAL_TRANSFORM);
  let point = isPlain ? node.location : matrixOf(node).mapPoint(f64x2.mul(node.anchor, node.size));
  if (within.address != top) point = matrixOf(within).unmapPoint(point);
  store<v128>(exchange + index * 8, point);
  return isFinite(xOf(point) + yOf(point));
}
