// Where a node is in an ancestor's space. Going by way of the stage would mix in the ancestor's own transform, whose
// rounding errors change whenever a camera moves it.
import { newMatrix } from '../draw/boxes.js';
import { identity, type AffineTransform, type Point } from '../geometry.js';
import type { Node } from './node.js';
import { localMatrix } from './placement.js';

const step = /* @__PURE__ */ newMatrix();
const toAncestor = /* @__PURE__ */ newMatrix();

/** From a node's space to an ancestor's, or null if it is not below that node. */
export function matrixWithin(ancestor: Node, node: Node): AffineTransform | null {
  const matrix = identity();
  return composeWithin(ancestor, node, matrix) ? matrix : null;
}

/** The same with no garbage, where an ancestor of null is the stage. False if it is not below that node. */
export function composeWithin(ancestor: Node | null, node: Node | null, out: AffineTransform): boolean {
  out.a = out.d = 1;
  out.b = out.c = out.tx = out.ty = 0;
  for (; node !== ancestor; node = node.parent) {
    if (!node || node.isDestroyed()) return false;
    const { a, b, c, d, tx, ty } = out;
    localMatrix(node, step);
    out.a = step.a * a + step.c * b;
    out.b = step.b * a + step.d * b;
    out.c = step.a * c + step.c * d;
    out.d = step.b * c + step.d * d;
    out.tx = step.a * tx + step.c * ty + step.tx;
    out.ty = step.b * tx + step.d * ty + step.ty;
  }
  return true;
}

/** Sets `out` to a node's position in an ancestor's space. False if it is not below that node. */
export function locateWithin(ancestor: Node, node: Node, out: Point): boolean {
  if (node.isDestroyed() || !composeWithin(ancestor, node.parent, toAncestor)) return false;
  const { x, y } = node;
  out.x = toAncestor.a * x + toAncestor.c * y + toAncestor.tx;
  out.y = toAncestor.b * x + toAncestor.d * y + toAncestor.ty;
  return true;
}
