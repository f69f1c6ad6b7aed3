// One stage's frames: asks the core for a draw list, and paints it unless the canvas shows it already.
import * as layout from '../../assembly/layout.js';
import { sourceRevision } from '../assets/texture.js';
import type { Address } from '../core/exports.js';
import { core, heap, readInt, writeInt } from '../core/instance.js';
import { nodes } from '../core/tables.js';
import { CanvasRenderer, type Context } from '../render/canvas-renderer.js';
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
    updateMs: 0,
    traverseMs: 0,
    paintMs: 0,
  };
  /** Whether the canvas has to be painted even if the draw list is unchanged. */
  stale = true;
  background: string | null = null;
  private readonly root: Node;
  private readonly viewport: Viewport;
  private readonly renderer: CanvasRenderer | null;
  private readonly shown: Address;
  private builtRevision = -1;
  private paintedSources = sourceRevision;

  constructor(root: Node, viewport: Viewport, context: Context | null) {
    this.root = root;
    this.viewport = viewport;
    this.renderer = context && new CanvasRenderer(context);
    this.shown = core.openStage(root.$at);
  }

  render(): void {
    const { stats } = this;
    writeInt(layout.FRAME_NUMBER, readInt(layout.FRAME_NUMBER) + 1);
    if (heap.edited || readInt(layout.EDITED)) revision++;
    heap.edited = false;
    writeInt(layout.EDITED, 0);
    if (this.viewport.update() || this.renderer?.showsLive || this.paintedSources !== sourceRevision)
      this.stale = true;
    this.paintedSources = sourceRevision;

    stats.visited = stats.sorted = stats.culled = stats.traverseMs = stats.paintMs = 0;
    if (this.stale || this.builtRevision !== revision) this.build();
    stats.skipped = !this.stale;
    if (!this.stale) return;

    const { pixelWidth, pixelHeight } = this.viewport;
    const start = performance.now();
    this.renderer?.paint(
      readInt(layout.RECORDS),
      readInt(layout.RECORDS_SIZE),
      pixelWidth,
      pixelHeight,
      this.background,
    );
    this.stale = false;
    stats.paintMs = performance.now() - start;
  }

  drawOrder(): Node[] {
    core.listDrawOrder(this.root.$at);
    const first = readInt(layout.RECORDS);
    const length = readInt(layout.RECORDS_SIZE) / layout.QUERY_RECORD_SIZE;
    return Array.from({ length }, (_, i) => nodes[readInt(first + i * layout.QUERY_RECORD_SIZE)]!);
  }

  close(): void {
    core.closeStage(this.root.$at, this.shown);
  }

  private build(): void {
    const { stats } = this;
    const { width, height, pixelWidth, pixelHeight } = this.viewport;
    const start = performance.now();
    if (
      core.buildFrame(
        this.root.$at,
        this.shown,
        pixelWidth,
        pixelHeight,
        pixelWidth / width,
        pixelHeight / height,
      )
    ) {
      this.stale = true;
    }
    this.builtRevision = revision;
    stats.traverseMs = performance.now() - start;
    stats.visited = readInt(layout.VISITED);
    stats.sorted = readInt(layout.SORTED);
    stats.culled = readInt(layout.CULLED);
    stats.drawn = readInt(layout.DRAWN);
  }
}
