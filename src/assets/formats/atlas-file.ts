// Tells an atlas's format by its content.
import { show } from '../../checks.js';
import { invalidFile } from './limits.js';
import type { SheetData } from './sheet.js';
import { decodeText } from './text.js';
import { parseJsonSheet } from './texture-packer.js';

/** Rejects with INVALID_FILE. */
export async function parseSheet(bytes: Uint8Array): Promise<SheetData> {
  const text = decodeText(bytes).trimStart();
  if (text.startsWith('{')) return parseJsonSheet(text);
  if (text.startsWith('<')) return (await import('./plist.js')).parsePlistSheet(text);
  if (text.startsWith('bplist')) invalidFile('it is a binary plist. Convert it with `plutil -convert xml1`.');
  if (!text) invalidFile('it is empty.');
  invalidFile(`it is neither JSON nor a plist: it starts with ${show(text.slice(0, 20))}.`);
}
