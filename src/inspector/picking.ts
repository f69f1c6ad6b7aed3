// Finds what a person means by a point on the canvas.
import type { Node, Point, Stage } from '../index.js';
import { isOn } from './labels.js';

/**
 * The frontmost painted node whose box holds the point. Unlike a hit test, it looks through nodes that paint
 * nothing, and finds those that are not pickable. With none, it is whatever a hit test finds.
 */
export function pickAt(stage: Stage, point: Point): Node | null {
  const hit = stage.hitTest(point.x, point.y);
  // A hit test knows the shapes of clips: what it went past is clipped away here.
  const isClipped = (node: Node): boolean =>
    node.pickable && node !== hit && (!hit || stage.explainOrder(node, hit).front === node);
  const painted = stage.getDrawnNodes().slice(0, stage.drawLimit);
  return painted.findLast((node) => isOn(stage, node) && holds(node, point) && !isClipped(node)) ?? hit;
}

function holds(node: Node, point: Point): boolean {
  const { a, b, c, d, tx, ty } = node.getNodeToWorldTransform();
  const { width, height } = node.getContentSize();
  // Inverted here because convertToNodeSpace throws at a scale of 0, where these comparisons are just false.
  const determinant = a * d - b * c;
  const x = (d * (point.x - tx) - c * (point.y - ty)) / determinant;
  const y = (a * (point.y - ty) - b * (point.x - tx)) / determinant;
  return x >= 0 && x < width && y >= 0 && y < height;
}
