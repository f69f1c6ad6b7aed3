// One stage's frames: asks the core for a draw list, and paints it unless the canvas shows it already.
import * as layout from '../../assembly/layout.js';
import { sourceRevision } from '../assets/texture.js';
import { fail } from '../checks.js';
import type { Address } from '../core/exports.js';
import { core, readInt } from '../core/instance.js';
import { beginFrame, letGoOfAll } from '../core/parking.js';
import * as records from '../core/records.js';
import { projectStretch } from '../core/stretches.js';
import { newBox } from '../draw/boxes.js';
import { BATCHED } from '../draw/routes.js';
import type { Rect } from '../geometry.js';
import type { Backend, Frame } from '../draw/backend.js';
import { Painter } from '../render/painter.js';
import type { Node } from '../scene/node.js';
import { nodes } from '../scene/occupants.js';
import { ownerOf } from '../scene/parts.js';
import { newStats, type StageStats } from './stats.js';
import type { Viewport } from './viewport.js';

export class Frames {
  readonly stats: StageStats;
  partialRedraw = true;
  drawLimit = Infinity;
  private readonly root: Node;
  private readonly viewport: Viewport;
  private readonly frame: Frame;
  private painter: Painter | null;
  private readonly buffers: Address;
  /** The records that the canvas shows. */
  private first = 0;
  private end = 0;
  /** The patches of the last frame, or two zeroes if it was whole. */
  private firstPatch = 0;
  private endOfPatches = 0;
  private painting = false;
  private closed = false;

  constructor(root: Node, viewport: Viewport, frame: Frame, backend: Backend | null) {
    this.root = root;
    this.viewport = viewport;
    this.frame = frame;
    this.buffers = core.openStage(root.$at);
    this.painter = backend && new Painter(backend, frame, this.buffers);
    this.stats = newStats(root, this.painter?.tally);
  }

  /** Errors from drawing are held for the caller's operation. */
  readonly render = (): void => {
    if (this.painting)
      fail('REENTERED', 'Stage.render', 'it was called while drawing. Call it from outside.');
    const { stats, frame } = this;
    beginFrame();
    const spoiled = this.painter?.spoilChanged(this.first, this.end, sourceRevision);

    stats.visited = stats.sorted = stats.traverseMs = stats.paintMs = 0;
    stats.repainted = stats.batched = stats.unbatched = 0;
    const mayDiffer = frame.stale || spoiled || this.root.$context?.edited;
    stats.skipped = !(mayDiffer && this.build()) && !frame.stale;
    if (!stats.skipped) this.paint();
  };

  drawnNodes(first: number = this.first, end: number = this.end, drawn: Node[] = []): Node[] {
    for (let record = first; record < end; record += records.RECORD_WORDS) {
      const node = nodes[records.idOf(record)];
      const state = records.stateOf(record);
      if (state === layout.STRETCH) {
        projectStretch(record, this.frame);
        this.drawnNodes(records.firstRecord(), records.endOfRecords(), drawn);
      } else if (!(state & records.BRACKETS) && node?.$context === this.root.$context) {
        drawn.push(ownerOf(node));
      }
    }
    return drawn;
  }

  repaintedRects(): Rect[] {
    if (!this.stats.repainted) return [];
    if (!this.firstPatch) return [this.viewport.visibleRect()];
    const { pixelHeight, scaleX, scaleY, offsetX, offsetY } = this.viewport;
    const rects: Rect[] = [];
    for (let patch = this.firstPatch; patch < this.endOfPatches; patch = records.endOfPatch(patch)) {
      const { x, y, width, height } = records.readPatchArea(patch, newBox());
      rects.push({
        x: (x - offsetX) / scaleX,
        y: (pixelHeight - y - height - offsetY) / scaleY,
        width: width / scaleX,
        height: height / scaleY,
      });
    }
    return rects;
  }

  close(): void {
    this.closed = true;
    // A CanvasNode can dispose of the stage, whose draw list is then still being read.
    if (this.painting) return;
    this.painter?.dispose();
    // Its lists can be large, and a game may keep a stage that it has disposed of.
    this.painter = null;
    core.closeStage(this.root.$at, this.buffers);
    letGoOfAll();
  }

  /** Says whether the list differs from the last. */
  private build(): boolean {
    const { stats } = this;
    const { pixelWidth, pixelHeight, scaleX, scaleY, offsetX, offsetY } = this.viewport;
    const start = performance.now();
    const mayPatch =
      this.partialRedraw &&
      !this.frame.stale &&
      this.drawLimit === Infinity &&
      this.painter?.backend.canPatch === true;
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
      +(this.drawLimit === Infinity && this.painter?.backend.keepsRuns === true),
    );
    const patched = change === layout.FRAME_PATCHED;
    this.firstPatch = patched ? records.firstRecord() : 0;
    this.endOfPatches = patched ? records.endOfRecords() : 0;
    if (patched) core.republish(this.buffers, 0);
    this.first = records.firstRecord();
    this.end = records.endOfRecords();
    // A large level falls asleep over several frames, which must come even if nothing moves.
    if (this.root.$context) this.root.$context.edited = readInt(layout.SLEEPS_LEFT) === 0;
    stats.traverseMs = performance.now() - start;
    stats.visited = readInt(layout.VISITED);
    stats.sorted = readInt(layout.SORTED);
    stats.culled = readInt(layout.CULLED);
    stats.drawn = readInt(layout.DRAWN);
    return change !== layout.FRAME_UNCHANGED;
  }

  private paint(): void {
    const { painter, stats, frame } = this;
    frame.stale = false;
    if (!painter) return;
    const start = performance.now();
    this.fitFrame();
    this.painting = true;
    try {
      const pixels = painter.paint(this.first, this.end, this.firstPatch, this.endOfPatches, this.drawLimit);
      stats.repainted = pixels / (frame.width * frame.height);
    } finally {
      this.painting = false;
      if (this.closed) this.close();
    }
    stats.unbatched = painter.tally.total - painter.tally.counts[BATCHED]!;
    // The tally counts records, and a stretch is one record but many items.
    const isWhole = !this.firstPatch && this.drawLimit === Infinity;
    stats.batched = isWhole ? stats.drawn - stats.unbatched : painter.tally.counts[BATCHED]!;
    stats.paintMs = performance.now() - start;
  }

  private fitFrame(): void {
    const { frame, viewport } = this;
    const { inside } = frame;
    frame.width = viewport.pixelWidth;
    frame.height = viewport.pixelHeight;
    inside.x = Math.max(0, Math.round(viewport.offsetX));
    inside.y = Math.max(0, Math.round(viewport.offsetY));
    inside.width = frame.width - 2 * inside.x;
    inside.height = frame.height - 2 * inside.y;
  }
}
