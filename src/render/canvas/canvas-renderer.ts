// Draws a draw list, or patches of one, to a canvas 2D context. Between frames the context is in its initial state.
import * as layout from '../../../assembly/layout.js';
import { heap, readInt } from '../../core/instance.js';
import { paints } from '../../core/tables.js';
import { holdError } from '../../callbacks.js';
import type { Batcher, Clip, Painter, PaintTarget } from '../../scene/paint.js';
import { setTransform } from './runs.js';
import { INITIAL_STATE, SPACE_BITS, SpriteRenderer, type Context } from './sprite-renderer.js';
import { tintedPicture } from './tint.js';

const OPS = layout.OP_CUSTOM | layout.OP_PUSH_CLIP | layout.OP_POP_CLIP;

/** The canvas's size in pixels, and the width of any bars at its sides, which stay clear. */
export interface Surface {
  readonly pixelWidth: number;
  readonly pixelHeight: number;
  readonly offsetX: number;
  readonly offsetY: number;
}

export class CanvasRenderer extends SpriteRenderer implements PaintTarget {
  pixelWidth = 0;
  pixelHeight = 0;
  record = 0;
  batched = 0;
  unbatched = 0;
  /** A batch chooses how to paint from all its sprites, so a patch of it could differ slightly from the rest. */
  showsBatch = false;
  private readonly background: string | null;
  private batcher: Batcher | undefined;
  /** What to come back to, for each open clip. */
  private readonly outerStates: number[] = [];
  private readonly outerBatchers: (Batcher | undefined)[] = [];

  constructor(context: Context, background: string | null) {
    super(context);
    this.background = background;
  }

  /** Paints what the core has published, and returns how many pixels that covered. Errors are held, not thrown. */
  paint(surface: Surface, patched: boolean, limit: number): number {
    const { context } = this;
    const width = (this.pixelWidth = surface.pixelWidth);
    const height = (this.pixelHeight = surface.pixelHeight);
    const barX = Math.max(0, Math.round(surface.offsetX));
    const barY = Math.max(0, Math.round(surface.offsetY));
    const start = readInt(layout.RECORDS);
    const end = endOfFirst(limit, start, start + readInt(layout.RECORDS_SIZE));
    this.showsLive = this.showsBatch = false;
    this.batched = this.unbatched = 0;
    if (context.imageSmoothingEnabled === this.pixelArt) context.imageSmoothingEnabled = !this.pixelArt;

    if (!patched) context.clearRect(0, 0, width, height);
    if (barX || barY) this.clipTo(barX, barY, width - 2 * barX, height - 2 * barY);
    const area = patched ? this.paintPatches(start, end) : this.paintArea(0, 0, width, height, start, end);
    if (barX || barY) context.restore();
    return area;
  }

  paintSprites(record: number, end: number): void {
    while (record < end) {
      try {
        record = this.paintRun(record, end);
      } catch (error) {
        holdError(error);
        record += layout.RECORD_SIZE / 4;
      }
    }
  }

  useDeviceSpace(blend: number): void {
    this.use(INITIAL_STATE | (blend << layout.STATE_BLEND_SHIFT));
  }

  private paintPatches(patch: number, end: number): number {
    let area = 0;
    while (patch < end) {
      const x = readInt(patch);
      const y = readInt(patch + 4);
      const width = readInt(patch + 8) - x;
      const height = readInt(patch + 12) - y;
      const first = patch + layout.PATCH_HEADER_SIZE;
      patch = first + readInt(patch + layout.PATCH_SIZE);
      this.clipTo(x, y, width, height);
      this.context.clearRect(x, y, width, height);
      area += this.paintArea(x, y, width, height, first, patch);
      this.context.restore();
    }
    return area;
  }

  private clipTo(x: number, y: number, width: number, height: number): void {
    const { context } = this;
    context.save();
    context.beginPath();
    context.rect(x, y, width, height);
    context.clip();
  }

  private paintArea(x: number, y: number, width: number, height: number, start: number, end: number): number {
    if (this.background) {
      this.context.fillStyle = this.background;
      this.context.fillRect(x, y, width, height);
    }
    this.paintRecords(start >> 2, end >> 2);
    // A draw limit can end the list inside clips.
    while (this.outerStates.length) this.popClip();
    this.use(INITIAL_STATE);
    return width * height;
  }

  private paintRecords(record: number, end: number): void {
    while (record < end) {
      let next = record + layout.RECORD_SIZE / 4;
      try {
        if (isOp(record)) {
          this.paintOp(record);
        } else if (this.batcher) {
          while (next < end && !isOp(next)) next += layout.RECORD_SIZE / 4;
          this.batcher.paintBatch(this, record, next);
        } else {
          next = this.paintRun(record, end);
        }
      } catch (error) {
        holdError(error);
      }
      record = next;
    }
  }

  private popClip(): void {
    this.context.restore();
    this.state = this.outerStates.pop()!;
    this.batcher = this.outerBatchers.pop();
  }

  private paintOp(record: number): void {
    const { context } = this;
    const { i32, f32 } = heap;
    const state = i32[record + layout.RECORD_STATE / 4]!;
    // A painter earlier in the frame may have changed or destroyed the node.
    const paint = paints[i32[record + layout.RECORD_ID / 4]!] as
      Partial<Painter & Clip & Batcher> | undefined;
    if (state & layout.OP_POP_CLIP) {
      this.popClip();
    } else if (state & layout.OP_PUSH_CLIP) {
      context.save();
      this.outerStates.push(this.state);
      this.outerBatchers.push(this.batcher);
      if (paint?.paintBatch) {
        this.batcher = paint as Batcher;
        this.showsBatch = true;
      } else {
        this.state |= layout.TURNED;
        setTransform(context, f32, record);
        paint?.clip?.(context);
      }
    } else if (paint?.paint) {
      if (paint.live) this.showsLive = true;
      if (this.batcher) this.unbatched++;
      this.record = record;
      this.use((state & ~SPACE_BITS) | (this.state & SPACE_BITS));
      const outer = this.state;
      this.state |= layout.TURNED;
      context.save();
      try {
        setTransform(context, f32, record);
        paint.paint(context, i32[record + layout.RECORD_COLOR / 4]!, tintedPicture, this);
      } finally {
        context.restore();
        this.state = outer;
      }
    }
  }
}

/** Where the first `count` records that paint something end. */
function endOfFirst(count: number, record: number, end: number): number {
  if (count === Infinity) return end;
  for (; count > 0 && record < end; record += layout.RECORD_SIZE) {
    if (!(readInt(record + layout.RECORD_STATE) & (layout.OP_PUSH_CLIP | layout.OP_POP_CLIP))) count--;
  }
  return record;
}

function isOp(record: number): boolean {
  return (heap.i32[record + layout.RECORD_STATE / 4]! & OPS) !== 0;
}
