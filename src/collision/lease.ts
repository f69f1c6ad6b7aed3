// A set's hold on its tree in WASM memory. The collector may be slow to find a forgotten set, and WASM memory never
// shrinks. So each new set takes back the trees that are lying idle, and a set that was only resting builds another.
import { FRAME_NUMBER } from '../../assembly/layout.js';
import type { Address } from '../core/exports.js';
import { readInt } from '../core/instance.js';
import { kernels } from './kernels.js';

const IDLE_FRAMES = 10;

const leases = /* @__PURE__ */ new Set<Lease>();
const collector = /* @__PURE__ */ new FinalizationRegistry<Lease>((lease) => lease.release());
let sweptIn = -1;

export class Lease {
  /** 0 if it has none. */
  tree: Address = 0;
  usedIn = 0;

  constructor(holder: object) {
    const now = readInt(FRAME_NUMBER);
    if (sweptIn !== now) for (const lease of leases) if (now - lease.usedIn > IDLE_FRAMES) lease.release();
    sweptIn = now;
    collector.register(holder, this);
  }

  noteUse(): void {
    this.usedIn = readInt(FRAME_NUMBER);
  }

  replaceTree(capacity: number): void {
    const tree = kernels.createTree(capacity);
    this.release();
    this.tree = tree;
    leases.add(this);
  }

  release(): void {
    if (this.tree) kernels.releaseTree(this.tree);
    this.tree = 0;
    leases.delete(this);
  }
}
