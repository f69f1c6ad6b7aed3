import { multiply, type AffineTransform } from '../geometry.js';
import type { Node } from '../scene/node.js';

/**
 * From a node's space to an ancestor's, or null if it is not below that node. Going by way of the stage would mix in
 * the ancestor's own transform, whose rounding errors change whenever a camera moves it.
 */
export function matrixWithin(ancestor: Node, node: Node): AffineTransform | null {
  let matrix: AffineTransform = { a: 1, b: 0, c: 0, d: 1, tx: 0, ty: 0 };
  for (let each: Node | null = node; each !== ancestor; each = each.parent) {
    if (!each || each.isDestroyed()) return null;
    matrix = multiply(each.getNodeToParentTransform(), matrix);
  }
  return matrix;
}
