// Tells a BMFont file's form by its content, and reads the XML and JSON ones.
import { show } from '../../checks.js';
import type { Size } from '../../geometry.js';
import { isBinaryFont, readBinaryRecords } from './bmfont-binary.js';
import {
  addRecord,
  checkRecords,
  describeGlyph,
  noRecords,
  type FontData,
  type FontRecords,
} from './bmfont-records.js';
import { readTextRecords } from './bmfont-text.js';
import { invalidFile } from './limits.js';
import { isFields, readFields, readList, readOptional } from './sheet.js';
import { decodeText, parseJson } from './text.js';
import { parseXml } from './xml.js';

const OUTLINE_SIGNATURES = ['wOFF', 'wOF2', 'OTTO', 'ttcf', '\0\x01\0\0'];

/** Rejects with INVALID_FILE. */
export async function parseBitmapFont(bytes: Uint8Array): Promise<FontData> {
  return checkRecords(await readRecords(bytes));
}

/** The size that a file claims for its pages is often stale, so glyphs are held against the images themselves. */
export function checkGlyphsFit({ glyphs, pages }: FontData, images: readonly Size[]): void {
  for (const { id, x, y, width, height, page } of glyphs) {
    const image = images[page]!;
    if (!width || !height || (x + width <= image.width && y + height <= image.height)) continue;
    invalidFile(
      `${describeGlyph(id)}, ${width}x${height} at (${x}, ${y}), lies outside its page ${show(pages[page])}, ` +
        `which is ${image.width}x${image.height}. Export the font and its images together.`,
    );
  }
}

async function readRecords(bytes: Uint8Array): Promise<FontRecords> {
  if (isBinaryFont(bytes)) return readBinaryRecords(bytes);
  if (OUTLINE_SIGNATURES.includes(String.fromCharCode(...bytes.subarray(0, 4)))) {
    invalidFile('it is an outline font, not a bitmap font. Load it as a web font, and show it with a Label.');
  }
  const text = decodeText(withoutForeignFace(bytes)).trimStart();
  const head = text.slice(0, 2000);
  if (text.startsWith('{')) return readJsonRecords(text);
  if (text.startsWith('<')) return readXmlRecords(text);
  if (/^[ \t]*(info|common|page|chars?)[ \t]+\w+[ \t]*=/m.test(head)) return readTextRecords(text);
  if (!text) invalidFile('it is empty.');
  invalidFile(
    `it is not a BMFont file (text, XML, binary or JSON): it starts with ${show(text.slice(0, 20))}.`,
  );
}

/** Windows writes the face's name in its own code page. No glyph depends on it, so one that is not UTF-8 is left out. */
function withoutForeignFace(bytes: Uint8Array): Uint8Array {
  const found = /\sface="([^"]*)"/d.exec(String.fromCharCode(...bytes.subarray(0, 400)));
  const [start, end] = found?.indices![1] ?? [0, 0];
  if (readOptional(bytes.subarray(start, end), () => decodeText(bytes.subarray(start, end))) !== undefined)
    return bytes;
  return bytes
    .slice()
    .copyWithin(start, end)
    .subarray(0, start - end);
}

async function readXmlRecords(text: string): Promise<FontRecords> {
  const root = await parseXml(text);
  if (root.name !== 'font')
    invalidFile(`it is not a BMFont file: its root element is ${show(root.name)}, not "font".`);
  const records = noRecords();
  for (const section of root.children) {
    addRecord(records, section.name, section.attributes);
    for (const { name, attributes } of section.children) addRecord(records, name, attributes);
  }
  return records;
}

function readJsonRecords(text: string): FontRecords {
  const root = readFields('the file', parseJson(text));
  if (!root.chars) invalidFile('it is JSON, but not a BMFont file: it has no "chars".');
  const records = noRecords();
  for (const tag of ['info', 'common', 'distanceField']) {
    if (root[tag] != null) addRecord(records, tag, readFields(`"${tag}"`, root[tag]));
  }
  for (const page of readList('"pages"', root.pages))
    addRecord(records, 'page', isFields(page) ? page : { file: page });
  for (const tag of ['char', 'kerning']) {
    const list = `"${tag}s"`;
    for (const item of readList(list, root[`${tag}s`] ?? []))
      addRecord(records, tag, readFields(`each of ${list}`, item));
  }
  return records;
}
