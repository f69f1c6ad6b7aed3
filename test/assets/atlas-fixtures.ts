// Writes atlases as the tools do, and loads them from memory.
import { createCanvas } from '@napi-rs/canvas';
import { expect } from 'vitest';
import { loadAtlas, Texture, ZelkovaError } from 'zelkova2d';

export const blank = (width = 64, height = 64) => Texture.from(createCanvas(width, height));

export const dataUrl = (content) => `data:;base64,${Buffer.from(content).toString('base64')}`;

export function load(content, image = blank()) {
  const url = URL.createObjectURL(new Blob([content]));
  return loadAtlas(url, { image: () => image }).finally(() => URL.revokeObjectURL(url));
}

export async function refusal(loading, code = 'INVALID_FILE') {
  const error = await loading.then(
    () => undefined,
    (reason) => reason,
  );
  expect(error).toBeInstanceOf(ZelkovaError);
  expect(error.code, error.message).toBe(code);
  return error.message;
}

/** `left` and `top` are what was trimmed from a picture of `fullW` by `fullH`. */
export function packed(name, more = {}) {
  const frame = { name, x: 0, y: 0, w: 4, h: 6, left: 0, top: 0, rotated: false, ...more };
  return { fullW: frame.w, fullH: frame.h, ...frame };
}

function jsonEntry({ x, y, w, h, left, top, fullW, fullH, rotated, extra }) {
  return {
    frame: { x, y, w, h },
    rotated,
    trimmed: w !== fullW || h !== fullH,
    spriteSourceSize: { x: left, y: top, w, h },
    sourceSize: { w: fullW, h: fullH },
    ...extra,
  };
}

export const jsonList = (frames) => frames.map((frame) => ({ filename: frame.name, ...jsonEntry(frame) }));

export function jsonArray(frames, meta = {}, more = {}) {
  return JSON.stringify({ frames: jsonList(frames), meta: { image: 'art.png', ...meta }, ...more }, null, 1);
}

/** Written by hand, since an object would reorder names such as "10". */
export function jsonHash(frames, meta = {}) {
  const lines = frames.map((frame) => `${JSON.stringify(frame.name)}: ${JSON.stringify(jsonEntry(frame))}`);
  return `{"frames": {\n${lines.join(',\n')}\n},\n"meta": ${JSON.stringify({ image: 'art.png', ...meta })}}`;
}

const escape = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

export function plistValue(value) {
  if (typeof value === 'string') return `<string>${escape(value)}</string>`;
  if (typeof value === 'number') return `<real>${value}</real>`;
  if (typeof value === 'boolean') return `<${value}/>`;
  if (Array.isArray(value)) return `<array>${value.map(plistValue).join('')}</array>`;
  const lines = Object.entries(value).map(([key, each]) => `<key>${escape(key)}</key>${plistValue(each)}`);
  return `<dict>\n${lines.join('\n')}\n</dict>`;
}

function plistEntry(format, { x, y, w, h, left, top, fullW, fullH, rotated, extra }) {
  const offsetX = left + w / 2 - fullW / 2;
  const offsetY = fullH / 2 - (top + h / 2);
  const [frame, offset, sourceSize] = [
    `{{${x},${y}},{${w},${h}}}`,
    `{${offsetX},${offsetY}}`,
    `{${fullW},${fullH}}`,
  ];
  const entries = [
    { x, y, width: w, height: h, offsetX, offsetY, originalWidth: fullW, originalHeight: fullH },
    { frame, offset, sourceSize },
    { frame, offset, rotated, sourceColorRect: `{{${left},${top}},{${w},${h}}}`, sourceSize },
    {
      aliases: [],
      spriteOffset: offset,
      spriteSize: `{${w},${h}}`,
      spriteSourceSize: sourceSize,
      textureRect: frame,
      textureRotated: rotated,
    },
  ];
  return { ...entries[format], ...extra };
}

export function plist(format, frames, { image = 'art.png', ...metadata } = {}) {
  const content = plistValue({
    frames: Object.fromEntries(frames.map((frame) => [frame.name, plistEntry(format, frame)])),
    metadata: { format, textureFileName: image, ...metadata },
  });
  return `<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE plist>\n<plist version="1.0">\n${content}\n</plist>`;
}

export function starling(frames, { image = 'art.png' } = {}) {
  const lines = frames.map(({ name, x, y, w, h, left, top, fullW, fullH, rotated }) => {
    const [width, height] = rotated ? [h, w] : [w, h];
    const trim = { frameX: -left, frameY: -top, frameWidth: fullW, frameHeight: fullH };
    const all = Object.entries({
      name: escape(name).replaceAll('"', '&quot;'),
      x,
      y,
      width,
      height,
      rotated,
      ...trim,
    });
    return `\t<SubTexture ${all.map(([key, value]) => `${key}="${value}"`).join(' ')}/>`;
  });
  return `<TextureAtlas imagePath="${image}">\n${lines.join('\n')}\n</TextureAtlas>`;
}

export function libGdx(syntax, frames, { image = 'art.png' } = {}) {
  const regions = frames.map(({ name, x, y, w, h, left, top, fullW, fullH, rotated, extra }) => {
    const offset = [left, fullH - top - h];
    const older = { rotate: rotated, xy: [x, y], size: [w, h], orig: [fullW, fullH], offset, index: -1 };
    const newer = {
      bounds: [x, y, w, h],
      offsets: [...offset, fullW, fullH],
      ...(rotated && { rotate: 90 }),
    };
    const fields = Object.entries({ ...(syntax === 'older' ? older : newer), ...extra });
    const line = ([key, value]) =>
      syntax === 'older' ? `  ${key}: ${[value].flat().join(', ')}` : `${key}:${value}`;
    return `${name}\n${fields.map(line).join('\n')}\n`;
  });
  return `${syntax === 'older' ? '\n' : ''}${image}\nsize: 64,64\nfilter: Linear,Linear\n${regions.join('')}`;
}

/** These have no end mark, allow no colon in a name, and turn frames the other way. */
export const LINE_FORMATS = ['older', 'newer'].map((syntax) => ({
  format: `libGDX, ${syntax}`,
  rotates: true,
  anticlockwise: true,
  write: (frames, meta = {}) => libGdx(syntax, frames, meta),
}));

export const FORMATS = [
  { format: 'Starling', rotates: true, write: starling },
  { format: 'JSON hash', rotates: true, write: jsonHash },
  { format: 'JSON array', rotates: true, write: jsonArray },
  {
    format: 'JSON multipack',
    rotates: true,
    write: (frames, meta = {}) =>
      JSON.stringify({ textures: [{ image: 'art.png', ...meta, frames: jsonList(frames) }] }, null, 1),
  },
  ...[0, 1, 2, 3].map((format) => ({
    format: `plist ${format}`,
    rotates: format >= 2,
    write: (frames, meta = {}) => plist(format, frames, meta),
  })),
];
