// A 2D context being drawn to. It remembers the context's state, and changes it only when it has to.
import * as layout from '../../../assembly/layout.js';
import { blendIn } from '../../core/records.js';
import { OPERATIONS } from '../../draw/blend.js';
import type { Placement } from '../../draw/placement.js';

/** An unrotated sprite is drawn in device space, or a mirror image of it, so runs of them share one transform. */
const SPACE_BITS = layout.MIRRORED_X | layout.MIRRORED_Y | layout.TURNED;
const BLEND_BITS = 7 << layout.STATE_BLEND_SHIFT;

/** Device space, full opacity and normal blending. */
export const PLAIN = layout.OPACITY_BITS;

/** The state for a packed colour's opacity and a blend mode, in device space. */
export function stateFor(color: number, blend: number): number {
  return (color & layout.OPACITY_BITS) | (blend << layout.STATE_BLEND_SHIFT);
}

export class Target {
  readonly context: CanvasRenderingContext2D;
  /** Where its top left lies, in device pixels. */
  x = 0;
  y = 0;
  /** What the context is set to, in the bits of a record's state. */
  private state = PLAIN;
  private smoothing = true;
  /** The state and the smoothing at each `save` that has not been restored yet. */
  private readonly saved: number[] = [];
  private depth = 0;

  constructor(context: CanvasRenderingContext2D) {
    this.context = context;
  }

  /** For when the context is in its plain state, but for its smoothing, which resizing resets. */
  start(): void {
    this.smoothing = this.context.imageSmoothingEnabled !== false;
  }

  /** Sets whatever differs. With TURNED, the caller sets the transform. */
  use(state: number): void {
    const { context } = this;
    const changed = state ^ this.state;
    this.state = state;
    if (changed & layout.OPACITY_BITS) context.globalAlpha = (state >>> 24) / 255;
    if (changed & BLEND_BITS) context.globalCompositeOperation = OPERATIONS[blendIn(state)]!;
    if (changed & SPACE_BITS && !(state & layout.TURNED)) {
      const across = state & layout.MIRRORED_X ? -1 : 1;
      const down = state & layout.MIRRORED_Y ? -1 : 1;
      context.setTransform(across, 0, 0, down, 0 - this.x, 0 - this.y);
    }
  }

  /** Takes on a placement's matrix, opacity and blend mode. */
  place(at: Placement): void {
    this.use(stateFor(at.color, at.blend) | layout.TURNED);
    this.context.setTransform(at.a, at.b, at.c, at.d, at.tx - this.x, at.ty - this.y);
  }

  smooth(smoothing: boolean): void {
    if (smoothing !== this.smoothing) this.context.imageSmoothingEnabled = this.smoothing = smoothing;
  }

  save(): void {
    this.context.save();
    this.saved[this.depth++] = this.state;
    this.saved[this.depth++] = +this.smoothing;
  }

  restore(): void {
    this.context.restore();
    this.smoothing = this.saved[--this.depth] === 1;
    this.state = this.saved[--this.depth]!;
  }
}
