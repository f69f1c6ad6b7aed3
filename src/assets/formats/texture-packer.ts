// TexturePacker's JSON: hash, array, and multipacks in one file or several. Aseprite writes the same, plus tags.
import { show } from '../../checks.js';
import type { Point } from '../../geometry.js';
import { inExportOrder, readAsepriteExtras } from './aseprite.js';
import { frameKeysOf } from './frame-keys.js';
import { invalidFile } from './limits.js';
import {
  isFields,
  limitFrames,
  readBorders,
  readFields,
  readFlag,
  readLength,
  readList,
  readMiddle,
  readName,
  readNumber,
  readOptional,
  readWH,
  readXY,
  refusePolygon,
  statedSize,
  unexpected,
  type Fields,
  type FrameData,
  type PageData,
  type SheetData,
} from './sheet.js';
import { parseJson } from './text.js';

export function parseJsonSheet(text: string): SheetData {
  const root = readFields('the file', parseJson(text));
  const meta = readFields('"meta"', root.meta ?? {});
  const relatedPacks = readList('"related_multi_packs"', meta.related_multi_packs ?? []).map((name) =>
    readName('a related pack', name),
  );
  if (root.frames === undefined) {
    if (!root.textures) invalidFile('it is JSON, but not an atlas: it has neither "frames" nor "textures".');
    const pages = readList('"textures"', root.textures).map((entry) => {
      const page = readFields('a texture', entry);
      return numberNamesakes(readPage(page.frames, page));
    });
    return { pages, animations: readAnimations(root), relatedPacks };
  }
  const page = readPage(root.frames, meta, isFields(root.frames) ? frameKeysOf(text) : undefined);
  const names = page.frames.map(({ name }) => name);
  if (!isFields(root.frames)) numberNamesakes(page);
  const { animations, slices } = readAsepriteExtras(meta, page.frames, names);
  for (const [name, frames] of readAnimations(root)) animations.set(name, frames);
  return { pages: [page], animations, slices, relatedPacks };
}

function readPage(listed: unknown, meta: Fields, keys?: string[]): PageData {
  const scale = readNumber('"scale"', meta.scale ?? 1);
  if (scale <= 0) unexpected('"scale"', 'more than 0', meta.scale);
  const image = readName('"image"', meta.image ?? '') || undefined;
  const size = isFields(meta.size) ? statedSize(meta.size.w, meta.size.h) : undefined;
  if (isFields(listed)) {
    const names = inExportOrder(keys ?? Object.keys(listed));
    limitFrames('it has', names.length);
    return { image, size, frames: names.map((name) => readFrame(name, listed[name], scale)) };
  }
  const entries = readList('"frames"', listed);
  limitFrames('it has', entries.length);
  const frames = entries.map((entry, index) => {
    const { filename } = readFields(`frame ${index}`, entry);
    return readFrame(readName(`the "filename" of frame ${index}`, filename ?? index), entry, scale);
  });
  return { image, size, frames };
}

/** Aseprite finds frames by position, so it may give them all the same name. This numbers such frames. */
function numberNamesakes(page: PageData): PageData {
  const { frames } = page;
  if (frames[0]?.duration && new Set(frames.map(({ name }) => name)).size < frames.length) {
    frames.forEach((frame, index) => (frame.name = `${index}`));
  }
  return page;
}

function readFrame(name: string, value: unknown, scale: number): FrameData {
  const what = `frame ${show(name)}`;
  const entry = readFields(what, value);
  refusePolygon(what, entry);
  const { x, y } = readXY(`${what}: frame`, entry.frame);
  const { width, height } = readWH(`${what}: frame`, entry.frame);
  const pivot = entry.pivot ?? entry.anchor;
  const sourceSize = entry.sourceSize ? readWH(`${what}: sourceSize`, entry.sourceSize) : { width, height };
  const middle = entry.scale9Enabled === false ? undefined : entry.scale9Borders;
  return {
    name,
    rect: { x, y, width, height },
    rotated: readFlag(`${what}: rotated`, entry.rotated),
    sourceSize,
    trimOffset: readXY(`${what}: spriteSourceSize`, entry.spriteSourceSize ?? { x: 0, y: 0 }),
    scale,
    pivot: pivot ? withYUp(readXY(`${what}: pivot`, pivot)) : undefined,
    duration: readLength(`${what}: duration`, entry.duration ?? 0) / 1000 || undefined,
    // As written for PixiJS, and for Phaser.
    borders:
      readOptional(entry.borders, (sides) => readBorders(what, sides)) ??
      readOptional(middle, (rect) => readMiddle(what, rect, sourceSize)),
  };
}

function withYUp({ x, y }: Point): Point {
  return { x, y: 1 - y };
}

function readAnimations(root: Fields): Map<string, string[]> {
  const animations = new Map<string, string[]>();
  let total = 0;
  for (const [name, value] of Object.entries(readFields('"animations"', root.animations ?? {}))) {
    const what = `animation ${show(name)}`;
    const frames = readList(what, value);
    limitFrames('its animations have', (total += frames.length));
    animations.set(
      name,
      frames.map((frame) => readName(`a frame of ${what}`, frame)),
    );
  }
  return animations;
}
