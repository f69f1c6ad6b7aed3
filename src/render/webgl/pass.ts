// A frame's work for the GPU, as data.
import type { Rect } from '../../geometry.js';
import type { Surface } from './surface.js';

// How what is drawn mixes with the target. The first five are the blend modes.
export const MULTIPLY = 2;
export const ERASE = 4;
/** Paints only where the target has something, and leaves its opacity alone. */
export const ATOP = 5;
/** Inverts what is under each triangle, with each colour channel as one of four samples in a pixel. */
export const INVERT = 6;
/** Multiplies the target by the opacity of what is drawn. */
export const KEEP_INSIDE = 7;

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

  holds({ x, y, width, height }: PixelBox): boolean {
    return (
      x >= this.x && y >= this.y && x + width <= this.x + this.width && y + height <= this.y + this.height
    );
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

/** A way to draw. A feature brings its own, which `Gpu.pipeline` makes once for each life of a context. */
export interface Pipeline {
  /** Called once the frame's uploads are done, with the pass's target and scissor set. */
  draw(pass: Pass): void;
  dispose?(): void;
}

/** What one pipeline draws in one scope from one set of textures. Passes are reused from frame to frame. */
export class Pass extends Scope {
  pipeline!: Pipeline;
  /** Whether every pixel that it can touch is known to be opaque. */
  opaque = false;
  /** By unit. The first `units` count. */
  readonly textures: (Surface | null)[] = [];
  units = 0;
  /** Bits for what its program must be able to do. */
  needs = 0;
  /** What to draw, in whole numbers whose meaning is the pipeline's. The first `length` count. */
  readonly numbers: number[] = [];
  length = 0;

  add(number: number): void {
    this.numbers[this.length++] = number;
  }
}
