// Checks a PNG before it is decoded, and takes out what would change its colours.
import { checkLimit, MAX_IMAGE_PIXELS } from './limits.js';

/** Each decoder applies these in its own way. Art tools, and Tiled, show the stored values. */
const COLOR_CHUNKS = /gAMA|cHRM|iCCP|cICP/;
const SIGNATURE_SIZE = 8;
/** A chunk's length, type and checksum. */
const CHUNK_FRAME = 12;

/** The parts of the file to decode. Any other kind of image is one part. */
export function checkPng(file: Uint8Array<ArrayBuffer>): BlobPart[] {
  const typeAt = (at: number): string => String.fromCharCode(...file.subarray(at, at + 4));
  if (typeAt(0) !== '\x89PNG') return [file];
  const view = new DataView(file.buffer, file.byteOffset);
  const parts = [file.subarray(0, SIGNATURE_SIZE)];
  for (let at = SIGNATURE_SIZE, type = ''; type !== 'IEND';) {
    type = typeAt(at + 4);
    // Some decoders accept half a PNG.
    if (type.length < 4) throw new Error('it is truncated');
    const chunk = file.subarray(at, (at += CHUNK_FRAME + view.getUint32(at)));
    if (!COLOR_CHUNKS.test(type)) parts.push(chunk);
  }
  // A small PNG can declare a size that takes gigabytes to decode.
  checkLimit('pixels', view.getUint32(16) * view.getUint32(20), MAX_IMAGE_PIXELS);
  return parts;
}
