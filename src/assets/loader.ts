import { callable, object, reject } from '../checks.js';
import { absoluteAddress, checkAddress } from './addresses.js';
import type { Atlas } from './atlas.js';
import { readBitmapFont, type BitmapFont } from './bitmap-font.js';
import { Cache, type Request } from './cache.js';
import { decodeText, parseJson } from './formats/text.js';
import { readAtlas, type AtlasOptions } from './load-atlas.js';
import { abortError, naming } from './load-errors.js';
import { Progress } from './progress.js';
import { checkLoad, plainSource, type LoadOptions, type SheetOptions, type Source } from './read.js';
import { Texture } from './texture.js';
import { installFont, type WebFontOptions } from './web-font.js';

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

  constructor(options: LoaderOptions = {}) {
    this.onProgress = object('Loader', 'the options', options).onProgress ?? null;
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
    return this.sheet('Loader.atlas', url, options, readAtlas);
  }

  /** As `loadBitmapFont`. Its images are shared with other loads. */
  async bitmapFont(url: string | URL, options: SheetOptions = {}): Promise<BitmapFont> {
    return this.sheet('Loader.bitmapFont', url, options, readBitmapFont);
  }

  /** Makes a TTF, OTF or WOFF file available to labels as `family`, until it is unloaded. */
  async webFont(family: string, url: string | URL, options: WebFontOptions = {}): Promise<void> {
    const subject = 'Loader.webFont';
    if (typeof family !== 'string' || !family) reject(subject, 'the family', 'a name', family);
    const address = checkLoad(subject, url, options);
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
    const address = checkLoad('Loader.json', url, options);
    const load = async (life: AbortSignal): Promise<T> => {
      const bytes = await plainSource(life).bytes(address);
      return naming(address, () => parseJson(decodeText(bytes)) as T);
    };
    return this.get(request(['json'], address, load), options);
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

  private sheet<T>(
    subject: string,
    url: string | URL,
    options: AtlasOptions,
    read: (source: Source, url: string, options: AtlasOptions) => Promise<T>,
  ): Promise<T> {
    const address = checkLoad(subject, url, options);
    const { image, packs } = options;
    // Not the caller's signal: others may come to share this load.
    const load = (life: AbortSignal): Promise<T> => read(this.sourceFor(life), address, { image, packs });
    return this.get(request([subject, this.describe(image), this.describe(packs)], address, load), options);
  }

  private sourceFor(life: AbortSignal): Source {
    const step = <T>(url: string, work: () => Promise<T>): Promise<T> =>
      life.aborted ? Promise.reject(abortError(url)) : this.steps.track(work());
    return {
      bytes: (url) => step(`${url}`, () => plainSource(life).bytes(url)),
      texture: (url) => step(`${url}`, () => this.cache.getForEntry(textureRequest(`${url}`), life)),
    };
  }

  /** Equal for `image` or `packs` options that are sure to mean the same. */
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
