// Draws a draw list to a canvas 2D context. Between frames the context is in its initial state.
import * as layout from '../../assembly/layout.js';
import type { Picture } from '../assets/picture.js';
import { heap } from '../core/instance.js';
import { paints } from '../core/tables.js';
import type { Rect } from '../geometry.js';
import { holdError } from '../scene/callbacks.js';
import type { Clip, Painter } from '../scene/paint.js';
import { tintedPicture, type Drawable } from './tint.js';

export type Context = CanvasRenderingContext2D;

/** The canvas's size in pixels, and the width of any bars at its sides, which stay clear. */
export interface Surface {
  readonly pixelWidth: number;
  readonly pixelHeight: number;
  readonly offsetX: number;
  readonly offsetY: number;
}

const OPS = layout.OP_CUSTOM | layout.OP_PUSH_CLIP | layout.OP_POP_CLIP;
/** An unrotated sprite is drawn in device space, or a mirror image of it, so runs of them share one transform. */
const SPACE_BITS = layout.MIRRORED_X | layout.MIRRORED_Y | layout.TURNED;
const BLEND_BITS = 7 << layout.STATE_BLEND_SHIFT;
const INITIAL_STATE = layout.OPACITY_BITS;
/** In the order of the blend modes. */
const COMPOSITES: GlobalCompositeOperation[] = ['source-over', 'lighter', 'multiply', 'screen'];

const UNTRIMMED: Rect = { x: 0, y: 0, width: 1, height: 1 };
// Edges round at just under a half, so that the common exact half is not in doubt. An end rounds up slightly sooner
// than a start, so that where f32 error parts two tiles' shared edge, they overlap instead of leaving a gap.
export const SNAP_START = 0.508;
export const SNAP_END = 0.512;

export class CanvasRenderer {
  pixelArt = false;
  /** Whether the last frame showed something that changes by itself. */
  showsLive = false;
  private readonly context: Context;
  private readonly background: string | null;
  /** What the context is set to, in the bits of a record's state. */
  private state = INITIAL_STATE;
  /** The state to come back to, for each open clip. */
  private readonly clips: number[] = [];

  constructor(context: Context, background: string | null) {
    this.context = context;
    this.background = background;
  }

  /** `records` and `size` are the draw list's address and length in bytes. Errors are held, not thrown. */
  paint(records: number, size: number, surface: Surface): void {
    const { context } = this;
    const { pixelWidth: width, pixelHeight: height } = surface;
    const barX = Math.max(0, Math.round(surface.offsetX));
    const barY = Math.max(0, Math.round(surface.offsetY));
    context.clearRect(0, 0, width, height);
    if (barX || barY) {
      context.save();
      context.beginPath();
      context.rect(barX, barY, width - 2 * barX, height - 2 * barY);
      context.clip();
    }
    if (this.background) {
      context.fillStyle = this.background;
      context.fillRect(0, 0, width, height);
    }
    if (context.imageSmoothingEnabled === this.pixelArt) context.imageSmoothingEnabled = !this.pixelArt;
    this.showsLive = false;
    const end = (records + size) >> 2;
    for (let record = records >> 2; record < end;) {
      try {
        record =
          heap.i32[record + layout.RECORD_STATE / 4]! & OPS
            ? this.paintOp(record)
            : this.paintRun(record, end);
      } catch (error) {
        holdError(error);
        record += layout.RECORD_SIZE / 4;
      }
    }
    this.use(INITIAL_STATE);
    if (barX || barY) context.restore();
  }

  /** Paints the records from `record` on that share its picture and state. Returns the first that does not. */
  private paintRun(record: number, end: number): number {
    const { context } = this;
    const { i32, f32 } = heap;
    const stamp = i32[record + layout.RECORD_STAMP / 4]!;
    const state = i32[record + layout.RECORD_STATE / 4]!;
    const picture = paints[i32[record + layout.RECORD_ID / 4]!] as Picture | undefined;
    // A painter earlier in the frame may have changed or destroyed the node.
    if (picture?.stamp !== stamp) return record + layout.RECORD_SIZE / 4;
    if (picture.texture.live) this.showsLive = true;
    const tinted = state & layout.TINTED;
    if (tinted) end = record;
    const shown = tinted
      ? tintedPicture(picture, i32[record + layout.RECORD_COLOR / 4]! & 0xffffff)
      : picture;
    const { source, whole, x: left, y: top, width: across, height: down } = shown;
    const { trim } = picture;
    this.use(state);
    if (trim || this.pixelArt) return this.paintFitted(record, shown, trim ?? UNTRIMMED);

    if (state & layout.TURNED) {
      do {
        setTransform(context, f32, record);
        if (whole) context.drawImage(source, 0, 0, 1, 1);
        else context.drawImage(source, left, top, across, down, 0, 0, 1, 1);
        record += layout.RECORD_SIZE / 4;
      } while (
        record < end &&
        i32[record + layout.RECORD_STAMP / 4] === stamp &&
        i32[record + layout.RECORD_STATE / 4] === state
      );
      return record;
    }

    const signX = state & layout.MIRRORED_X ? -1 : 1;
    const signY = state & layout.MIRRORED_Y ? -1 : 1;
    do {
      const x = f32[record + layout.RECORD_TX / 4]! * signX;
      const y = f32[record + layout.RECORD_TY / 4]! * signY;
      const width = Math.abs(f32[record + layout.RECORD_A / 4]!);
      const height = Math.abs(f32[record + layout.RECORD_D / 4]!);
      if (whole) context.drawImage(source, x, y, width, height);
      else context.drawImage(source, left, top, across, down, x, y, width, height);
      record += layout.RECORD_SIZE / 4;
    } while (
      record < end &&
      i32[record + layout.RECORD_STAMP / 4] === stamp &&
      i32[record + layout.RECORD_STATE / 4] === state
    );
    return record;
  }

