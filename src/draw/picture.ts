import type { SpriteFrame } from '../assets/sprite-frame.js';
import type { Rect } from '../geometry.js';
import { nextStamp } from './stamp.js';

/** An image, as drawing sees it. A Texture is one. */
export interface PixelSource {
  /** Anything that `drawImage` takes. */
  readonly source: object;
  readonly width: number;
  readonly height: number;
  /** Whether its pixels may change in every frame. */
  readonly live: boolean;
  /** Null follows the stage. */
  readonly smoothing: boolean | null;
  /** A stamp, which is renewed when the pixels change. */
  readonly $revision: number;
  /** The revision at which drawing it threw. */
  $failedRevision: number;
}

/** Quarter turns clockwise that a packer gave a picture. */
export type Turn = -1 | 0 | 1;

/** A rectangle of an image, in the flat form that the render loops read. It never changes. */
export class Picture {
  readonly kind = 'picture';
  readonly stamp = nextStamp();
  readonly texture: PixelSource;
  /** The atlas frame that it shows, if any. */
  readonly frame: SpriteFrame | null;
  /** Where its pixels start in the image. */
  readonly x: number;
  readonly y: number;
  /** Its upright size. If it is turned, the image holds it as `height` by `width`. */
  readonly width: number;
  readonly height: number;
  readonly turn: Turn;
  /** Whether it is all of the image, upright, and so has no neighbours. */
  readonly whole: boolean;
  /** Whether its edges lie between the image's pixels. */
  readonly onTexels: boolean;
  /** Where the pixels go, in fractions of the content box from its top left. Null if they fill it. */
  readonly trim: Rect | null;
  /** Whether that reaches outside the box, as some exporters' offsets and padding do. */
  readonly overflows: boolean;
  /** Where the pixel cache notes the copies of it, to save looking them up. */
  copies: object | undefined = undefined;

  constructor(
    texture: PixelSource,
    { x, y, width, height }: Rect,
    frame: SpriteFrame | null = null,
    trim: Rect | null = null,
    turn: Turn = 0,
  ) {
    this.texture = texture;
    this.frame = frame;
    this.x = x;
    this.y = y;
    this.width = width;
    this.height = height;
    this.turn = turn;
    this.whole = !turn && width === texture.width && height === texture.height;
    this.onTexels = !(x % 1 || y % 1 || width % 1 || height % 1);
    this.trim = trim;
    this.overflows =
      !!trim && Math.min(trim.x, trim.y, 1 - trim.x - trim.width, 1 - trim.y - trim.height) < -1e-9;
  }
}

/** A picture that is not smoothed also snaps to pixels while it is upright. */
export function isSmoothed(texture: PixelSource, pixelArt: boolean): boolean {
  return texture.smoothing ?? !pixelArt;
}

/** Without importing SpriteFrame, which a game with no atlas need not carry. */
export function isFrame(value: unknown): value is SpriteFrame {
  return Boolean((value as Partial<SpriteFrame> | null)?.$picture?.frame);
}
