// libGDX's text atlases, which Spine writes too. Each page or region is a line with its name, then "key: values" lines.
// The older syntax has xy, size, offset and orig where the newer has bounds and offsets.
import { show } from '../../checks.js';
import { invalidFile } from './limits.js';
import {
  addTo,
  limitFrames,
  readFlag,
  readLength,
  readNumber,
  statedSize,
  tellNamesakesApart,
  unexpected,
  type Refusal,
  type FrameData,
  type PageData,
  type SheetData,
} from './sheet.js';

interface Block {
  readonly name: string;
  /** Whether it starts the file or follows a blank line, as a page does. */
  readonly standsApart: boolean;
  readonly fields: Map<string, string>;
}

export function isLibGdxSheet(text: string): boolean {
  return /^[ \t]*(size|format|filter|xy|bounds)[ \t]*:/m.test(text.slice(0, 2000));
}

export function parseLibGdxSheet(text: string): SheetData {
  const pages: PageData[] = [];
  const series = new Map<string, [index: number, frame: FrameData][]>();
  let count = 0;
  let scale = 1;
  let previous: Block | undefined;
  for (const block of blocksOf(text)) {
    const { name, fields, standsApart } = block;
    if (standsApart && !fields.has('xy') && !fields.has('bounds')) {
      scale = readPageScale(block);
      const [width, height] = fields.get('size')?.split(',') ?? [];
      const isPremultiplied = readFlag(`image ${show(name)}: pma`, fields.get('pma'));
      pages.push({ image: name, size: statedSize(width, height), isPremultiplied, frames: [] });
      continue;
    }
    const page = pages.at(-1) ?? invalidFile(`region ${show(name)} comes before the name of any image.`);
    // The older syntax ends every region with its index.
    if (previous?.fields.has('orig') && previous.fields.has('index') && !fields.has('index'))
      invalidFile(`region ${show(name)} has no index, so the file may be truncated.`);
    previous = block;
    const index = readNumber(`region ${show(name)}: index`, fields.get('index') ?? -1);
    const frame = { ...readRegion(block), name: index < 0 ? name : `${name}_${index}`, scale };
    limitFrames('it has', ++count);
    page.frames.push(frame);
    if (index >= 0) addTo(series, name, [index, frame]);
  }
  if (!pages.at(-1)?.frames.length) invalidFile('its last image has no regions, so it may be truncated.');
  if (/\d/.test(text.at(-1)!) && looksCut(previous!, pages.at(-1)!)) {
    invalidFile(
      `it ends in a size of region ${show(previous!.name)}, so it may be truncated. ` +
        'If it is whole, end it with a line break.',
    );
  }
  tellNamesakesApart(pages);
  const animations = new Map<string, string[] | Refusal>();
  for (const [name, frames] of series) {
    const inOrder = frames.toSorted(([a], [b]) => a - b).map(([, frame]) => frame.name);
    const isClear = frames.every(([index, frame]) => frame.name === `${name}_${index}`);
    animations.set(
      name,
      isClear ? [...new Set(inOrder)] : 'two pictures have one index. Export it with an index for each.',
    );
  }
  return { pages, animations };
}

/**
 * Whether the height that ends the file looks like the start of a longer number. Exporters end with a line break, but a
 * file written by hand may not, so that alone shows nothing.
 */
function looksCut({ fields }: Block, { frames }: PageData): boolean {
  const { rect, trimOffset } = frames.at(-1)!;
  const key = [...fields.keys()].at(-1)!;
  if (key === 'offsets' || key === 'orig') return trimOffset!.y < 0;
  if (key !== 'bounds' && key !== 'size') return false;
  const others = frames.slice(0, -1).map((frame) => frame.rect.height);
  if (others.includes(rect.height)) return false;
  return [rect.width, ...others].some((side) => Math.floor(side / 10) === rect.height);
}

function* blocksOf(text: string): Generator<Block> {
  let block: Block | undefined;
  let standsApart = true;
  for (const [, untrimmed] of text.matchAll(/([^\r\n]*)(?:\r\n|\r|\n|$)/g)) {
    const line = untrimmed.trim();
    const colon = line.indexOf(':');
    if (colon >= 0) {
      // Fields before the first name are a header, which says nothing about the pictures.
      block?.fields.set(line.slice(0, colon).trim(), line.slice(colon + 1).trim());
    } else if (line) {
      if (block) yield block;
      block = { name: line, standsApart: standsApart || !block, fields: new Map() };
    }
    standsApart = !line;
  }
  if (block) yield block;
}

function readPageScale({ name, fields }: Block): number {
  const what = `image ${show(name)}`;
  const scale = readNumber(`${what}: scale`, fields.get('scale') ?? 1);
  return scale > 0 ? scale : unexpected(`${what}: scale`, 'more than 0', scale);
}

function readRegion({ name, fields }: Block): Omit<FrameData, 'name'> {
  const what = (key: string): string => `region ${show(name)}: ${key}`;
  const numbers = (key: string, count: number, absent?: number[]): number[] => {
    const value = fields.get(key);
    if (value === undefined && absent) return absent;
    const parts = value?.split(',', count + 1);
    if (parts?.length !== count) unexpected(what(key), `${count} numbers`, value);
    return parts.map((part) => readNumber(what(key), part));
  };
  const [x, y, width, height] = fields.has('xy')
    ? [...numbers('xy', 2), ...numbers('size', 2)]
    : numbers('bounds', 4);
  const older = [...numbers('offset', 2, [0, 0]), ...numbers('orig', 2, [0, 0])];
  // The offset is from the bottom left.
  const [left, bottom, fullWidth, fullHeight] = numbers('offsets', 4, older);
  for (const length of [width, height, fullWidth, fullHeight]) readLength(what('a size'), length);
  const sourceSize = { width: fullWidth || width, height: fullHeight || height };
  const [right, top] = [sourceSize.width - width - left, sourceSize.height - height - bottom];

  const turn = fields.get('rotate')?.toLowerCase() ?? 'false';
  if (!['true', 'false', '90', '0'].includes(turn)) unexpected(what('rotate'), 'true, false, 90 or 0', turn);
  const rotated = turn === 'true' || turn === '90';
  const split = numbers('split', 4, []).map((border) => readLength(what('split'), border));
  return {
    rect: { x, y, width, height },
    rotated,
    anticlockwise: rotated,
    sourceSize,
    trimOffset: { x: left, y: top },
    borders: split.length
      ? { left: left + split[0], right: right + split[1], top: top + split[2], bottom: bottom + split[3] }
      : undefined,
  };
}
