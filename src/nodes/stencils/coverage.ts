// Whether a stencil's picture covers a point. It is asked during a hit test, so it cannot use the core's walk.
import { HIDDEN } from '../../../assembly/layout.js';
import { copyBox } from '../../draw/boxes.js';
import type { Vector } from '../../draw/content.js';
import { Picture } from '../../draw/picture.js';
import { Placement } from '../../draw/placement.js';
import { scratchContext } from '../../draw/scratch.js';
import { invert, transformPoint, type Point, type Rect } from '../../geometry.js';
import { spriteOpacityAt } from '../../input/opaque-pixels.js';
import { paintedBox } from '../../scene/bounds.js';
import { contentOf, groupOf } from '../../scene/content.js';
import { hasFlag } from '../../scene/fields.js';
import { hitShapeOf } from '../../scene/hit-shape.js';
import type { Node } from '../../scene/node.js';
import { appendChildren } from '../../scene/occupants.js';
import { localMatrix } from '../../scene/placement.js';

const LEAST_OPACITY = 128;
/** Text and shapes are painted this much larger, so that one pixel stands for a point. */
const MAGNIFIED = 16;
const ONE_PIXEL = { x: 0, y: 0, width: 1, height: 1 };

/** @param point - In the space of the stencil's parent. */
export function covers(stencil: Node, point: Point): boolean {
  // Topmost first, so that the first node with paint there decides.
  const pending: [node: Node, point: Point, isOpen: boolean][] = [[stencil, point, false]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, place, isOpen] = next;
    if (isOpen) {
      if (paintsAt(node, place)) return node.blendMode !== 'erase';
      continue;
    }
    const toNode = !hasFlag(node, HIDDEN) && invert(localMatrix(node));
    if (!toNode || (node.isolated && node.getDisplayedOpacity() < LEAST_OPACITY)) continue;
    const inNode = transformPoint(toNode, place.x, place.y);
    if (groupOf(node)?.clip?.contains(inNode.x, inNode.y) === false) continue;
    pending.push([node, inNode, true]);
    for (const child of appendChildren([], node.$at)) pending.push([child, inNode, false]);
  }
  return false;
}

function paintsAt(node: Node, point: Point): boolean {
  const content = contentOf(node);
  const least = (LEAST_OPACITY * 255) / node.getDisplayedOpacity();
  if (!content || least > 255) return false;
  const shape = hitShapeOf(node);
  if (!holds(shape?.bounds ?? paintedBox(node), point)) return false;
  if (shape) return shape.contains?.(point.x, point.y) !== false;
  if (content instanceof Picture) return (spriteOpacityAt(node, point.x, point.y) ?? 255) >= least;
  const isVector = 'paint' in content && !content.kind.needsCanvas;
  return !isVector || vectorOpacityAt(node, content as Vector, point) >= least;
}

function vectorOpacityAt(node: Node, content: Vector, { x, y }: Point): number {
  const pen = scratchContext();
  if (!pen) return 255;
  const [tx, ty] = [0.5 - x * MAGNIFIED, 0.5 + y * MAGNIFIED];
  const matrix = { a: MAGNIFIED, b: 0, c: 0, d: -MAGNIFIED, tx, ty };
  const at = Object.assign(new Placement(), matrix, node.getContentSize(), { area: ONE_PIXEL });
  copyBox(at.ink, paintedBox(node));
  pen.save();
  try {
    pen.clearRect(0, 0, 1, 1);
    pen.setTransform(MAGNIFIED, 0, 0, -MAGNIFIED, tx, ty);
    content.paint(pen, at);
    return pen.getImageData(0, 0, 1, 1).data[3]!;
  } finally {
    pen.restore();
  }
}

function holds({ x, y, width, height }: Rect, point: Point): boolean {
  return point.x >= x && point.y >= y && point.x < x + width && point.y < y + height;
}
