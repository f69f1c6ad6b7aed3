// The boxes that nodes take up.
import * as layout from '../../assembly/layout.js';
import { addressOf } from '../core/parking.js';
import {
  identity,
  intersection,
  multiply,
  transformRect,
  union,
  type AffineTransform,
  type Rect,
} from '../geometry.js';
import { getExtra, getNumber, hasFlag } from './fields.js';
import type { NodeHandle } from './handle.js';
import { appendChildren } from './occupants.js';
import { groupOf, UNBOUNDED_INK } from './content.js';
import { getCoordinate, localMatrix, worldMatrix } from './placement.js';

type Measurable = NodeHandle & { $refreshSize(): void };

/** The box around all that the node may paint, in its own space. */
export function paintedBox(node: NodeHandle): Rect {
  if (!hasFlag(node, layout.HAS_INK)) return contentBox(node);
  const ink = (side: number): number => getExtra(node, layout.INK + side * 8);
  return { x: ink(0), y: ink(1), width: ink(2) - ink(0), height: ink(3) - ink(1) };
}

/** On the stage, around the content boxes. */
export function subtreeBounds(top: Measurable): Rect {
  top.$refreshSize();
  const start = worldMatrix(top);
  return boxAround(top, start, ownBox) ?? { x: start.tx, y: start.ty, width: 0, height: 0 };
}

/** In the top node's own space, around the content boxes and any ink beyond them. */
export function pictureBounds(top: Measurable): Rect | null {
  top.$refreshSize();
  return boxAround(top, identity(), (node) => {
    const [own, ink] = [ownBox(node), paintedBox(node)];
    return isBox(ink) ? union(own, ink) : own;
  });
}

/** Around a node and its visible descendants, cut to any clips among them. `bare` is measured without its filters. */
function boxAround(
  top: Measurable,
  start: AffineTransform,
  boxOf: (node: NodeHandle) => Rect | null,
  bare?: NodeHandle,
): Rect | null {
  let bounds: Rect | null = null;
  const pending: [node: Measurable, toWorld: AffineTransform, window: Rect | null][] = [[top, start, null]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, toWorld, outerWindow] = next;
    let window = outerWindow;
    const effect = node !== bare && node.$belongings?.effect;
    const clip = !effect && groupOf(node)?.clip;
    if (clip && !clip.inverted) {
      const stencil = clip.bounds();
      window = stencil && within(window, transformRect(toWorld, stencil));
      if (!window) continue;
    }
    const box = effect ? boxAround(node, identity(), boxOf, node) : boxOf(node);
    const shown = box && within(window, transformRect(toWorld, effect ? effect.around(box) : box));
    if (shown) bounds = union(bounds, shown);
    if (effect) continue;
    for (const child of appendChildren([], addressOf(node))) {
      if (hasFlag(child, layout.HIDDEN)) continue;
      child.$refreshSize();
      pending.push([child, multiply(toWorld, laidOutMatrix(child, node)), window]);
    }
  }
  return bounds;
}

/** As the next frame will have it, which is when a normalised position takes effect. */
function laidOutMatrix(child: NodeHandle, parent: NodeHandle): AffineTransform {
  const matrix = localMatrix(child);
  if (!hasFlag(child, layout.NORMALIZED)) return matrix;
  const { width, height } = contentBox(parent);
  matrix.tx += getExtra(child, layout.NORMALIZED_X) * width - getCoordinate(child, 0);
  matrix.ty += getExtra(child, layout.NORMALIZED_Y) * height - getCoordinate(child, 1);
  return matrix;
}

function within(window: Rect | null, box: Rect): Rect | null {
  return window ? intersection(window, box) : box;
}

function contentBox(node: NodeHandle): Rect {
  return { x: 0, y: 0, width: getNumber(node, layout.WIDTH), height: getNumber(node, layout.HEIGHT) };
}

/** Its content box or, for a node with no size such as a DrawNode, what it paints. */
function ownBox(node: NodeHandle): Rect | null {
  const content = contentBox(node);
  const box = content.width && content.height ? content : paintedBox(node);
  return isBox(box) ? box : null;
}

function isBox({ width, height }: Rect): boolean {
  return width !== 0 && height !== 0 && width < UNBOUNDED_INK.width;
}
