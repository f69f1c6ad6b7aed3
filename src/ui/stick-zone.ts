// The part of the screen that a touch stick has to itself: what is visible, within the views and clips above it.
import { isView } from '../camera/views/cycles.js';
import { newMatrix } from '../draw/boxes.js';
import { intersection, invert, transformPoint, transformRect, type Point, type Rect } from '../geometry.js';
import { rectContainsPoint } from '../rects.js';
import { groupOf } from '../scene/content.js';
import { parentOf } from '../scene/fields.js';
import type { Node } from '../scene/node.js';
import { worldMatrix } from '../scene/placement.js';

const toStage = /* @__PURE__ */ newMatrix();

/** The upright box around it, on the stage. Null if nothing is left. */
export function zoneOf(stick: Node): Rect | null {
  let zone: Rect | null = stick.stage!.$viewport.visibleRect();
  for (let frame = frameAround(stick); frame && zone; frame = frameAround(frame)) {
    const clip = groupOf(frame)?.clip;
    if (clip?.inverted) continue;
    const box = clip ? clip.bounds() : contentBox(frame);
    zone = box && intersection(zone, transformRect(worldMatrix(frame), box));
  }
  return zone;
}

/** Whether a point of the stage is inside every view and clip above the stick, whatever their shapes. */
export function isInFrames(stick: Node, { x, y }: Point): boolean {
  for (let frame = frameAround(stick); frame; frame = frameAround(frame)) {
    const toFrame = invert(worldMatrix(frame));
    if (!toFrame) return false;
    const point = transformPoint(toFrame, x, y);
    if (!(groupOf(frame)?.clip?.contains(point.x, point.y) ?? rectContainsPoint(contentBox(frame), point)))
      return false;
  }
  return true;
}

/** The nearest view or clip above a node. */
export function frameAround(node: Node): Node | null {
  let above = parentOf(node);
  while (above && !isView(above) && !groupOf(above)?.clip) above = parentOf(above);
  return above;
}

/** A whole number that changes when those move or resize. It makes no garbage. */
export function framesHash(stick: Node): number {
  let hash = 0;
  for (let frame = frameAround(stick); frame; frame = frameAround(frame)) {
    const { a, d, tx, ty } = worldMatrix(frame, toStage);
    hash =
      (hash * 31 + tx * 7 + ty * 131 + a * (frame.width + 1) * 1009 + d * (frame.height + 1) * 10007) &
      0x3fffffff;
  }
  return hash;
}

function contentBox({ width, height }: Node): Rect {
  return { x: 0, y: 0, width, height };
}
