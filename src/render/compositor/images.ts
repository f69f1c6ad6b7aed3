// Copies of pictures in the compositor's memory. Each picture has a block of its own, so no neighbour in an atlas can
// bleed into it. A copy never refers to its texture, so the cache keeps none alive.
import { IMAGE_SLACK, IMAGE_TEXELS } from '../../../assembly/raster/layout.js';
import type { Picture } from '../../draw/picture.js';
import { createCanvas } from '../../platform.js';
import type { Texture } from '../../assets/texture.js';
import type { Address } from '../../core/exports.js';
import { raster, rasterHeap } from '../../core/raster.js';

export const MAX_IMAGE_BYTES = 32 << 20;
const MAX_IMAGE_TEXELS = 512 * 512;
/** The loops hold a row's size in 15 bits. */
const MAX_IMAGE_SIDE = 4096;
/** A copy used this recently stays, so that a scene too large for the cache does not upload in every frame. */
const PROTECTED_TICKS = 120;
const STALE = -1;

interface Copy {
  /** Its source's copies, and its key among them. */
  readonly shelf: Map<string, Copy>;
  readonly key: string;
  readonly bytes: number;
  /** 0 while it has no pixels. */
  address: Address;
  revision: number;
  lastUse: number;
}

const byPicture = /* @__PURE__ */ new WeakMap<Picture, Copy | null>();
const shelves = /* @__PURE__ */ new WeakMap<object, Map<string, Copy>>();
/** The revision at which a texture could not be read, so that its other frames do not try. */
const unreadable = /* @__PURE__ */ new WeakMap<Texture, number>();
const resident = /* @__PURE__ */ new Set<Copy>();
let residentBytes = 0;
let clock = 0;
let lastSweep = -1;
let reader: CanvasRenderingContext2D | undefined;

export function imageCacheSize(): { entries: number; bytes: number } {
  return { entries: resident.size, bytes: residentBytes };
}

/** Ends the promise that the addresses given out so far stay valid. */
export function ageImages(): void {
  clock++;
}

/** The address of the picture's image, or 0 if it is live, huge, unreadable, cut between texels or finds no room. */
export function imageOf(picture: Picture): Address {
  const { texture } = picture;
  if (texture.live) return 0;
  let copy = byPicture.get(picture);
  if (copy === undefined) byPicture.set(picture, (copy = fits(picture) ? copyOf(picture) : null));
  if (!copy) return 0;
  copy.lastUse = clock;
  if (copy.revision !== texture.$revision) upload(copy, picture);
  return copy.address;
}

function fits({ x, y, width, height }: Picture): boolean {
  const texels = width * height;
  return (
    [x, y, width, height].every(Number.isInteger) &&
    texels > 0 &&
    texels <= MAX_IMAGE_TEXELS &&
    Math.max(width, height) <= MAX_IMAGE_SIDE
  );
}

/** Copies are found by rectangle, as a sprite makes a new picture each time it is given one. */
function copyOf({ texture, frame, x, y, width, height }: Picture): Copy {
  const owner = frame?.rotated ? frame : texture;
  let shelf = shelves.get(owner);
  if (!shelf) shelves.set(owner, (shelf = new Map()));
  const key = `${x} ${y} ${width} ${height}`;
  const bytes = imageSize(width, height);
  return shelf.get(key) ?? { shelf, key, bytes, address: 0, revision: STALE, lastUse: clock };
}

function upload(copy: Copy, picture: Picture): void {
  if (!copy.address && !makeRoom(copy.bytes)) return;
  const pixels = readPixels(picture);
  if (pixels) {
    if (!copy.address) admit(copy);
    writeImage(copy.address, pixels, picture.width, picture.height);
  } else if (copy.address) {
    evict(copy);
  }
  copy.revision = picture.texture.$revision;
}

export function imageSize(width: number, height: number): number {
  return IMAGE_TEXELS + (width + 3) * (height + 2) * 4 + IMAGE_SLACK;
}

/** Fills an image's block from rows of straight RGBA. */
export function writeImage(image: Address, pixels: Uint8ClampedArray, width: number, height: number): void {
  for (let y = 0; y < height; y++) {
    const row = pixels.subarray(y * width * 4, (y + 1) * width * 4);
    rasterHeap.u8.set(row, image + IMAGE_TEXELS + ((y + 1) * (width + 2) + 1) * 4);
  }
  raster.prepareImage(image, width, height);
}

function readPixels(picture: Picture): Uint8ClampedArray | null {
  const { texture, x, y, width, height } = picture;
  if (unreadable.get(texture) === texture.$revision) return null;
  try {
    reader ??= createCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
    // Setting the size also clears it.
    reader.canvas.width = width;
    reader.canvas.height = height;
    reader.drawImage(picture.source, -x, -y);
    return reader.getImageData(0, 0, width, height).data;
  } catch {
    // A cross-origin image has tainted this canvas. Any other fault shows again on the ordinary path.
    reader = undefined;
    unreadable.set(texture, texture.$revision);
    return null;
  }
}

function makeRoom(bytes: number): boolean {
  if (residentBytes + bytes > MAX_IMAGE_BYTES && lastSweep !== clock) {
    lastSweep = clock;
    for (const copy of resident) if (clock - copy.lastUse > PROTECTED_TICKS) evict(copy);
  }
  return residentBytes + bytes <= MAX_IMAGE_BYTES;
}

function admit(copy: Copy): void {
  copy.address = raster.allocate(copy.bytes);
  copy.shelf.set(copy.key, copy);
  resident.add(copy);
  residentBytes += copy.bytes;
}

function evict(copy: Copy): void {
  raster.release(copy.address, copy.bytes);
  copy.address = 0;
  copy.revision = STALE;
  copy.shelf.delete(copy.key);
  resident.delete(copy);
  residentBytes -= copy.bytes;
}
