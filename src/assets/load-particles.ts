// From a cocos2d particle plist's address to what a ParticleSystem takes.
import { createCanvas } from '../platform.js';
import { isMissingFile, naming } from './load-errors.js';
import type { ParticleEffect } from './particle-options.js';
import { loadDirectly, type SheetOptions, type Source } from './read.js';
import { imageFor, onlyImageFor } from './sheet-images.js';
import { Texture } from './texture.js';

/**
 * Loads a cocos2d particle plist, with its image. Rejects with LOAD_FAILED, INVALID_FILE or ABORTED,
 * naming the URL and the cause, or the setting that cannot be played.
 */
export function loadParticles(url: string | URL, options: SheetOptions = {}): Promise<ParticleEffect> {
  return loadDirectly('loadParticles', url, options, readParticles);
}

export async function readParticles(
  source: Source,
  url: string,
  given: SheetOptions,
): Promise<ParticleEffect> {
  const [bytes, { parseParticles, unpackImage }] = await Promise.all([
    source.bytes(url),
    naming(url, () => import('./formats/particle-plist.js')),
  ]);
  const { options, blendMode, image, embedded } = await naming(url, () => parseParticles(bytes));
  const unpack = (): Promise<Texture> => naming(url, () => unpackImage(embedded));

  // As in cocos2d, an image file is preferred to the copy embedded in the plist.
  let texture: Texture;
  if (!embedded || given.image) texture = await onlyImageFor(source, url, image, given);
  else if (!image || /^(data|blob):/i.test(url)) texture = await unpack();
  else {
    texture = await imageFor(source, url, image).catch((error: unknown) =>
      isMissingFile(error) ? unpack() : Promise.reject(error),
    );
  }
  return { texture: squared(texture), options, blendMode };
}

/** cocos2d draws every particle as a square, whatever the shape of its image. */
function squared(texture: Texture): Texture {
  if (texture.width === texture.height) return texture;
  const side = Math.max(texture.width, texture.height);
  const canvas = createCanvas(side, side);
  canvas.getContext('2d')!.drawImage(texture.source as CanvasImageSource, 0, 0, side, side);
  return Texture.from(canvas);
}
