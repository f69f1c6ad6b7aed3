import { callable, fail, reject, show } from '../checks.js';
import { checkKeys } from '../option-keys.js';
import { absoluteAddress, checkAddress, showAddress } from './addresses.js';
import type { Atlas } from './atlas.js';
import { readBitmapFont, type BitmapFont } from './bitmap-font.js';
import { Cache, type Request } from './cache.js';
import { decodeText, parseJson } from './formats/text.js';
import { readAtlas, type AtlasOptions } from './load-atlas.js';
import { abortError, naming } from './load-errors.js';
import { readParticles } from './load-particles.js';
import { readTileMap, type TileMapLoadOptions } from './maps/load-tile-map.js';
import type { TileMapData } from './maps/map-data.js';
import { checkName, failUnknown } from './names.js';
import type { ParticleEffect } from './particle-options.js';
import { Progress } from './progress.js';
import { checkLoad, plainSource, type LoadOptions, type SheetOptions, type Source } from './read.js';
import type { SpriteFrame } from './sprite-frame.js';
import { Texture } from './texture.js';
import { installFont, type WebFontOptions } from './web-font.js';

type AnySheetOptions = AtlasOptions & TileMapLoadOptions;

/** For a new {@link Loader}. */
export interface LoaderOptions {
  /** See {@link Loader.onProgress}. */
  onProgress?: ((progress: number) => void) | null;
}

/**
 * Loads a game's files and keeps them. Asking again, even while the first request is in flight, gives the same
 * object. A load rejects with LOAD_FAILED, INVALID_FILE or ABORTED, is then forgotten, and spoils no other.
 */
export class Loader {
  private listener: ((progress: number) => void) | null = null;
  private readonly cache = new Cache();
  private readonly steps = new Progress(() => this.report());
  private readonly identities = new WeakMap<object, number>();
  private identityCount = 0;
  /** @internal Those that are loaded, and their addresses. */
  private readonly $atlases = new Map<Atlas, string>();

  constructor(options: LoaderOptions = {}) {
    this.onProgress = checkKeys('Loader', 'the options', options, ['onProgress']).onProgress ?? null;
  }

  /**
   * From 0 to 1, and 1 when nothing is loading. It counts files, not bytes, whether they load or fail. It never
   * falls until it has reached 1; the next load then starts it from 0.
   */
  get progress(): number {
    return this.steps.value;
  }

  /** Called whenever {@link progress} changes. What it throws is logged, and fails no load. */
  get onProgress(): ((progress: number) => void) | null {
    return this.listener;
  }

  set onProgress(listener: ((progress: number) => void) | null) {
    this.listener = listener === null ? null : callable('Loader', 'onProgress', listener);
  }

  /** An image, already decoded. */
  async texture(url: string | URL, options: LoadOptions = {}): Promise<Texture> {
    return this.get(textureRequest(checkLoad('Loader.texture', url, options)), options);
  }

  /** As `loadAtlas`. Its images are shared with other loads. */
  async atlas(url: string | URL, options: AtlasOptions = {}): Promise<Atlas> {
    return this.sheet('Loader.atlas', url, options, ['packs'], async (source, address, given, life) => {
      const atlas = await readAtlas(source, address, given);
      if (!life.aborted) this.$atlases.set(atlas, address);
      life.addEventListener('abort', () => this.$atlases.delete(atlas));
      return atlas;
    });
  }

  /** As `loadBitmapFont`. Its images are shared with other loads. */
  async bitmapFont(url: string | URL, options: SheetOptions = {}): Promise<BitmapFont> {
    return this.sheet('Loader.bitmapFont', url, options, [], readBitmapFont);
  }

  /** As `loadTileMap`. Its images are shared with other loads. */
  async tileMap(url: string | URL, options: TileMapLoadOptions = {}): Promise<TileMapData> {
    return this.sheet('Loader.tileMap', url, options, ['files'], readTileMap);
  }

  /** As `loadParticles`. Its image is shared with other loads. */
  async particles(url: string | URL, options: SheetOptions = {}): Promise<ParticleEffect> {
    return this.sheet('Loader.particles', url, options, [], readParticles);
  }

  /** Makes a TTF, OTF or WOFF file available to labels as `family`, until it is unloaded. */
  async webFont(family: string, url: string | URL, options: WebFontOptions = {}): Promise<void> {
    const subject = 'Loader.webFont';
    if (typeof family !== 'string' || !family) reject(subject, 'the family', 'a name', family);
    const address = checkLoad(subject, url, options, ['weight', 'style']);
    const { weight = 'normal', style = 'normal' } = options;
    if (!/^(normal|bold|\d+( \d+)?)$/.test(String(weight)))
      reject(subject, 'weight', 'a number, a range such as "100 900", "normal" or "bold"', weight);
    if (!['normal', 'italic', 'oblique'].includes(style))
      reject(subject, 'style', '"normal", "italic" or "oblique"', style);
    const load = async (life: AbortSignal): Promise<void> => {
      const bytes = await plainSource(life).bytes(address);
      const remove = await naming(address, () => installFont(family, bytes, { weight, style }));
      if (life.aborted) remove();
      else life.addEventListener('abort', remove);
    };
    return this.get(request([subject, family, weight, style], address, load), options);
  }

  /** Parsed JSON. `T` is not checked. Every caller gets the same object, so copy it before changing it. */
  async json<T = unknown>(url: string | URL, options: LoadOptions = {}): Promise<T> {
    return this.$file('Loader.json', url, options, (bytes) => parseJson(decodeText(bytes)) as T);
  }

  /** A text file, in UTF-8, or UTF-16 with a byte-order mark; any other rejects with INVALID_FILE. Its line ends are left as they are. */
  async text(url: string | URL, options: LoadOptions = {}): Promise<string> {
    return this.$file('Loader.text', url, options, decodeText);
  }

