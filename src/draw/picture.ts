import type { Point, Rect, Size } from '../geometry.js';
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
  /** The same image with more pixels, which is drawn in its place. */
  readonly $denser?: PixelSource;
  /** True if its maker has smaller copies of its own, so that none need be made. */
  readonly $hasLevels?: boolean;
  /** Its pixels, if it has them to hand. They are far cheaper to use than its `source`, which is made on demand. */
  readonly $pixels?: ImageData;
}

/** What a picture's atlas says about it. A SpriteFrame is one. */
interface PictureFrame extends Readonly<Size> {
  readonly name: string;
  readonly sourceSize: Readonly<Size>;
  readonly scale: number;
  readonly pivot: Readonly<Point> | null;
}

/** Quarter turns clockwise that a packer gave a picture. */
export type Turn = -1 | 0 | 1;

/** A rectangle of an image, in the flat form that the render loops read. It never changes. */
export class Picture {
  readonly stamp = nextStamp();
  /** The image that it was cut from. */
  readonly original: PixelSource;
  /** The image that is drawn: that one, or its denser copy. The picture's place and size are in this one's pixels. */
  readonly texture: PixelSource;
  /** How many of those lie across one pixel of the original. */
  readonly density: number;
  /** The atlas frame that it shows, if any. */
  readonly frame: PictureFrame | null;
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
  /** Its place among the pictures of the last quad list that held it, for the same reason. */
  listIndex = 0;

  constructor(
    texture: PixelSource,
    { x, y, width, height }: Rect,
    frame: PictureFrame | null = null,
    trim: Rect | null = null,
    turn: Turn = 0,
  ) {
    this.original = texture;
    this.texture = texture.$denser ?? texture;
    this.density = this.texture.width / texture.width;
    this.frame = frame;
    this.x = x * this.density;
    this.y = y * this.density;
    this.width = width * this.density;
    this.height = height * this.density;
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
