// What every atlas format is read into, and the checked readers that the parsers share.
import { show } from '../../checks.js';
import { ZelkovaError } from '../../errors.js';
import type { Point, Rect, Size } from '../../geometry.js';
import type { Insets, SpriteFrameOptions } from '../sprite-frame.js';
import { invalidFile } from './limits.js';

/** The arguments of a SpriteFrame, less its texture. */
export interface FrameData extends SpriteFrameOptions {
  name: string;
  rect: Rect;
  sourceSize: Size;
}

export interface PageData {
  /** As the file spells it. */
  image: string | undefined;
  /** The image's size, if the file says. */
  size?: Size;
  /** Whether the image's colours have been multiplied by its opacity. */
  isPremultiplied?: boolean;
  frames: FrameData[];
}

/** Stands for an animation or a slice that cannot be used, and says why. The rest of its file loads. */
export type Refusal = string;

export interface SheetData {
  pages: PageData[];
  /** Frame names, in play order. They may belong to a related pack. */
  animations?: Map<string, string[] | Refusal>;
  /** Named parts of frames, in the first page. */
  slices?: Map<string, FrameData | Refusal>;
  /** The other files of a multipack. */
  relatedPacks?: string[];
}

/** In an atlas, and again in all of its animations together. */
export const MAX_FRAMES = 1_000_000;

export type Fields = Readonly<Record<string, unknown>>;

export function unexpected(what: string, expected: string, value: unknown): never {
  invalidFile(`${what} must be ${expected}, but is ${value === undefined ? 'missing' : show(value)}.`);
}

export function limitFrames(what: string, count: number): void {
  if (count > MAX_FRAMES) invalidFile(`${what} ${count} frames, and the limit is ${MAX_FRAMES}.`);
}

export function addTo<T>(lists: Map<string, T[]>, key: string, item: T): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function readFields(what: string, value: unknown): Fields {
  return isFields(value) ? value : unexpected(what, 'an object', value);
}

export function readList(what: string, value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : unexpected(what, 'an array', value);
}

export function readName(what: string, value: unknown): string {
  return typeof value === 'string' || typeof value === 'number'
    ? `${value}`
    : unexpected(what, 'text', value);
}

/** Takes numbers in quotes too. */
export function readNumber(what: string, value: unknown): number {
  const number = typeof value === 'string' && value.trim() ? Number(value) : value;
  return Number.isFinite(number) ? (number as number) : unexpected(what, 'a number', value);
}

export function readLength(what: string, value: unknown): number {
  const length = readNumber(what, value);
  return length >= 0 ? length : unexpected(what, '0 or more', value);
}

/** False if it is missing. */
export function readFlag(what: string, value: unknown): boolean {
  const word = typeof value === 'object' && value ? '' : `${value ?? false}`.trim().toLowerCase();
  if (word === 'true' || word === '1') return true;
  return word === 'false' || word === '0' ? false : unexpected(what, 'true or false', value);
}

/** For what a file can do without: undefined if the value is missing, or if `read` refuses it. */
export function readOptional<T>(value: unknown, read: (value: unknown) => T): T | undefined {
  try {
    return value === undefined ? undefined : read(value);
  } catch (error) {
    if (error instanceof ZelkovaError) return undefined;
    throw error;
  }
}

/** An image's size, which a file may leave out, or give as 0. */
export function statedSize(width: unknown, height: unknown): Size | undefined {
  const [across, down] = [width, height].map((side) => readOptional(side, () => readNumber('a size', side)));
  return across && down ? { width: across, height: down } : undefined;
}

/**
 * For formats that let frames share a name. Copies of one picture become one frame, and different pictures become
 * "name#1", "name#2" and so on, since only the artist knows which is meant.
 */
export function tellNamesakesApart(pages: PageData[]): void {
  const named = new Map<string, [page: number, frame: FrameData][]>();
  pages.forEach(({ frames }, page) => frames.forEach((frame) => addTo(named, frame.name, [page, frame])));
  const copies = new Set<FrameData>();
  for (const namesakes of named.values()) {
    if (namesakes.length === 1) continue;
    const isAlike = new Set(namesakes.map((each) => JSON.stringify(each))).size === 1;
    namesakes.forEach(([, frame], index) => {
      if (!isAlike) frame.name += `#${index + 1}`;
      else if (index > 0) copies.add(frame);
    });
  }
  for (const page of pages) page.frames = page.frames.filter((frame) => !copies.has(frame));
}

export function readXY(what: string, value: unknown): Point {
  const { x, y } = readFields(what, value);
  return { x: readNumber(`${what}.x`, x), y: readNumber(`${what}.y`, y) };
}

export function readWH(what: string, value: unknown): Size {
  const { w, h } = readFields(what, value);
  return { width: readLength(`${what}.w`, w), height: readLength(`${what}.h`, h) };
}

/** The borders around the middle of a nine-slice, which is given as `{ x, y, w, h }`. */
export function readMiddle(what: string, value: unknown, whole: Size): Insets {
  const { x, y } = readXY(what, value);
  const { width, height } = readWH(what, value);
  return readBorders(what, {
    left: x,
    right: whole.width - x - width,
    top: y,
    bottom: whole.height - y - height,
  });
}

export function readBorders(what: string, value: unknown): Insets {
  const sides = readFields(what, value);
  const side = (key: string): number => readLength(`${what}.${key}`, sides[key]);
  return { left: side('left'), right: side('right'), top: side('top'), bottom: side('bottom') };
}

/** Polygons are packed so that their rectangles overlap, and each would show pieces of its neighbours. */
export function refusePolygon(what: string, frame: Fields): void {
  if (frame.triangles) invalidFile(`${what} is packed as a polygon. Export it with the trim mode "Trim".`);
}
