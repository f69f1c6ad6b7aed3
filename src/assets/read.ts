// What every kind of load shares: checking its arguments, and reading files and images.
import { object, reject } from '../checks.js';
import { checkAddress } from './addresses.js';
import { download } from './download.js';
import { checkLimit, MAX_IMAGE_PIXELS } from './formats/limits.js';
import { decodeText } from './formats/text.js';
import { abortable, MissingFile, naming } from './load-errors.js';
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

/** Checks a load's arguments, and returns its address. */
export function checkLoad(subject: string, url: unknown, options: SheetOptions): string {
  const address = checkAddress(subject, 'the URL', url);
  const { signal, image } = object(subject, 'the options', options);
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
): Promise<T> {
  const address = checkLoad(subject, url, options);
  return abortable(address, options.signal, () => read(plainSource(options.signal), address, options));
}

/** Reads every file afresh. */
export function plainSource(signal?: AbortSignal): Source {
  const read = <T>(url: string, convert: (blob: Blob) => Promise<T>): Promise<T> =>
    abortable(url, signal, () =>
      naming(url, async () => convert(await refusePages(url, await download(url, signal)))),
    );
  return {
    bytes: (url) => read(String(url), async (blob) => new Uint8Array(await blob.arrayBuffer())),
    texture: (url) => read(String(url), toTexture),
  };
}

/** Many servers answer for a missing file with their home page, and call it a success. */
async function refusePages(url: string, blob: Blob): Promise<Blob> {
  if (/^[^?#]*\.html?($|[?#])/i.test(url)) return blob;
  const head = decodeText(new Uint8Array(await blob.slice(0, 1024).arrayBuffer()));
  const afterPreamble = head.replace(/<!--.*?-->|<\?xml.*?>/gs, '');
  if (/^\s*<(!doctype\s+html|html|head|body|meta|title|script)\b/i.test(afterPreamble))
    throw new MissingFile(
      'it is an HTML page, which servers often send in place of a missing file. Check the path.',
    );
  return blob;
}

export async function toTexture(blob: Blob): Promise<Texture> {
  // A small PNG can declare a size that takes gigabytes to decode.
  const head = new DataView(await blob.slice(0, 24).arrayBuffer());
  if (head.byteLength === 24 && head.getUint32(0) === 0x89504e47)
    checkLimit('pixels', head.getUint32(16) * head.getUint32(20), MAX_IMAGE_PIXELS);
  return Texture.$decode(blob);
}

export function isImage(value: unknown): value is string | URL | Texture {
  return (typeof value === 'string' && value !== '') || value instanceof URL || value instanceof Texture;
}

function isTable(value: unknown): boolean {
  return Object.prototype.toString.call(value) === '[object Object]';
}
