// Where a node is in an ancestor's space. Going by way of the stage would mix in the ancestor's own transform, whose
// rounding errors change whenever a camera moves it.
import { newMatrix } from '../draw/boxes.js';
import { identity, multiply, type AffineTransform, type Point } from '../geometry.js';
import type { Node } from '../scene/node.js';
import { localMatrix } from '../scene/placement.js';

const step = /* @__PURE__ */ newMatrix();

/** From a node's space to an ancestor's, or null if it is not below that node. */
export function matrixWithin(ancestor: Node, node: Node): AffineTransform | null {
  let matrix: AffineTransform = identity();
  for (let each: Node | null = node; each !== ancestor; each = each.parent) {
    if (!each || each.isDestroyed()) return null;
    matrix = multiply(localMatrix(each), matrix);
  }
  return matrix;
}

/** Sets `out` to a node's position in an ancestor's space, with no garbage. False if it is not below that node. */
export function locateWithin(ancestor: Node, node: Node, out: Point): boolean {
  if (node.isDestroyed()) return false;
  let { x, y } = node;
  for (let each = node.parent; each !== ancestor; each = each.parent) {
    if (!each) return false;
    const { a, b, c, d, tx, ty } = localMatrix(each, step);
    const across = a * x + c * y + tx;
    y = b * x + d * y + ty;
    x = across;
  }
  out.x = x;
  out.y = y;
  return true;
}
