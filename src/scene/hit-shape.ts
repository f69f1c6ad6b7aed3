// Where a node can be hit, when that is not simply its content box.
import { HAS_HIT_BOUNDS, HIT_BOUNDS } from '../../assembly/layout.js';
import type { Rect } from '../geometry.js';
import { setExtras, setRareFlag } from './fields.js';
import type { NodeHandle } from './handle.js';

/** In the node's own space. */
export interface HitShape {
  /** It may reach outside the content box. Null means the content box, whatever its size at the time. */
  readonly bounds: Rect | null;
  /** Asked only about points inside the bounds. */
  contains?(x: number, y: number): boolean;
}

const shapes = new WeakMap<NodeHandle, HitShape>();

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
