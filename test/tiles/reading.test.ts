// What the readers make of good files, and how they refuse bad ones.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { deflateSync, gzipSync } from 'node:zlib';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Loader, loadTileMap, Stage, Texture, TileMap, ZelkovaError } from 'zelkova2d';
import { seededMap } from '../../scripts/tiled/seeded-map.js';
import { seededRandom } from '../support/random';
import { asUrl, blocks, FLIP_X, mapFile, objectLayer, tileLayer } from './maps';

const image = blocks(createCanvas, [['red', 'lime', 'blue', 'yellow']]);
const png = image.source.toBuffer('image/png');

const TILESET = '<tileset name="set" tilewidth="10" tileheight="10"><image source="set.png"/></tileset>';
const tmx = (body, tileset = TILESET.replace('name', 'firstgid="1" name')) =>
  `<?xml version="1.0"?>\n<map orientation="orthogonal" width="2" height="2" tilewidth="10" tileheight="10">${tileset}${body}</map>`;
const layerOf = (data) => `<layer name="Ground" width="2" height="2">${data}</layer>`;
const load = async (file) => new TileMap(await loadTileMap(asUrl(file), { image }));

const GIDS = [1, 0, 4 + FLIP_X, 2];
const BYTES = Buffer.from(Uint32Array.from(GIDS).buffer);
/** Those bytes, from the zstd command. */
const ZSTD = Buffer.from('KLUv/QRYgQAAAQAAAAAAAAAEAACAAgAAACB6cwA=', 'base64');
const packed = (compression, bytes) =>
  `<data encoding="base64" compression="${compression}">\n  ${bytes.toString('base64')}\n</data>`;

/** Writes files to a new folder, and returns it. */
function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), 'zelkova2d-maps-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

