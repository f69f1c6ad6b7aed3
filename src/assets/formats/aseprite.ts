// Aseprite's tags, unrolled into the frames that they play.
import { show } from '../../checks.js';
import { invalidFile } from './limits.js';
import {
  limitFrames,
  readFields,
  readList,
  readName,
  readNumber,
  unexpected,
  type FrameData,
} from './sheet.js';

const DIRECTIONS = ['forward', 'reverse', 'pingpong', 'pingpong_reverse'];

export function readTags(tags: unknown, frames: readonly FrameData[]): Map<string, string[]> {
  const animations = new Map<string, string[]>();
  let total = 0;
  for (const entry of readList('"frameTags"', tags)) {
    const tag = readFields('a tag', entry);
    const name = readName("a tag's name", tag.name);
    const what = `tag ${show(name)}`;
    const from = readCount(`${what}: from`, tag.from);
    const to = readCount(`${what}: to`, tag.to);
    if (from > to || to >= frames.length) {
      invalidFile(`${what} runs from frame ${from} to ${to}, but the frames are 0 to ${frames.length - 1}.`);
    }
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
    limitFrames('its animations have', (total += length));
    const reversed = direction.endsWith('reverse');
    const played = Array.from({ length }, (_, step) => {
      const phase = step % period;
      const distance = phase > span ? period - phase : phase;
      return frames[reversed ? to - distance : from + distance].name;
    });
    // Tags may share a name. Aseprite's own look-up finds the first.
    if (!animations.has(name)) animations.set(name, played);
  }
  return animations;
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
