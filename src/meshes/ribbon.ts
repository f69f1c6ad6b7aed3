// A picture along a line of points: the triangles of ropes and trails.
import { newPoint } from '../draw/boxes.js';
import { Sheet } from './figure.js';

// What a ribbon is told of each point.
export const X = 0;
export const Y = 1;
/** How far across the picture it lies. */
export const U = 2;
export const HALF_WIDTH = 3;
/** From 0 to 255. */
export const OPACITY = 4;
/** 1 if the ribbon breaks off there, and starts again at the next point. */
export const BREAKS = 5;
export const POINT_NUMBERS = 6;

/** A bend whose corner would lie more than this many half widths from its point is cut off square. */
const LONGEST_MITRE = 2;
/** A triangle's corners among the four of a stretch: the upper and the lower one at its start, and then at its end. */
const CORNERS = [0, 1, 2, 2, 1, 3];

/** They are the same for every ribbon, so those that are no longer than it share one list. */
let indices = /* @__PURE__ */ new Uint32Array(0);

export class Ribbon extends Sheet {
  /** The points to lay it along. No two in a row are the same. `reserve` may replace it. */
  points = new Float64Array(0);
  /** Two vertices make a rung. */
  private rungs = 0;
  private positions = new Float64Array(0);
  private uvs = new Float32Array(0);
  private colors = new Uint8ClampedArray(0);
  /** The way that the next rung faces, and as long as its reach in half widths. */
  private readonly facing = newPoint();
  /** How often the picture has started again. */
  private repeat = 0;

  /** Makes room for so many points, and so many repeats of the picture. It may lose the points. */
  reserve(points: number, repeats: number): void {
    if (points * POINT_NUMBERS > this.points.length)
      this.points = new Float64Array(points * POINT_NUMBERS * 2);
    const rungs = (points + repeats) * 2;
    if (rungs * 4 <= this.positions.length) return;
    const { part } = this;
    part.positions = this.positions = new Float64Array(rungs * 8);
    part.uvs = this.uvs = new Float32Array(rungs * 8);
    this.colors = new Uint8ClampedArray(rungs * 16).fill(255);
    if (indices.length < rungs * 12)
      indices = Uint32Array.from({ length: rungs * 24 }, (_, i) => Math.floor(i / 6) * 2 + CORNERS[i % 6]!);
    part.indices = indices;
  }

  /** Makes the triangles for the first `count` points. Where u passes a whole number, the picture starts again. */
  lay(count: number, fades: boolean): void {
    const { points, colors, part, facing } = this;
    const end = count * POINT_NUMBERS;
    let beforeX = 0;
    let beforeY = 0;
    this.rungs = this.repeat = 0;
    for (let at = 0; at < end && count > 1; at += POINT_NUMBERS) {
      const isFirst = !at || points[at - POINT_NUMBERS + BREAKS] === 1;
      const isLast = at + POINT_NUMBERS === end || points[at + BREAKS] === 1;
      // The ways in and out, as unit vectors.
      let afterX = beforeX;
      let afterY = beforeY;
      if (!isLast) {
        afterX = points[at + POINT_NUMBERS + X]! - points[at + X]!;
        afterY = points[at + POINT_NUMBERS + Y]! - points[at + Y]!;
        const length = Math.sqrt(afterX * afterX + afterY * afterY);
        afterX /= length;
        afterY /= length;
      }
      if (isFirst) {
        beforeX = afterX;
        beforeY = afterY;
        if (at) this.addPinch(at);
      }
      const halfway = 1 + beforeX * afterX + beforeY * afterY;
      const isSharp = halfway < 2 / (LONGEST_MITRE * LONGEST_MITRE);
      facing.x = isSharp ? beforeX : (beforeX + afterX) / halfway;
      facing.y = isSharp ? beforeY : (beforeY + afterY) / halfway;
      this.addRung(at);
      facing.x = beforeX = afterX;
      facing.y = beforeY = afterY;
      if (isSharp) this.addRung(at);
      if (isLast && at + POINT_NUMBERS < end) this.addPinch(at);
    }
    part.colors = fades ? colors : null;
    part.vertexCount = this.rungs * 2;
    part.indexCount = Math.max(this.rungs - 1, 0) * 6;
    this.measure();
  }

  private addRung(at: number): void {
    const { points, positions, uvs, colors, facing } = this;
    const rung = this.rungs++ * 4;
    const half = points[at + HALF_WIDTH]!;
    positions[rung] = points[at + X]! - facing.y * half;
    positions[rung + 1] = points[at + Y]! + facing.x * half;
    positions[rung + 2] = points[at + X]! + facing.y * half;
    positions[rung + 3] = points[at + Y]! - facing.x * half;
    uvs[rung] = uvs[rung + 2] = points[at + U]! - this.repeat;
    uvs[rung + 3] = 1;
    colors[rung * 2 + 3] = colors[rung * 2 + 7] = points[at + OPACITY]!;
    for (; points[at + U]! - this.repeat > 1 + 1e-6; this.repeat++) this.startAgain();
  }

  /** A rung of no width. The triangles between two of them cover nothing. */
  private addPinch(at: number): void {
    this.facing.x = this.facing.y = 0;
    this.addRung(at);
  }

  /** Puts two rungs before the last, in one place: where the picture ends, and where it starts. */
  private startAgain(): void {
    const { positions, uvs } = this;
    const last = (this.rungs - 1) * 4;
    const share = (1 - uvs[last - 4]!) / (uvs[last]! - uvs[last - 4]!);
    for (let i = last; i < last + 4; i++) {
      positions[i + 8] = positions[i]!;
      positions[i] = positions[i + 4] = positions[i - 4]! + (positions[i]! - positions[i - 4]!) * share;
    }
    uvs[last + 8] = uvs[last + 10] = uvs[last]! - 1;
    uvs[last] = uvs[last + 2] = uvs[last + 7] = uvs[last + 11] = 1;
    uvs[last + 4] = uvs[last + 6] = 0;
    this.rungs += 2;
  }
}
