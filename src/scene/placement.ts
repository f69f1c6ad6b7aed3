// What SpatialNode's members do, where that is more than a read or a write.
import * as layout from '../../assembly/layout.js';
import { fail, finite } from '../checks.js';
import { core, heap, readFloat, readInt, writeInt } from '../core/instance.js';
import { nextStamp } from '../draw/stamp.js';
import { identity, invert, transformPoint, type AffineTransform, type Point } from '../geometry.js';
import { getInt, getNumber, hasFlag, setExtras, setNumber, setPair } from './fields.js';
import type { NodeHandle } from './handle.js';
import { addressOf } from '../core/parking.js';
import { TRACKED } from './life.js';
import { logMove } from './tracking.js';

/** The index in `heap.f64` of a node's x, which its y follows. */
export function positionOf(node: NodeHandle): number {
  addressOf(node);
  return node.$placeAt >> 3;
}

/** `axis` is 0 for x and 1 for y. */
export function getCoordinate(node: NodeHandle, axis: number): number {
  const position = positionOf(node);
  return heap.f64[position + axis]!;
}

/**
 * Like `positionOf`, and tells the next frame that the node has moved. A first move is left to the core, which keeps
 * this small enough for V8 to inline it in a game's loop, and so box no position.
 */
export function move(node: NodeHandle): number {
  // A node without a slot reads this near address 0, where it is always clear.
  if (heap.i32[(node.$placeAt + layout.PLACE_MOVING) >> 2] === 0) core.startMoving(addressOf(node));
  if (node.$context !== null) node.$context.edited = true;
  if (node.$life & TRACKED) logMove(node.$at);
  const place = node.$placeAt;
  const mark = heap.i32[(place + layout.PLACE_MARK) >> 2]!;
  if (mark !== 0) heap.u8[mark]! |= layout.MOVED;
  return place >> 3;
}

export function setCoordinate(node: NodeHandle, axis: number, value: number): void {
  if (!Number.isFinite(value)) finite(node, axis ? 'y' : 'x', value);
  const position = move(node);
  heap.f64[position + axis] = value;
}

export function setLocation(node: NodeHandle, x: number, y: number | undefined): void {
  if (!Number.isFinite(x) || !Number.isFinite(y)) finite(node, 'the position', Number.isFinite(x) ? y : x);
  const position = move(node);
  heap.f64[position] = x;
  heap.f64[position + 1] = y!;
}

/** `fractions` are of the parent's content size. */
export function normalize(node: NodeHandle, fractions: unknown[]): void {
  setExtras(node, layout.NORMALIZED_X, layout.NORMALIZED, 'the normalized position', fractions);
  writeInt(node.$placeAt + layout.PLACE_MOVING, 0);
  const parent = getInt(node, layout.PARENT);
  if (parent) core.requestLayout(parent, 1);
}

/** Works out now any normalised position of a node or its ancestors, which a frame would do only as it draws. */
export function settlePosition(node: NodeHandle): void {
  for (let at = addressOf(node); (at = readInt(at + layout.PARENT));)
    if (readInt(at + layout.FLAGS) & layout.NEEDS_LAYOUT) core.layOutChildren(at);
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
