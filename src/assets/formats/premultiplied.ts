// Images whose colours were multiplied by their opacity before they were saved. Decoders take every image as straight,
// and would multiply again, so the opacity is divided out first.
import { convertIndexedToRgb, decode, hasPngSignature } from 'fast-png';
import { createCanvas } from '../../platform.js';
import { naming } from '../load-errors.js';
import type { Source } from '../read.js';
import { Texture } from '../texture.js';
import { checkPng } from './png.js';

/** Runs a load of one image, and gives a straight copy of it. */
export async function straightened(
  source: Source,
  load: (source: Source) => Promise<Texture>,
): Promise<Texture> {
  let read: Texture | undefined;
  const texture = async (url: string | URL): Promise<Texture> => {
    const bytes = (await source.bytes(url)) as Uint8Array<ArrayBuffer>;
    return (read = await naming(url, () => fromFile(bytes)));
  };
  const loaded = await load({ bytes: source.bytes, texture });
  return loaded === read ? loaded : fromTexture(loaded);
}

/** A canvas keeps too little of a faint pixel's colour, and glows would show bands, so a PNG is decoded here. */
async function fromFile(file: Uint8Array<ArrayBuffer>): Promise<Texture> {
  checkPng(file);
  const png = hasPngSignature(file) ? decode(file) : null;
  const channels = png?.palette ? convertIndexedToRgb(png) : png?.depth === 8 ? png.data : null;
  if (png && channels?.length === png.width * png.height * 4)
    return fromChannels(channels, png.width, png.height);
  return fromTexture(await Texture.$decode(new Blob([file])));
}

async function fromTexture({ source, width, height, smoothing }: Texture): Promise<Texture> {
  const context = createCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  context.drawImage(source as CanvasImageSource, 0, 0);
  const texture = await fromChannels(context.getImageData(0, 0, width, height).data, width, height);
  texture.smoothing = smoothing;
  return texture;
}

async function fromChannels(channels: ArrayLike<number>, width: number, height: number): Promise<Texture> {
  const context = createCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  const image = context.createImageData(width, height);
  const { data } = image;
  for (let i = 0; i < data.length; i += 4) {
    const opacity = (data[i + 3] = channels[i + 3]!);
    for (let k = i; opacity && k < i + 3; k++) data[k] = (channels[k]! * 255) / opacity;
  }
  context.putImageData(image, 0, 0);
  const { canvas } = context;
  return Texture.from(typeof createImageBitmap === 'undefined' ? canvas : await createImageBitmap(canvas));
}
