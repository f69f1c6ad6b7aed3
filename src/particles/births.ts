// When and where each particle was born. All else about a particle follows from its number, the seed and its age,
// so this is an emitter's whole state. It is an ordinary array, which the collector frees with the node.
import * as block from '../../assembly/raster/particle-layout.js';
import type { Settings } from './options.js';

/** In births. It keeps rounding in a sum of steps from putting a birth off to the next one. */
const TOLERANCE = 1e-6;
const FIRST_CAPACITY = 16;
/** In seconds. A ring is kept this long after it has become too large, in case the next burst needs it. */
const SHRINK_DELAY = 1;

export class Births {
  /** The emitter's block, in three views. Resizing replaces them. */
  words!: Int32Array;
  floats!: Float32Array;
  private doubles!: Float64Array;
  rate: number;
  /** Seconds for which births at that rate go on. */
  timeLeft: number;
  /** Whether any particle has been born. */
  begun = false;
  /** The emission point, and where it was at the last step. */
  x = 0;
  y = 0;
  private lastX = 0;
  private lastY = 0;
  private swept = false;
  /** How much of the wait for the next birth has passed, from 0 to 1. */
  private progress = 0;
  /** The length of the last step, and how much of it came after the duration had run out. */
  private step = 0;
  private quiet = 0;
  /** Seconds for which at most a quarter of the ring has been in use. */
  private sparseFor = 0;
  private readonly settings: Settings;

  constructor(settings: Settings) {
    this.settings = settings;
    this.rate = settings.rate;
    this.timeLeft = settings.duration;
    this.allocate(settings.header, FIRST_CAPACITY);
  }

  /** How many particles may be alive. */
  get span(): number {
    return this.words[block.SPAN / 4]!;
  }

  restart(): void {
    this.timeLeft = this.settings.duration;
    this.progress = 0;
    this.swept = false;
  }

  /** Moves the clock on, and records each birth at its own moment of the step. Says whether there was one. */
  advance(dt: number): boolean {
    this.sparseFor = this.isSparse() ? this.sparseFor + dt : 0;
    if (this.sparseFor > SHRINK_DELAY) this.resize(this.span * 2);
    const { rate } = this;
    const emitting = Math.min(dt, this.timeLeft);
    const progress = this.progress + emitting * rate;
    const due = Math.floor(progress + TOLERANCE);
    // However long the step, only births that could outlast it cost anything.
    const kept =
      Math.min(due, this.settings.maxParticles, Math.ceil(this.settings.longestLife * rate) + 1) | 0;
    if (due > kept) this.skip((due - kept) | 0);
    this.doubles[block.NOW / 8]! += dt;
    this.timeLeft -= emitting;
    this.progress = progress - due;
    this.step = dt;
    this.quiet = dt - emitting;
    this.recordStream(this.add(kept), kept);
    this.lastX = this.x;
    this.lastY = this.y;
    this.swept = true;
    return kept > 0;
  }

  burst(count: number): void {
    const kept = Math.min(count, this.settings.maxParticles);
    if (count > kept) this.skip(count - kept);
    const first = this.add(kept);
    const capacity = this.words[block.CAPACITY / 4]!;
    for (let i = 0; i < kept; i++) {
      const place = (first + i) & (capacity - 1);
      this.doubles[block.RING / 8 + place] = this.doubles[block.NOW / 8]!;
      this.floats[block.RING / 4 + capacity * 2 + place] = this.x;
      this.floats[block.RING / 4 + capacity * 3 + place] = this.y;
    }
  }

  /** Ends every particle, and passes over the numbers of `count` more. */
  skip(count: number): void {
    this.words[block.OLDEST / 4]! += this.span + count;
    this.words[block.SPAN / 4] = 0;
  }

  /** No fractions here: V8 may optimise only the loop of a function, and would box those around it. */
  private recordStream(first: number, count: number): void {
    for (let i = 0; i < count; i++) this.recordBirth((first + i) | 0, count - 1 - i);
  }

  /** `younger` is how many births of the last step follow this one. */
  private recordBirth(number: number, younger: number): void {
    const { doubles, floats, step, x, y } = this;
    const capacity = this.words[block.CAPACITY / 4]!;
    const place = number & (capacity - 1);
    const age = Math.max(0, Math.min(this.quiet + (this.progress + younger) / this.rate, step));
    const back = this.swept ? age / step : 0;
    doubles[block.RING / 8 + place] = doubles[block.NOW / 8]! - age;
    floats[block.RING / 4 + capacity * 2 + place] = x + (this.lastX - x) * back;
    floats[block.RING / 4 + capacity * 3 + place] = y + (this.lastY - y) * back;
  }

  /** Makes room for births, and returns the number of the first. */
  private add(count: number): number {
    const first = (this.words[block.OLDEST / 4]! + this.span) | 0;
    const span = Math.min(this.span + count, this.settings.maxParticles);
    if (span > this.words[block.CAPACITY / 4]!) this.resize(span);
    this.words[block.OLDEST / 4] = first + count - span;
    this.words[block.SPAN / 4] = span;
    if (count) this.begun = true;
    return first;
  }

  /** Every step and frame copies the whole ring, so one that is too large costs time as well as memory. */
  private isSparse(): boolean {
    const capacity = this.words[block.CAPACITY / 4]!;
    return capacity > FIRST_CAPACITY && this.span * 4 <= capacity;
  }

  /** Moves the births to the least ring that holds `count`. */
  private resize(count: number): void {
    const { words, floats, doubles, span } = this;
    const old = words[block.CAPACITY / 4]!;
    const capacity = 1 << (32 - Math.clz32(Math.max(count, FIRST_CAPACITY) - 1));
    this.allocate(words.subarray(0, block.RING / 4), capacity);
    this.sparseFor = 0;
    const ring = block.RING / 4;
    for (let i = 0; i < span; i++) {
      const number = words[block.OLDEST / 4]! + i;
      const from = number & (old - 1);
      const to = number & (capacity - 1);
      this.doubles[ring / 2 + to] = doubles[ring / 2 + from]!;
      this.floats[ring + capacity * 2 + to] = floats[ring + old * 2 + from]!;
      this.floats[ring + capacity * 3 + to] = floats[ring + old * 3 + from]!;
    }
  }

  private allocate(header: Int32Array, capacity: number): void {
    const buffer = new ArrayBuffer(block.RING + capacity * block.BIRTH_SIZE);
    this.words = new Int32Array(buffer);
    this.floats = new Float32Array(buffer);
    this.doubles = new Float64Array(buffer);
    this.words.set(header);
    this.words[block.CAPACITY / 4] = capacity;
  }
}
