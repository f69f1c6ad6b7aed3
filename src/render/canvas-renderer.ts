// Draws a draw list to a canvas 2D context. Between frames the context has no transform and full opacity.
import * as layout from '../../assembly/layout.js';
import { heap } from '../core/instance.js';
import { paints } from '../core/tables.js';

// An unrotated sprite is drawn in device space, or a mirror image of it, so runs of them share one transform.
const UPRIGHT = 0;
const MIRRORS = layout.MIRRORED_X | layout.MIRRORED_Y;

export type Context = CanvasRenderingContext2D;

export class CanvasRenderer {
  /** Whether the last frame showed something that changes by itself. */
  showsLive = false;
  private readonly context: Context;
  private space = UPRIGHT;
  private opacity = 255;

  constructor(context: Context) {
    this.context = context;
  }

  /** `records` and `size` are the draw list's address and length in bytes. */
  paint(records: number, size: number, width: number, height: number, background: string | null): void {
    const { context } = this;
    context.clearRect(0, 0, width, height);
    if (background) {
      context.fillStyle = background;
      context.fillRect(0, 0, width, height);
    }
    try {
      this.paintRecords(records >> 2, (records + size) >> 2);
    } finally {
      this.useSpace(UPRIGHT);
      this.useOpacity(255);
    }
  }

  private paintRecords(start: number, end: number): void {
    this.showsLive = false;
    for (let record = start; record < end;) record = this.paintRun(record, end);
  }

  /** Paints the records from `record` on that share its picture and state. Returns the first that does not. */
  private paintRun(record: number, end: number): number {
    const { context } = this;
    const { i32, f32 } = heap;
    const stamp = i32[record + layout.RECORD_STAMP / 4]!;
    const state = i32[record + layout.RECORD_STATE / 4]!;
    const picture = paints[i32[record + layout.RECORD_ID / 4]!]!;
    const { source, whole, x: left, y: top, width: across, height: down } = picture;
    if (picture.texture.live) this.showsLive = true;
    this.useOpacity(state >>> 24);

    if (state & layout.TURNED) {
      this.space = layout.TURNED;
      do {
        context.setTransform(
          f32[record + layout.RECORD_A / 4]!,
          f32[record + layout.RECORD_B / 4]!,
          f32[record + layout.RECORD_C / 4]!,
          f32[record + layout.RECORD_D / 4]!,
          f32[record + layout.RECORD_TX / 4]!,
          f32[record + layout.RECORD_TY / 4]!,
        );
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

    this.useSpace(state & MIRRORS);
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

  private useSpace(space: number): void {
    if (space === this.space) return;
    this.space = space;
    this.context.setTransform(
      space & layout.MIRRORED_X ? -1 : 1,
      0,
      0,
      space & layout.MIRRORED_Y ? -1 : 1,
      0,
      0,
    );
  }

  private useOpacity(opacity: number): void {
    if (opacity === this.opacity) return;
    this.opacity = opacity;
    this.context.globalAlpha = opacity / 255;
  }
}
