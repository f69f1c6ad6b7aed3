import { ANCHOR_X, ANCHOR_Y, HEIGHT, WIDTH } from '../../assembly/layout.js';
import type { SpriteFrame } from '../assets/sprite-frame.js';
import type { Texture } from '../assets/texture.js';
import { holdError } from '../callbacks.js';
import { notNegative, positive, reject, type Subject } from '../checks.js';
import { heap } from '../core/instance.js';
import { addressOf } from '../core/parking.js';
import { newMatrix } from '../draw/boxes.js';
import { ZelkovaError } from '../errors.js';
import { FRACTION } from '../fraction.js';
import { clamp, type Rect } from '../geometry.js';
import { checkKeys } from '../option-keys.js';
import { isListening } from '../scene/belongings.js';
import { parentOf } from '../scene/fields.js';
import { REMOVING } from '../scene/life.js';
import { Node } from '../scene/node.js';
import { worldMatrix } from '../scene/placement.js';
import type { Stage } from '../stage/stage.js';
import { Pulse } from './pulse.js';
import { BREAKS, HALF_WIDTH, OPACITY, POINT_NUMBERS, Ribbon, U, X, Y } from './ribbon.js';
import { Track, type Moment } from './track.js';

/** A trail is made of this many stretches for each second that it lasts, within limits. */
const STRETCHES_A_SECOND = 60;
const FEWEST_STRETCHES = 16;
const MOST_STRETCHES = 1024;
/** In the trail's units. A shorter move is only rounding, and has no direction. */
const LEAST_MOVE = 1e-3;
/** How far a straight stretch may stray from the curve, as a share of half the thickness. */
const MOST_STRAY = 0.01;
/** It stands for at most six short ones, so that the mitre at a bend skews only a little of it. */
const LONGEST_SHARE = 0.85;

/** So many streaks from before can fade beside the present one. */
const MOST_EARLIER = 16;

const own = /* @__PURE__ */ newMatrix();
const followed = /* @__PURE__ */ newMatrix();
const moment: Moment = { time: FRACTION, x: FRACTION, y: FRACTION };

/** For a new {@link Trail}. */
export interface TrailOptions {
  /** Seconds that each part of it takes to fade. 0.5 by default. */
  duration?: number;
  /** How thick it is. By default, the picture's height. */
  thickness?: number;
  /** Whether it narrows to a point as it fades. False by default. */
  tapers?: boolean;
  /** Whether it removes itself once it has faded, if its target is null or off the stage. False by default. */
  removeWhenDone?: boolean;
}

/**
 * A streak that a node leaves behind it, with the picture's right edge at the node. The streak lies in the trail's own
 * space, so add the trail to the world, not to that node. It runs while on a stage and not paused, and is never hit.
 */
export class Trail extends Node {
  /** @internal */
  private readonly $ribbon: Ribbon;
  /** @internal */
  private $track = new Track();
  /** @internal Those that are still fading from before the target was last lost, oldest first. */
  private readonly $earlier: Track[] = [];
  /** @internal */
  private readonly $pulse = new Pulse(this, 'trace');
  /** @internal */
  private $target: Node | null;
  /** @internal */
  private readonly $duration: number;
  /** @internal */
  private readonly $stretches: number;
  /** @internal */
  private $thickness: number;
  /** @internal */
  private readonly $tapers: boolean;
  /** @internal */
  private readonly $removeWhenDone: boolean;
  /** @internal The trail's own clock, and where the target was last seen. */
  private readonly $now: Moment = { time: FRACTION, x: NaN, y: NaN };
  /** @internal When the target last moved. */
  private $movedAt = -Infinity;
  /** @internal Whether the track ends where the target was last seen. If not, it starts afresh when next seen. */
  private $isJoined = false;
  /** @internal Whether the ribbon lags behind the track or the clock. */
  private $isStale = false;

  /** @internal Not on entering, as a game often puts the target in its place only after that. */
  private readonly $lookFirst = (): void => {
    this.$context!.phases.eachStep.delete(this.$lookFirst);
    this.$look();
  };

