// A frame's work for the GPU, as data.
import { copyBox, newBox } from '../../draw/placement.js';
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

/** A surface, or the canvas, and where it lies among device pixels. */
export class Sheet {
  /** Null for the canvas, or for no mask. */
  surface: Surface | null = null;
  readonly box = newBox();

  copy(from: Sheet): void {
    this.surface = from.surface;
    copyBox(this.box, from.box);
  }
}

/** Where drawing goes, and what keeps it in. */
export class Scope {
  readonly target = new Sheet();
  /** The coverage of the clips that are not boxes. */
  readonly mask = new Sheet();
  /** In whole device pixels. It may be empty. */
  readonly scissor = newBox();

  copy(from: Scope): this {
    this.target.copy(from.target);
    this.mask.copy(from.mask);
    copyBox(this.scissor, from.scissor);
    return this;
  }
}

/** Instances that one call can draw. Passes are reused from frame to frame. */
export class Pass extends Scope {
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
