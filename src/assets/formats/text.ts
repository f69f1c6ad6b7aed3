// From a file's bytes to text, and from text to JSON. Each throws INVALID_FILE.
import { invalidFile } from './limits.js';

const NOT_UTF8 = 'it is not UTF-8 text. Save it as UTF-8.';
/** By the first two bytes. */
const MARKS: Partial<Record<string, string>> = { '255,254': 'utf-16le', '254,255': 'utf-16be' };

/** UTF-8, or UTF-16 after a byte-order mark. Line ends are left as they are. */
export function decodeText(bytes: Uint8Array): string {
  const start = bytes.subarray(0, 2);
  // UTF-16 with no mark would pass for UTF-8 that is full of zeros.
  if (bytes.length > 2 && start.includes(0)) invalidFile(NOT_UTF8);
  try {
    return new TextDecoder(MARKS[start.join()], { fatal: true }).decode(bytes);
  } catch (cause) {
    invalidFile(NOT_UTF8, cause);
  }
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    if (!text.trim()) invalidFile('it is empty', cause);
    invalidFile(`it is not valid JSON, or is truncated (${(cause as Error).message})`, cause);
  }
}
