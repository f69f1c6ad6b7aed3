// Copies of pictures in the compositor's memory. Each picture has a block of its own, so no neighbour in an atlas can
// bleed into it.
import * as layout from '../../../assembly/raster/layout.js';
import type { Address } from '../../core/exports.js';
import { raster, rasterHeap } from '../../core/raster.js';
import { isSmoothed, type Picture, type PixelSource } from '../../draw/picture.js';
import { CHANGING, NO_ROOM, TOO_LARGE, UNREADABLE } from '../../draw/routes.js';
import type { Rect, Size } from '../../geometry.js';
import { drawUpright } from '../../paint/copies.js';
import * as cache from '../../paint/pixel-cache.js';
import { readPixels } from '../../paint/reading.js';
import { allocate, forgetters, release } from './memory.js';

/** The samplers hold the size of a row in 15 bits. */
export const LONGEST_SIDE = 8188;
/** The cache takes nothing larger. */
const MOST_TEXELS = cache.CACHE_BUDGET / 8 - 4 * LONGEST_SIDE;
/** A larger picture is not read again in the frame in which it changes, in case it changes in every frame. */
const READ_AT_ONCE = 256;
const RECENT = 1024;

class KeptImage extends cache.Entry {
  address: Address = 0;
  revision = 0;
  readIn = 0;
  /** The texture's revision when it was last asked for, and the frame in which that was first seen. */
  latestRevision = 0;
  changedIn = 0;

  override release(): void {
    release(this.address, this.bytes);
  }
}

/** The revision at which a texture could not be read, so that its other frames do not try. */
const unreadable = /* @__PURE__ */ new WeakMap<PixelSource, number>();
let whiteTexel: Address = 0;
let frameNumber = 0;
let isFull = false;
/** Pictures that this frame has asked for, by stamp: each one's stamp and revision, the frame's number, and its image. */
const recent = /* @__PURE__ */ new Int32Array(RECENT * 4);

export function startImageFrame(): void {
  frameNumber = (frameNumber + 1) | 0;
  isFull = false;
}

/** Why a picture cannot be composited, as draw/routes.ts has it, or 0 if it probably can. It reads no pixels. */
export function obstacleTo(picture: Picture): number {
  if (recentImage(picture)) return 0;
  const { texture, width, height } = picture;
  const isSmall = width * height <= READ_AT_ONCE ** 2;
  if (width * height > MOST_TEXELS || Math.max(width, height) >= LONGEST_SIDE) return TOO_LARGE;
  if (unreadable.get(texture) === texture.$revision) return UNREADABLE;
  if (isSmall && !isFull) return 0;
  if (texture.live && !isSmall) return CHANGING;

  const image = cache.find<KeptImage>(cache.shelfOfPicture(picture), cache.COMPOSITED);
  if (!image) return isFull ? NO_ROOM : 0;
  if (image.revision === texture.$revision || isSmall) return 0;
  if (image.latestRevision !== texture.$revision) image.changedIn = frameNumber;
  image.latestRevision = texture.$revision;
  return image.changedIn === frameNumber ? CHANGING : 0;
}

/** What a command holds for a picture, or 0. It is valid for the rest of the frame. */
export function imageWordOf(picture: Picture, pixelArt: boolean): number {
  let image = recentImage(picture);
  if (!image && !obstacleTo(picture)) {
    const at = (picture.stamp & (RECENT - 1)) * 4;
    recent[at + 3] = image = imageOf(picture, cache.shelfOfPicture(picture), cache.COMPOSITED, null, 0);
    recent[at] = picture.stamp;
    recent[at + 1] = picture.texture.$revision;
    recent[at + 2] = frameNumber;
  }
  return image && image | (isSmoothed(picture.texture, pixelArt) ? 0 : layout.SHARP);
}

/** Crowds and tile maps change picture at nearly every item, and this is much quicker than the cache. */
function recentImage({ stamp, texture }: Picture): Address {
  const at = (stamp & (RECENT - 1)) * 4;
  const isRecent =
    recent[at] === stamp && recent[at + 1] === texture.$revision && recent[at + 2] === frameNumber;
  return isRecent ? recent[at + 3]! : 0;
}

