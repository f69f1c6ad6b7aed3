// Where a node can be hit, when that is not simply its content box.
import { HAS_HIT_BOUNDS, HIT_BOUNDS } from '../../assembly/layout.js';
import { notNegative, object } from '../checks.js';
import type { Rect } from '../geometry.js';
import type { Path } from '../nodes/drawing/path.js';
import { setExtras, setRareFlag } from './fields.js';
import type { NodeHandle } from './handle.js';

/** In the node's own space. */
export interface HitShape {
  /** It may reach outside the content box. Null means the content box, whatever its size at the time. */
  readonly bounds: Rect | null;
  /** Asked only about points inside the bounds. */
  contains?(x: number, y: number): boolean;
}

/** What {@link opaquePixels} returns. Any number of sprites can share one. */
export interface OpaquePixels {
  /** The least opacity that counts. */
  readonly threshold: number;
  /** @internal */
  $shapeFor(node: NodeHandle): HitShape;
}

/** For a node's `hitArea`. */
export type HitArea = Rect | Path | OpaquePixels;

const shapes = /* @__PURE__ */ new WeakMap<NodeHandle, HitShape>();
const areas = /* @__PURE__ */ new WeakMap<NodeHandle, HitArea | null>();

export function hitAreaOf(node: NodeHandle): HitArea | null {
  return areas.get(node) ?? null;
}

export function useHitArea(node: NodeHandle, area: HitArea | null): void {
  // Some nodes have a shape of their own to go back to.
  const own = (node as { $hitShape?: HitShape }).$hitShape ?? null;
  setHitArea(node, area == null ? own : shapeOf(node, object(node, 'hitArea', area)));
  areas.set(node, area);
}

function shapeOf(node: NodeHandle, area: HitArea): HitShape {
  if ('$shapeFor' in area) return area.$shapeFor(node);
  for (const side of ['width', 'height'] as const) notNegative(node, `hitArea's ${side}`, area[side]);
  return { bounds: area };
}

export function hitShapeOf(node: NodeHandle): HitShape | undefined {
  return shapes.get(node);
}

/** Call it again after the bounds change. */
export function setHitArea(node: NodeHandle, shape: HitShape | null): void {
  if (shape?.bounds) {
    const { x, y, width, height } = shape.bounds;
    setExtras(node, HIT_BOUNDS, 0, 'the hit area', [x, y, x + width, y + height]);
  }
  setRareFlag(node, HAS_HIT_BOUNDS, !!shape?.bounds);
  if (shape) shapes.set(node, shape);
  else shapes.delete(node);
}
