// Files that could be taken for something else: each is read rightly, or refused with the cause.
import { crc32 } from 'node:zlib';
import { createCanvas } from '@napi-rs/canvas';
import { describe, expect, test } from 'vitest';
import { loadAtlas, loadBitmapFont, Loader, loadTileMap, Texture, TileMap } from 'zelkova2d';
import { expectCode } from '../support/errors';
import { blank, dataUrl, jsonArray, jsonHash, load, packed, plist, refusal } from './atlas-fixtures';
import { expectRejection, png, serve, sheet } from './loader-site';

const image = blank();
const GRID = 'orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"';

function fontOf(ids, info = '', common = '', file = 'a.png') {
  const chars = ids.map((id) => `char id=${id} x=0 y=0 width=4 height=4 xoffset=0 yoffset=0 xadvance=4\n`);
  return `info size=8 ${info}\ncommon lineHeight=8 ${common}\npage id=0 file="${file}"\n${chars.join('')}`;
}

test.each([
  ['JSON', (url) => new Loader().json(url), '{"t":"Café"}'],
  ['a TexturePacker atlas', loadAtlas, jsonHash([packed('pré')])],
  ['a plist', loadAtlas, plist(2, [packed('pré')])],
  [
    'a Starling atlas',
    loadAtlas,
    '<TextureAtlas><SubTexture name="é" x="0" y="0" width="8" height="8"/></TextureAtlas>',
  ],
  ['a libGDX atlas', loadAtlas, 'a.png\nsize:8,8\npré\nbounds:0,0,8,8\n'],
  ['a font', loadBitmapFont, fontOf([65], '', '', 'pré.png')],
  ['a map', loadTileMap, `<map ${GRID} class="pré"/>`],
])('%s loads as UTF-8 or with a byte-order mark, and is refused in any other form', async (_, read, text) => {
  const savedAs = (encoding, mark = '') => read(dataUrl(Buffer.from(mark + text, encoding)), { image });
  for (const loading of [savedAs('utf8'), savedAs('utf16le', '\uFEFF')]) expect(await loading).toBeDefined();
  for (const encoding of ['latin1', 'utf16le'])
    await expectRejection(savedAs(encoding), 'INVALID_FILE', 'UTF-8');
});

test.each([
  ['utf8', 'pré'],
  ['latin1', ''],
])("a font whose face's name is in %s loads, as %j", async (encoding, name) => {
  const font = await loadBitmapFont(dataUrl(Buffer.from(fontOf([65], 'face="pré"'), encoding)), { image });
  expect([font.name, font.getMissingCharacters('AB')]).toEqual([name, ['B']]);
});

describe('a font that is not Unicode', () => {
  const read = (ids, charset) =>
    loadBitmapFont(dataUrl(fontOf(ids, `unicode=0 charset="${charset}"`)), { image });

  test.each([
    ['RUSSIAN', [65, 0xc6, 0xff], 'AЖя', 'Æÿ'],
    ['EASTEUROPE', [0xa3], 'Ł', '£'],
    ['RUSSIAN', [0xc6, 0x416], 'ÆЖ', 'я'],
  ])('in %s, with the ids %j, has %s', async (charset, ids, has, lacks) => {
    expect((await read(ids, charset)).getMissingCharacters(has + lacks).join('')).toBe(lacks);
  });

  test('is refused if its charset cannot be mapped', () =>
    expectRejection(read([200], 'OEM'), 'INVALID_FILE', '"OEM"', 'Unicode'));
});

describe('a libGDX atlas', () => {
  test.each(['bounds:0,0,16,1', 'bounds:0,0,16,16\noffsets:0,0,16,1', 'xy: 0, 0\nsize: 16, 1'])(
    'that is cut after %j is refused',
    async (end) => expect(await refusal(load(`a.png\nsize:64,64\nhero\n${end}`))).toContain('truncated'),
  );

  test('that only lacks its last line break loads', async () => {
    expect((await load('a.png\nsize:64,64\nhero\nbounds:0,0,16,16')).getFrame('hero').height).toBe(16);
    expect((await load('a.png\nsize:64,64\nbar\nbounds:0,0,32,4')).getFrame('bar').height).toBe(4);
  });
});

describe('a name that is used twice', () => {
  const starling = (...xs) =>
    `<TextureAtlas>${xs.map((x) => `<SubTexture name="a" x="${x}" y="0" width="4" height="4"/>`).join('')}</TextureAtlas>`;
  const libGdx = (...xs) => `a.png\nsize:64,64\n${xs.map((x) => `a\nbounds:${x},0,4,4\n`).join('')}`;

  test.each([starling, libGdx])(
    'is refused if its pictures differ, and each gets a number',
    async (write) => {
      expect((await load(write(4, 4))).frameNames).toEqual(['a']);
      const atlas = await load(write(0, 4));
      expect(expectCode('INVALID_FILE', () => atlas.getFrame('a')).message).toContain('"a#2"');
      expect([atlas.getFrame('a#1').rect.x, atlas.getFrame('a#2').rect.x]).toEqual([0, 4]);
    },
  );

  test('is refused for tags that play different frames', async () => {
    const frameTags = [0, 1].map((from) => ({ name: 'run', from, to: from }));
    const atlas = await load(jsonArray([packed('a 0'), packed('a 1')], { frameTags }));
    expect(expectCode('INVALID_FILE', () => atlas.getAnimation('run')).message).toContain('several tags');
  });
});

