// cocos2d's sprite sheets: XML property lists in formats 0 to 3.
import { show } from '../../checks.js';
import type { Point, Rect, Size } from '../../geometry.js';
import { invalidFile } from './limits.js';
import { entriesOf, topOf, valueOf } from './plist.js';
import {
  limitFrames,
  readFields,
  readFlag,
  readLength,
  readList,
  readName,
  readNumber,
  readOptional,
  refusePolygon,
  statedSize,
  unexpected,
  type Fields,
  type FrameData,
  type SheetData,
} from './sheet.js';
import type { XmlElement } from './xml.js';

export function readPlistSheet(root: XmlElement): SheetData {
  const sections = new Map(entriesOf(topOf(root, 'a plist or a Starling atlas')));
  const listed = sections.get('frames');
  if (listed?.name !== 'dict') invalidFile('it is a plist, but not an atlas: it has no "frames" dictionary.');
  const metadata = readFields(
    '"metadata"',
    sections.has('metadata') ? valueOf(sections.get('metadata')!) : {},
  );
  if (![0, 1, 2, 3].includes(readNumber('"format"', metadata.format ?? 0))) {
    unexpected('"format"', '0, 1, 2 or 3', metadata.format);
  }

  const frames: FrameData[] = [];
  for (const [name, element] of entriesOf(listed)) {
    const what = `frame ${show(name)}`;
    const entry = readFields(what, valueOf(element));
    const frame = readFrame(name, what, entry);
    frames.push(frame);
    for (const alias of readList(`${what}: aliases`, entry.aliases ?? [])) {
      if (alias !== name) frames.push({ ...frame, name: readName(`${what}: an alias`, alias) });
    }
    limitFrames('it has', frames.length);
  }
  const image = readName('"textureFileName"', metadata.textureFileName ?? metadata.realTextureFileName ?? '');
  const [width, height] = readOptional(metadata.size, (size) => readBraces('size', size, '{w,h}')) ?? [];
  return { pages: [{ image: image.trim() || undefined, size: statedSize(width, height), frames }] };
}

/** A frame's keys tell its format, so a file with no metadata reads too. */
function readFrame(name: string, what: string, entry: Fields): FrameData {
  refusePolygon(what, entry);
  const readLayout = entry.textureRect ? readFormat3 : entry.frame ? readFormat1And2 : readFormat0;
  const { rect, offset, sourceSize } = readLayout(what, entry);
  // The offset runs from the centre of the untrimmed picture to that of the trimmed one, with y up.
  let trimOffset = {
    x: (sourceSize.width - rect.width) / 2 + offset.x,
    y: (sourceSize.height - rect.height) / 2 - offset.y,
  };
  // Some packers round the offset, which would leave the picture half a pixel out. This rectangle is exact.
  // cocos2d never reads it, so some tools write anything there.
  const exact = readOptional(entry.sourceColorRect, (value) => readRect(what, value));
  if (exact && Math.abs(exact.x - trimOffset.x) < 1 && Math.abs(exact.y - trimOffset.y) < 1)
    trimOffset = { x: exact.x, y: exact.y };
  return {
    name,
    rect,
    rotated: readFlag(`${what}: rotated`, entry.textureRotated ?? entry.rotated),
    sourceSize,
    trimOffset,
    pivot: entry.anchor ? readPoint(`${what}: anchor`, entry.anchor) : undefined,
  };
}

interface Layout {
  rect: Rect;
  offset: Point;
  sourceSize: Size;
}

function readFormat0(what: string, entry: Fields): Layout {
  const number = (key: string, fallback?: number): number =>
    readNumber(`${what}: ${key}`, entry[key] ?? fallback);
  const width = readLength(`${what}: width`, entry.width);
  const height = readLength(`${what}: height`, entry.height);
  return {
    rect: { x: number('x'), y: number('y'), width, height },
    offset: { x: number('offsetX', 0), y: number('offsetY', 0) },
    // Early Zwoptex wrote these as negative numbers, or not at all.
    sourceSize: {
      width: Math.abs(number('originalWidth', 0)) || width,
      height: Math.abs(number('originalHeight', 0)) || height,
    },
  };
}

function readFormat1And2(what: string, entry: Fields): Layout {
  const rect = readRect(`${what}: frame`, entry.frame);
  return {
    rect,
    offset: readPoint(`${what}: offset`, entry.offset ?? '{0,0}'),
    sourceSize: readSize(`${what}: sourceSize`, entry.sourceSize, rect),
  };
}

function readFormat3(what: string, entry: Fields): Layout {
  const stored = readRect(`${what}: textureRect`, entry.textureRect);
  const rect = { ...stored, ...readSize(`${what}: spriteSize`, entry.spriteSize, stored) };
  return {
    rect,
    offset: readPoint(`${what}: spriteOffset`, entry.spriteOffset ?? '{0,0}'),
    sourceSize: readSize(`${what}: spriteSourceSize`, entry.spriteSourceSize, rect),
  };
}

/** The numbers of "{1,2}" or "{{1,2},{3,4}}". */
function readBraces(what: string, value: unknown, form: string): string[] {
  const count = form.split(',').length;
  const parts = typeof value === 'string' ? value.split(',', count + 1) : [];
  if (parts.length !== count) unexpected(what, `of the form ${form}`, value);
  return parts.map((part) => part.replace(/[{}]/g, ''));
}

function readPoint(what: string, value: unknown): Point {
  const [x, y] = readBraces(what, value, '{x,y}');
  return { x: readNumber(what, x), y: readNumber(what, y) };
}

function readSize(what: string, value: unknown, fallback: Size): Size {
  if (value === undefined) return { width: fallback.width, height: fallback.height };
  const [width, height] = readBraces(what, value, '{width,height}');
  return { width: readLength(what, width), height: readLength(what, height) };
}

function readRect(what: string, value: unknown): Rect {
  const [x, y, width, height] = readBraces(what, value, '{{x,y},{width,height}}');
  return {
    x: readNumber(what, x),
    y: readNumber(what, y),
    width: readLength(what, width),
    height: readLength(what, height),
  };
}
