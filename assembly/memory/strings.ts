// A string from the host lives for one call, so they all share one buffer and the core needs no collector.
import { Buffer, BUFFER_SIZE } from './buffer';

const HEADER: usize = 16;

const text = changetype<Buffer>(memory.data(BUFFER_SIZE, 4));

/** Room for a string of this many UTF-16 units, valid until the next call. */
export function borrowString(length: usize): usize {
  text.reserve(HEADER + length * 2);
  const start = text.data + HEADER;
  // AssemblyScript keeps a string's size in bytes just before its characters.
  store<usize>(start - 4, length * 2);
  return start;
}
