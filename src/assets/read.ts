// What every kind of load shares: checking its arguments, and reading files and images.
import { reject } from '../checks.js';
import { checkKeys } from '../option-keys.js';
import { checkAddress } from './addresses.js';
import { download } from './download.js';
import { abortable, naming } from './load-errors.js';
import { Texture } from './texture.js';

/** What every load of a {@link Loader} takes. */
export interface LoadOptions {
  /** When it aborts, the load rejects with ABORTED. */
  signal?: AbortSignal;
}

/** For loading a file that names images: an atlas or a bitmap font. */
export interface SheetOptions extends LoadOptions {
  /**
   * The image, when it is not where the file says, as after a bundler has renamed or inlined it. For several
   * images, give an object or a function from the name in the file. Those left out are looked for beside the file.
   */
  image?:
    | string
    | URL
    | Texture
    | Record<string, string | URL | Texture>
    | ((name: string) => string | URL | Texture | undefined);
}

/** Where files come from: straight from their addresses, or through a Loader. Errors name the URL. */
export interface Source {
  bytes(url: string | URL): Promise<Uint8Array>;
  texture(url: string | URL): Promise<Texture>;
}

/** Checks a load's arguments, and returns its address. `keys` are the options that it takes besides `signal`. */
export function checkLoad(subject: string, url: unknown, options: SheetOptions, keys: string[] = []): string {
  const address = checkAddress(subject, 'the URL', url);
  const { signal, image } = checkKeys(subject, 'the options', options, ['signal', ...keys]);
  if (signal !== undefined && typeof signal?.addEventListener !== 'function')
    reject(subject, 'signal', 'an AbortSignal', signal);
  if (image !== undefined && !isImage(image) && typeof image !== 'function' && !isTable(image))
    reject(subject, 'image', 'a URL or a Texture, or an object or a function that gives them by name', image);
  return address;
}

/** A whole load without a Loader: `return loadDirectly('loadAtlas', url, options, readAtlas)`. */
export async function loadDirectly<T>(
  subject: string,
  url: string | URL,
  options: SheetOptions,
  read: (source: Source, url: string, options: SheetOptions) => Promise<T>,
  moreKeys: string[] = [],
): Promise<T> {
  const address = checkLoad(subject, url, options, ['image', ...moreKeys]);
  return abortable(address, options.signal, () => read(plainSource(options.signal), address, options));
}

/** Reads every file afresh. */
export function plainSource(signal?: AbortSignal): Source {
  const read = <T>(url: string, convert: (blob: Blob) => Promise<T>): Promise<T> =>
    abortable(url, signal, () => naming(url, async () => convert(await download(url, signal))));
  return {
    bytes: (url) => read(String(url), async (blob) => new Uint8Array(await blob.arrayBuffer())),
    texture: (url) => read(String(url), Texture.$decode),
  };
}

export function isImage(value: unknown): value is string | URL | Texture {
  return (typeof value === 'string' && value !== '') || value instanceof URL || value instanceof Texture;
}

function isTable(value: unknown): boolean {
  return Object.prototype.toString.call(value) === '[object Object]';
}