/** A smaller copy of a picture is just as unreadable as the picture, and the other way round. */
export function shareUnreadability(from: PixelSource, to: PixelSource): void {
  if (unreadable.get(from) === from.$revision) unreadable.set(to, to.$revision);
}

/** What a command holds for a box of one colour. */
export function solidWord(): number {
  if (!whiteTexel) {
    whiteTexel = imageFrom(new Uint8ClampedArray(4).fill(255), 1, 1, 0);
    forgetters.push(() => (whiteTexel = 0));
  }
  return whiteTexel | layout.FILLED;
}

/**
 * The image that is kept for a picture under a key, which is read first if need be. 0 if that fails, or finds no room.
 * @param frame - The size of the image, and where the picture lies in it. Null if it is just the picture.
 * @param repeats - 1 if the image repeats across, plus 2 if it repeats down.
 */
export function imageOf(
  picture: Picture,
  shelf: cache.Shelf,
  key: number,
  frame: Rect | null,
  repeats: number,
): Address {
  const { texture } = picture;
  const kept = cache.find<KeptImage>(shelf, key);
  if (kept?.revision === texture.$revision && (!texture.live || kept.readIn === frameNumber))
    return kept.address;
  if (kept) cache.evict(kept);
  const width = frame?.width ?? texelsIn(picture.x, picture.width);
  const height = frame?.height ?? texelsIn(picture.y, picture.height);
  const bytes = imageSize(width, height);
  isFull ||= !kept && !cache.makeRoom(bytes);
  if (isFull && !kept) return 0;
  const pixels = (!frame && texture.$pixels) || readPicture(picture, width, height, frame);
  if (!pixels) {
    unreadable.set(texture, texture.$revision);
    return 0;
  }
  const image = new KeptImage();
  image.address = imageFrom(pixels.data, width, height, repeats);
  image.revision = texture.$revision;
  image.readIn = frameNumber;
  return cache.keep(shelf, key, image, bytes).address;
}

/** How many texels a picture touches along one axis. */
export function texelsIn(start: number, length: number): number {
  return Math.ceil((start % 1) + length) || 1;
}

function readPicture(picture: Picture, width: number, height: number, frame: Rect | null): ImageData | null {
  return readPixels(width, height, (context) => {
    if (frame) {
      context.rect(frame.x, frame.y, picture.width, picture.height);
      context.clip();
      context.translate(frame.x, frame.y);
    }
    drawUpright(context, picture);
  });
}

/** A new image of a box of a canvas's pixels, or 0 if they cannot be read. */
export function imageOfCanvas(
  canvas: CanvasImageSource,
  x: number,
  y: number,
  { width, height }: Size,
): Address {
  const pixels = readPixels(width, height, (context) => context.drawImage(canvas, -x, -y));
  return pixels ? imageFrom(pixels.data, width, height, 0) : 0;
}

export function imageSize(width: number, height: number): number {
  return layout.IMAGE_TEXELS + (width + 3) * (height + 2) * 4 + layout.IMAGE_SLACK;
}

/** Its texels are still to be written, and then `raster.finishImage` called. */
export function newImage(width: number, height: number): Address {
  const image = allocate(imageSize(width, height));
  rasterHeap.i32[(image + layout.IMAGE_WIDTH) >> 2] = width;
  rasterHeap.i32[(image + layout.IMAGE_HEIGHT) >> 2] = height;
  return image;
}

/** A new image from rows of straight RGBA. */
export function imageFrom(
  pixels: Uint8ClampedArray,
  width: number,
  height: number,
  repeats: number,
): Address {
  const image = newImage(width, height);
  rasterHeap.u8.set(pixels, image + layout.IMAGE_TEXELS);
  raster.premultiplyImage(image);
  raster.finishImage(image, (repeats & 1) > 0, repeats > 1);
  return image;
}
