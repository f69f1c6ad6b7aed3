// Tells an atlas's format by its content.
import { show } from '../../checks.js';
import { isLibGdxSheet, parseLibGdxSheet } from './libgdx.js';
import { invalidFile } from './limits.js';
import { readPlistSheet } from './plist-sheet.js';
import { refuseBinaryPlist } from './plist.js';
import type { SheetData } from './sheet.js';
import { readStarlingSheet } from './starling.js';
import { decodeText } from './text.js';
import { parseJsonSheet } from './texture-packer.js';
import { parseXml } from './xml.js';

/** Rejects with INVALID_FILE. */
export async function parseSheet(bytes: Uint8Array): Promise<SheetData> {
  refuseBinaryPlist(bytes);
  const text = decodeText(bytes).trimStart();
  if (text.startsWith('{')) return parseJsonSheet(text);
  if (text.startsWith('<')) {
    const root = await parseXml(text);
    return root.name === 'TextureAtlas' ? readStarlingSheet(root) : readPlistSheet(root);
  }
  if (isLibGdxSheet(text)) return parseLibGdxSheet(text);
  if (!text) invalidFile('it is empty.');
  invalidFile(`it is not JSON, XML or a libGDX atlas: it starts with ${show(text.slice(0, 20))}.`);
}
