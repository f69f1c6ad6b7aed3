// How much a file may hold. Each limit is far above real files, and is stated in docs/assets.md.
import { ZelkovaError } from '../../errors.js';

export const MAX_FILE_BYTES = 67_108_864;
export const MAX_IMAGE_PIXELS = 268_435_456;
/** Of XML elements, and of a map's groups and properties. */
export const MAX_DEPTH = 64;
export const MAX_XML_ELEMENTS = 2_000_000;

/** The reason follows a colon and the file's URL, which loading adds. */
export function invalidFile(reason: string, cause?: unknown): never {
  throw new ZelkovaError('INVALID_FILE', reason, { cause });
}

export function checkLimit(what: string, count: number, limit: number): void {
  if (count > limit) invalidFile(`it is over the limit of ${limit.toLocaleString('en')} ${what}`);
}
