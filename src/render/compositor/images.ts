// Copies of pictures in the compositor's memory. Each picture has a block of its own, so no neighbour in an atlas can
// bleed into it.
import { IMAGE_SLACK, IMAGE_TEXELS, SHARP, SOLID } from '../../../assembly/raster/layout.js';
import type { Address } from '../../core/exports.js';
import { raster, rasterHeap, startRaster } from '../../core/raster.js';
import { isSmoothed, type Picture, type PixelSource } from '../../draw/picture.js';
import { createCanvas } from '../../platform.js';
import { drawUpright } from '../../paint/copies.js';
import * as cache from '../../paint/pixel-cache.js';

const MAX_IMAGE_TEXELS = 2048 * 2048;
/** The loops hold a row's size in 15 bits. */
const MAX_IMAGE_SIDE = 4096;
/** A larger picture is not read again in the frame in which it changes, in case it changes in every frame. */
const MOST_TEXELS_READ_AT_ONCE = 256 * 256;
/** On a picture's shelf. No colour has this key. */
const KEY = -2;
const RECENT = 1024;

class RasterImage extends cache.Entry {
  address: Address = 0;
  revision = 0;
  /** The texture's revision when it was last asked for, and the frame in which that was first seen. */
  latestRevision = 0;
  changedIn = 0;

  override release(): void {
    raster.release(this.address, this.bytes);
  }
}

/** The revision at which a texture could not be read, so that its other frames do not try. */
const unreadable = /* @__PURE__ */ new WeakMap<PixelSource, number>();
let reader: CanvasRenderingContext2D | undefined;
let whiteTexel: Address = 0;
let frameNumber = 0;
let isFull = false;
/** Pictures that this frame has asked for, by stamp: each one's stamp, the frame's number, and its image. */
const recent = /* @__PURE__ */ new Int32Array(RECENT * 3);

export function startImageFrame(): void {
  frameNumber = (frameNumber + 1) | 0;
  isFull = false;
}

/** Whether `imageOf` is likely to succeed. It reads no pixels. */
export function mayHaveImage(picture: Picture): boolean {
  if (recentImage(picture)) return true;
  const { texture, onTexels, width, height } = picture;
  const texels = width * height;
  if (texture.live || !onTexels || !(texels > 0 && texels <= MAX_IMAGE_TEXELS)) return false;
  if (Math.max(width, height) > MAX_IMAGE_SIDE || unreadable.get(texture) === texture.$revision) return false;
  if (!isFull && texels <= MOST_TEXELS_READ_AT_ONCE) return true;

  const image = cache.find<RasterImage>(cache.shelfOfPicture(picture), KEY);
  if (!image) return !isFull;
  if (image.revision === texture.$revision || texels <= MOST_TEXELS_READ_AT_ONCE) return true;
  if (image.latestRevision !== texture.$revision) image.changedIn = frameNumber;
  image.latestRevision = texture.$revision;
  return image.changedIn !== frameNumber;
}

/** What a command holds for a picture, or 0. */
export function imageWordOf(picture: Picture, pixelArt: boolean): number {
  let image = recentImage(picture);
  if (!image) {
    const at = (picture.stamp & (RECENT - 1)) * 3;
    recent[at + 2] = image = imageOf(picture);
    recent[at] = picture.stamp;
    recent[at + 1] = frameNumber;
  }
  return image && image | (isSmoothed(picture.texture, pixelArt) ? 0 : SHARP);
}

/** What a command holds for a box of one colour. */
export function solidWord(): number {
  if (!whiteTexel) {
    startRaster();
    whiteTexel = raster.allocate(imageSize(1, 1));
    writeImage(whiteTexel, new Uint8ClampedArray(4).fill(255), 1, 1);
  }
  return whiteTexel | SOLID;
}

/**
 * The address of the picture's image, which is valid for the rest of the frame. It is 0 if the picture is live, huge,
 * unreadable or cut between texels, or finds no room.
 */
export function imageOf(picture: Picture): Address {
  if (!mayHaveImage(picture)) return 0;
  const { texture, width, height } = picture;
  const shelf = cache.shelfOfPicture(picture);
  let image = cache.find<RasterImage>(shelf, KEY);
  if (image?.revision === texture.$revision) return image.address;

  const bytes = imageSize(width, height);
  isFull ||= !image && !cache.makeRoom(bytes);
  const pixels = (image || !isFull) && readPixels(picture);
  if (!pixels) return 0;
  if (!image) {
    startRaster();
    image = new RasterImage();
    image.address = raster.allocate(bytes);
    cache.keep(shelf, KEY, image, bytes);
  }
  writeImage(image.address, pixels, width, height);
  image.revision = texture.$revision;
  return image.address;
}

/** Crowds and tile maps change picture at nearly every item, and this is much quicker than the cache. */
function recentImage({ stamp }: Picture): Address {
  const at = (stamp & (RECENT - 1)) * 3;
  return recent[at] === stamp && recent[at + 1] === frameNumber ? recent[at + 2]! : 0;
}

export function imageSize(width: number, height: number): number {
  return IMAGE_TEXELS + (width + 3) * (height + 2) * 4 + IMAGE_SLACK;
}

/** Fills an image's block from rows of straight RGBA. */
export function writeImage(image: Address, pixels: Uint8ClampedArray, width: number, height: number): void {
  rasterHeap.u8.set(pixels, image + IMAGE_TEXELS);
  raster.prepareImage(image, width, height);
}

function readPixels(picture: Picture): Uint8ClampedArray | null {
  const { texture, width, height } = picture;
  try {
    return (texture.$pixels ?? drawToReader(picture).getImageData(0, 0, width, height)).data;
  } catch {
    // A cross-origin image has tainted this canvas. Any other fault shows again on the ordinary path.
    reader = undefined;
    unreadable.set(texture, texture.$revision);
    return null;
  }
}

function drawToReader(picture: Picture): CanvasRenderingContext2D {
  const { width, height } = picture;
  reader ??= createCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  // Setting the size also clears it.
  reader.canvas.width = width;
  reader.canvas.height = height;
  drawUpright(reader, picture);
  return reader;
}
