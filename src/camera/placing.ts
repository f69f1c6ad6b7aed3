// Where a view is, and how a world is moved into it.
import { newBox } from '../draw/boxes.js';
import type { AffineTransform, Point, Rect } from '../geometry.js';
import type { Node } from '../scene/node.js';
import type { Stage } from '../stage/stage.js';

const NO_SLIDE = { x: 0, y: 0 };
const visible = /* @__PURE__ */ newBox();

/** As `getVisibleOrigin` and `getVisibleSize`, with no garbage. It is valid until the next call. */
export function visibleArea(stage: Stage): Rect {
  const { offsetX, offsetY, scaleX, scaleY } = stage.$viewport;
  visible.x = Math.max(0, -offsetX / scaleX);
  visible.y = Math.max(0, -offsetY / scaleY);
  visible.width = stage.width - visible.x * 2;
  visible.height = stage.height - visible.y * 2;
  return visible;
}

/** How far a transition has slid this node, if it is a scene. Whatever places it has to add this. */
export function slideOf(node: Node): Point {
  const slides = node.$context?.slides;
  for (let i = 0; slides && i < slides.length; i++) if (slides[i].scene === node) return slides[i];
  return NO_SLIDE;
}

/** Gives a world the transform `toView`, which is a zoom, a turn of `rotation` degrees and a move. */
export function placeWorld(world: Node, toView: AffineTransform, zoom: number, rotation: number): void {
  const { a, b, c, d, tx, ty } = toView;
  // The world turns and scales about its anchor, which is also what its position places, unless it ignores it.
  const pivot = world.getAnchorPointInPoints();
  const ignored = world.isIgnoreAnchorPointForPosition() ? 1 : 0;
  const slide = slideOf(world);
  const x = tx + (a - ignored) * pivot.x + c * pivot.y + slide.x;
  const y = ty + b * pivot.x + (d - ignored) * pivot.y + slide.y;
  // Even writing the same values would cost the stage a walk.
  if (world.x !== x || world.y !== y) world.setPosition(x, y);
  if (world.scaleX !== zoom || world.scaleY !== zoom) world.setScale(zoom);
  if (world.rotation !== rotation) world.rotation = rotation;
}

/** Device pixels to a stage unit if the stage shows pixel art, and otherwise 0. */
export function pixelDensity({ stage }: Node): number {
  return stage?.pixelArt ? stage.$viewport.scaleX : 0;
}

export function toPixel(value: number, density: number): number {
  return density ? Math.round(value * density) / density : value;
}