  /** Paints one record whose picture is trimmed, or has to be snapped to pixels. */
  private paintFitted(record: number, picture: Drawable, trim: Rect): number {
    const { context } = this;
    const { f32 } = heap;
    let { x, y, width, height } = trim;
    if (this.state & layout.TURNED) {
      setTransform(context, f32, record);
    } else {
      const a = f32[record + layout.RECORD_A / 4]!;
      const d = f32[record + layout.RECORD_D / 4]!;
      x = f32[record + layout.RECORD_TX / 4]! + a * (a < 0 ? x + width : x);
      y = f32[record + layout.RECORD_TY / 4]! + d * (d < 0 ? y + height : y);
      width *= Math.abs(a);
      height *= Math.abs(d);
      if (this.pixelArt) {
        width = Math.floor(x + width + SNAP_END) - (x = Math.floor(x + SNAP_START));
        height = Math.floor(y + height + SNAP_END) - (y = Math.floor(y + SNAP_START));
      }
      if (a < 0) x = -x - width;
      if (d < 0) y = -y - height;
    }
    context.drawImage(
      picture.source,
      picture.x,
      picture.y,
      picture.width,
      picture.height,
      x,
      y,
      width,
      height,
    );
    return record + layout.RECORD_SIZE / 4;
  }

  private paintOp(record: number): number {
    const { context } = this;
    const { i32, f32 } = heap;
    const state = i32[record + layout.RECORD_STATE / 4]!;
    const paint = paints[i32[record + layout.RECORD_ID / 4]!] as Partial<Painter & Clip> | undefined;
    if (state & layout.OP_POP_CLIP) {
      context.restore();
      this.state = this.clips.pop()!;
    } else if (state & layout.OP_PUSH_CLIP) {
      context.save();
      this.clips.push(this.state);
      this.state |= layout.TURNED;
      setTransform(context, f32, record);
      paint?.clip?.(context);
    } else if (paint?.paint) {
      if (paint.live) this.showsLive = true;
      this.use((state & ~SPACE_BITS) | (this.state & SPACE_BITS));
      context.save();
      try {
        setTransform(context, f32, record);
        paint.paint(context, i32[record + layout.RECORD_COLOR / 4]!, tintedPicture);
      } finally {
        context.restore();
      }
    }
    return record + layout.RECORD_SIZE / 4;
  }

  /** Sets whatever differs. With TURNED, the caller sets the transform. */
  private use(state: number): void {
    const { context } = this;
    const changed = state ^ this.state;
    this.state = state;
    if (changed & layout.OPACITY_BITS) context.globalAlpha = (state >>> 24) / 255;
    if (changed & BLEND_BITS) {
      context.globalCompositeOperation = COMPOSITES[(state & BLEND_BITS) >> layout.STATE_BLEND_SHIFT]!;
    }
    if (changed & SPACE_BITS && !(state & layout.TURNED)) {
      context.setTransform(
        state & layout.MIRRORED_X ? -1 : 1,
        0,
        0,
        state & layout.MIRRORED_Y ? -1 : 1,
        0,
        0,
      );
    }
  }
}

function setTransform(context: Context, f32: Float32Array, record: number): void {
  context.setTransform(
    f32[record + layout.RECORD_A / 4]!,
    f32[record + layout.RECORD_B / 4]!,
    f32[record + layout.RECORD_C / 4]!,
    f32[record + layout.RECORD_D / 4]!,
    f32[record + layout.RECORD_TX / 4]!,
    f32[record + layout.RECORD_TY / 4]!,
  );
}
