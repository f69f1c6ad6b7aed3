// The one cache of derived pixels: tinted copies, frames cut from atlases, the compositor's images, rasterised vectors
// and the pictures of groups. They share one budget, and all go when the browser loses its canvases.
// An entry never refers to what it was made from, so the cache keeps no texture or node alive.
import type { Picture } from '../draw/picture.js';
import { createCanvas } from '../platform.js';

export const CACHE_BUDGET = 96 << 20;
/** What even the smallest entry costs the browser, roughly. */
export const OVERHEAD = 2048;
/** What was used within this many frames is never evicted. It is more than one, because stages take turns. */
const PROTECTED_FRAMES = 4;
/** Moving an entry in the list touches three others, so one in steady use is moved only once in this many frames. */
const RELINK_FRAMES = 32;

export abstract class Entry {
  shelf: Shelf | null = null;
  key = 0;
  bytes = 0;
  lastUse = 0;
  // The list of all entries, roughly by last use, and when this one last went to its end.
  linkedAt = 0;
  older: Entry | null = null;
  newer: Entry | null = null;

  /** Frees what the collector would not. */
  release(): void {}
}

/** The entries that were made from one thing, by a key of its user's choosing. */
export class Shelf {
  readonly entries = new Map<number, Entry>();
  /** Where it is found by name, while it has entries. */
  home: { shelves: Map<string, Shelf>; name: string } | null = null;
}

let oldest: Entry | null = null;
let newest: Entry | null = null;
let bytesKept = 0;
let entriesKept = 0;
let clock = 0;

/** Goes up when the browser loses or restores a canvas. Whatever was drawn before then must be drawn again. */
export let losses = 0;

const byOwner = /* @__PURE__ */ new WeakMap<object, Shelf>();
const byRectangle = /* @__PURE__ */ new WeakMap<object, Map<string, Shelf>>();
const forgotten = /* @__PURE__ */ new FinalizationRegistry<Shelf | Map<string, Shelf>>((held) =>
  held instanceof Shelf ? clearShelf(held) : held.forEach(clearShelf),
);

export function cacheSize(): { entries: number; bytes: number } {
  return { entries: entriesKept, bytes: bytesKept };
}

/** Call it before painting a frame. */
export function ageCache(): void {
  clock++;
}

/** Its entries go when the owner is collected. */
export function shelfOf(owner: object): Shelf {
  let shelf = byOwner.get(owner);
  if (!shelf) {
    byOwner.set(owner, (shelf = new Shelf()));
    forgotten.register(owner, shelf);
  }
  return shelf;
}

// Keys on a picture's shelf. Tinted copies have those from -1 up, and the last two kinds count down.
export const COMPOSITED = -2;
export const READ_BACK = -3;
export const FIRST_HALF = -16;
export const FIRST_ON_GPU = -512;

/** Pictures of one rectangle share a shelf, as a sprite makes a new picture each time that it is given one. */
export function shelfOfPicture(picture: Picture): Shelf {
  if (picture.copies) return picture.copies as Shelf;
  const { texture, x, y, width, height, turn } = picture;
  let shelves = byRectangle.get(texture);
  if (!shelves) {
    byRectangle.set(texture, (shelves = new Map()));
    forgotten.register(texture, shelves);
  }
  return (picture.copies = namedShelf(shelves, [x, y, width, height, turn].join()));
}

/** The shelf of that name among others. It has the name for as long as it has entries. */
export function namedShelf(shelves: Map<string, Shelf>, name: string): Shelf {
  const shelf = shelves.get(name) ?? new Shelf();
  shelf.home ??= { shelves, name };
  return shelf;
}

/** The entry under a key, which is then protected from eviction for a few frames. */
export function find<T extends Entry>(shelf: Shelf, key: number): T | undefined {
  const entry = shelf.entries.get(key);
  if (entry) use(entry);
  return entry as T | undefined;
}

/** Protects an entry that is in the cache from eviction for a few frames. */
export function use(entry: Entry): void {
  entry.lastUse = clock;
  if (clock - entry.linkedAt >= RELINK_FRAMES) relink(entry);
}

/** Evicts what has gone unused longest until this much fits. False if that would take something in use. */
export function makeRoom(bytes: number): boolean {
  if (bytes > CACHE_BUDGET / 2) return false;
  while (bytesKept + bytes + OVERHEAD > CACHE_BUDGET) {
    if (isIdle(oldest!)) evict(oldest!);
    else if (oldest!.linkedAt < oldest!.lastUse) relink(oldest!);
    else return false;
  }
  return true;
}

export function isIdle(entry: Entry, frames: number = PROTECTED_FRAMES): boolean {
  return clock - entry.lastUse >= frames;
}

/** Adds an entry for which room has been made, under a key that is free. */
export function keep<T extends Entry>(shelf: Shelf, key: number, entry: T, bytes: number): T {
  entry.shelf = shelf;
  entry.key = key;
  entry.bytes = bytes;
  shelf.entries.set(key, entry);
  shelf.home?.shelves.set(shelf.home.name, shelf);
  bytesKept += bytes + OVERHEAD;
  entriesKept++;
  entry.lastUse = clock;
  link(entry);
  return entry;
}

/** Takes an entry out without releasing it, so that its pixels can be put to another use. */
export function take(entry: Entry): void {
  const { entries, home } = entry.shelf!;
  entries.delete(entry.key);
  if (!entries.size) home?.shelves.delete(home.name);
  entry.shelf = null;
  bytesKept -= entry.bytes + OVERHEAD;
  entriesKept--;
  unlink(entry);
}

export function evict(entry: Entry): void {
  take(entry);
  entry.release();
}

export function clearShelf(shelf: Shelf): void {
  shelf.entries.forEach(evict);
}

/** A canvas for derived pixels. If the browser loses it, everything is derived again. */
export function createContext(
  width: number,
  height: number,
  options?: CanvasRenderingContext2DSettings,
): CanvasRenderingContext2D {
  const canvas = createCanvas(width, height);
  // Node's canvases have no events.
  for (const type of ['contextlost', 'contextrestored']) canvas.addEventListener?.(type, forgetPixels);
  return canvas.getContext('2d', options)!;
}

export function forgetPixels(): void {
  losses++;
  while (oldest) evict(oldest);
}

function relink(entry: Entry): void {
  unlink(entry);
  link(entry);
}

function link(entry: Entry): void {
  entry.linkedAt = clock;
  entry.older = newest;
  if (newest) newest.newer = entry;
  else oldest = entry;
  newest = entry;
}

function unlink(entry: Entry): void {
  if (entry.older) entry.older.newer = entry.newer;
  else oldest = entry.newer;
  if (entry.newer) entry.newer.older = entry.older;
  else newest = entry.older;
  entry.older = entry.newer = null;
}
