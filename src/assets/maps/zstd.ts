// Zstandard, which browsers cannot inflate by themselves. Only a map that uses it downloads this.
import { Decompress } from 'fzstd';

/** Stops when `out` is full. Returns how many bytes it wrote. */
export function inflateZstd(bytes: Uint8Array, out: Uint8Array): number {
  // The library would allocate whatever the header asks for, and copy all of it after each block.
  if (windowOf(bytes) > Math.max(out.length, 2 ** 27)) return out.length;
  let size = 0;
  const stream = new Decompress((block) => {
    size += block.length;
    out.set(block, size - block.length);
  });
  try {
    stream.push(bytes, true);
  } catch (error) {
    if (size < out.length) throw error;
  }
  return Math.min(size, out.length);
}

/** From the frame header of RFC 8878. Sizes that take under four bytes count as 0. */
function windowOf(bytes: Uint8Array): number {
  const descriptor = bytes[4];
  const isSingleSegment = descriptor & 0x20;
  if (!isSingleSegment) return 2 ** (10 + (bytes[5] >> 3));
  const dictionaryBytes = [0, 1, 2, 4][descriptor & 3];
  return descriptor >> 6 < 2 ? 0 : new DataView(bytes.buffer).getUint32(5 + dictionaryBytes, true);
}
