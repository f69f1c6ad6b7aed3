// How much detail one stage makes in a frame, and how much it keeps. It counts work and never reads a clock.
import type { Frame } from '../../draw/backend.js';
import { nextStamp } from '../../draw/stamp.js';
import { noteChangeInPlace, type Easel } from '../../paint/kind.js';
import { CACHE_BUDGET } from '../../paint/pixel-cache.js';

/** All that has been painted, in units of about one texel. It wraps around. */
export const work = { done: 0 };

/** A frame's share of work: for each of its pixels, and at least. */
const WORK_A_PIXEL = 0.75;
const LEAST_WORK = 500_000;
/** Code is slow until it has been run for a while, so a stage starts with this share and doubles it. */
const FIRST_WORK = 20_000;
/** Texels to a pixel, along each axis, where memory allows. A level serves from there down to half of it. */
export const SHARPEST = Math.SQRT2;
/** The texels in view that fill three quarters of the cache: a back end has a copy, and pages overhang by half. */
const MOST_TEXELS = (CACHE_BUDGET * 0.75) / 4 / 2 / 1.5;

/** Something that was drawn from pages. */
export interface Shown {
  /** A stamp that is renewed to have it drawn again. */
  refinedAt: number;
  /** Whether a page was missing or out of date. */
  isUnfinished: boolean;
}

const paces = /* @__PURE__ */ new WeakMap<Easel['chores'], Pace>();

export function paceOf(easel: Easel): Pace {
  let pace = paces.get(easel.chores);
  if (!pace) paces.set(easel.chores, (pace = new Pace(easel)));
  return pace;
}

export class Pace {
  /** A page is finished at most once in a round, which lasts until all have had a turn. */
  round = nextStamp();
  /** The most texels to a pixel. */
  sharpness = SHARPEST;
  /** The device pixels that pages have covered in this frame, and whether that was more than a patch of it. */
  covered = 0;
  isWhole = false;
  private readonly frame: Frame;
  private readonly shown: (Shown | undefined)[] = [];
  private shownCount = 0;
  private start = work.done;
  private allowance = FIRST_WORK;
  private isStarved = false;
  private wasStarved = false;
  private sketcher: Shown | undefined = undefined;

  constructor({ frame, chores }: Easel) {
    this.frame = frame;
    chores.push(() => this.startFrame());
  }

  /** A frame that no step led to may be the last, so it has to be complete. */
  get isSliced(): boolean {
    return this.frame.isStepped;
  }

  /** Whether to go on with a page that is in view. */
  mayWork(): boolean {
    if (!this.isSliced || this.spent < this.allowance) return true;
    this.isStarved = true;
    return false;
  }

  /** Whether to go on with one that may soon be. */
  mayWorkAhead(): boolean {
    return this.isSliced && !this.wasStarved && this.spent < this.allowance >> 1;
  }

  /** Layers take turns at sketches that are not needed yet, one in each frame but the first. */
  maySketchAhead(shown: Shown): boolean {
    return this.wasStarved && (this.sketcher ??= shown) === shown;
  }

  note(shown: Shown): void {
    if (!this.shown.includes(shown)) this.shown[this.shownCount++] = shown;
  }

  private get spent(): number {
    return (work.done - this.start) | 0;
  }

  private startFrame(): void {
    const { shown, shownCount } = this;
    const isResized = shownCount > 0 && this.fitMemory();
    for (let i = 0; i < shownCount; i++) {
      if (shown[i]!.isUnfinished || isResized) shown[i]!.refinedAt = noteChangeInPlace();
      shown[i]!.isUnfinished = false;
      shown[i] = undefined;
    }
    if (shownCount && !this.isStarved) this.round = nextStamp();
    if (this.isStarved) {
      const most = Math.max(this.frame.width * this.frame.height * WORK_A_PIXEL, LEAST_WORK);
      this.allowance = Math.min(this.allowance * 2, most) | 0;
    }
    this.sketcher = undefined;
    this.wasStarved = this.isStarved;
    this.isStarved = this.isWhole = false;
    this.shownCount = this.covered = 0;
    this.start = work.done |= 0;
  }

  /** Sets the sharpness, in quarters of an octave, and says whether it changed. */
  private fitMemory(): boolean {
    const excess = Math.max(Math.ceil(2 * Math.log2((this.covered * SHARPEST ** 2) / MOST_TEXELS)), 0);
    const fitting = SHARPEST / 2 ** (excess / 4);
    if (fitting === this.sharpness || (fitting > this.sharpness && !this.isWhole)) return false;
    this.sharpness = fitting;
    return true;
  }
}
