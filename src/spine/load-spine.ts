// From the addresses of a skeleton and its atlas to what a Spine node takes.
import {
  FakeTexture,
  TextureAtlas,
  TextureFilter,
  type SkeletonData,
  type TextureAtlasPage,
} from '@esotericsoftware/spine-core';
import { checkAddress } from '../assets/addresses.js';
import { checkLimit, invalidFile } from '../assets/formats/limits.js';
import { decodeText } from '../assets/formats/text.js';
import { abortable, naming } from '../assets/load-errors.js';
import type { Loader } from '../assets/loader.js';
import { checkLoad, isImage, plainSource, type SheetOptions, type Source } from '../assets/read.js';
import { imageFor, straightImage } from '../assets/sheet-images.js';
import { Texture } from '../assets/texture.js';
import { positive, reject, show } from '../checks.js';
import { readSkeleton } from './read-skeleton.js';

const SUBJECT = 'loadSpine';
const MAX_PAGES = 1024;

/** For {@link loadSpine}. */
export interface SpineLoadOptions extends SheetOptions {
  /** Fetches and keeps the files, and counts them in its progress. */
  loader?: Loader;
  /** Multiplies every length in the skeleton. 1 by default. */
  scale?: number;
}

/** What {@link loadSpine} gives. Any number of nodes can share it, and it needs no freeing. */
export interface SpineData {
  /** The bones, slots, skins and animations, as spine-core has them. */
  readonly skeletonData: SkeletonData;
  /** The regions, as spine-core has them. */
  readonly atlas: TextureAtlas;
}

/**
 * Loads a Spine 4.3 skeleton, as JSON or binary, with its atlas and that atlas's images.
 * Rejects with LOAD_FAILED, INVALID_FILE or ABORTED, naming the URL and the cause.
 */
export async function loadSpine(
  skeletonUrl: string | URL,
  atlasUrl: string | URL,
  options: SpineLoadOptions = {},
): Promise<SpineData> {
  const skeletonAddress = checkLoad(SUBJECT, skeletonUrl, options, ['image', 'loader', 'scale']);
  const atlasAddress = checkAddress(SUBJECT, "the atlas's URL", atlasUrl);
  const { loader, signal, scale = 1 } = options;
  positive(SUBJECT, 'scale', scale);
  if (loader !== undefined && typeof loader?.track !== 'function')
    reject(SUBJECT, 'loader', 'a Loader', loader);
  const source: Source = loader
    ? { bytes: (url) => loader.bytes(url, { signal }), texture: (url) => loader.texture(url, { signal }) }
    : plainSource(signal);

  const load = abortable(skeletonAddress, signal, async () => {
    const [bytes, atlas] = await Promise.all([
      source.bytes(skeletonAddress),
      readAtlas(source, atlasAddress, options),
    ]);
    return { skeletonData: await naming(skeletonAddress, () => readSkeleton(bytes, atlas, scale)), atlas };
  });
  return loader ? loader.track(load) : load;
}

async function readAtlas(source: Source, url: string, options: SheetOptions): Promise<TextureAtlas> {
  const bytes = await source.bytes(url);
  const atlas = await naming(url, () => parseAtlas(decodeText(bytes), options));
  const loadPage = async (page: TextureAtlasPage): Promise<void> => {
    let texture = await straightImage(source, url, page.pma, (from) =>
      imageFor(from, url, page.name, options),
    );
    if (page.magFilter === TextureFilter.Nearest)
      texture = Texture.from(texture.source, { smoothing: false });
    page.setTexture(new FakeTexture(texture));
  };
  await Promise.all(atlas.pages.map(loadPage));
  return atlas;
}

function parseAtlas(text: string, { image }: SheetOptions): TextureAtlas {
  // Spine-core would make up the missing numbers from an earlier line.
  const short = /^[ \t]*(bounds|offsets):(?!([ \t]*-?\d+[ \t]*,){3}[ \t]*-?\d).*/m.exec(text);
  if (short) invalidFile(`${show(short[0].trim())} should have four numbers, so it may be truncated.`);
  const atlas = new TextureAtlas(text);
  const { pages, regions } = atlas;
  checkLimit('images', pages.length, MAX_PAGES);
  if (!regions.length) invalidFile('it has no regions, so it is not a Spine atlas, or is truncated.');
  for (const { name, page, x, y, width, height, u2, v2, ...rest } of regions) {
    if (!(page.width > 0 && page.height > 0))
      invalidFile(`image ${show(page.name)} has no size, so it is not a Spine atlas.`);
    const isWhole = Number.isFinite(rest.offsetX + rest.offsetY + rest.originalWidth + rest.originalHeight);
    if (!(isWhole && x >= 0 && y >= 0 && width > 0 && height > 0 && Number.isFinite(u2 + v2)))
      invalidFile(`region ${show(name)} has no proper bounds, so the file may be truncated.`);
    if (x >= page.width || y >= page.height) invalidFile(`region ${show(name)} lies outside its image.`);
  }
  if (pages.length > 1 && isImage(image))
    throw new Error(
      `it has ${pages.length} images, so \`image\` must be an object or a function that gives each by name.`,
    );
  return atlas;
}
