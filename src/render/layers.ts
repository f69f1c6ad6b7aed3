// The layers that a dispatcher draws groups to. They are entries of the pixel cache, like all other derived pixels.
import type { Backend, Layer } from '../draw/backend.js';
import * as cache from './pixel-cache.js';

export class KeptLayer extends cache.Entry {
  readonly layer: Layer;
  /** Which state of its owner it shows. */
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

export class Layers {
  private readonly backend: Backend;
  private readonly all = new Set<KeptLayer>();
  private readonly scratch = new cache.Shelf();

  constructor(backend: Backend) {
    this.backend = backend;
  }

  /** The layer under a key, of this size. If the cache has no room it has no shelf, and `finish` releases it. */
  find(shelf: cache.Shelf, key: number, width: number, height: number): KeptLayer {
    const kept = cache.find<KeptLayer>(shelf, key);
    if (kept?.layer.width === width && kept.layer.height === height && this.all.has(kept)) return kept;
    if (kept) cache.evict(kept);
    const made = new KeptLayer(this.backend.createLayer(width, height), this.all);
    const bytes = width * height * 4;
    return cache.makeRoom(bytes) ? cache.keep(shelf, key, made, bytes) : made;
  }

  /** A layer of at least this size, for one use. Those in use at once must differ in `depth`. */
  borrow(depth: number, width: number, height: number): KeptLayer {
    const across = Math.ceil(Math.log2(width / 32 + 1) * 4);
    const down = Math.ceil(Math.log2(height / 32 + 1) * 4);
    return this.find(this.scratch, (depth * 64 + across) * 64 + down, sideOf(across), sideOf(down));
  }

  finish(kept: KeptLayer): void {
    if (!kept.shelf) kept.release();
  }

  dispose(): void {
    for (const kept of this.all) if (kept.shelf) cache.evict(kept);
  }
}

/** Sizes go up in steps of about a fifth, so that a group that moves or grows keeps finding a layer. */
function sideOf(step: number): number {
  return Math.ceil((2 ** (step / 4) - 1) * 32);
}
