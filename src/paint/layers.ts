// The layers that a dispatcher draws groups to. They are entries of the pixel cache, like all other derived pixels.
import { fail } from '../checks.js';
import type { Backend, Layer } from '../draw/backend.js';
import { NORMAL } from '../draw/blend.js';
import { copyBox, cutBox, newBox } from '../draw/boxes.js';
import { Placement, RGB } from '../draw/placement.js';
import type { Rect } from '../geometry.js';
import * as cache from './pixel-cache.js';

/** Each open layer can be as large as the canvas. */
const MOST_NESTED = 32;

export class KeptLayer extends cache.Entry {
  readonly layer: Layer;
  /** A stamp for the state of its owner that it shows. */
  version = 0;
  /** The set that it must leave when it is released. */
  private readonly all: Set<KeptLayer>;

  constructor(layer: Layer, all: Set<KeptLayer>) {
    super();
    this.layer = layer;
    this.all = all.add(this);
  }

  override release(): void {
    this.all.delete(this);
    this.layer.release();
  }
}

/** The canvas or a layer, while it is being drawn to. */
class Level {
  /** The pixels being painted. */
  readonly area = newBox();
  /** For an isolated group: its layer, and how that is drawn once it is complete. */
  layer: Layer | null = null;
  readonly at = new Placement();
  flash = 0;
}

export class Layers {
  private readonly backend: Backend;
  private readonly all = new Set<KeptLayer>();
  private readonly scratch = new cache.Shelf();
  private readonly levels = [new Level()];
  private depth = 0;

  constructor(backend: Backend) {
    this.backend = backend;
  }

  /** The pixels being painted now. */
  get area(): Rect {
    return this.levels[this.depth]!.area;
  }

  /** The layer under a key, if it is this back end's. */
  find(shelf: cache.Shelf, key: number): KeptLayer | undefined {
    const kept = cache.find<KeptLayer>(shelf, key);
    return kept && this.all.has(kept) ? kept : undefined;
  }

  /** A layer of this size under a key, or a borrowed one if the cache has no room. */
  keep(shelf: cache.Shelf, key: number, width: number, height: number): KeptLayer {
    const kept = cache.find<KeptLayer>(shelf, key);
    if (kept?.layer.width === width && kept.layer.height === height && this.all.has(kept)) return kept;
    if (kept) cache.evict(kept);
    if (!cache.makeRoom(width * height * 4)) return this.borrow(width, height);
    return this.add(shelf, key, width, height);
  }

  /** A layer of at least this size, to draw to and then draw, before the next is borrowed at this depth. */
  borrow(width: number, height: number): KeptLayer {
    const across = stepFor(width);
    const down = stepFor(height);
    const key = (this.depth * 64 + across) * 64 + down;
    const kept = this.find(this.scratch, key);
    if (kept) return kept;
    // Nothing can be drawn without it, so it may go over the budget.
    cache.makeRoom(sideOf(across) * sideOf(down) * 4);
    return this.add(this.scratch, key, sideOf(across), sideOf(down));
  }

  /** Clears a layer and draws to it, as if its top left lay at the area's. */
  push(layer: Layer, area: Rect): void {
    if (this.depth >= MOST_NESTED) {
      const problem = `more than ${MOST_NESTED} isolated or cached nodes lie inside one another, so the innermost were left out.`;
      fail('TOO_DEEP', 'Drawing', problem);
    }
    this.backend.pushLayer(layer, area);
    copyBox((this.levels[++this.depth] ??= new Level()).area, area);
  }

  pop(flash: number): void {
    this.depth--;
    this.backend.popLayer(flash);
  }

  /**
   * Starts drawing to a layer, which takes the opacity and blend mode away from `at`, until `finishIsolating`.
   * False, with nothing started, if none of the box would show.
   */
  isolate(box: Rect, at: Placement, flash: number): boolean {
    if (!cutBox(box, this.area)) return false;
    const { layer } = this.borrow(box.width, box.height);
    this.push(layer, box);
    const level = this.levels[this.depth]!;
    level.layer = layer;
    level.flash = flash;
    placeOver(level.at.copy(at), box);
    at.color |= ~RGB;
    at.blend = NORMAL;
    at.area = level.area;
    return true;
  }

  finishIsolating(): void {
    const level = this.levels[this.depth]!;
    this.pop(level.flash);
    level.at.area = this.area;
    this.backend.drawLayer(level.layer!, level.at);
    level.layer = null;
  }

  dispose(): void {
    for (const kept of this.all) cache.evict(kept);
  }

  private add(shelf: cache.Shelf, key: number, width: number, height: number): KeptLayer {
    const made = new KeptLayer(this.backend.createLayer(width, height), this.all);
    return cache.keep(shelf, key, made, width * height * 4);
  }
}

/** Sets a layer's placement so that it covers a box, pixel for pixel. */
export function placeOver(at: Placement, box: Rect): void {
  at.a = at.d = 1;
  at.b = at.c = 0;
  at.tx = box.x;
  at.ty = box.y;
  at.width = box.width;
  at.height = box.height;
}

/** Sizes go up in steps of about a fifth, so that a picture that moves or grows keeps finding a layer that fits. */
export function roomFor(side: number): number {
  return sideOf(stepFor(side));
}

function stepFor(side: number): number {
  return Math.ceil(Math.log2(side / 32 + 1) * 4);
}

function sideOf(step: number): number {
  return Math.ceil((2 ** (step / 4) - 1) * 32);
}
