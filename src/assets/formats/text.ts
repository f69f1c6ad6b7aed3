// From a file's bytes to text, and from text to JSON.
import { checkLimit, invalidFile, MAX_DEPTH, MAX_FILE_BYTES } from './limits.js';

/** Reads UTF-8 or UTF-16, with or without a byte-order mark. Line ends are left as they are. */
export function decodeText(bytes: Uint8Array): string {
  checkLimit('bytes', bytes.length, MAX_FILE_BYTES);
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

/** As `decodeText`, but throws INVALID_FILE where that would lose characters. */
export function decodeTextExactly(bytes: Uint8Array): string {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch (cause) {
    invalidFile('it is not UTF-8 or UTF-16 text. Save it as UTF-8', cause);
  }
}

/** For formats whose names would otherwise be misread without a word. */
export function checkEncoding(bytes: Uint8Array, text: string): void {
  if (text.includes('\uFFFD')) decodeTextExactly(bytes);
}

// Every format starts with an ASCII character, so in UTF-16 one of the first two bytes is zero.
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || second === 0) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || first === 0) return 'utf-16be';
  return 'utf-8';
}

/** `JSON.parse` within the limit on nesting. Throws INVALID_FILE. */
export function parseJson(text: string): unknown {
  const isCutShort = scanJson(text);
  try {
    return JSON.parse(text);
  } catch (cause) {
    if (!text.trim()) invalidFile('it is empty', cause);
    const problem = isCutShort ? 'its JSON ends early, so it may be truncated' : 'it is not valid JSON';
    invalidFile(`${problem} (${(cause as Error).message})`, cause);
  }
}

/** Refuses deep nesting before anything is built. Returns whether a bracket or a string is left open. */
function scanJson(text: string): boolean {
  let depth = 0;
  let inString = false;
  for (let i = 0; i < text.length; i++) {
    const character = text[i];
    if (character === '"') inString = !inString;
    else if (inString) i += character === '\\' ? 1 : 0;
    else if (character === '{' || character === '[') checkLimit('levels of nesting', ++depth, MAX_DEPTH);
    else if (character === '}' || character === ']') depth--;
  }
  return inString || depth > 0;
}