describe('reading', () => {
  test.each([
    ['CSV', tmx(layerOf(`<data encoding="csv">\n1,0,\n${4 + FLIP_X},2\n</data>`))],
    [
      'CSV saved on Windows',
      `\ufeff${tmx(layerOf(`<data encoding="csv">\r\n1,0,\r\n${4 + FLIP_X},2\r\n</data>`))}`,
    ],
    ['XML', tmx(layerOf(`<data><tile gid="1"/><tile/><tile gid="${4 + FLIP_X}"/><tile gid="2"/></data>`))],
    ['base64', tmx(layerOf(packed('', BYTES)))],
    ['zlib', tmx(layerOf(packed('zlib', deflateSync(BYTES))))],
    ['gzip', tmx(layerOf(packed('gzip', gzipSync(BYTES))))],
    ['zstd', tmx(layerOf(packed('zstd', ZSTD)))],
    ['JSON', mapFile({ layers: [tileLayer('Ground', [GIDS.slice(0, 2), GIDS.slice(2)])] })],
  ])('cells in %s', async (_, file) => {
    const layer = (await load(file)).getLayer('Ground');
    expect([0, 1, 2, 3].map((i) => layer.getGidAt(i % 2, i >> 1))).toEqual(GIDS);
  });

  test('properties of every type come out the same from TMX and JSON', async () => {
    const simple = [
      ['string', 'string', '007'],
      ['int', 'int', -3],
      ['float', 'float', 1.5],
      ['bool', 'bool', false],
      ['color', 'color', '#80ff0000'],
      ['file', 'file', '../a.ogg'],
      ['object', 'object', 7],
    ];
    const xml = `<properties>
      ${simple.map(([name, type, value]) => `<property name="${name}" type="${type}" value="${value}"/>`).join('')}
      <property name="lines">one\r\n&lt;b&gt;two</property>
      <property name="class" type="class"><properties><property name="hp" type="int" value="9"/></properties></property>
      <property name="list" type="list"><item type="int" value="1"/><item value="x"/></property>
    </properties>`;
    const properties = [
      ...simple.map(([name, type, value]) => ({ name, type, value })),
      { name: 'lines', type: 'string', value: 'one\n<b>two' },
      { name: 'class', type: 'class', value: { hp: 9 } },
      {
        name: 'list',
        type: 'list',
        value: [
          { type: 'int', value: 1 },
          { type: 'string', value: 'x' },
        ],
      },
    ];
    for (const file of [tmx(xml), mapFile({ properties })]) {
      expect((await load(file)).properties).toEqual({
        ...Object.fromEntries(simple.map(([name, , value]) => [name, value])),
        color: '#ff000080',
        lines: 'one\n<b>two',
        class: { hp: 9 },
        list: [1, 'x'],
      });
    }
  });

  const property = (name, value) => `<properties><property name="${name}" value="${value}"/></properties>`;
  const SPREAD = {
    'maps/town.tmx': tmx(
      `<objectgroup><object id="1" template="../kinds/chest.tx" x="5" y="15">${property('holds', 'gold')}</object></objectgroup>`,
      '<tileset firstgid="11" source="../sets/set.tsx"/>',
    ),
    'kinds/chest.tx': `<template><tileset firstgid="1" source="../sets/set.tsx"/><object name="Chest" gid="3" width="20" height="10">${property('lock', 'iron')}</object></template>`,
    'sets/set.tsx': TILESET.replace(
      '</tileset>',
      `<tile id="2" type="box">${property('holds', 'dust')}</tile></tileset>`,
    ),
    'sets/set.png': png,
  };

  test('each file is found beside the one that names it, and an object takes from its template and tile', async () => {
    const map = new TileMap(await loadTileMap(join(folderOf(SPREAD), 'maps/town.tmx')));
    const expected = { className: 'box', x: 5, y: 5, width: 20, tile: { gid: 13, id: 2 } };
    expect(map.getObject('Chest')).toMatchObject({
      ...expected,
      properties: { holds: 'gold', lock: 'iron' },
    });
  });

  test('a loader finds files that a bundler has renamed, and shares the image', async () => {
    const folder = folderOf(
      Object.fromEntries(Object.values(SPREAD).map((content, index) => [`hashed-${index}`, content])),
    );
    const [town, chest, set, picture] = [0, 1, 2, 3].map((index) => join(folder, `hashed-${index}`));
    const loader = new Loader();
    const options = { files: { 'chest.tx': chest, 'set.tsx': set }, image: picture };
    const data = await loader.tileMap(town, options);
    expect(await loader.tileMap(town, options)).toBe(data);
    expect(new TileMap(data).getTile('box').frame.texture).toBe(await loader.texture(picture));
  });

  test.each([
    ['sets/set.tsx', /town\.tmx.*its tileset .*set\.tsx.*ENOENT/],
    ['sets/set.png', /set\.tsx.*its image .*set\.png.*ENOENT/],
    ['kinds/chest.tx', /town\.tmx.*its template .*chest\.tx.*ENOENT/],
  ])('a missing %s is named, with the file that needs it', async (missing, message) => {
    const folder = folderOf(SPREAD);
    rmSync(join(folder, missing));
    await expect(loadTileMap(join(folder, 'maps/town.tmx'))).rejects.toMatchObject({
      code: 'LOAD_FAILED',
      message: expect.stringMatching(message),
    });
  });
});

