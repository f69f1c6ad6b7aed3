import type { SpriteFrame } from '../assets/sprite-frame.js';
import type { Texture } from '../assets/texture.js';
import { fail, notNegative, reject, type Subject } from '../checks.js';
import { addressOf } from '../core/parking.js';
import type { Point, Rect } from '../geometry.js';
import { checkKeys } from '../option-keys.js';
import { Node } from '../scene/node.js';
import { HALF_WIDTH, POINT_NUMBERS, Ribbon, U, X, Y } from './ribbon.js';

/** Of points, and again of repeats. */
const MOST = 65_536;
/** Lengths are squared, and then stored as f32s. */
const FARTHEST = 1e15;

/** For a new {@link Rope}. */
export interface RopeOptions {
  /** How thick it is. By default, the picture's height. */
  thickness?: number;
  /** Whether the picture keeps its proportions and repeats, as for a chain. By default it is stretched once. */
  repeats?: boolean;
}

/**
 * A picture bent along a line of points, with its left edge at the first. It is hit where it lies.
 * Call {@link invalidate} after moving, adding or removing points.
 */
export class Rope extends Node {
  /** In the node's space. It is the array that was given, not a copy. */
  readonly points: Point[];
  /** @internal */
  readonly $hitShape: Ribbon;
  /** @internal */
  private $thickness: number;
  /** @internal */
  private readonly $repeats: boolean;

  constructor(picture: SpriteFrame | Texture, points: Point[], options: RopeOptions = {}) {
    const subject = 'new Rope';
    const ribbon = new Ribbon();
    ribbon.use(subject, picture);
    const keys = ['thickness', 'repeats'];
    const { thickness = picture.height, repeats = false } = checkKeys(subject, 'the options', options, keys);
    if (!Array.isArray(points)) reject(subject, 'the points', 'an array', points);
    lay(subject, ribbon, points, notNegative(subject, 'thickness', thickness), repeats);
    super();
    this.points = points;
    this.$thickness = thickness;
    this.$repeats = repeats;
    (this.$hitShape = ribbon).takeHits(this);
    this.invalidate();
  }

  /** What it shows. */
  get picture(): SpriteFrame | Texture {
    return this.$hitShape.source;
  }

  set picture(value: SpriteFrame | Texture) {
    addressOf(this);
    this.$hitShape.use(this, value);
    this.invalidate();
  }

  /** See {@link RopeOptions.thickness}. */
  get thickness(): number {
    return this.$thickness;
  }

  set thickness(value: number) {
    addressOf(this);
    lay(this, this.$hitShape, this.points, notNegative(this, 'thickness', value), this.$repeats);
    this.$thickness = value;
    this.$hitShape.showOn(this);
  }

  /** Lays it along its points as they are now. Throws if one is not finite. */
  invalidate(): void {
    lay(this, this.$hitShape, this.points, this.$thickness, this.$repeats);
    this.$hitShape.showOn(this);
  }

  /** The least box around it, in the node's own space. Null if it has no length. */
  getDrawnBounds(): Rect | null {
    return this.$hitShape.drawnBounds();
  }
}

function lay(subject: Subject, ribbon: Ribbon, given: Point[], thickness: number, repeats: boolean): void {
  if (given.length > MOST) fail('INVALID_ARGUMENT', subject, `it may have at most ${MOST} points.`);
  let length = 0;
  for (let i = 0; i < given.length; i++) {
    const point = given[i];
    if (!(
      point &&
      Number.isFinite(point.x) &&
      Number.isFinite(point.y) &&
      Math.abs(point.x) + Math.abs(point.y) < FARTHEST
    ))
      fail('INVALID_NUMBER', subject, `point ${i} must have a finite x and y, each within ±1e14.`);
    if (i) length += Math.sqrt((point.x - given[i - 1]!.x) ** 2 + (point.y - given[i - 1]!.y) ** 2);
  }
  const { width, height } = ribbon.source;
  const pitch = repeats && thickness && width && height ? (width * thickness) / height : length;
  if (length > pitch * MOST)
    fail('INVALID_ARGUMENT', subject, `its picture would repeat more than ${MOST} times. Make it thicker.`);

  ribbon.reserve(given.length, length && Math.ceil(length / pitch));
  const { points } = ribbon;
  let end = 0;
  for (let i = 0, along = 0; i < given.length; i++) {
    const { x, y } = given[i]!;
    const step = i && Math.sqrt((x - given[i - 1]!.x) ** 2 + (y - given[i - 1]!.y) ** 2);
    if (i && !step) continue;
    points[end + X] = x;
    points[end + Y] = y;
    points[end + U] = (along += step) / pitch;
    points[end + HALF_WIDTH] = thickness / 2;
    end += POINT_NUMBERS;
  }
  ribbon.lay(end / POINT_NUMBERS, false);
}
