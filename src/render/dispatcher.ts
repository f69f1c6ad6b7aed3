// The one way from a draw list to a back end. Errors are held for the frame's caller, not thrown.
import * as layout from '../../assembly/layout.js';
import { holdError } from '../callbacks.js';
import { heap, readInt } from '../core/instance.js';
import * as records from '../core/records.js';
import { nodes, paints } from '../core/tables.js';
import type { Backend, Frame } from '../draw/backend.js';
import { NORMAL } from '../draw/blend.js';
import type { Content, Group, Quads } from '../draw/content.js';
import { copyBox, cutBox, newBox, Placement, RGB, roundOut, WHITE } from '../draw/placement.js';
import { QuadList } from '../draw/quad-list.js';
import type { Rect } from '../geometry.js';
import { groupOf } from '../scene/paint.js';
import { isLive } from './changes.js';
import { Layers, type KeptLayer } from './layers.js';
import { shelfOf } from './pixel-cache.js';

const NO_GROUP: Group = {};
/** In pixels. Only a steep skew, or a very large screen, comes to it. */
const LONGEST_ASSEMBLY_SIDE = 4096;

/** The canvas or a layer, while it is being drawn to. */
class Level {
  /** The pixels being painted. */
  readonly area = newBox();
  /** How the layer is drawn once it is complete. */
  readonly at = new Placement();
  kept: KeptLayer | null = null;
}

export class Dispatcher {
  readonly backend: Backend;
  private readonly frame: Frame;
  private readonly layers: Layers;
  private readonly quads = new QuadList();
  private readonly at = new Placement();
  private readonly box = newBox();
  private readonly levels = [new Level()];
  private depth = 0;
  private openGroups = 0;

  constructor(backend: Backend, frame: Frame) {
    this.backend = backend;
    this.frame = frame;
    this.layers = new Layers(backend);
  }

  /** Paints an area of the canvas afresh, from the records that reach it. */
  paintArea(area: Rect, record: number, end: number): void {
    const { backend } = this;
    copyBox(this.levels[0]!.area, area);
    backend.beginArea(area);
    while (record < end) {
      if (records.stateOf(record) & records.OPS) {
        try {
          this.paintOp(record);
        } catch (error) {
          holdError(error);
        }
        record += records.RECORD_WORDS;
      } else {
        record = backend.sprites(record, end);
      }
    }
    // A draw limit can end the list inside groups.
    while (this.openGroups > 0) this.pop();
    backend.endArea();
  }

  dispose(): void {
    this.layers.dispose();
    this.backend.dispose();
  }

  private paintOp(record: number): void {
    const { backend, at } = this;
    const state = records.stateOf(record);
    if (state & layout.OP_POP_CLIP) return this.pop();
    // A CanvasNode earlier in the frame may have changed or destroyed the node.
    const node = nodes[records.idOf(record)];
    if (node) this.place(record, node.$at);
    if (state & layout.OP_PUSH_CLIP) {
      this.openGroups++;
      return backend.push((node && groupOf(node)) ?? NO_GROUP, at);
    }
    const content = paints[records.idOf(record)];
    if (!content || at.a * at.d === at.b * at.c) return;
    if (content.kind === 'vector' || (content.kind === 'quads' && content.seamless)) this.readInk(node!.$at);
    if (isLive(content)) this.frame.showsLive = true;
    const fadesAsOne = content.kind === 'vector' && content.fadesAsOne;
    if (!fadesAsOne || (at.color >>> 24 === 255 && at.blend === NORMAL)) return this.paintContent(content);

    if (!this.isolate(roundOut(records.readBox(record, this.box), 2))) return;
    try {
      this.paintContent(content);
    } finally {
      this.finishIsolating(0);
    }
  }

  private pop(): void {
    this.openGroups--;
    this.backend.pop();
  }

  private paintContent(content: Content): void {
    const { backend, at } = this;
    if (content.kind === 'vector') backend.vector(content, at);
    else if (content.kind === 'solid') backend.solid(at);
    else if (content.kind === 'tiling') backend.tiling(content, at);
    else if (content.kind !== 'quads') return;
    else if (content.seamless && !at.upright) this.assemble(content);
    else this.paintQuads(content);
  }

