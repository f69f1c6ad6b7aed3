// The XML atlases of Starling and Sparrow, which Kenney's packs and Adobe Animate use too.
import { show } from '../../checks.js';
import type { Point } from '../../geometry.js';
import { invalidFile } from './limits.js';
import {
  readFlag,
  readLength,
  readName,
  readNumber,
  statedSize,
  tellNamesakesApart,
  type FrameData,
  type SheetData,
} from './sheet.js';
import type { XmlElement } from './xml.js';

export function readStarlingSheet({ attributes, children }: XmlElement): SheetData {
  const entries = children.filter(({ name }) => name === 'SubTexture').map((child) => child.attributes);
  const frames: FrameData[] = [];
  const sharedPivots = new Map<string, Point>();
  for (const entry of entries) {
    const frame = readFrame(entry);
    const { name, sourceSize } = frame;
    // Animate gives a pivot only to the first of "walk0000", "walk0001" and so on.
    const series = name.replace(/(?<!\d)\d+$/, '#');
    const pivot = readPivot(entry) ?? sharedPivots.get(series);
    if (pivot && sourceSize.width && sourceSize.height) {
      sharedPivots.set(series, pivot);
      frame.pivot = { x: pivot.x / sourceSize.width, y: 1 - pivot.y / sourceSize.height };
    }
    frames.push(frame);
  }
  const image = attributes.imagePath?.trim() || undefined;
  const pages = [{ image, size: statedSize(attributes.width, attributes.height), frames }];
  tellNamesakesApart(pages);
  return { pages };
}

function readFrame(entry: Record<string, string>): FrameData {
  const name = readName('the name of a SubTexture', entry.name);
  const what = (key: string): string => `frame ${show(name)}: ${key}`;
  const number = (key: string, absent?: number): number => readNumber(what(key), entry[key] ?? absent);
  const length = (key: string, absent?: number): number => readLength(what(key), entry[key] ?? absent);
  for (const key of ['flipX', 'flipY']) {
    if (readFlag(what(key), entry[key])) invalidFile(`${what(key)} is not supported. Export it unflipped.`);
  }
  const rotated = readFlag(what('rotated'), entry.rotated);
  // The file gives the size as it lies in the image.
  const [width, height] = rotated ? [length('height'), length('width')] : [length('width'), length('height')];
  const untrimmed = { width: length('frameWidth', 0), height: length('frameHeight', 0) };
  const isTrimmed = untrimmed.width > 0 && untrimmed.height > 0;
  return {
    name,
    rect: { x: number('x'), y: number('y'), width, height },
    rotated,
    sourceSize: isTrimmed ? untrimmed : { width, height },
    trimOffset: isTrimmed ? { x: 0 - number('frameX', 0), y: 0 - number('frameY', 0) } : undefined,
  };
}

/** In pixels from the untrimmed top left. */
function readPivot({ name, pivotX, pivotY }: Record<string, string>): Point | undefined {
  if (pivotX === undefined && pivotY === undefined) return undefined;
  const what = `frame ${show(name)}: pivot`;
  return { x: readNumber(`${what}X`, pivotX ?? 0), y: readNumber(`${what}Y`, pivotY ?? 0) };
}
