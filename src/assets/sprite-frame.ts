import { finite, isForeign, notNegative, object, positive, reject, show, THIS_COPY } from '../checks.js';
import type { Point, Rect, Size } from '../geometry.js';
import { Picture } from '../draw/picture.js';
import { checkInside, checkTexture, type Texture } from './texture.js';

/** The widths of a nine-slice's borders, from the edges of its untrimmed box. */
export interface Insets {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

/** How a {@link SpriteFrame} was packed, and what else its atlas says about it. */
export interface SpriteFrameOptions {
  /** Names it in error messages. Empty by default. */
  name?: string;
  /** Whether the image holds it turned 90 degrees clockwise, and so as `height` by `width`. */
  rotated?: boolean;
  /** With `rotated`: it is turned the other way, as libGDX packs. */
  anticlockwise?: boolean;
  /** Its size before transparent edges were trimmed, in image pixels. */
  sourceSize?: Size;
  /** Where the trimmed pixels go, in image pixels from the untrimmed top left. */
  trimOffset?: Point;
  /** Image pixels per stage unit: 2 for art drawn at double size. */
  scale?: number;
  /** The anchor point that a sprite takes on with this frame. Y points up. */
  pivot?: Point | null;
  /** Seconds that it lasts in an animation. */
  duration?: number | null;
  /** The borders that a `NineSliceSprite` takes unless it is given others, in image pixels. */
  borders?: Insets | null;
}

/** One picture in a texture. However it was trimmed or rotated for packing, it shows as it was drawn. */
export class SpriteFrame {
  /** The image that it is part of. */
  readonly texture: Texture;
  /** The trimmed pixels: their place in the image from its top left, and their upright size. */
  readonly rect: Readonly<Rect>;
  /** Its name in its atlas, or empty. */
  readonly name: string;
  /** See {@link SpriteFrameOptions.rotated}. */
  readonly rotated: boolean;
  /** See {@link SpriteFrameOptions.anticlockwise}. */
  readonly anticlockwise: boolean;
  /** See {@link SpriteFrameOptions.sourceSize}. */
  readonly sourceSize: Readonly<Size>;
  /** See {@link SpriteFrameOptions.trimOffset}. */
  readonly trimOffset: Readonly<Point>;
  /** See {@link SpriteFrameOptions.scale}. */
  readonly scale: number;
  /** See {@link SpriteFrameOptions.pivot}. */
  readonly pivot: Readonly<Point> | null;
  /** See {@link SpriteFrameOptions.duration}. */
  readonly duration: number | null;
  /** See {@link SpriteFrameOptions.borders}. */
  readonly borders: Insets | null;
  private picture: Picture | null = null;

  /** Throws if the rectangle is not inside the texture. It is all of the texture by default. */
  constructor(texture: Texture, rect?: Rect, options: SpriteFrameOptions = {}) {
    const {
      name = '',
      rotated = false,
      scale = 1,
      pivot,
      duration,
      borders,
    } = object('new SpriteFrame', 'the options', options);
    if (typeof name !== 'string') reject('new SpriteFrame', 'the name', 'a string', name);
    const subject = name ? `Frame ${show(name)}` : 'new SpriteFrame';
    this.texture = checkTexture(subject, texture);
    const { x, y, width, height } =
      rect === undefined
        ? { x: 0, y: 0, width: texture.width, height: texture.height }
        : object(subject, 'the rectangle', rect);
    this.rect = { x, y, width, height };
    checkInside(subject, texture, rotated ? { x, y, width: height, height: width } : this.rect);

    const sourceSize = options.sourceSize ?? this.rect;
    this.name = name;
    this.rotated = rotated;
    this.anticlockwise = rotated && Boolean(options.anticlockwise);
    this.sourceSize = {
      width: notNegative(subject, 'the source width', sourceSize.width),
      height: notNegative(subject, 'the source height', sourceSize.height),
    };
    this.trimOffset = copyPoint(subject, 'the trim offset', options.trimOffset ?? { x: 0, y: 0 });
    this.scale = positive(subject, 'the scale', scale);
    this.pivot = pivot ? copyPoint(subject, 'the pivot', pivot) : null;
    this.duration = duration == null ? null : notNegative(subject, 'the duration', duration);
    this.borders = borders == null ? null : checkInsets(subject, borders);
  }

  /** Untrimmed, in stage units. */
  get width(): number {
    return this.sourceSize.width / this.scale;
  }

  /** Untrimmed, in stage units. */
  get height(): number {
    return this.sourceSize.height / this.scale;
  }

  /** @internal */
  get $copy(): object {
    return THIS_COPY;
  }

  /** @internal */
  get $picture(): Picture {
    const turn = this.anticlockwise ? -1 : this.rotated ? 1 : 0;
    return (this.picture ??= new Picture(this.texture, this.rect, this, trimOf(this), turn));
  }
}

/** Avoids `instanceof`, which would pull SpriteFrame into the bundle of a game that has no atlas. */
export function isFrame(value: unknown): value is SpriteFrame {
  return Boolean((value as Partial<SpriteFrame> | null)?.$picture?.frame) && !isForeign(value as object);
}

/** Returns a frozen copy. */
export function checkInsets(subject: string, insets: Insets): Insets {
  const { left, right, top, bottom } = object(subject, 'the insets', insets);
  const own = Object.freeze({ left, right, top, bottom });
  for (const [side, inset] of Object.entries(own)) notNegative(subject, `the ${side} inset`, inset);
  return own;
}

function copyPoint(subject: string, what: string, { x, y }: Point): Point {
  return { x: finite(subject, what, x), y: finite(subject, what, y) };
}

function trimOf({ rect, sourceSize, trimOffset }: SpriteFrame): Rect | null {
  const { width, height } = sourceSize;
  if (!width || !height) return null;
  const trim = {
    x: trimOffset.x / width,
    y: trimOffset.y / height,
    width: rect.width / width,
    height: rect.height / height,
  };
  return trim.x || trim.y || trim.width !== 1 || trim.height !== 1 ? trim : null;
}
