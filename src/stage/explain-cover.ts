// What lies in front of a node, or clips it, at given points of the stage.
import * as layout from '../../assembly/layout.js';
import { Picture } from '../draw/picture.js';
import { SOLID } from '../paint/kinds.js';
import { subtreeOf } from '../scene/occupants.js';
import { transformPoint, type Point, type Rect } from '../geometry.js';
import { spriteOpacityAt } from '../input/opaque-pixels.js';
import { paintedBox } from '../scene/bounds.js';
import { hasFlag } from '../scene/fields.js';
import type { Node } from '../scene/node.js';
import { contentOf, groupOf } from '../scene/content.js';
import { ancestry, explainOrder } from './explain-order.js';
import { hitsAt } from './queries.js';

/** Whether a node's paint hides what is behind a point of its own space. */
type Hides = (node: Node, point: Point) => boolean;

export function holds({ x, y, width, height }: Rect, point: Point): boolean {
  return (point.x - x) * (point.x - x - width) <= 0 && (point.y - y) * (point.y - y - height) <= 0;
}

export function clipsAround(node: Node): Node[] {
  return ancestry(node).filter((step) => groupOf(step)?.clip);
}

export function keepInside(points: Point[], clipper: Node): Point[] {
  const clip = groupOf(clipper)!.clip!;
  const toClip = clipper.getWorldToNodeTransform();
  return points.filter((point) => {
    const { x, y } = transformPoint(toClip, point.x, point.y);
    return clip.contains(x, y);
  });
}

/** True anywhere in the box of a picture, a panel or a tiling. Text and shapes leave most of theirs clear. */
export const mayHide: Hides = (node, point) =>
  !hasFlag(node, layout.HAS_INK) && holds(paintedBox(node), point);

export const surelyHides: Hides = (node, point) => {
  const content = contentOf(node)!;
  if (!mayHide(node, point)) return false;
  if (!(content instanceof Picture)) return content === SOLID;
  // A plain object with a size stands in for an image on a headless stage, and is nothing but its box.
  const isStandIn = Object.getPrototypeOf(content.texture.source) === Object.prototype;
  return isStandIn || spriteOpacityAt(node, point.x, point.y) === 255;
};

/** If something in front of the node hides every point, whichever hides the most. */
export function coverOf(root: Node, node: Node, points: Point[], hides: Hides): Node | undefined {
  const hidden = new Map<Node, number>();
  const isCandidate = (other: Node): boolean =>
    other !== node && isDrawnSolid(other, node) && explainOrder(root, other, node).front === other;
  for (const point of points) {
    const covers = (other: Node): boolean =>
      hides(other, other.convertToNodeSpace(point)) &&
      clipsAround(other).reduce(keepInside, [point]).length > 0;
    // Each hit test walks all that is in view, so try the covers already found first.
    const cover =
      [...hidden.keys()].find(covers) ??
      hitsAt(root, point.x, point.y).find((other) => isCandidate(other) && covers(other));
    if (!cover) return undefined;
    hidden.set(cover, (hidden.get(cover) ?? 0) + 1);
  }
  return [...hidden].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** Whether the cover's paint reaches the picture that `behind` is in with nothing faded, blended or erased. */
function isDrawnSolid(cover: Node, behind: Node): boolean {
  if (!hasFlag(cover, layout.PAINTS)) return false;
  const shared = ancestry(behind);
  const groups = ancestry(cover).filter(
    (step) => hasFlag(step, layout.ONE_PICTURE) && !shared.includes(step),
  );
  return (
    [cover, ...groups].every((step) => step.getDisplayedOpacity() === 255 && step.blendMode === 'normal') &&
    groups.every((group) => subtreeOf(group).every((member) => member.blendMode !== 'erase'))
  );
}
