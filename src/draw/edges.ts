// Contours as straight edges in device pixels, and how much of each pixel they enclose by the even-odd rule.
import type { AffineTransform, Rect } from '../geometry.js';
import { newBox } from './boxes.js';
import { CLOSE, CURVE, MOVE, type Contours } from './contours.js';

/** In pixels: how far the pieces of a curve may stray from it. */
const STRAY = 0.05;
const MOST_PIECES = 256;
/** A row is looked at in chunks of 2 to this power pixels. Most chunks have no edge, and are filled at once. */
const CHUNK_BITS = 3;

let shared: Edges | undefined;

/** The result is reused. */
export function edgesOf(contours: Contours, toDevice: AffineTransform): Edges {
  return (shared ??= new Edges()).trace(contours, toDevice);
}

export class Edges {
  /** The box around them, which has a negative size if there are none. */
  readonly box = newBox();
  /** For each edge, the x and y of its start and then of its end. */
  private ends = new Float64Array(256);
  private length = 0;
  /** The contour's start, the pen, and the three points of the command being traced. */
  private readonly points = new Float64Array(10);
  /** For the row being covered: how much more of each pixel is enclosed than of the one before it. */
  private steps = new Float64Array(0);
  private touched = new Uint8Array(0);

  /** Replaces the edges. Every contour is closed. */
  trace(data: Contours, at: AffineTransform): this {
    const { points } = this;
    this.length = 0;
    for (let i = 0; i < data.length;) {
      const command = data[i++];
      if (command === CLOSE) continue;
      if (command === MOVE && i > 1) this.lineTo(0);
      for (let point = command === CURVE ? 4 : 8; point < 10; point += 2, i += 2) {
        points[point] = at.a * data[i]! + at.c * data[i + 1]! + at.tx;
        points[point + 1] = at.b * data[i]! + at.d * data[i + 1]! + at.ty;
      }
      if (command === CURVE) this.curve();
      else if (command !== MOVE) this.lineTo(8);
      else for (let word = 0; word < 4; word++) points[word] = points[8 + (word & 1)]!;
    }
    if (data.length) this.lineTo(0);
    this.measure();
    return this;
  }

  /** Writes a byte of coverage for each pixel of a box, row by row, from `out[first]` on. */
  cover(out: Uint8Array, first: number, box: Rect): void {
    const width = box.width | 0;
    if (this.steps.length < width) {
      this.steps = new Float64Array(width * 2);
      this.touched = new Uint8Array(width);
    }
    const { steps, touched } = this;
    for (let row = 0; row < box.height; row++, first += width) {
      this.crossRow(box, row);
      let winding = 0;
      let byte = 0;
      for (let x = 0; x < width;) {
        let end = x;
        while (end < width && !touched[end >> CHUNK_BITS]) end += 1 << CHUNK_BITS;
        if (end - x > 32) out.fill(byte, first + x, first + (x = Math.min(end, width)));
        touched[end >> CHUNK_BITS] = 0;
        for (end = Math.min(end + (1 << CHUNK_BITS), width); x < end; x++) {
          if (steps[x] !== 0) {
            winding += steps[x]!;
            steps[x] = 0;
            byte = (Math.abs(winding - 2 * Math.floor(winding / 2 + 0.5)) * 255 + 0.5) | 0;
          }
          out[first + x] = byte;
        }
      }
    }
  }

  /** Each edge that crosses the row adds the part of each pixel that lies to its right, signed by its direction. */
  private crossRow(box: Rect, row: number): void {
    const { ends, steps, touched, length } = this;
    const top = box.y + row;
    for (let edge = 0; edge < length; edge += 4) {
      const startY = ends[edge + 1]! - top;
      const endY = ends[edge + 3]! - top;
      if ((startY <= 0 && endY <= 0) || (startY >= 1 && endY >= 1) || startY === endY) continue;
      const from = startY < 0 ? 0 : startY > 1 ? 1 : startY;
      const to = endY < 0 ? 0 : endY > 1 ? 1 : endY;
      const slope = (ends[edge + 2]! - ends[edge]!) / (endY - startY);
      const span = Math.abs((to - from) * slope) + 1e-4;
      const middle = ends[edge]! - box.x + ((from + to) / 2 - startY) * slope;
      const least = Math.max(middle - span / 2, -1 - span);
      const last = Math.min(Math.max(least + span + 1, 0), box.width - 1) | 0;
      let before = 0;
      for (let x = Math.min(Math.max(least, 0), box.width) | 0; x <= last; x++) {
        // The mean, along the edge, of how far the pixel reaches past it, from 0 to 1.
        const far = x + 1 - least;
        const near = far - span;
        const upToFar = far < 1 ? (far * far) / 2 : far - 0.5;
        const upToNear = near < 0 ? 0 : near < 1 ? (near * near) / 2 : near - 0.5;
        const enclosed = ((to - from) * (upToFar - upToNear)) / span;
        steps[x]! += enclosed - before;
        touched[x >> CHUNK_BITS] = 1;
        before = enclosed;
      }
    }
  }

  /** From the pen to one of the points. */
  private lineTo(point: number): void {
    const { points } = this;
    const at = this.append();
    for (let axis = 0; axis < 2; axis++) {
      this.ends[at + axis] = points[2 + axis]!;
      this.ends[at + 2 + axis] = points[2 + axis] = points[point + axis]!;
    }
  }

  private curve(): void {
    const { points } = this;
    let bend = 0;
    for (let i = 2; i < 6; i++)
      bend = Math.max(bend, Math.abs(points[i]! - 2 * points[i + 2]! + points[i + 4]!));
    const pieces = Math.min(Math.ceil(Math.sqrt(bend / STRAY)), MOST_PIECES) | 0 || 1;
    for (let piece = 0; piece < pieces; piece++) {
      const at = this.append();
      for (let word = 0; word < 4; word++) {
        const t = (piece + (word >> 1)) / pieces;
        const s = 1 - t;
        const i = 2 + (word & 1);
        this.ends[at + word] =
          s * s * s * points[i]! +
          3 * s * t * (s * points[i + 2]! + t * points[i + 4]!) +
          t * t * t * points[i + 6]!;
      }
    }
    points[2] = points[8]!;
    points[3] = points[9]!;
  }

  private append(): number {
    if (this.length === this.ends.length) {
      const larger = new Float64Array(this.length * 2);
      larger.set(this.ends);
      this.ends = larger;
    }
    return (this.length += 4) - 4;
  }

  private measure(): void {
    const { box, ends } = this;
    let right = -1e30;
    let bottom = -1e30;
    box.x = box.y = 1e30;
    for (let at = 0; at < this.length; at += 4) {
      box.x = Math.min(box.x, ends[at]!);
      box.y = Math.min(box.y, ends[at + 1]!);
      right = Math.max(right, ends[at]!);
      bottom = Math.max(bottom, ends[at + 1]!);
    }
    box.width = right - box.x;
    box.height = bottom - box.y;
  }
}
