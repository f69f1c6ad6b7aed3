// Entries of the pixel cache that belong to no one node: sprites' shared pictures, and the GPU's spare layers.
// Nothing says when the last node has done with one, so they go once they have been out of use for a while.
import * as cache from '../paint/pixel-cache.js';

/** Painted frames. */
const IDLE_FRAMES = 300;
const CHECKED_A_FRAME = 8;

const shelf = /* @__PURE__ */ new cache.Shelf();
const entries: cache.Entry[] = [];
let lastKey = 0;
let next = 0;

/** Make room for it first. @param chores - Those of the stage that it is for. */
export function keepWhileUsed(entry: cache.Entry, bytes: number, chores: (() => void)[]): void {
  entries.push(cache.keep(shelf, (lastKey = (lastKey + 1) & 0x3fffffff), entry, bytes));
  if (!chores.includes(dropUnused)) chores.push(dropUnused);
  // So that the list cannot outgrow the checking.
  dropUnused();
}

export function noteUse(entry: cache.Entry): void {
  if (cache.isIdle(entry, 1)) cache.find(shelf, entry.key);
}

function dropUnused(): void {
  for (let checks = 0; checks < CHECKED_A_FRAME && entries.length; checks++) {
    const entry = entries[(next = (next + 1) % entries.length)]!;
    if (entry.shelf && cache.isIdle(entry, IDLE_FRAMES)) cache.evict(entry);
    if (entry.shelf) continue;
    entries[next] = entries[entries.length - 1]!;
    entries.pop();
  }
}
