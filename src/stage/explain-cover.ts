// What lies in front of a node, or clips it, at given points of the stage.
import * as layout from '../../assembly/layout.js';
import { core, readInt } from '../core/instance.js';
import { Picture } from '../draw/picture.js';
import { invert, transformPoint, type Point, type Rect } from '../geometry.js';
import { spriteTexelAt, texelAt } from '../input/opaque-pixels.js';
import { SOLID } from '../paint/kinds.js';
import { paintedBox } from '../scene/bounds.js';
import { contentOf, groupOf, UNBOUNDED_INK } from '../scene/content.js';
import { hasFlag } from '../scene/fields.js';
import type { Node } from '../scene/node.js';
import { nodes, subtreeOf } from '../scene/occupants.js';
import { ownerOf } from '../scene/parts.js';
import type { PlacedTile } from '../tiles/tiles-in.js';
import { ancestry, explainOrder } from './explain-order.js';
import type { Texels } from './explain-texels.js';

/** Whether a node's paint hides what is behind a point of its own space. */
type Hides = (node: Node, point: Point) => boolean;

/** The side of the square in which tiles are looked for around a point. */
const SPECK = 1e-3;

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

/** The tiles that a node paints in an area of its own space. Undefined if it paints anything else. */
export function tilesOf(node: Node, area: Rect): Iterable<PlacedTile> | undefined {
  return (contentOf(node) as { tilesIn?(area: Rect): Iterable<PlacedTile> }).tilesIn?.(area);
}

function tilesAt(node: Node, { x, y }: Point): PlacedTile[] | undefined {
  const tiles = tilesOf(node, { x: x - SPECK / 2, y: y - SPECK / 2, width: SPECK, height: SPECK });
  return tiles && [...tiles];
}

/** Around what a node paints. The painted box of text leaves room for any glyph, so its content box is nearer. */
export function pictureBox(node: Node): Rect {
  return 'visibleCharacters' in node ? contentBox(node) : paintedBox(node);
}

function contentBox(node: Node): Rect {
  return { x: 0, y: 0, ...node.getContentSize() };
}

/** True anywhere in the box of a tile, or of whatever else the node paints. */
function mayHide(node: Node, point: Point): boolean {
  const box = pictureBox(node);
  const isBounded = box.width < UNBOUNDED_INK.width;
  return holds(isBounded ? box : contentBox(node), point) && tilesAt(node, point)?.length !== 0;
}

/** True behind plain colour, and behind the opaque pixels of a sprite or a tile. */
export function surelyHides(texels: Texels): Hides {
  return (node, { x, y }) => {
    const content = contentOf(node)!;
    if (content instanceof Picture) return texels.isOpaque(content, spriteTexelAt(node, content, x, y));
    const isOpaque = ({ picture, matrix }: PlacedTile): boolean => {
      const inTile = transformPoint(invert(matrix)!, x, y);
      return texels.isOpaque(picture, texelAt(picture, inTile.x, inTile.y));
    };
    return content === SOLID || !!tilesAt(node, { x, y })?.some(isOpaque);
  };
}

/**
 * If something in front of the node hides every point, whichever hides the most. A part is given as its owner.
 * @param hides - Asked only inside a node's box. By default all of that counts.
 */
export function coverOf(
  root: Node,
  node: Node,
  points: Point[],
  hides: Hides = () => true,
): Node | undefined {
  const others = paintersNear(root, points)
    .filter((other) => ownerOf(other) !== ownerOf(node))
    .map((other) => ({
      other,
      toNode: invert(other.getNodeToWorldTransform()),
      isInFront: undefined as boolean | undefined,
    }));
  const hidden = new Map<Node, number>();
  for (const point of points) {
    const index = others.findIndex((entry) => {
      const { other, toNode } = entry;
      if (!toNode || entry.isInFront === false) return false;
      const inNode = transformPoint(toNode, point.x, point.y);
      return (
        mayHide(other, inNode) &&
        (entry.isInFront ??= isDrawnSolid(other, node) && explainOrder(root, other, node).front === other) &&
        clipsAround(other).reduce(keepInside, [point]).length > 0 &&
        hides(other, inNode)
      );
    });
    if (index < 0) return undefined;
    // It is likely to hide the next point too.
    [others[0], others[index]] = [others[index]!, others[0]!];
    const cover = ownerOf(others[0].other);
    hidden.set(cover, (hidden.get(cover) ?? 0) + 1);
  }
  return [...hidden].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** From front to back, with parts. A hit test would not do, as it goes by content boxes and hit areas. */
function paintersNear(root: Node, points: Point[]): Node[] {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, bottom] = [xs, ys].map((all) => all.reduce((a, b) => Math.min(a, b), Infinity));
  const [right, top] = [xs, ys].map((all) => all.reduce((a, b) => Math.max(a, b), -Infinity));
  core.listNear(root.$at, left! - 1, bottom! - 1, right! + 1, top! + 1);
  const first = readInt(layout.RECORDS);
  const length = readInt(layout.RECORDS_SIZE) / layout.QUERY_RECORD_SIZE;
  const near = Array.from({ length }, (_, i) => nodes[readInt(first + i * layout.QUERY_RECORD_SIZE)]!);
  return [...new Set(near)].filter((node) => hasFlag(node, layout.PAINTS)).reverse();
}

/** Whether the cover's paint reaches the picture that `behind` is in with nothing faded, blended, filtered or erased. */
function isDrawnSolid(cover: Node, behind: Node): boolean {
  const shared = ancestry(behind);
  const groups = ancestry(cover).filter(
    (step) => hasFlag(step, layout.ONE_PICTURE) && !shared.includes(step),
  );
  const isSolid = (step: Node): boolean =>
    step.getDisplayedOpacity() === 255 && step.blendMode === 'normal' && !step.filters.length;
  return (
    [cover, ...groups].every(isSolid) &&
    groups.every((group) => subtreeOf(group).every((member) => member.blendMode !== 'erase'))
  );
}