  private paintQuads(content: Quads): void {
    this.backend.quads(this.quads.fill(content, this.at), this.at);
    this.quads.clear();
  }

  /** Slanted edges are antialiased, and would show as seams. So the part in view is put together upright first. */
  private assemble(content: Quads): void {
    const { backend, at, box } = this;
    copyBox(box, at.ink);
    if (!cutBox(box, at.view)) return;
    const across = pixelsFor(box.width * Math.hypot(at.a, at.b));
    const down = pixelsFor(box.height * Math.hypot(at.c, at.d));
    const outer = (this.levels[this.depth + 1] ??= new Level()).at.copy(at);
    const [scaleX, scaleY, top] = [across / box.width, down / box.height, box.y + box.height];
    const kept = this.layers.find(shelfOf(content), 0, across, down);
    at.a = scaleX;
    at.b = at.c = 0;
    at.d = -scaleY;
    at.tx = -box.x * scaleX;
    at.ty = top * scaleY;
    at.color |= ~RGB;
    at.blend = NORMAL;
    outer.tx += outer.a * box.x + outer.c * top;
    outer.ty += outer.b * box.x + outer.d * top;
    outer.a /= scaleX;
    outer.b /= scaleX;
    outer.c /= -scaleY;
    outer.d /= -scaleY;
    box.x = box.y = 0;
    outer.width = box.width = across;
    outer.height = box.height = down;
    at.area = box;
    backend.pushLayer(kept.layer, box);
    this.paintQuads(content);
    backend.popLayer(0);
    backend.drawLayer(kept.layer, outer);
    this.layers.finish(kept);
  }

  /** Starts drawing to a layer, which takes over the opacity and blend mode. False if none of it would show. */
  private isolate(box: Rect): boolean {
    if (!cutBox(box, this.levels[this.depth]!.area)) return false;
    const kept = this.layers.borrow(this.depth, box.width, box.height);
    const level = (this.levels[++this.depth] ??= new Level());
    const at = level.at.copy(this.at);
    at.a = at.d = 1;
    at.b = at.c = 0;
    at.tx = box.x;
    at.ty = box.y;
    at.width = box.width;
    at.height = box.height;
    copyBox(level.area, box);
    level.kept = kept;
    this.backend.pushLayer(kept.layer, box);
    this.at.color |= WHITE << 24;
    this.at.blend = NORMAL;
    return true;
  }

  private finishIsolating(flash: number): void {
    const level = this.levels[this.depth--]!;
    this.backend.popLayer(flash);
    this.backend.drawLayer(level.kept!.layer, level.at);
    this.layers.finish(level.kept!);
    level.kept = null;
  }

  private place(record: number, node: number): void {
    const { at } = this;
    const { f64 } = heap;
    records.readMatrix(record, at);
    at.color = records.colorOf(record);
    at.blend = records.blendIn(records.stateOf(record));
    at.stamp = records.stampOf(record);
    at.pixelArt = this.frame.pixelArt;
    at.width = f64[(node + layout.WIDTH) >> 3]!;
    at.height = f64[(node + layout.HEIGHT) >> 3]!;
    at.area = this.levels[this.depth]!.area;
  }

  private readInk(node: number): void {
    const { at } = this;
    const { ink } = at;
    const { f64 } = heap;
    if (readInt(node + layout.FLAGS) & layout.HAS_INK) {
      const sides = (readInt(node + layout.EXTRAS) + layout.INK) >> 3;
      ink.x = f64[sides]!;
      ink.y = f64[sides + 1]!;
      ink.width = f64[sides + 2]! - ink.x;
      ink.height = f64[sides + 3]! - ink.y;
    } else {
      ink.x = Math.min(at.width, 0);
      ink.y = Math.min(at.height, 0);
      ink.width = Math.abs(at.width);
      ink.height = Math.abs(at.height);
    }
  }
}

function pixelsFor(length: number): number {
  return Math.min(Math.max(Math.round(length), 1), LONGEST_ASSEMBLY_SIDE);
}
