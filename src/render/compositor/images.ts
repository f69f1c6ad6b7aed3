// Copies of pictures in the compositor's memory. Each picture has a block of its own, so no neighbour in an atlas can
// bleed into it.
import { IMAGE_SLACK, IMAGE_TEXELS } from '../../../assembly/raster/layout.js';
import type { Address } from '../../core/exports.js';
import { raster, rasterHeap } from '../../core/raster.js';
import type { Picture, PixelSource } from '../../draw/picture.js';
import { createCanvas } from '../../platform.js';
import { drawUpright } from '../canvas/copies.js';
import * as cache from '../pixel-cache.js';

const MAX_IMAGE_TEXELS = 512 * 512;
/** The loops hold a row's size in 15 bits. */
const MAX_IMAGE_SIDE = 4096;
/** On a picture's shelf. No colour has this key. */
const KEY = -2;

class RasterImage extends cache.Entry {
  address: Address = 0;
  revision = 0;

  override release(): void {
    raster.release(this.address, this.bytes);
  }
}

/** The revision at which a texture could not be read, so that its other frames do not try. */
const unreadable = /* @__PURE__ */ new WeakMap<PixelSource, number>();
let reader: CanvasRenderingContext2D | undefined;

/**
 * The address of the picture's image, which is valid for the rest of the frame. It is 0 if the picture is live, huge,
 * unreadable or cut between texels, or finds no room.
 */
export function imageOf(picture: Picture): Address {
  const { texture, width, height } = picture;
  if (texture.live) return 0;
  const shelf = cache.shelfOfPicture(picture);
  let image = cache.find<RasterImage>(shelf, KEY);
  if (image?.revision === texture.$revision) return image.address;

  const bytes = imageSize(width, height);
  const pixels = fits(picture) && (image || cache.makeRoom(bytes)) && readPixels(picture);
  if (!pixels) return 0;
  if (!image) {
    image = new RasterImage();
    image.address = raster.allocate(bytes);
    cache.keep(shelf, KEY, image, bytes);
  }
  writeImage(image.address, pixels, width, height);
  image.revision = texture.$revision;
  return image.address;
}

function fits({ onTexels, width, height }: Picture): boolean {
  const texels = width * height;
  return onTexels && texels > 0 && texels <= MAX_IMAGE_TEXELS && Math.max(width, height) <= MAX_IMAGE_SIDE;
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
  const { texture, width, height } = picture;
  if (unreadable.get(texture) === texture.$revision) return null;
  try {
    reader ??= createCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
    // Setting the size also clears it.
    reader.canvas.width = width;
    reader.canvas.height = height;
    drawUpright(reader, picture);
    return reader.getImageData(0, 0, width, height).data;
  } catch {
    // A cross-origin image has tainted this canvas. Any other fault shows again on the ordinary path.
    reader = undefined;
    unreadable.set(texture, texture.$revision);
    return null;
  }
}
