// From an atlas's address to an Atlas: its file, its related packs, and their images.
import { object, show } from '../checks.js';
import { addressBeside, checkAddress, lastSegment, showAddress } from './addresses.js';
import { Atlas } from './atlas.js';
import { checkLimit, invalidFile } from './formats/limits.js';
import { limitFrames, type FrameData, type Refusal, type SheetData } from './formats/sheet.js';
import { failLoad, naming } from './load-errors.js';
import { isImage, loadDirectly, type SheetOptions, type Source } from './read.js';
import { imageFor, onlyImageFor, straightImage } from './sheet-images.js';
import { SpriteFrame } from './sprite-frame.js';
import type { Texture } from './texture.js';

/** Of an atlas's images, and again of its files. */
const MAX_PAGES = 1024;

/** For {@link loadAtlas} and {@link Loader.atlas}. */
export interface AtlasOptions extends SheetOptions {
  /** Where a multipack's other files are, by the names that the file gives them, if they are not beside it. */
  packs?: Record<string, string | URL>;
}

interface Pack extends SheetData {
  url: string;
}

/**
 * Loads a TexturePacker, Aseprite, cocos2d plist, Starling or libGDX atlas, whichever its content shows it to be, with
 * its images and related packs. Rejects with LOAD_FAILED, INVALID_FILE or ABORTED, naming the URL and the cause.
 */
export function loadAtlas(url: string | URL, options: AtlasOptions = {}): Promise<Atlas> {
  return loadDirectly('loadAtlas', url, options, readAtlas, ['packs']);
}

export async function readAtlas(
  source: Source,
  address: string | URL,
  options: AtlasOptions = {},
): Promise<Atlas> {
  const url = String(address);
  const packs = await readPacks(source, url, object('loadAtlas', 'packs', options.packs ?? {}));
  const pages = packs.flatMap((pack) => pack.pages.map((page) => ({ ...page, pack })));
  if (pages.length > 1 && isImage(options.image)) {
    failLoad(
      url,
      `it has ${pages.length} images, so \`image\` must be an object or a function that gives each by name.`,
    );
  }
  const textures = await Promise.all(
    pages.map(({ pack, image, size, isPremultiplied }) =>
      straightImage(source, pack.url, isPremultiplied, (from) =>
        pack.pages.length > 1
          ? imageFor(from, pack.url, image, options)
          : onlyImageFor(from, pack.url, image, options, size),
      ),
    ),
  );

  const frames = new Map<string, SpriteFrame>();
  for (const [index, page] of pages.entries()) {
    await naming(page.pack.url, () =>
      page.frames.forEach((frame) => addFrame(frames, textures[index], frame)),
    );
  }
  const animations = new Map<string, SpriteFrame[] | Refusal>();
  for (const pack of packs) await naming(pack.url, () => addAnimations(animations, frames, pack));
  const slices = new Map<string, SpriteFrame | Refusal>();
  for (const [name, slice] of packs[0].slices ?? []) {
    slices.set(name, typeof slice === 'string' ? slice : new SpriteFrame(textures[0], slice.rect, slice));
  }
  return new Atlas(`Atlas ${showAddress(url)}`, textures, frames, animations, slices);
}

/** The file, then every pack that it leads to, once each. */
async function readPacks(source: Source, url: string, moved: Record<string, string | URL>): Promise<Pack[]> {
  const packs: Pack[] = [];
  const requested = new Set([url]);
  const seen = new Set<string>();
  let pageCount = 0;
  let frameCount = 0;

  const admit = (pack: Pack, next: string[]): void => {
    // The others may name the first pack by another address, without its query or its hash, say.
    const identity = JSON.stringify(pack.pages.map(({ image, frames }) => [image, frames[0]?.name]));
    if (seen.has(identity)) return;
    seen.add(identity);
    packs.push(pack);
    checkLimit('images', (pageCount += pack.pages.length), MAX_PAGES);
    for (const { frames } of pack.pages) limitFrames('it has', (frameCount += frames.length));
    for (const name of pack.relatedPacks ?? []) {
      if (!Object.hasOwn(moved, name) && isNamedAfter(name, packs[0])) continue;
      const address = packAddress(pack.url, name, moved);
      if (!requested.has(address)) next.push(address);
      checkLimit('related packs', requested.add(address).size, MAX_PAGES);
    }
  };

  for (let wave = [url]; wave.length > 0;) {
    const read = await Promise.all(wave.map((address) => readPack(source, address)));
    const next: string[] = [];
    await naming(url, () => read.forEach((pack) => admit(pack, next)));
    wave = next;
  }
  return packs;
}

async function readPack(source: Source, url: string): Promise<Pack> {
  const [bytes, { parseSheet }] = await Promise.all([
    source.bytes(url),
    naming(url, () => import('./formats/atlas-file.js')),
  ]);
  return { ...(await naming(url, () => parseSheet(bytes))), url };
}

/** TexturePacker names a pack as it names its image, which tells us the first pack's name before it was renamed. */
function isNamedAfter(name: string, { pages }: Pack): boolean {
  return name === pages[0]?.image?.replace(/\.\w+$/, '.json');
}

function packAddress(from: string, name: string, moved: Record<string, string | URL>): string {
  const key = [name, lastSegment(name)].find((each) => Object.hasOwn(moved, each));
  if (key !== undefined) return checkAddress('The `packs` option', show(key), moved[key]);
  const address = addressBeside(from, name);
  if (address) return address;
  throw new Error(`there is no folder in which to find its pack ${show(name)}. Pass the \`packs\` option.`);
}

function addFrame(frames: Map<string, SpriteFrame>, texture: Texture, data: FrameData): void {
  const { name, rect, rotated } = data;
  if (frames.has(name)) invalidFile(`two frames are named ${show(name)}. Export it with a name for each.`);
  const [width, height] = rotated ? [rect.height, rect.width] : [rect.width, rect.height];
  if (rect.x < 0 || rect.y < 0 || rect.x + width > texture.width || rect.y + height > texture.height) {
    invalidFile(
      `frame ${show(name)}, ${width}x${height} at (${rect.x}, ${rect.y}), is outside its ` +
        `${texture.width}x${texture.height} image. Check that both come from the same export.`,
    );
  }
  frames.set(name, new SpriteFrame(texture, rect, data));
}

function addAnimations(
  animations: Map<string, SpriteFrame[] | Refusal>,
  frames: Map<string, SpriteFrame>,
  pack: Pack,
): void {
  for (const [name, played] of pack.animations ?? []) {
    const find = (frame: string): SpriteFrame =>
      frames.get(frame) ?? invalidFile(`animation ${show(name)} plays ${show(frame)}, which is not a frame.`);
    if (!animations.has(name)) animations.set(name, typeof played === 'string' ? played : played.map(find));
  }
}
