import type { Rect } from '../geometry.js';
import { nextStamp } from '../scene/paint.js';
import type { SpriteFrame } from '../assets/sprite-frame.js';
import type { Texture } from '../assets/texture.js';

/** An upright rectangle of pixels, in the flat form that the render loop reads. It never changes. */
export class Picture {
  readonly stamp = nextStamp();
  readonly texture: Texture;
  readonly frame: SpriteFrame | null;
  /** Where the pixels are in `source`. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** Whether that is all of the source, which a shorter form of drawImage can draw. */
  readonly whole: boolean;
  /** Where the pixels go, in fractions of the content box from its top left. Null if they fill it. */
  readonly trim: Rect | null;
  /** Whether that reaches outside the box, as some exporters' offsets and padding do. */
  readonly overflows: boolean;
  private readonly copy: (() => CanvasImageSource) | null;

  /** `copy` supplies the source for pixels that cannot be drawn straight from the texture. */
  constructor(
    texture: Texture,
    { x, y, width, height }: Rect,
    frame: SpriteFrame | null = null,
    trim: Rect | null = null,
    copy: (() => CanvasImageSource) | null = null,
  ) {
    this.texture = texture;
    this.frame = frame;
    this.x = x;
    this.y = y;
    this.width = width;
    this.height = height;
    this.whole = !copy && width === texture.width && height === texture.height;
    this.trim = trim;
    this.overflows =
      !!trim && Math.min(trim.x, trim.y, 1 - trim.x - trim.width, 1 - trim.y - trim.height) < -1e-9;
    this.copy = copy;
  }

  get source(): CanvasImageSource {
    return this.copy ? this.copy() : (this.texture.source as CanvasImageSource);
  }
}

/** Without importing SpriteFrame, which a game with no atlas need not carry. */
export function isFrame(value: unknown): value is SpriteFrame {
  return Boolean((value as Partial<SpriteFrame> | null)?.$picture?.frame);
}
