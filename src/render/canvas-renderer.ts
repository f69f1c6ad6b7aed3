// Draws a draw list to a canvas 2D context. Between frames the context has no transform and full opacity.
import * as layout from '../../assembly/layout.js';
import type { Picture } from '../assets/picture.js';
import { heap } from '../core/instance.js';
import { paints } from '../core/tables.js';

// An unrotated sprite is drawn in device space, or a mirror image of it, so runs of them share one transform.
const UPRIGHT = 0;
const MIRRORED_X = 1;
const MIRRORED_Y = 2;
const ARBITRARY = -1;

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
    const { context } = this;
    const { i32, f32 } = heap;
    let previous: Picture | undefined;
    this.showsLive = false;
    for (let record = start; record < end; record += layout.RECORD_SIZE >> 2) {
      const picture = paints[i32[record + (layout.RECORD_ID >> 2)]!]!;
      if (picture !== previous) {
        previous = picture;
        if (picture.texture.live) this.showsLive = true;
      }
      this.useOpacity(i32[record + (layout.RECORD_COLOR >> 2)]! >>> 24);
      const a = f32[record + (layout.RECORD_A >> 2)]!;
      const b = f32[record + (layout.RECORD_B >> 2)]!;
      const c = f32[record + (layout.RECORD_C >> 2)]!;
      const d = f32[record + (layout.RECORD_D >> 2)]!;
      let x = f32[record + (layout.RECORD_TX >> 2)]!;
      let y = f32[record + (layout.RECORD_TY >> 2)]!;
      let width = f32[record + (layout.RECORD_WIDTH >> 2)]!;
      let height = f32[record + (layout.RECORD_HEIGHT >> 2)]!;

      if (b === 0 && c === 0) {
        this.useSpace((a < 0 ? MIRRORED_X : 0) | (d < 0 ? MIRRORED_Y : 0));
        if (a < 0) x = -x;
        if (d < 0) y = -y;
        width *= Math.abs(a);
        height *= Math.abs(d);
      } else {
        context.setTransform(a, b, c, d, x, y);
        this.space = ARBITRARY;
        x = y = 0;
      }
      if (picture.whole) context.drawImage(picture.source, x, y, width, height);
      else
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
    }
  }

  private useSpace(space: number): void {
    if (space === this.space) return;
    this.space = space;
    this.context.setTransform(space & MIRRORED_X ? -1 : 1, 0, 0, space & MIRRORED_Y ? -1 : 1, 0, 0);
  }

  private useOpacity(opacity: number): void {
    if (opacity === this.opacity) return;
    this.opacity = opacity;
    this.context.globalAlpha = opacity / 255;
  }
}
