// Where a point has been, and a smooth curve through that. Steps of any length sample the same curve, more or less
// closely, so what is made from it does not depend on the frame rate.
import type { Point } from '../geometry.js';

// A sample.
const TIME = 0;
const X = 1;
const Y = 2;
const NUMBERS = 3;

/** So many samples before the oldest time that is wanted are kept, as the curve's slope there depends on them. */
const SPARE = 2;

/** A moment, and where the point was then. */
export interface Moment extends Point {
  time: number;
}

export class Track {
  private samples = new Float64Array(16 * NUMBERS);
  private first = 0;
  private end = 0;
  /** The start of the stretch that `find` last used. */
  private cursor = 0;
  /** The velocities at that stretch's two ends. */
  private readonly slopes = new Float64Array(4);

  get isEmpty(): boolean {
    return this.first === this.end;
  }

  clear(): void {
    this.first = this.end = 0;
  }

  /** Sets the time of a moment to that of the oldest sample, or of the newest. */
  readTime(moment: Moment, ofNewest: boolean): void {
    moment.time = this.samples[(ofNewest ? this.end - NUMBERS : this.first) + TIME]!;
  }

  /** Adds a sample, or moves the newest if that is no older. */
  add({ time, x, y }: Moment): void {
    if (!this.isEmpty && time - this.samples[this.end - NUMBERS + TIME]! < 1e-9) this.end -= NUMBERS;
    if (this.end === this.samples.length) this.makeRoom();
    const { samples, end } = this;
    samples[end + TIME] = time;
    samples[end + X] = x;
    samples[end + Y] = y;
    this.end += NUMBERS;
  }

  /** Forgets what lies before a moment, and readies `find`. */
  startAt({ time }: Moment): void {
    const reach = (SPARE + 1) * NUMBERS;
    while (this.first + reach < this.end && this.samples[this.first + reach - NUMBERS + TIME]! <= time)
      this.first += NUMBERS;
    this.cursor = -1;
  }

  /** Sets where the point was at a time among the samples, of which there are two or more. Times must not go back. */
  find(moment: Moment): void {
    const { samples, slopes } = this;
    let at = Math.max(this.cursor, this.first);
    while (at + 2 * NUMBERS < this.end && samples[at + NUMBERS + TIME]! < moment.time) at += NUMBERS;
    if (at !== this.cursor) {
      if (at === this.cursor + NUMBERS && this.cursor >= 0) {
        slopes[0] = slopes[2]!;
        slopes[1] = slopes[3]!;
      } else this.findSlope(at, 0);
      this.findSlope(at + NUMBERS, 2);
      this.cursor = at;
    }
    // A cubic Hermite curve.
    const span = samples[at + NUMBERS + TIME]! - samples[at + TIME]!;
    const t = (moment.time - samples[at + TIME]!) / span;
    const arrived = t * t * (3 - 2 * t);
    const leaving = t * (1 - t) * (1 - t) * span;
    const arriving = t * t * (t - 1) * span;
    const x = samples[at + X]!;
    const y = samples[at + Y]!;
    moment.x = x + (samples[at + NUMBERS + X]! - x) * arrived + slopes[0]! * leaving + slopes[2]! * arriving;
    moment.y = y + (samples[at + NUMBERS + Y]! - y) * arrived + slopes[1]! * leaving + slopes[3]! * arriving;
  }

  /** The velocity at a sample, by the parabola through it and its two nearest. */
  private findSlope(sample: number, slope: number): void {
    const { samples, slopes, first, end } = this;
    const early = Math.max(Math.min(sample - NUMBERS, end - 3 * NUMBERS), first);
    const late = Math.min(early + NUMBERS, end - 2 * NUMBERS);
    const earlySpan = samples[early + NUMBERS + TIME]! - samples[early + TIME]!;
    const lateSpan = samples[late + NUMBERS + TIME]! - samples[late + TIME]!;
    const earlyX = (samples[early + NUMBERS + X]! - samples[early + X]!) / earlySpan;
    const earlyY = (samples[early + NUMBERS + Y]! - samples[early + Y]!) / earlySpan;
    const lateX = (samples[late + NUMBERS + X]! - samples[late + X]!) / lateSpan;
    const lateY = (samples[late + NUMBERS + Y]! - samples[late + Y]!) / lateSpan;
    const share =
      (2 * (samples[sample + TIME]! - samples[early + TIME]!) - earlySpan) / (earlySpan + lateSpan);
    const x = earlyX + (lateX - earlyX) * share;
    const y = earlyY + (lateY - earlyY) * share;
    // Held to twice the slower speed, so that the curve does not run past a place where the point stopped.
    const slower = Math.min(earlyX * earlyX + earlyY * earlyY, lateX * lateX + lateY * lateY);
    const scale = x * x + y * y > 4 * slower ? 2 * Math.sqrt(slower / (x * x + y * y)) : 1;
    slopes[slope] = x * scale;
    slopes[slope + 1] = y * scale;
  }

  private makeRoom(): void {
    const { samples, first, end } = this;
    if (first * 2 < end) (this.samples = new Float64Array(end * 2)).set(samples);
    this.samples.copyWithin(0, first, end);
    this.first = 0;
    this.end = end - first;
  }
}
