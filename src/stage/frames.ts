// One stage's frames: asks the core for a draw list, and paints it unless the canvas shows it already.
import * as layout from '../../assembly/layout.js';
import { sourceRevision } from '../assets/texture.js';
import { fail } from '../checks.js';
import type { Address } from '../core/exports.js';
import { core, heap, readInt, writeInt } from '../core/instance.js';
import { nodes } from '../core/tables.js';
import type { Rect } from '../geometry.js';
import { CanvasRenderer } from '../render/canvas/canvas-renderer.js';
import type { Context } from '../render/canvas/sprite-renderer.js';
import type { Node } from '../scene/node.js';
import type { Viewport } from './viewport.js';

/** What the last frame did. */
export interface StageStats {
  /** Nodes that the frame looked at. */
  visited: number;
  /** Items that went through a sort. */
  sorted: number;
  /** Nodes left out for being out of view. A subtree that is skipped whole counts once. */
  culled: number;
  /** Items in the draw list. */
  drawn: number;
  /** Whether the canvas was left alone, because it would have looked the same. */
  skipped: boolean;
  /** The share of the canvas that was painted, from 0 to 1. */
  repainted: number;
  /** Sprites and particles that the compositor drew. */
  batched: number;
  /** Particles, and items inside a batch, that were drawn the ordinary way. */
  unbatched: number;
  /** Milliseconds in the game's own callbacks, during `step`. */
  updateMs: number;
  /** Milliseconds in the core: sorting, culling and building the draw list. */
  traverseMs: number;
  /** Milliseconds making canvas calls. The browser may do the drawing itself later. */
  paintMs: number;
}

/** Goes up whenever any node has been edited. All stages share the core's one flag through it. */
let revision = 0;

export class Frames {
  readonly stats: StageStats = {
    visited: 0,
    sorted: 0,
    culled: 0,
    drawn: 0,
    skipped: false,
    repainted: 0,
    batched: 0,
    unbatched: 0,
    updateMs: 0,
    traverseMs: 0,
    paintMs: 0,
  };
  /** Whether the canvas has to be painted whole, even if the draw list is unchanged. */
  stale = true;
  pixelArt = false;
  partialRedraw = true;
  drawLimit = Infinity;
  private readonly root: Node;
  private readonly viewport: Viewport;
  private readonly canvas: Partial<EventTarget> | undefined;
  private readonly renderer: CanvasRenderer | null;
  private readonly buffers: Address;
  private builtRevision = -1;
  private paintedSources = sourceRevision;
  private patched = false;
  private painting = false;
  private closed = false;

  constructor(root: Node, viewport: Viewport, context: Context | null, background: string | null) {
    this.root = root;
    this.viewport = viewport;
    this.renderer = context && new CanvasRenderer(context, background);
    this.buffers = core.openStage(root.$at);
    this.canvas = context?.canvas;
    this.canvas?.addEventListener?.('contextrestored', this.onContextRestored);
  }

  /** Errors from painters are held for the caller's operation. */
  readonly render = (): void => {
    if (this.painting)
      fail('REENTERED', 'Stage.render', 'it was called while drawing. Call it from outside.');
    const { stats } = this;
    writeInt(layout.FRAME_NUMBER, readInt(layout.FRAME_NUMBER) + 1);
    if (heap.edited || readInt(layout.EDITED)) revision++;
    heap.edited = false;
    writeInt(layout.EDITED, 0);
    if (this.renderer?.showsLive || this.paintedSources !== sourceRevision) this.stale = true;
    this.paintedSources = sourceRevision;

    stats.visited = stats.sorted = stats.culled = stats.traverseMs = stats.paintMs = 0;
    stats.repainted = stats.batched = stats.unbatched = 0;
    const change = this.stale || this.builtRevision !== revision ? this.build() : layout.FRAME_UNCHANGED;
    stats.skipped = change === layout.FRAME_UNCHANGED && !this.stale;
    if (!stats.skipped) this.paint(change === layout.FRAME_PATCHED);
  };

  drawnNodes(): Node[] {
    core.republish(this.buffers, 0);
    const drawn: Node[] = [];
    const start = readInt(layout.RECORDS);
    for (let at = start; at < start + readInt(layout.RECORDS_SIZE); at += layout.RECORD_SIZE) {
      const node = nodes[readInt(at + layout.RECORD_ID)];
      const isClip = readInt(at + layout.RECORD_STATE) & (layout.OP_PUSH_CLIP | layout.OP_POP_CLIP);
      if (!isClip && node?.$context === this.root.$context) drawn.push(node);
    }
    return drawn;
  }

  repaintedRects(): Rect[] {
    if (!this.stats.repainted) return [];
    if (!this.patched) return [this.viewport.visibleRect()];
    core.republish(this.buffers, 1);
    const { pixelHeight, scaleX, scaleY, offsetX, offsetY } = this.viewport;
    const rects: Rect[] = [];
    const end = readInt(layout.RECORDS) + readInt(layout.RECORDS_SIZE);
    for (
      let at = readInt(layout.RECORDS);
      at < end;
      at += layout.PATCH_HEADER_SIZE + readInt(at + layout.PATCH_SIZE)
    ) {
      rects.push({
        x: (readInt(at) - offsetX) / scaleX,
        y: (pixelHeight - readInt(at + 12) - offsetY) / scaleY,
        width: (readInt(at + 8) - readInt(at)) / scaleX,
        height: (readInt(at + 12) - readInt(at + 4)) / scaleY,
      });
    }
    return rects;
  }

  close(): void {
    this.closed = true;
    this.canvas?.removeEventListener?.('contextrestored', this.onContextRestored);
    // A painter can dispose of the stage, whose draw list is then still being read.
    if (!this.painting) core.closeStage(this.root.$at, this.buffers);
  }

  private readonly onContextRestored = (): void => {
    this.stale = true;
  };

  private build(): number {
    const { stats } = this;
    const { pixelWidth, pixelHeight, scaleX, scaleY, offsetX, offsetY } = this.viewport;
    const start = performance.now();
    const mayPatch =
      this.partialRedraw && !this.stale && this.drawLimit === Infinity && this.renderer?.showsBatch === false;
    const change = core.buildFrame(
      this.root.$at,
      this.buffers,
      pixelWidth,
      pixelHeight,
      scaleX,
      scaleY,
      offsetX,
      offsetY,
      +mayPatch,
    );
    this.builtRevision = revision;
    stats.traverseMs = performance.now() - start;
    stats.visited = readInt(layout.VISITED);
    stats.sorted = readInt(layout.SORTED);
    stats.culled = readInt(layout.CULLED);
    stats.drawn = readInt(layout.DRAWN);
    return change;
  }

  private paint(patched: boolean): void {
    const { renderer, stats, viewport } = this;
    this.stale = false;
    this.patched = patched;
    if (!renderer) return;
    const start = performance.now();
    this.painting = true;
    renderer.pixelArt = this.pixelArt;
    try {
      stats.repainted =
        renderer.paint(viewport, patched, this.drawLimit) / (viewport.pixelWidth * viewport.pixelHeight);
    } finally {
      this.painting = false;
      if (this.closed) this.close();
    }
    stats.batched = renderer.batched;
    stats.unbatched = renderer.unbatched;
    stats.paintMs = performance.now() - start;
  }
}
