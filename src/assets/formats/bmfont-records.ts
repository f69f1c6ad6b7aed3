// Every form of BMFont holds the same records. This checks them, and turns them into numbers.
import { show } from '../../checks.js';
import type { Size } from '../../geometry.js';
import { codePointsFor } from './bmfont-charsets.js';
import { invalidFile } from './limits.js';
import { statedSize, type Fields } from './sheet.js';

export const MAX_GLYPHS = 200_000;
export const MAX_KERNINGS = 1_000_000;
export const MAX_PAGES = 256;

/** The id that BMFont gives to the glyph for characters that the font lacks. */
const STAND_IN_ID = -1;
const LAST_CODE_POINT = 0x10ffff;
const MAX_PIXELS = 65_535;
const DECIMAL = /^[-+]?\d+(\.\d*)?$/;

/** A font as its file spells it, with nothing checked. */
export interface FontRecords {
  info?: Fields;
  common?: Fields;
  distanceField?: Fields;
  pages: Fields[];
  chars: Fields[];
  kernings: Fields[];
}

/** In pixels, with y down. */
export interface GlyphData {
  /** A code point, or -1 for the stand-in. */
  id: number;
  x: number;
  y: number;
  width: number;
  height: number;
  /** From the pen, at the top of the line, to the picture's top left. */
  xoffset: number;
  yoffset: number;
  xadvance: number;
  /** An index into the font's pages. */
  page: number;
}

interface KerningData {
  first: number;
  second: number;
  amount: number;
}

export interface FontData {
  face: string;
  size: number;
  lineHeight: number;
  /** The images' names. */
  pages: string[];
  pageSize: Size | undefined;
  glyphs: GlyphData[];
  kernings: KerningData[];
}

export function noRecords(): FontRecords {
  return { pages: [], chars: [], kernings: [] };
}

/** Files a record by its tag, which the text and XML forms share. Unknown tags are left out. */
export function addRecord(records: FontRecords, tag: string, fields: Fields): void {
  if (tag === 'char') addWithin(records.chars, fields, MAX_GLYPHS, 'characters');
  else if (tag === 'kerning') addWithin(records.kernings, fields, MAX_KERNINGS, 'kerning pairs');
  else if (tag === 'page') addWithin(records.pages, fields, MAX_PAGES, 'pages');
  else if (tag === 'info' || tag === 'common' || tag === 'distanceField') records[tag] = fields;
}

function addWithin(list: Fields[], fields: Fields, limit: number, what: string): void {
  if (list.push(fields) > limit) invalidFile(`the font has more than ${limit} ${what}, which is the limit.`);
}

export function checkRecords({ info = {}, common, distanceField, ...lists }: FontRecords): FontData {
  if (!common) invalidFile('the font has no "common" record. It is cut short, or is not a BMFont file.');
  if (distanceField)
    invalidFile('it is a distance-field font, which a canvas cannot draw. Export a plain bitmap.');
  if (common.packed === true || toNumber(common.packed) === 1) {
    invalidFile(
      'its glyphs are packed into colour channels. Export it without "Pack chars in multiple channels".',
    );
  }
  const lineHeight = numberIn(common, 'lineHeight', () => '"common"', 1, MAX_PIXELS);
  // A negative size says that it was matched to the characters' height rather than the cell's.
  const size = Math.abs(numberIn(info, 'size', () => '"info"', -MAX_PIXELS, MAX_PIXELS, 0)) || lineHeight;
  if (!lists.pages.length) invalidFile('the font names no page image. It may be cut short.');
  if (!lists.chars.length) invalidFile('the font has no characters. It may be cut short.');

  const pageIndices = new Map<number, number>();
  const pages = lists.pages.map((page, index) => {
    const id = numberIn(page, 'id', () => 'a page', 0, MAX_PIXELS, index);
    if (pageIndices.has(id)) invalidFile(`two pages have the id ${id}.`);
    if (typeof page.file !== 'string' || !page.file) invalidFile(`page ${id} names no image file.`);
    pageIndices.set(id, index);
    return page.file;
  });
  const glyphs = lists.chars.map((fields, index) => checkGlyph(fields, index, pageIndices));
  const kernings = lists.kernings.map(checkKerning);
  if (info.unicode === false || toNumber(info.unicode) === 0) {
    const codePointOf = codePointsFor(
      info.charset,
      glyphs.map(({ id }) => id),
    );
    for (const glyph of glyphs) glyph.id = codePointOf(glyph.id);
    for (const pair of kernings) [pair.first, pair.second] = [pair.first, pair.second].map(codePointOf);
  }
  return {
    face: typeof info.face === 'string' ? info.face : '',
    size,
    lineHeight,
    pages,
    pageSize: statedSize(common.scaleW, common.scaleH),
    glyphs,
    kernings,
  };
}

/** How a glyph reads in a message. */
export function describeGlyph(id: number): string {
  return id === STAND_IN_ID
    ? 'the stand-in glyph (id -1)'
    : `the glyph ${show(String.fromCodePoint(id))} (id ${id})`;
}

function checkGlyph(fields: Fields, index: number, pageIndices: Map<number, number>): GlyphData {
  const id = codePointIn(fields, 'id', () => `character record ${index + 1}`);
  const owner = (): string => describeGlyph(id);
  const length = (key: string): number => numberIn(fields, key, owner, 0, MAX_PIXELS);
  const offset = (key: string): number => numberIn(fields, key, owner, -MAX_PIXELS, MAX_PIXELS);
  const glyph = {
    id,
    x: length('x'),
    y: length('y'),
    width: length('width'),
    height: length('height'),
    xoffset: offset('xoffset'),
    yoffset: offset('yoffset'),
    xadvance: offset('xadvance'),
    page: 0,
  };
  // Exporters put anything in the page of a glyph that has no picture.
  if (!glyph.width || !glyph.height) return glyph;
  const pageId = numberIn(fields, 'page', owner, 0, MAX_PIXELS, 0);
  glyph.page =
    pageIndices.get(pageId) ?? invalidFile(`${owner()} is on page ${pageId}, which the font does not list.`);
  return glyph;
}

function checkKerning(fields: Fields, index: number): KerningData {
  const owner = (): string => `kerning pair ${index + 1}`;
  return {
    first: codePointIn(fields, 'first', owner),
    second: codePointIn(fields, 'second', owner),
    amount: numberIn(fields, 'amount', owner, -MAX_PIXELS, MAX_PIXELS),
  };
}

function codePointIn(fields: Fields, key: string, owner: () => string): number {
  // -1, as it reads without a sign.
  if (toNumber(fields[key]) === 0xffffffff) return STAND_IN_ID;
  const id = numberIn(fields, key, owner, STAND_IN_ID, LAST_CODE_POINT);
  if (!Number.isInteger(id)) invalidFile(`"${key}" of ${owner()} must be a whole number, but is ${id}.`);
  return id;
}

function numberIn(
  fields: Fields,
  key: string,
  owner: () => string,
  min: number,
  max: number,
  absent?: number,
): number {
  const value = fields[key] ?? absent;
  if (value === undefined) invalidFile(`${owner()} has no "${key}". The file may be cut short.`);
  const number = toNumber(value);
  if (number >= min && number <= max) return number;
  invalidFile(`"${key}" of ${owner()} must be a number from ${min} to ${max}, but is ${show(value)}.`);
}

function toNumber(value: unknown): number {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && DECIMAL.test(value.trim()) ? Number(value) : NaN;
}