test.each([
  ['atlas', (side) => sheet('gone.png', { size: { w: side, h: side } })],
  ['atlas', (side) => plist(2, [], { image: 'gone.png', size: `{${side},${side}}` })],
  ['atlas', (side) => `gone.png\nsize:${side},${side}\na\nbounds:0,0,4,4\n`],
  ['bitmapFont', (side) => fontOf([65], '', `scaleW=${side} scaleH=${side}`, 'gone.png')],
])('a namesake PNG stands in only at the size that the %s states', async (kind, write) => {
  const { url } = await serve({
    'a.txt': write(9),
    'a.png': png(9, 9),
    'b.txt': write(8),
    'b.png': png(9, 9),
  });
  expect((await new Loader()[kind](url('a.txt'))).textures[0].width).toBe(9);
  await expectRejection(new Loader()[kind](url('b.txt')), 'INVALID_FILE', '8x8', '9x9', 'gone.png');
});

describe('a map', () => {
  const tileset = (inside) => `<tileset firstgid="2" tilewidth="8" tileheight="8">${inside}</tileset>`;
  const mapOf = (second, gid) =>
    `<map ${GRID}><tileset firstgid="1" tilewidth="8" tileheight="8"><image source="a.png"/></tileset>${second}` +
    `<layer name="ground"><data encoding="csv">${gid}</data></layer></map>`;
  const plays = '<animation><frame tileid="1" duration="9"/></animation>';

  test.each([
    ['gone.png', '`image` option', tileset(`<image source="gone.png"/><tile id="0">${plays}</tile>`)],
    ['gone.png', '`image` option', tileset('<tile id="0"><image source="gone.png"/></tile>')],
    [
      'gone.png',
      '404',
      tileset(
        `<tile id="0"><image source="a.png"/>${plays}</tile><tile id="1"><image source="gone.png"/></tile>`,
      ),
    ],
    ['gone.tsx', '404', '<tileset firstgid="2" source="gone.tsx"/>'],
  ])('loads without %s, until a tile needs it: %#', async (file, more, second) => {
    const { url } = await serve({
      'unused.tmx': mapOf(second, 1),
      'used.tmx': mapOf(second, 2),
      'a.png': png(),
    });
    const [ground] = new TileMap(await loadTileMap(url('unused.tmx'))).getLayers();
    expect(expectCode('LOAD_FAILED', () => ground.setTileAt(0, 0, 2)).message).toContain(file);
    expect(ground.getGidAt(0, 0)).toBe(1);
    await expectRejection(loadTileMap(url('used.tmx')), 'LOAD_FAILED', file, more);
  });

  test.each([
    `"layers":${'[{"type":"group","layers":'.repeat(9999)}[]${'}]'.repeat(9999)}`,
    `"properties":${'{"a":'.repeat(9999)}1${'}'.repeat(9999)}`,
  ])('in JSON may not nest without end: %#', async (deep) => {
    const map = `{"orientation":"orthogonal","width":1,"height":1,"tilewidth":8,"tileheight":8,${deep}}`;
    await expectRejection(loadTileMap(dataUrl(map)), 'INVALID_FILE', '64 levels');
  });
});

test.each([
  ['gAMA', [55_556]],
  ['cHRM', [31_270, 32_900, 70_800, 29_200, 17_000, 79_700, 13_100, 4600]],
])('a PNG with a %s chunk gives its stored values', async (type, numbers) => {
  const chunkOf = (name, values) => {
    const chunk = Buffer.alloc(12 + values.length * 4);
    [values.length * 4, 0, ...values].forEach((value, index) => chunk.writeUint32BE(value, index * 4));
    chunk.write(name, 4);
    chunk.writeUint32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
    return chunk;
  };
  const context = createCanvas(1, 1).getContext('2d');
  context.fillStyle = 'rgb(80, 170, 20)';
  context.fillRect(0, 0, 1, 1);
  const plain = context.canvas.toBuffer('image/png');
  const added = [chunkOf(type, numbers), ...(type === 'cHRM' ? [chunkOf('gAMA', [45_455])] : [])];
  const file = Buffer.concat([plain.subarray(0, 33), ...added, plain.subarray(plain.indexOf('IDAT') - 4)]);
  context.drawImage((await Texture.load(dataUrl(file))).source, 0, 0);
  expect([...context.getImageData(0, 0, 1, 1).data]).toEqual([80, 170, 20, 255]);
});

test('a load refuses an option that it does not know', async () => {
  await expectRejection(loadAtlas(dataUrl('{}'), { images: image }), 'INVALID_ARGUMENT', '"images"');
  await expectRejection(new Loader().tileMap(dataUrl('{}'), { packs: {} }), 'INVALID_ARGUMENT', '"packs"');
});
