import type { AffineTransform } from '../geometry.js';
import type { Node } from '../scene/node.js';

/**
 * From a node's space to an ancestor's, or null if it is not below that node. Going by way of the stage would mix in
 * the ancestor's own transform, whose rounding errors change whenever a camera moves it.
 */
export function matrixWithin(ancestor: Node, node: Node): AffineTransform | null {
  let [a, b, c, d, tx, ty] = [1, 0, 0, 1, 0, 0];
  for (let each: Node | null = node; each !== ancestor; each = each.parent) {
    if (!each || each.isDestroyed()) return null;
    const m = each.getNodeToParentTransform();
    [a, b] = [m.a * a + m.c * b, m.b * a + m.d * b];
    [c, d] = [m.a * c + m.c * d, m.b * c + m.d * d];
    [tx, ty] = [m.a * tx + m.c * ty + m.tx, m.b * tx + m.d * ty + m.ty];
  }
  return { a, b, c, d, tx, ty };
}
