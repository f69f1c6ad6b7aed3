// The one way from a draw list to a back end. Errors are held for the frame's caller, not thrown.
import * as layout from '../../assembly/layout.js';
import { holdError } from '../callbacks.js';
import type { Address } from '../core/exports.js';
import { heap, readInt } from '../core/instance.js';
import * as records from '../core/records.js';
import type { Backend, Frame } from '../draw/backend.js';
import { copyBox, newBox, roundOut } from '../draw/boxes.js';
import type { Group } from '../draw/content.js';
import { Picture } from '../draw/picture.js';
import { Placement } from '../draw/placement.js';
import { currentStamp } from '../draw/stamp.js';
import type { Rect } from '../geometry.js';
import { hasChanged, hasNewPixels, type Described, type Easel } from '../paint/kind.js';
import { Layers } from '../paint/layers.js';
import { mend } from '../paint/mending.js';
import { nodes, paints } from '../scene/occupants.js';
import { groupOf } from '../scene/content.js';
import { CachedGroups } from './cached-groups.js';
import { isKeeping } from './subtrees.js';
import { Tally } from './tally.js';

const NO_GROUP: Group = {};

export class Dispatcher implements Easel {
  readonly backend: Backend;
  readonly frame: Frame;
  readonly layers: Layers;
  readonly chores: (() => void)[] = [];
  readonly tally = new Tally();
  readonly cachedGroups: CachedGroups;
  readonly at = new Placement();
  private readonly box = newBox();
  /** The state of each open group's push, which says what there is to close. */
  private readonly openGroups: number[] = [];
  private groupDepth = 0;

  constructor(backend: Backend, frame: Frame, layers: Layers = new Layers(backend)) {
    this.backend = backend;
    this.frame = frame;
    this.layers = layers;
    this.cachedGroups = new CachedGroups(this, (record, end) => this.paintRecords(record, end));
  }

  get isKeeping(): boolean {
    return isKeeping();
  }

  fork(): Easel {
    return new Dispatcher(this.backend, this.frame, this.layers);
  }

  /** Paints an area of the canvas afresh, from the records that reach it. */
  paintArea(area: Rect, record: number, end: number): void {
    copyBox(this.layers.area, area);
    this.backend.beginArea(area);
    this.paintRecords(record, end, this.tally);
    this.backend.endArea();
  }

  isOutOfDate(record: number, since: number): boolean {
    const state = records.stateOf(record);
    const id = records.idOf(record);
    if (state & layout.OP_CACHED) return !!nodes[id] && this.cachedGroups.isOutOfDate(nodes[id]);
    return !(state & records.BRACKETS) && !!paints[id] && hasChanged(paints[id], since);
  }

  findChanges(record: number, since: number, area: Rect, damage: (box: Rect) => void): boolean {
    const id = records.idOf(record);
    const content = paints[id] as Described | undefined;
    if (records.stateOf(record) & layout.OP_CACHED) return !!mend?.(this, record, area, damage);
    if (!content?.findChanges || hasNewPixels(content, since)) return false;
    this.place(record, nodes[id]!.$at);
    this.readInk(nodes[id]!.$at);
    this.at.area = area;
    content.findChanges(this.at, since, damage);
    return true;
  }

  dispose(): void {
    this.layers.dispose();
    this.backend.dispose();
  }

  /** @param tally - Left out for a cached node's subtree or a view's, which counts as one item. */
  paintRecords(record: number, end: number, tally?: Tally): void {
    const { backend, frame, groupDepth } = this;
    const first = record;
    const usualRoute = frame.route;
    while (record < end) {
      const state = records.stateOf(record);
      if (!(state & records.OPS)) {
        const next = backend.sprites(record, end);
        tally?.add(frame.route, record, next);
        record = next;
        continue;
      }
      const depthBefore = this.groupDepth;
      // An item that draws nothing counts as most things do.
      frame.route = usualRoute;
      try {
        if (state & layout.OP_POP_CLIP) this.pop();
        else if (state & layout.OP_PUSH_CLIP) this.push(record, state, end);
        else this.paintItem(record, state, first, end);
      } catch (error) {
        holdError(error);
      }
      const isSkipped = state & layout.OP_PUSH_CLIP && this.groupDepth === depthBefore;
      const next = Math.min((isSkipped ? records.popAfter(record, end) : record) + records.RECORD_WORDS, end);
      for (; record < next; record += records.RECORD_WORDS)
        if (!(records.stateOf(record) & records.BRACKETS))
          tally?.add(frame.route, record, record + records.RECORD_WORDS);
    }
    // A draw limit can end the list inside groups.
    while (this.groupDepth > groupDepth) this.pop();
  }

  /** Opens a group, unless none of it would show, or it draws itself. */
  private push(record: number, state: number, end: number): void {
    const { at } = this;
    // A CanvasNode earlier in the frame may have changed or destroyed the node.
    const node = nodes[records.idOf(record)];
    this.place(record, node?.$at ?? 0);
    if (state & layout.ISOLATED) {
      if (!this.layers.isolate(records.readBox(record, this.box), at, flashOf(node?.$at ?? 0, state))) return;
    }
    const group = (node && groupOf(node)) ?? NO_GROUP;
    if (group.paint) {
      group.paint(this, record, end);
      if (state & layout.ISOLATED) this.layers.finishIsolating();
      return;
    }
    this.openGroups[this.groupDepth++] = state;
    if (state & layout.CLIPPED) this.backend.push(group, at);
  }

  private pop(): void {
    const state = this.openGroups[--this.groupDepth]!;
    if (state & layout.CLIPPED) this.backend.pop();
    if (state & layout.ISOLATED) this.layers.finishIsolating();
  }

  /** Paints a node's content, or a cached node's picture. */
  private paintItem(record: number, state: number, first: number, end: number): void {
    const { at, layers } = this;
    const id = records.idOf(record);
    const node = nodes[id];
    const content = state & layout.OP_CACHED ? null : paints[id];
    // A CanvasNode earlier in the frame may have changed or destroyed the node.
    if (!node || content === undefined || content instanceof Picture) return;
    this.place(record, node.$at);
    if (at.a * at.d === at.b * at.c) return;

    const flash = flashOf(node.$at, state);
    if (flash && !layers.isolate(roundOut(records.readBox(record, this.box), 2), at, flash)) return;
    at.owner = node;
    try {
      if (content) this.paintContent(content, node.$at);
      else this.cachedGroups.paint(node, at, record, first, end);
    } finally {
      at.owner = null;
      if (flash) layers.finishIsolating();
    }
  }

  private paintContent(content: Described, node: Address): void {
    this.readInk(node);
    // Only what is live has changed since the latest stamp.
    if (hasChanged(content, currentStamp())) this.frame.showsLive = true;
    content.kind.draw(content, this.at, this);
  }

  private place(record: number, node: Address): void {
    const { at } = this;
    const { f64 } = heap;
    records.readMatrix(record, at);
    at.color = records.colorOf(record);
    at.blend = records.blendIn(records.stateOf(record));
    at.stamp = records.stampOf(record);
    at.pixelArt = this.frame.pixelArt;
    at.width = node && f64[(node + layout.WIDTH) >> 3]!;
    at.height = node && f64[(node + layout.HEIGHT) >> 3]!;
    at.area = this.layers.area;
  }

  private readInk(node: Address): void {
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

/** Read from the node, because only a sprite's record has room for its flash. */
function flashOf(node: Address, state: number): number {
  return node && state & layout.FLASHED && readInt(node + layout.FLASH);
}
