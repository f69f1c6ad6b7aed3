// BMFont's binary form: "BMF", a version, then blocks, each a type byte, a length and little-endian fields.
import { addRecord, noRecords, type FontRecords } from './bmfont-records.js';
import { invalidFile } from './limits.js';
import { readOptional, type Fields } from './sheet.js';
import { decodeText } from './text.js';

const VERSION = 3;
const FILE_HEADER = 4;
const BLOCK_HEADER = 5;
const INFO = 1;
const COMMON = 2;
const PAGES = 3;
const CHARS = 4;
const KERNINGS = 5;
/** Where the face's name starts in the info block. */
const FACE_AT = 14;
const COMMON_SIZE = 15;
const CHAR_SIZE = 20;
const KERNING_SIZE = 10;
/** BMFont calls it bit 7, and exporters count that from either end. The rest of the byte is unused. */
const PACKED_BITS = 0x81;
/** Bit 1, likewise. */
const UNICODE_BITS = 0x42;

export function isBinaryFont(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, 3)) === 'BMF' && (bytes[3] ?? 0) < 32;
}

export function readBinaryRecords(bytes: Uint8Array): FontRecords {
  if (bytes.length < FILE_HEADER) invalidFile('the file is cut short in its header.');
  if (bytes[3] !== VERSION)
    invalidFile(`it is binary BMFont version ${bytes[3]}. Export it as version 3, or as text.`);
  const records = noRecords();
  const seen = new Set<number>();
  const file = viewOf(bytes);
  for (let at = FILE_HEADER; at < bytes.length;) {
    const type = bytes[at]!;
    const start = at + BLOCK_HEADER;
    at = start > bytes.length ? Infinity : start + file.getUint32(at + 1, true);
    if (at > bytes.length) invalidFile(`the file is cut short in block ${type}.`);
    if (seen.has(type)) invalidFile(`the file is damaged: it has two blocks of type ${type}.`);
    seen.add(type);
    readBlock(records, type, bytes.subarray(start, at));
  }
  return records;
}

function readBlock(records: FontRecords, type: number, block: Uint8Array): void {
  const view = viewOf(block);
  const expectSize = (isRight: boolean): void => {
    if (!isRight) invalidFile(`the file is damaged: block ${type} cannot be ${block.length} bytes long.`);
  };
  const addEach = (tag: string, size: number, read: (view: DataView, at: number) => Fields): void => {
    expectSize(block.length % size === 0);
    for (let at = 0; at < block.length; at += size) addRecord(records, tag, read(view, at));
  };
  if (type === INFO) {
    expectSize(block.length >= FACE_AT);
    // Windows writes the name in its own code page. No glyph depends on it, so one that is not UTF-8 is left out.
    const face = readOptional(block, () => namesIn(block.subarray(FACE_AT))[0]);
    const unicode = (block[2]! & UNICODE_BITS) !== 0;
    records.info = { size: view.getInt16(0, true), face, unicode, charset: block[3] };
  } else if (type === COMMON) {
    expectSize(block.length >= COMMON_SIZE);
    records.common = {
      lineHeight: view.getUint16(0, true),
      scaleW: view.getUint16(4, true),
      scaleH: view.getUint16(6, true),
      packed: (block[10]! & PACKED_BITS) !== 0,
    };
  } else if (type === PAGES) {
    for (const file of namesIn(block)) addRecord(records, 'page', { file });
  } else if (type === CHARS) {
    addEach('char', CHAR_SIZE, readChar);
  } else if (type === KERNINGS) {
    addEach('kerning', KERNING_SIZE, readKerning);
  }
}

function readChar(view: DataView, at: number): Fields {
  return {
    id: view.getInt32(at, true),
    x: view.getUint16(at + 4, true),
    y: view.getUint16(at + 6, true),
    width: view.getUint16(at + 8, true),
    height: view.getUint16(at + 10, true),
    xoffset: view.getInt16(at + 12, true),
    yoffset: view.getInt16(at + 14, true),
    xadvance: view.getInt16(at + 16, true),
    page: view.getUint8(at + 18),
  };
}

function readKerning(view: DataView, at: number): Fields {
  return {
    first: view.getInt32(at, true),
    second: view.getInt32(at + 4, true),
    amount: view.getInt16(at + 8, true),
  };
}

/** Each ends with a zero byte. */
function namesIn(bytes: Uint8Array): string[] {
  return decodeText(bytes).match(/[^\0]+/g) ?? [];
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}
