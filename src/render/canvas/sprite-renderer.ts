// Turns sprite records into drawImage calls, changing the context's state only when it has to.
import * as layout from '../../../assembly/layout.js';
import type { Picture } from '../../draw/picture.js';
import { heap } from '../../core/instance.js';
import { paints } from '../../core/tables.js';
import type { Rect } from '../../geometry.js';
import { drawPart, drawTurned, drawWhole, setTransform } from './runs.js';
import { tintedPicture, type Drawable } from './tint.js';

export type Context = CanvasRenderingContext2D;

/** An unrotated sprite is drawn in device space, or a mirror image of it, so runs of them share one transform. */
export const SPACE_BITS = layout.MIRRORED_X | layout.MIRRORED_Y | layout.TURNED;
export const INITIAL_STATE = layout.OPACITY_BITS;
const STATE_BLEND_BITS = 7 << layout.STATE_BLEND_SHIFT;
/** In the order of the blend modes. */
const COMPOSITES: GlobalCompositeOperation[] = ['source-over', 'lighter', 'multiply', 'screen'];

const UNTRIMMED: Rect = { x: 0, y: 0, width: 1, height: 1 };
// Edges round at just under a half, so that the common exact half is not in doubt. An end rounds up slightly sooner
// than a start, so that where f32 error parts two tiles' shared edge, they overlap instead of leaving a gap.
export const SNAP_START = 0.508;
export const SNAP_END = 0.512;

export class SpriteRenderer {
  readonly context: Context;
  pixelArt = false;
  /** Whether the last frame showed something that changes by itself. */
  showsLive = false;
  /** What the context is set to, in the bits of a record's state. */
  protected state = INITIAL_STATE;

  constructor(context: Context) {
    this.context = context;
  }

  /** Paints the records from `record` on that share its picture and state. Returns the first that does not. */
  protected paintRun(record: number, end: number): number {
    const { context } = this;
    const { i32 } = heap;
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
    const { trim } = picture;
    this.use(state);
    const mirrored = state & (layout.MIRRORED_X | layout.MIRRORED_Y);
    if (trim || mirrored || this.pixelArt) return this.paintFitted(record, shown, trim ?? UNTRIMMED);
    if (state & layout.TURNED) return drawTurned(context, shown, record, end);
    return shown.whole ? drawWhole(context, shown, record, end) : drawPart(context, shown, record, end);
  }

  /** Paints one record that is trimmed or mirrored, or has to be snapped to pixels. */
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

  /** Sets whatever differs. With TURNED, the caller sets the transform. */
  protected use(state: number): void {
    const { context } = this;
    const changed = state ^ this.state;
    this.state = state;
    if (changed & layout.OPACITY_BITS) context.globalAlpha = (state >>> 24) / 255;
    if (changed & STATE_BLEND_BITS) {
      context.globalCompositeOperation = COMPOSITES[(state & STATE_BLEND_BITS) >> layout.STATE_BLEND_SHIFT]!;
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
