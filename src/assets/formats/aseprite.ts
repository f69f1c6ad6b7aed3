// Aseprite's tags, unrolled into the frames that they play, and its slices, cut out as frames.
import { show } from '../../checks.js';
import { clamp } from '../../geometry.js';
import { Timelines, type Range } from './aseprite-timelines.js';
import { invalidFile } from './limits.js';
import {
  isFields,
  limitFrames,
  readFields,
  readList,
  readMiddle,
  readName,
  readNumber,
  readOptional,
  readWH,
  readXY,
  unexpected,
  type Fields,
  type FrameData,
  type Refusal,
  type SheetData,
} from './sheet.js';

const DIRECTIONS = ['forward', 'reverse', 'pingpong', 'pingpong_reverse'];

const SHARED_NAME = 'several tags have that name, and play different frames. Export it with a name for each.';

interface Tag extends Range {
  /** How many frames it plays, and after how many it comes round again. */
  readonly length: number;
  readonly period: number;
  readonly reversed: boolean;
}

/** `names` are the frames' names as the file gives them. */
export function readAsepriteExtras(
  meta: Fields,
  frames: readonly FrameData[],
  names: readonly string[],
): Required<Pick<SheetData, 'animations' | 'slices'>> {
  const animations = new Map<string, string[] | Refusal>();
  const slices = new Map<string, FrameData | Refusal>();
  if (!meta.frameTags && !meta.slices) return { animations, slices };

  const tags = readList('"frameTags"', meta.frameTags || []).map(readTag);
  const total = tags.reduce((sum, { length }) => sum + length, 0);
  limitFrames('its animations have', total);
  const timelines = new Timelines(names, meta, tags);
  timelines.locateTags().forEach((places, index) => {
    const tag = tags[index];
    if (!places) {
      invalidFile(
        `tag ${show(tag.name)} runs from frame ${tag.from} to ${tag.to}, but the frames are 0 to ` +
          `${frames.length - 1}. Export all frames, with "Ignore Empty" off.`,
      );
    }
    const played = typeof places === 'string' ? places : unroll(tag).map((at) => frames[places[at]].name);
    const namesake = animations.get(tag.name) ?? played;
    animations.set(tag.name, String(namesake) === String(played) ? played : SHARED_NAME);
  });

  for (const slice of Array.isArray(meta.slices) ? meta.slices.filter(isFields) : []) {
    if (typeof slice.name !== 'string' || slices.has(slice.name)) continue;
    const { name } = slice;
    const cut = readOptional(slice.keys, (keys) => {
      const key = readFields(name, readList(name, keys)[0]);
      const place = timelines.locateFrame(readCount(name, key.frame));
      return typeof place === 'string' ? place : cutSlice(name, key, frames[place]);
    });
    slices.set(name, cut ?? 'it is damaged, or its centre is outside its bounds.');
  }
  return { animations, slices };
}

function readTag(entry: unknown): Tag {
  const tag = readFields('a tag', entry);
  const name = readName("a tag's name", tag.name);
  const what = `tag ${show(name)}`;
  const from = readCount(`${what}: from`, tag.from);
  const to = readCount(`${what}: to`, tag.to);
  if (from > to) invalidFile(`${what} runs backwards, from frame ${from} to ${to}.`);
  const direction = readName(`${what}: direction`, tag.direction ?? 'forward');
  if (!DIRECTIONS.includes(direction)) {
    unexpected(`${what}: direction`, `one of ${DIRECTIONS.join(', ')}`, direction);
  }
  const repeat = readCount(`${what}: repeat`, tag.repeat ?? 0);

  const span = to - from;
  const bounces = direction.startsWith('pingpong') && span > 0;
  const period = bounces ? 2 * span : span + 1;
  // With no count, it is one turn of an endless loop. With one, each way of a ping-pong counts as a repeat.
  const length = repeat === 0 ? period : bounces ? repeat * span + 1 : repeat * period;
  return { name, from, to, length, period, reversed: direction.endsWith('reverse') };
}

/** The frames that it plays, counted from its first. */
function unroll({ from, to, length, period, reversed }: Tag): number[] {
  const span = to - from;
  return Array.from({ length }, (_, step) => {
    const phase = step % period;
    const distance = phase > span ? period - phase : phase;
    return reversed ? span - distance : distance;
  });
}

/** The bounds are in the untrimmed frame, and the centre and the pivot are measured from their top left. */
function cutSlice(
  name: string,
  key: Fields,
  { rect, trimOffset = { x: 0, y: 0 }, scale }: FrameData,
): FrameData {
  const corner = readXY(name, key.bounds);
  const sourceSize = readWH(name, key.bounds);
  // Within the pixels that trimming kept.
  const [x, y] = [corner.x - trimOffset.x, corner.y - trimOffset.y];
  const [left, top] = [clamp(x, 0, rect.width), clamp(y, 0, rect.height)];
  const width = clamp(x + sourceSize.width, 0, rect.width) - left;
  const height = clamp(y + sourceSize.height, 0, rect.height) - top;
  const pivot = key.pivot && sourceSize.width && sourceSize.height ? readXY(name, key.pivot) : undefined;
  return {
    name,
    rect: { x: rect.x + left, y: rect.y + top, width, height },
    sourceSize,
    trimOffset: { x: left - x, y: top - y },
    scale,
    pivot: pivot && { x: pivot.x / sourceSize.width, y: 1 - pivot.y / sourceSize.height },
    borders: key.center ? readMiddle(name, key.center, sourceSize) : undefined,
  };
}

/**
 * Tags count frames in the order of the file, which is lost if a tool sorts its keys. Aseprite's default names,
 * such as "hero 12.aseprite", hold that count, so when every frame has one the order can be put back.
 */
export function inExportOrder(names: string[]): string[] {
  const [, title, extension] = /^(.* )\d+(\.ase(?:prite)?)$/.exec(names[0] ?? '') ?? [];
  if (!title) return names;
  const present = new Set(names);
  const counted: string[] = [];
  for (let index = 0; index < names.length; index++) {
    const name = `${title}${index}${extension}`;
    if (!present.has(name)) return names;
    counted.push(name);
  }
  return counted;
}

function readCount(what: string, value: unknown): number {
  const count = readNumber(what, value);
  return Number.isInteger(count) && count >= 0 ? count : unexpected(what, 'a whole number', value);
}
