// A frame's work for the GPU, as data.
import type { Rect } from '../../geometry.js';
import type { Surface } from './surface.js';

// What a pass does, beyond the five blend modes.
export const MULTIPLY = 2;
export const ERASE = 4;
/** Paints only where the target has something, and leaves its opacity alone. */
export const ATOP = 5;
/** Inverts what is under each triangle, with each colour channel as one of four samples in a pixel. */
export const INVERT = 6;
/** Multiplies the target by the opacity of what is drawn. */
export const KEEP_INSIDE = 7;
export const CLEAR = 8;

/** A box of whole pixels. Reading one makes no garbage, even in code that runs too seldom for V8 to optimise it. */
class PixelBox implements Rect {
  x = 0;
  y = 0;
  width = 0;
  height = 0;

  set(x: number, y: number, width: number, height: number): void {
    this.x = x | 0;
    this.y = y | 0;
    this.width = width | 0;
    this.height = height | 0;
  }

  copy({ x, y, width, height }: Rect): void {
    this.set(x, y, width, height);
  }
}

/** A surface, or the canvas, and where it lies among device pixels. */
class Sheet {
  /** Null for the canvas, or for no mask. */
  surface: Surface | null = null;
  readonly box = new PixelBox();

  copy(from: Sheet): void {
    this.surface = from.surface;
    this.box.copy(from.box);
  }
}

/** Where drawing goes, and what keeps it in. */
export class Scope {
  readonly target = new Sheet();
  /** The coverage of the clips that are not boxes. */
  readonly mask = new Sheet();
  /** It may be empty. */
  readonly scissor = new PixelBox();

  copy(from: Scope): this {
    this.target.copy(from.target);
    this.mask.copy(from.mask);
    this.scissor.copy(from.scissor);
    return this;
  }
}

/** Instances that one call can draw. Passes are reused from frame to frame. */
export class Pass extends Scope {
  /** Passes in a row that have the same one have the same scope. */
  scopeNumber = 0;
  mode = 0;
  /** Whether every pixel that it can touch is known to be opaque. */
  opaque = false;
  first = 0;
  count = 0;
  /** By unit. The first `units` count. */
  readonly textures: (Surface | null)[] = [];
  units = 0;
  /** For CLEAR: packed, and not premultiplied. */
  color = 0;
}