  constructor(picture: SpriteFrame | Texture, target: Node | null, options: TrailOptions = {}) {
    const subject = 'new Trail';
    const ribbon = new Ribbon();
    ribbon.use(subject, picture);
    checkTarget(subject, target);
    const {
      duration = 0.5,
      thickness = picture.height,
      tapers = false,
      removeWhenDone = false,
    } = checkKeys(subject, 'the options', options, ['duration', 'thickness', 'tapers', 'removeWhenDone']);
    positive(subject, 'duration', duration);
    notNegative(subject, 'thickness', thickness);
    if (typeof removeWhenDone !== 'boolean')
      reject(subject, 'removeWhenDone', 'true or false', removeWhenDone);
    super();
    this.$ribbon = ribbon;
    this.$target = target;
    this.$duration = duration;
    this.$stretches = Math.ceil(clamp(duration * STRETCHES_A_SECOND, FEWEST_STRETCHES, MOST_STRETCHES)) | 0;
    this.$thickness = thickness;
    this.$tapers = tapers;
    this.$removeWhenDone = removeWhenDone;
  }

  /**
   * The node whose position it follows. While that is null or off the stage, the streak fades where it lies, and a
   * new one starts when it is next seen.
   */
  get target(): Node | null {
    return this.$target;
  }

  set target(value: Node | null) {
    if (checkTarget(this, value) !== this.$target) this.$isJoined = false;
    this.$target = value;
    this.$look();
  }

  /** See {@link TrailOptions.thickness}. */
  get thickness(): number {
    return this.$thickness;
  }

  set thickness(value: number) {
    this.$thickness = notNegative(this, 'thickness', value);
    this.$isStale = true;
  }

  /** Removes the streak at once. Call it when the target jumps, so that the jump leaves none. */
  clear(): void {
    addressOf(this);
    this.$track.clear();
    this.$earlier.length = 0;
    this.$isJoined = false;
    this.$lay();
  }

  /** The least box around the streak as it was last drawn, in the node's own space. Null if there is none. */
  getDrawnBounds(): Rect | null {
    return this.$ribbon.drawnBounds();
  }

  /** @internal */
  override $entered(stage: Stage): void {
    this.$pulse.start(stage);
    stage.$context.phases.eachStep.add(this.$lookFirst);
    for (let above = parentOf(this); above; above = parentOf(above)) {
      if (above !== this.$target) continue;
      const problem = 'it lies inside its target, so the two never move apart. Add it to the world instead.';
      holdError(new ZelkovaError('INVALID_ARGUMENT', `${this.$describe()}: ${problem}`));
    }
  }

  /** @internal */
  override $exited(stage: Stage): void {
    this.$pulse.stop(stage);
    stage.$context.phases.eachStep.delete(this.$lookFirst);
    // If it only leaves with its scene, it goes on when that comes back.
    if (this.$life & REMOVING) this.clear();
  }

  /** @internal */
  $advance(dt: number): void {
    this.$isStale ||= this.$now.time - this.$movedAt < this.$duration;
    this.$now.time += dt;
    this.$look();
    if (!this.$removeWhenDone || this.$target?.$context === this.$context) return;
    // One that has never seen its target waits as long, from the start of its clock.
    if (this.$now.time - Math.max(this.$movedAt, FRACTION) >= this.$duration) this.removeFromParent();
  }

  /** @internal Timers, interpolation and `follow` may have moved the target since the step. */
  $settle(): void {
    if (isListening(this)) this.$look();
    if (this.$isStale) this.$lay();
  }

  /** @internal Notes where the target is now. */
  private $look(): void {
    const { $target: target, $now: now } = this;
    if (!target || !this.$context || target.$context !== this.$context || !locate(target, this)) {
      this.$isJoined = false;
      return;
    }
    if (!this.$isJoined) this.$startTrack();
    const { $track: track } = this;
    if (!this.$isJoined || Math.abs(moment.x - now.x) + Math.abs(moment.y - now.y) > LEAST_MOVE) {
      now.x = moment.x;
      now.y = moment.y;
      this.$movedAt = now.time;
      this.$isJoined = this.$isStale = true;
    }
    track.add(now);
    moment.time = now.time - this.$duration;
    track.startAt(moment);
  }

  /** @internal */
  private $startTrack(): void {
    if (this.$now.time - this.$movedAt >= this.$duration) return this.$track.clear();
    if (this.$earlier.push(this.$track) > MOST_EARLIER) this.$earlier.shift();
    this.$track = new Track();
  }