  /** Any file. Every caller gets the same array, so copy it before changing it or handing its buffer away. */
  async bytes(url: string | URL, options: LoadOptions = {}): Promise<Uint8Array<ArrayBuffer>> {
    return this.$file('Loader.bytes', url, options, (bytes) => bytes as Uint8Array<ArrayBuffer>);
  }

  /** Counts other work, such as loading a sound, as one more file in {@link progress}. It settles as the work does. */
  async track<T>(work: PromiseLike<T>): Promise<T> {
    if (typeof work?.then !== 'function') reject('Loader.track', 'the work', 'a promise', work);
    return this.steps.track(Promise.resolve(work));
  }

  /** Whether any loaded atlas has such a frame. */
  hasFrame(name: string | number): boolean {
    const key = checkName('Loader.hasFrame', name);
    return [...this.$atlases.keys()].some((atlas) => atlas.hasFrame(key));
  }

  /**
   * The frame of this name, from whichever loaded atlas has it. Throws INVALID_NAME if none has, suggesting the
   * nearest name, or if two have different pictures by that name.
   */
  getFrame(name: string | number): SpriteFrame {
    const subject = 'Loader.getFrame';
    const key = checkName(subject, name);
    let owner: Atlas | undefined;
    for (const atlas of this.$atlases.keys()) {
      if (!atlas.hasFrame(key)) continue;
      owner ??= atlas;
      // Each file of a multipack loads as an atlas of them all.
      if (isSamePicture(owner.getFrame(key), atlas.getFrame(key))) continue;
      const both = [owner, atlas].map((each) => showAddress(this.$atlases.get(each)!)).join(' and ');
      fail(
        'INVALID_NAME',
        subject,
        `both ${both} have a frame named ${show(key)}. Ask the atlas that you mean.`,
      );
    }
    if (owner) return owner.getFrame(key);
    const known = [...this.$atlases.keys()].flatMap((atlas) => atlas.frameNames);
    failUnknown(subject, 'loaded frame named', key, known);
  }

  /**
   * Forgets what was asked for at this URL, with the images that only it needed, and aborts it if it is in flight.
   * Sprites that show it go on working. A web font is removed. Returns whether there was anything to forget.
   */
  unload(url: string | URL): boolean {
    return this.cache.release(absoluteAddress(checkAddress('Loader.unload', 'the URL', url)));
  }

  /** Unloads everything. The loader can be used again. */
  clear(): void {
    this.cache.release();
  }

  private get<T>(wanted: Request<T>, { signal }: LoadOptions): Promise<T> {
    if (signal?.aborted) throw abortError(wanted.url, signal.reason);
    const isLoaded = this.cache.hasLoaded(wanted.key);
    const result = this.cache.getForGame(wanted, signal);
    return isLoaded ? result : this.steps.track(result);
  }

  /** @internal */
  private $file<T>(
    subject: string,
    url: string | URL,
    options: LoadOptions,
    convert: (bytes: Uint8Array) => T,
  ): Promise<T> {
    const address = checkLoad(subject, url, options);
    const load = async (life: AbortSignal): Promise<T> => {
      const bytes = await plainSource(life).bytes(address);
      return naming(address, () => convert(bytes));
    };
    return this.get(request([subject], address, load), options);
  }

  private sheet<T>(
    subject: string,
    url: string | URL,
    options: AnySheetOptions,
    moreKeys: string[],
    read: (source: Source, url: string, options: AnySheetOptions, life: AbortSignal) => Promise<T>,
  ): Promise<T> {
    const address = checkLoad(subject, url, options, ['image', ...moreKeys]);
    const { image, packs, files } = options;
    // Not the caller's signal: others may come to share this load.
    const load = (life: AbortSignal): Promise<T> =>
      read(this.sourceFor(life), address, { image, packs, files }, life);
    const described = [image, packs, files].map((option) => this.describe(option));
    return this.get(request([subject, ...described], address, load), options);
  }

  private sourceFor(life: AbortSignal): Source {
    const step = <T>(url: string, work: () => Promise<T>): Promise<T> =>
      life.aborted ? Promise.reject(abortError(url)) : this.steps.track(work());
    return {
      bytes: (url) => step(`${url}`, () => plainSource(life).bytes(url)),
      texture: (url) => step(`${url}`, () => this.cache.getForEntry(textureRequest(`${url}`), life)),
    };
  }

  /** Equal for `image`, `packs` or `files` options that are sure to mean the same. */
  private describe(option: unknown, isEntry = false): unknown {
    if (typeof option === 'string' || option instanceof URL) return absoluteAddress(String(option));
    if (!option || (typeof option !== 'object' && typeof option !== 'function')) return [typeof option];
    if (typeof option === 'object' && !(option instanceof Texture) && !isEntry) {
      const entries = Object.entries(option).toSorted(([a], [b]) => (a < b ? -1 : 1));
      return entries.map(([name, value]) => [name, this.describe(value, true)]);
    }
    if (!this.identities.has(option)) this.identities.set(option, this.identityCount++);
    return this.identities.get(option);
  }

  private report(): void {
    try {
      this.listener?.(this.progress);
    } catch (error) {
      console.error(error);
    }
  }
}

function request<T>(kind: unknown[], address: string, load: Request<T>['load']): Request<T> {
  const url = absoluteAddress(address);
  return { key: JSON.stringify(kind) + url, url, load };
}

function textureRequest(address: string): Request<Texture> {
  return request(['texture'], address, (life) => plainSource(life).texture(address));
}

function isSamePicture(a: SpriteFrame, b: SpriteFrame): boolean {
  return a.texture === b.texture && a.rect.x === b.rect.x && a.rect.y === b.rect.y;
}
