// One small font, written in each of BMFont's forms. Every glyph is a block of one colour.
import { createCanvas } from '@napi-rs/canvas';
import { loadBitmapFont, Texture } from 'zelkova2d';

const glyph = (character, x, width, height, xoffset, yoffset, xadvance, page = 0) => {
  return { id: character.codePointAt(0), x, y: 1, width, height, xoffset, yoffset, xadvance, page };
};

export const FONT = {
  face: 'Block Sans',
  size: 8,
  lineHeight: 10,
  pages: ['first page.png', '頁 2.png'],
  glyphs: [
    glyph(' ', 0, 0, 0, 0, 0, 3),
    glyph('A', 0, 4, 6, 0, 2, 5),
    glyph('V', 4, 4, 6, 0, 2, 5),
    glyph('j', 8, 3, 9, -2, 3, 2),
    glyph('?', 12, 2, 2, 1, 2, 4),
    glyph('é', 14, 4, 8, 0, 0, 6),
    glyph('😀', 0, 8, 8, 0, 1, 9, 1),
  ],
  kernings: [
    { first: 65, second: 86, amount: -1 },
    { first: 0x1f600, second: 65, amount: 2 },
  ],
};

const COLORS = { V: '#0f0', '😀': '#00f' };

export function pageCanvas(page) {
  const canvas = createCanvas(20, 10);
  const context = canvas.getContext('2d');
  for (const { id, x, y, width, height } of FONT.glyphs.filter((each) => each.page === page)) {
    context.fillStyle = COLORS[String.fromCodePoint(id)] ?? '#fff';
    context.fillRect(x, y, width, height);
  }
  return canvas;
}

export function blockFont(changes = {}) {
  const url = `data:;base64,${Buffer.from(asText({ ...FONT, ...changes })).toString('base64')}`;
  return loadBitmapFont(url, { image: (name) => Texture.from(pageCanvas(FONT.pages.indexOf(name))) });
}

const pairs = (fields, quote = '') =>
  Object.entries(fields)
    .map(([key, value]) => `${key}=${quote}${value}${quote}`)
    .join(' ');

export function asText({ face, size, lineHeight, pages, glyphs, kernings } = FONT) {
  return [
    `info face="${face}" size=${size} charset="" padding=0,0,0,0`,
    `common lineHeight=${lineHeight} base=8 pages=${pages.length} packed=0`,
    ...pages.map((file, id) => `page id=${id} file="${file}"`),
    `chars count=${glyphs.length}`,
    ...glyphs.map((each) => `char ${pairs(each)} chnl=15`),
    `kernings count=${kernings.length}`,
    ...kernings.map((each) => `kerning ${pairs(each)}`),
    '',
  ].join('\n');
}

export function asXml({ face, size, lineHeight, pages, glyphs, kernings } = FONT) {
  const element = (name) => (fields) => `<${name} ${pairs(fields, '"')}/>`;
  const list = (name, items) => `<${name}s>\n${items.map(element(name)).join('\n')}\n</${name}s>`;
  return `<?xml version="1.0"?>
<font>
${element('info')({ face, size })}
${element('common')({ lineHeight })}
${list(
  'page',
  pages.map((file, id) => ({ id, file })),
)}
${list('char', glyphs)}
${list('kerning', kernings)}
</font>`;
}

export function asJson({ face, size, lineHeight, pages, glyphs, kernings } = FONT) {
  return JSON.stringify(
    { pages, chars: glyphs, info: { face, size }, common: { lineHeight }, kernings },
    null,
    1,
  );
}

export function asBinary({ face, size, lineHeight, pages, glyphs, kernings } = FONT) {
  const int = (length) => (value) => Array.from({ length }, (_, i) => (value >> (8 * i)) & 255);
  const [short, long] = [int(2), int(4)];
  const name = (text) => [...Buffer.from(text), 0];
  const block = (type, bytes) => [type, ...long(bytes.length), ...bytes];
  const char = ({ id, x, y, width, height, xoffset, yoffset, xadvance, page }) =>
    [long(id), [x, y, width, height, xoffset, yoffset, xadvance].flatMap(short), page, 15].flat();
  return Buffer.from([
    ...Buffer.from('BMF\x03'),
    ...block(1, [...short(size), ...Array(12).fill(0), ...name(face)]),
    ...block(2, [...[lineHeight, 8, 20, 10, pages.length].flatMap(short), 0, 0, 0, 0, 0]),
    ...block(3, pages.flatMap(name)),
    ...block(4, glyphs.flatMap(char)),
    ...block(
      5,
      kernings.flatMap(({ first, second, amount }) => [long(first), long(second), short(amount)].flat()),
    ),
  ]);
}