  /** @internal */
  private $lay(): void {
    const { $earlier: earlier, $ribbon: ribbon } = this;
    ribbon.reserve(this.$stretches + 3 * (earlier.length + 1), 0);
    let end = 0;
    for (let i = 0; i < earlier.length; i++) {
      const start = end;
      end = this.$addStreak(earlier[i]!, start);
      if (end === start) earlier.splice(i--, 1);
    }
    end = this.$addStreak(this.$track, end);
    const showed = ribbon.part.indexCount > 0;
    ribbon.lay(end / POINT_NUMBERS, true);
    if (showed || ribbon.part.indexCount) ribbon.showOn(this);
    this.$isStale = false;
  }

  /**
   * @internal Writes a track's points from `start` on, and returns their end. They lie at fixed times, but for the two
   * ends, so the streak stays still as it fades.
   */
  private $addStreak(track: Track, start: number): number {
    if (track.isEmpty) return start;
    const { $duration: duration, $stretches: stretches } = this;
    const { points } = this.$ribbon;
    const now = this.$now.time;
    const pitch = duration / stretches;
    track.readTime(moment, true);
    const newest = moment.time;
    track.readTime(moment, false);
    const oldest = (moment.time = Math.max(moment.time, now - duration));
    track.startAt(moment);
    let end = start;
    for (
      let tick = Math.floor(oldest / pitch + 0.01), left = stretches + 2;
      oldest < newest && left > 0;
      left--
    ) {
      track.find(moment);
      const freshness = Math.max(1 - (now - moment.time) / duration, 0);
      const last = end - POINT_NUMBERS;
      if (
        end === start ||
        Math.abs(moment.x - points[last + X]!) + Math.abs(moment.y - points[last + Y]!) > LEAST_MOVE
      ) {
        points[end + X] = moment.x;
        points[end + Y] = moment.y;
        points[end + U] = freshness;
        points[end + HALF_WIDTH] = (this.$thickness / 2) * (this.$tapers ? freshness : 1);
        points[end + OPACITY] = freshness * 255;
        points[end + BREAKS] = 0;
        end += POINT_NUMBERS;
      }
      if (moment.time === newest) break;
      moment.time = (++tick + 0.01) * pitch < newest ? tick * pitch : newest;
    }
    if (end - start < 2 * POINT_NUMBERS) return start;
    if (!this.$tapers) end = straighten(points, start, end);
    points[end - POINT_NUMBERS + BREAKS] = 1;
    return end;
  }
}

/** Drops the points that a straight stretch would do as well for, and returns the new end. */
function straighten(points: Float64Array, start: number, end: number): number {
  let kept = start;
  for (let at = start + POINT_NUMBERS; at < end; at += POINT_NUMBERS) {
    const next = at + POINT_NUMBERS;
    if (next < end) {
      const share = (points[at + U]! - points[kept + U]!) / (points[next + U]! - points[kept + U]!);
      const x = points[kept + X]! + (points[next + X]! - points[kept + X]!) * share - points[at + X]!;
      const y = points[kept + Y]! + (points[next + Y]! - points[kept + Y]!) * share - points[at + Y]!;
      // A curve that strays so far from the line here strays further halfway.
      const allowed = 4 * share * (1 - share) * MOST_STRAY * points[at + HALF_WIDTH]!;
      if (x * x + y * y < allowed * allowed && share < LONGEST_SHARE) continue;
    }
    kept += POINT_NUMBERS;
    for (let i = 0; i < POINT_NUMBERS; i++) points[kept + i] = points[at + i]!;
  }
  return Math.min(kept + POINT_NUMBERS, end);
}

function checkTarget(subject: Subject, target: Node | null): Node | null {
  if (target !== null && !(target instanceof Node)) reject(subject, 'the target', 'a Node or null', target);
  return target;
}

/** Sets `moment` to a node's position in the trail's space. False if that space is flat. */
function locate(target: Node, trail: Node): boolean {
  worldMatrix(trail, own);
  worldMatrix(target, followed);
  const { f64 } = heap;
  const anchorX = f64[(target.$at + ANCHOR_X) >> 3]! * f64[(target.$at + WIDTH) >> 3]!;
  const anchorY = f64[(target.$at + ANCHOR_Y) >> 3]! * f64[(target.$at + HEIGHT) >> 3]!;
  const x = followed.a * anchorX + followed.c * anchorY + followed.tx - own.tx;
  const y = followed.b * anchorX + followed.d * anchorY + followed.ty - own.ty;
  const determinant = own.a * own.d - own.b * own.c;
  moment.x = (own.d * x - own.c * y) / determinant;
  moment.y = (own.a * y - own.b * x) / determinant;
  return Number.isFinite(moment.x + moment.y);
}
