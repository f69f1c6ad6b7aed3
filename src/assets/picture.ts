import type { Rect } from '../geometry.js';
import { nextStamp } from '../scene/paint.js';
import type { Texture } from './texture.js';

/** A rectangle of a texture, in the flat form that the render loop reads. It never changes. */
export class Picture {
  readonly stamp = nextStamp();
  readonly texture: Texture;
  readonly source: CanvasImageSource;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** Whether it is all of the source, which a shorter form of drawImage can draw. */
  readonly whole: boolean;

  constructor(texture: Texture, { x, y, width, height }: Rect) {
    this.texture = texture;
    this.source = texture.source as CanvasImageSource;
    this.x = x;
    this.y = y;
    this.width = width;
    this.height = height;
    this.whole = width === texture.width && height === texture.height;
  }
}
