// The geometry of a path. It is a flat list of commands, each followed by its points, so that it needs no Path2D.
import type { Rect } from '../geometry.js';

export const MOVE = 0;
export const LINE = 1;
/** A cubic Bézier curve: two control points, then the end. */
export const CURVE = 2;
export const CLOSE = 3;

/** Every contour starts with MOVE, and has at least one LINE or CURVE. */
export type Contours = readonly number[];

/** How many straight pieces stand for a curve in a hit test. */
const CURVE_PIECES = 32;

/** Adds the contours to the context's current path. */
export function trace(context: CanvasPath, data: Contours): void {
  for (let i = 0; i < data.length;) {
    const command = data[i++];
    if (command === MOVE) context.moveTo(data[i++]!, data[i++]!);
    else if (command === LINE) context.lineTo(data[i++]!, data[i++]!);
    else if (command === CLOSE) context.closePath();
    else context.bezierCurveTo(data[i++]!, data[i++]!, data[i++]!, data[i++]!, data[i++]!, data[i++]!);
  }
}

/** The least box around the contours, grown by a margin. Null if there are none. */
export function boundsOf(data: Contours, margin: number): Rect | null {
  return data.length ? boxAround(data, margin, false) : null;
}

/** Like `boundsOf`, but around the control points too. There must be a contour. */
export function hullOf(data: Contours, margin: number): Rect {
  return boxAround(data, margin, true);
}

function boxAround(data: Contours, margin: number, withControls: boolean): Rect {
  const [left, right] = extent(data, 0, withControls);
  const [bottom, top] = extent(data, 1, withControls);
  return {
    x: left - margin,
    y: bottom - margin,
    width: right - left + 2 * margin,
    height: top - bottom + 2 * margin,
  };
}

/** By the even-odd rule, with each contour closed. A left or bottom edge is inside, as with a content box. */
export function encloses(data: Contours, x: number, y: number): boolean {
  let inside = false;
  let [startX, startY, penX, penY] = [0, 0, 0, 0];
  const edgeTo = (toX: number, toY: number): void => {
    if (penY > y !== toY > y && x < penX + ((y - penY) / (toY - penY)) * (toX - penX)) inside = !inside;
    penX = toX;
    penY = toY;
  };
  for (let i = 0; i < data.length;) {
    const command = data[i++];
    if (command === MOVE) {
      edgeTo(startX, startY);
      startX = penX = data[i++]!;
      startY = penY = data[i++]!;
    } else if (command === LINE) {
      edgeTo(data[i++]!, data[i++]!);
    } else if (command === CURVE) {
      for (let piece = 1; piece <= CURVE_PIECES; piece++) {
        edgeTo(curveAt(data, i, piece / CURVE_PIECES), curveAt(data, i + 1, piece / CURVE_PIECES));
      }
      i += 6;
    }
  }
  edgeTo(startX, startY);
  return inside;
}

/** The least and greatest x (axis 0) or y (axis 1). */
function extent(data: Contours, axis: number, withControls: boolean): [number, number] {
  let least = Infinity;
  let greatest = -Infinity;
  const include = (value: number): void => {
    least = Math.min(least, value);
    greatest = Math.max(greatest, value);
  };
  for (let i = 0; i < data.length;) {
    const command = data[i++];
    if (command === CLOSE) continue;
    if (command === CURVE) {
      if (withControls) for (const control of [0, 2]) include(data[i + control + axis]!);
      for (const t of turningPoints(data, i + axis)) if (t > 0 && t < 1) include(curveAt(data, i + axis, t));
      i += 4;
    }
    include(data[i + axis]!);
    i += 2;
  }
  return [least, greatest];
}

// In these two, `at` is the index of one coordinate of the curve's first control point. The curve starts at the
// end of the command before it, three numbers back.

function curveAt(data: Contours, at: number, t: number): number {
  const s = 1 - t;
  return (
    s * s * s * data[at - 3]! + 3 * s * t * (s * data[at]! + t * data[at + 2]!) + t * t * t * data[at + 4]!
  );
}

/** The roots of the derivative, in a form that stays accurate when it is nearly linear. NaN if there are none. */
function turningPoints(data: Contours, at: number): [number, number] {
  const c = data[at]! - data[at - 3]!;
  const b = data[at + 2]! - data[at]! - c;
  const a = data[at + 4]! - data[at + 2]! - 2 * b - c;
  const q = -(b + (b < 0 ? -1 : 1) * Math.sqrt(b * b - a * c));
  return [q / a, c / q];
}
