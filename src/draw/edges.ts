// Contours as straight edges in device pixels, and how much of each pixel they enclose by the even-odd rule.
import type { AffineTransform, Rect } from '../geometry.js';
import { newBox } from './boxes.js';
import { CLOSE, CURVE, MOVE, type Contours } from './contours.js';

/** In pixels: how far the pieces of a curve may stray from it. */
const STRAY = 0.05;
const MOST_PIECES = 256;
/** A row is looked at in chunks of 2 to this power pixels. Most chunks have no edge, and are filled at once. */
const CHUNK_BITS = 3;
/** Rows are covered about this many pixels at a time. */
const BAND_PIXELS = 1 << 15;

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
  /** For the rows being covered: how much more of each pixel is enclosed than of the one before it. */
  private steps = new Float32Array(0);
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
    const height = box.height | 0;
    const pitch = ((width >> CHUNK_BITS) + 1) << CHUNK_BITS;
    if (this.steps.length < pitch) {
      this.steps = new Float32Array(Math.max(pitch, BAND_PIXELS));
      this.touched = new Uint8Array(this.steps.length >> CHUNK_BITS);
    }
    const rows = (this.steps.length / pitch) | 0;
    for (let top = 0; top < height; top += rows) {
      const bottom = Math.min(top + rows, height);
      for (let edge = 0; edge < this.length; edge += 4) this.cross(edge, box, top, bottom, pitch);
      for (let row = top; row < bottom; row++)
        this.sumRow((row - top) * pitch, width, out, first + row * width);
    }
  }

  /** In each row that it crosses, an edge adds the part of each pixel that lies to its right, signed by its direction. */
  private cross(edge: number, box: Rect, top: number, bottom: number, pitch: number): void {
    const { ends, steps, touched } = this;
    const width = box.width | 0;
    const startY = ends[edge + 1]! - box.y;
    const endY = ends[edge + 3]! - box.y;
    const upper = Math.max(startY < endY ? startY : endY, top);
    const lower = Math.min(startY < endY ? endY : startY, bottom);
    if (!(upper < lower)) return;
    const slope = (ends[edge + 2]! - ends[edge]!) / (endY - startY);
    const startX = ends[edge]! - box.x - startY * slope;
    for (let row = upper | 0; row < lower; row++) {
      const from = row > upper ? row : upper;
      const to = row + 1 < lower ? row + 1 : lower;
      const span = Math.abs((to - from) * slope) + 1e-4;
      const weight = (startY < endY ? to - from : from - to) / span;
      let least = startX + ((from + to) * slope - span) / 2;
      if (!(least > -1 - span)) least = -1 - span;
      const first = (row - top) * pitch;
      let before = 0;
      for (let x = least < 0 ? 0 : least < width ? least | 0 : width, near = 0; near < 1 && x < width; x++) {
        // The mean, along the edge, of how far the pixel reaches past it, from 0 to 1.
        const far = x + 1 - least;
        near = far - span;
        const upToFar = far < 1 ? (far * far) / 2 : far - 0.5;
        const upToNear = near < 0 ? 0 : near < 1 ? (near * near) / 2 : near - 0.5;
        const enclosed = weight * (upToFar - upToNear);
        steps[first + x]! += enclosed - before;
        touched[(first + x) >> CHUNK_BITS] = 1;
        before = enclosed;
      }
    }
  }

  /** Turns a row of steps into coverage, and clears it. */
  private sumRow(first: number, width: number, out: Uint8Array, to: number): void {
    const { steps, touched } = this;
    const end = first + width;
    const shift = to - first;
    let winding = 0;
    let byte = 0;
    for (let at = first; at < end;) {
      let next = at;
      while (next < end && !touched[next >> CHUNK_BITS]) next += 1 << CHUNK_BITS;
      if (next >= end) next = end;
      else touched[next >> CHUNK_BITS] = 0;
      if (next - at > 32) out.fill(byte, at + shift, (at = next) + shift);
      for (; at < next; at++) out[at + shift] = byte;
      for (next = Math.min(next + (1 << CHUNK_BITS), end); at < next; at++) {
        winding += steps[at]!;
        steps[at] = 0;
        // Even windings are outside.
        byte = ((Math.abs(winding) * 255 + 0.5) | 0) % 510;
        out[at + shift] = byte = byte > 255 ? 510 - byte : byte;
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
    const pieces = Math.min(Math.ceil(Math.sqrt((0.75 * bend) / STRAY)), MOST_PIECES) | 0 || 1;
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
