// What SpatialNode's members do, where that is more than a read or a write.
import * as layout from '../../assembly/layout.js';
import { fail, finite } from '../checks.js';
import { core, heap, readFloat, writeInt } from '../core/instance.js';
import { nextStamp } from '../draw/stamp.js';
import { identity, invert, transformPoint, type AffineTransform, type Point } from '../geometry.js';
import { getNumber, hasFlag, setNumber, setPair, touch } from './fields.js';
import type { NodeHandle } from './handle.js';
import { addressOf } from '../core/parking.js';

const POSITION_FLAGS = layout.TOUCHED | layout.NORMALIZED;

// The two hottest setters spell out their common case, because a bundled module pays a check for each call it makes.
// A node without a slot reads its flags from address 0, which is always clear, and so takes the long way.

export function setCoordinate(node: NodeHandle, field: number, what: string, value: number): void {
  let at = node.$at;
  if (!Number.isFinite(value) || (heap.i32[at >> 2]! & POSITION_FLAGS) !== layout.TOUCHED) {
    finite(node, what, value);
    at = touch(node, layout.NORMALIZED);
  }
  if (node.$context !== null) node.$context.edited = true;
  heap.f64[(at + field) >> 3] = value;
}

export function setLocation(node: NodeHandle, x: number, y: number | undefined): void {
  const at = node.$at;
  const { i32, f64 } = heap;
  if (Number.isFinite(x) && Number.isFinite(y) && (i32[at >> 2]! & POSITION_FLAGS) === layout.TOUCHED) {
    if (node.$context !== null) node.$context.edited = true;
    f64[(at + layout.X) >> 3] = x;
    f64[(at + layout.Y) >> 3] = y!;
  } else {
    setPair(node, layout.X, 'the position', x, y, layout.NORMALIZED);
  }
}

export function resize(node: NodeHandle, width: unknown, height: unknown): void {
  setPair(node, layout.WIDTH, 'the content size', width, height);
  noteResize(node);
}

export function setSide(node: NodeHandle, field: number, what: string, value: number): void {
  setNumber(node, field, what, value);
  noteResize(node);
}

export function noteResize(node: NodeHandle): void {
  // Their records do not hold the size, which their pixels may depend on.
  if (hasFlag(node, layout.PAINTS_CUSTOM | layout.CLIPS)) writeInt(node.$at + layout.STAMP, nextStamp());
  if (hasFlag(node, layout.HAS_NORMALIZED_CHILD)) core.requestLayout(node.$at, 0);
}

export function pivotOf(node: NodeHandle): Point {
  return {
    x: getNumber(node, layout.ANCHOR_X) * getNumber(node, layout.WIDTH),
    y: getNumber(node, layout.ANCHOR_Y) * getNumber(node, layout.HEIGHT),
  };
}

/** Here and below, code that runs in every frame passes a matrix to reuse. */
export function localMatrix(node: NodeHandle, out?: AffineTransform): AffineTransform {
  core.nodeToParent(addressOf(node));
  return readMatrix(out);
}

export function worldMatrix(node: NodeHandle, out?: AffineTransform): AffineTransform {
  core.nodeToWorld(addressOf(node));
  return readMatrix(out);
}

/** The world matrix for points measured from the anchor. */
export function anchoredWorldMatrix(node: NodeHandle): AffineTransform {
  const matrix = worldMatrix(node);
  const { x: tx, y: ty } = convert(node, matrix, pivotOf(node));
  return { ...matrix, tx, ty };
}

export function inverseOf(node: NodeHandle, matrix: AffineTransform): AffineTransform {
  return (
    invert(matrix) ??
    fail(
      'SINGULAR_TRANSFORM',
      node,
      'its transform has no inverse. Check it and its ancestors for a scale of 0.',
    )
  );
}

export function convert(node: NodeHandle, matrix: AffineTransform, point: Point): Point {
  return transformPoint(
    matrix,
    finite(node, "the point's x", point?.x),
    finite(node, "the point's y", point?.y),
  );
}

function readMatrix(out: AffineTransform = identity()): AffineTransform {
  out.a = part(0);
  out.b = part(1);
  out.c = part(2);
  out.d = part(3);
  out.tx = part(4);
  out.ty = part(5);
  return out;
}

/** Adding 0 turns -0 into 0. */
function part(index: number): number {
  return readFloat(layout.MATRIX_RESULT + index * 8) + 0;
}