describe('refusing', () => {
  const json = (fields) => JSON.stringify(mapFile(fields));
  const ground = (fields) => json({ layers: [tileLayer('Ground', [[1, 2]], fields)] });
  const text = (fields) => json({ layers: [objectLayer('Signs', [{ id: 4, text: fields }])] });
  const scattered = Array.from({ length: 140_000 }, (_, i) => ({
    x: (i % 400) * 32,
    y: Math.floor(i / 400) * 32,
    width: 1,
    height: 1,
  }));

  test.each([
    [
      'too few cells',
      tmx(layerOf('<data encoding="csv">1,2,3</data>')),
      /layer "Ground" is truncated: it has 3 of its 2x2/,
    ],
    ['too many cells', ground({ data: [1, 2, 3] }), /layer "Ground" has more than/],
    ['short base64', tmx(layerOf(packed('', BYTES.subarray(0, 10)))), /layer "Ground" is truncated/],
    [
      'a cut zlib stream',
      tmx(layerOf(packed('zlib', deflateSync(BYTES).subarray(0, 9)))),
      /zlib data of layer "Ground"/,
    ],
    ['a cut zstd stream', tmx(layerOf(packed('zstd', ZSTD.subarray(0, 14)))), /layer "Ground" is truncated/],
    [
      'data that inflates past its layer',
      tmx(layerOf(packed('gzip', gzipSync(Buffer.alloc(2 ** 24))))),
      /has more than/,
    ],
    ['a cut file', tmx(layerOf('<data encoding="csv">1,2,3,4</data>')).slice(0, -20), /XML/],
    ['an unknown gid', ground({ data: [1, 5] }), /layer "Ground" has the gid 5 at column 1, row 0/],
    [
      "an object's unknown gid",
      json({ layers: [objectLayer('Things', [{ id: 4, gid: 9 }])] }),
      /object 4 has the gid 9/,
    ],
    [
      'an image that has changed width',
      json({ tileset: { imagewidth: 30 } }),
      /saved for an image 30 pixels wide/,
    ],
    ['a far tile offset', json({ tileset: { tileoffset: { x: 499_999 } } }), /tileoffset .*-16384 to 16384/],
    ['a tileset in place of a map', TILESET, /not a Tiled map, but "tileset"/],
    ['an orientation that is not drawn', json({ orientation: 'oblique' }), /orientation .*"oblique"/],
    ['a blend mode that is not drawn', ground({ mode: 'overlay' }), /mode of layer "Ground" is "overlay"/],
    ['justified text', text({ text: 'a', halign: 'justify' }), /"justify"/],
    [
      'more cells than the limit',
      ground({ width: 8193, height: 8192, data: [] }),
      /limit of 67,108,864 cells/,
    ],
    [
      'chunks that would take too many blocks',
      json({ infinite: true, layers: [{ type: 'tilelayer', chunks: scattered }] }),
      /limit of 67,108,864 cells/,
    ],
    [
      'more layers than the limit',
      json({ layers: Array.from({ length: 4097 }, () => ({ type: 'group' })) }),
      /limit of 4,096 layers/,
    ],
  ])('%s', async (_, content, cause) => {
    const error = await loadTileMap(join(folderOf({ 'town.map': content }), 'town.map'), { image }).catch(
      (thrown) => thrown,
    );
    expect(error).toBeInstanceOf(ZelkovaError);
    expect(error.code).toBe('INVALID_FILE');
    expect(error.message).toMatch(/town\.map/);
    expect(error.message).toMatch(cause);
  });

  const ODD_VALUES = [
    '',
    '0',
    '-1',
    '1.5',
    '1e9',
    '499999',
    '4294967295',
    '1e999',
    'null',
    'true',
    '[]',
    '{}',
    '"x"',
    '"__proto__"',
  ];

  /** Cuts a text, drops or repeats a stretch, or changes one character or one value. */
  function damage(content: string, random) {
    const at = random.below(content.length);
    const { 0: value, index } = random.pick([
      ...content.matchAll(/(?<=[a-z]":)("[^"]*"|[-\w.]+)|(?<==")[^"]*/g),
    ]);
    const swapped = content.slice(0, index) + random.pick(ODD_VALUES) + content.slice(index + value.length);
    if (random.chance(0.7)) return swapped;
    const rest = content.slice(at + random.pick([1, 1, 9, -9, Infinity]));
    return content.slice(0, at) + random.pick(['', 'A', '9', '"', '<', ',']) + rest;
  }

  test('a damaged map either loads and draws, or rejects with a ZelkovaError', async () => {
    const stage = new Stage({ canvas: createCanvas(1, 1), width: 40, height: 40 });
    const outcomes = { loaded: 0, refused: 0 };
    for (let seed = 1; seed <= 12; seed++) {
      const random = seededRandom(seed);
      const { name, files } = seededMap(seed);
      const texts = Object.keys(files).filter((file) => !file.endsWith('.png'));
      const intact = Object.fromEntries(texts.map((file) => [file, asUrl(files[file])]));
      const images = {};
      for (const [file, bytes] of Object.entries(files))
        if (!texts.includes(file)) images[file] = Texture.from(await loadImage(bytes));
      for (let round = 0; round < 20; round++) {
        const victim = random.pick([name, ...texts]);
        const urls = { ...intact, [victim]: asUrl(damage(files[victim], random)) };
        const result = await loadTileMap(urls[name], { files: urls, image: images }).catch((error) => error);
        outcomes[result instanceof Error ? 'refused' : 'loaded']++;
        if (result instanceof Error) {
          expect(result, `seed ${seed}, round ${round}`).toBeInstanceOf(ZelkovaError);
          expect(result.cause?.name ?? '', result.message).not.toMatch(/^(Type|Range)Error/);
        } else {
          stage.root.addChild(new TileMap(result));
          stage.step(0.1);
          stage.root.removeAllChildren();
        }
      }
    }
    expect(Math.min(outcomes.loaded, outcomes.refused)).toBeGreaterThan(30);
  });
});
