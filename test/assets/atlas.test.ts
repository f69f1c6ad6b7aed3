import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createCanvas } from '@napi-rs/canvas';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { gridAtlas, loadAtlas, Loader, Texture } from 'zelkova2d';
import { expectCode } from '../support/errors';
import {
  blank,
  dataUrl,
  FORMATS,
  jsonArray,
  jsonHash,
  jsonList,
  load,
  packed,
  refusal,
} from './atlas-fixtures';

describe('looking up frames', () => {
  const names = ['hero/walk10.png', 'hero/walk2.png', 'hero/walk01.png', 'items/coin.png', 'corn'];
  const text = jsonArray(
    names.map((name) => packed(name)),
    {},
    { animations: { spin: ['corn'], walk: names.slice(0, 3) } },
  );

  test('a prefix gives them in natural order', async () => {
    const frames = (await load(text)).getFrames('hero/');
    expect(frames.map(({ name }) => name)).toEqual(['hero/walk01.png', 'hero/walk2.png', 'hero/walk10.png']);
  });

  test.each([
    ['getFrame', 'hero/wlak2.png', 'hero/walk2.png'],
    ['getFrame', 'coin', 'items/coin.png'],
    ['getFrame', 'HERO\\WALK10.PNG', 'hero/walk10.png'],
    ['getFrames', 'Hero/walk', 'hero/walk2.png'],
    ['getAnimation', 'wakl', 'walk'],
  ])('%s(%j) suggests %j', async (method, name, nearest) => {
    const atlas = await load(text);
    expect(expectCode('INVALID_NAME', () => atlas[method](name)).message).toContain(
      `Did you mean "${nearest}"?`,
    );
  });

  test('a caller cannot change the atlas', async () => {
    const atlas = await load(text);
    atlas.getAnimation('walk').length = 0;
    expect(atlas.getAnimation('walk')).toHaveLength(3);
    expectCode('INVALID_ARGUMENT', () => atlas.getFrame(undefined));
  });
});

describe('gridAtlas', () => {
  test('cuts rows from the top left, leaving margin, spacing and part frames', () => {
    const atlas = gridAtlas(blank(29, 22), { frameWidth: 8, frameHeight: 6, margin: 1, spacing: 2 });
    expect(atlas.getFrames().map(({ rect }) => `${rect.x},${rect.y}`)).toEqual(
      '1,1 11,1 21,1 1,9 11,9 21,9'.split(' '),
    );
    expect(atlas.getFrame(4)).toMatchObject({ name: '4', width: 8, height: 6 });
  });

  test.each([
    ['INVALID_NUMBER', { frameWidth: 0 }],
    ['INVALID_NUMBER', { frameHeight: undefined }],
    ['INVALID_NUMBER', { spacing: -1 }],
    ['INVALID_NUMBER', { margin: 0.5 }],
    ['INVALID_ARGUMENT', { frameWidth: 1025 }],
    ['INVALID_ARGUMENT', { frameWidth: 1, frameHeight: 1 }],
  ])('throws %s for %o', (code, options) => {
    expectCode(code, () => gridAtlas(blank(1024, 1024), { frameWidth: 8, frameHeight: 8, ...options }));
  });
});

describe('files', () => {
  let folder;
  beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'zelkova-atlas-'))));
  afterEach(() => rmSync(folder, { recursive: true }));

  const png = (size) => createCanvas(size, size).toBuffer('image/png');
  const widthsOf = (atlas) => atlas.getFrames().map(({ name, texture }) => name + texture.width);
  const pack = (name, related, more = {}) =>
    jsonArray([packed(name)], { image: `${name}.png`, related_multi_packs: related }, more);

  function save(name, content) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }

  test.each(FORMATS)('$format is told by content, and finds an oddly named image', async ({ write }) => {
    save('my art/絵 #1.png', png(8));
    const path = save('sheet.dat', write([packed('a')], { image: 'my art\\絵 #1.png' }));
    for (const url of [path, pathToFileURL(path)]) expect(widthsOf(await loadAtlas(url))).toEqual(['a8']);
  });

  test('a file that names no image uses the PNG of its own name', async () => {
    save('hero.png', png(8));
    const path = save('hero.json', jsonHash([packed('a')], { image: undefined }));
    expect(widthsOf(await loadAtlas(path))).toEqual(['a8']);
  });

  test('each failure names the file and the cause, and the load can be tried again', async () => {
    const path = join(folder, 'sheet.json');
    const text = jsonHash([packed('a')]);
    expect(await refusal(loadAtlas(path), 'LOAD_FAILED')).toMatch(/sheet\.json.*no such file/);
    save('sheet.json', '<!DOCTYPE html><html></html>');
    expect(await refusal(loadAtlas(path), 'LOAD_FAILED')).toMatch(/sheet\.json.*HTML page/);
    save('sheet.json', text.slice(0, 40));
    expect(await refusal(loadAtlas(path))).toMatch(/sheet\.json.*truncated/);
    save('sheet.json', text);
    expect(await refusal(loadAtlas(path), 'LOAD_FAILED')).toMatch(/sheet\.json.*art\.png.*no such file/);
    save('art.png', png(4));
    expect(await refusal(loadAtlas(path))).toMatch(/sheet\.json.*outside its 4x4 image/);
    save('art.png', png(8));
    expect(widthsOf(await loadAtlas(path))).toEqual(['a8']);
  });

  describe('a multipack', () => {
    beforeEach(() => ['a', 'b', 'c'].forEach((name, index) => save(`${name}.png`, png(8 + index))));

    test('in one file has an image and a scale for each page', async () => {
      const textures = ['a', 'b'].map((name, index) => ({
        image: `${name}.png`,
        scale: index + 1,
        frames: jsonList([packed(name)]),
      }));
      const path = save('all.json', JSON.stringify({ textures }));
      const atlas = await loadAtlas(path);
      expect(widthsOf(atlas)).toEqual(['a8', 'b9']);
      expect(atlas.getFrames().map(({ width }) => width)).toEqual([4, 2]);
      expect(await refusal(loadAtlas(path, { image: blank() }), 'LOAD_FAILED')).toContain('it has 2 images');
    });

    test('whose packs name each other loads whole from any of them', async () => {
      const paths = [
        save('a.json', pack('a', ['b.json', 'c.json'], { animations: { all: ['c', 'a'] } })),
        save('b.json', pack('b', ['a.json', 'b.json', 'c.json'])),
        save('c.json', pack('c', ['./a.json'])),
      ];
      for (const path of paths) {
        const atlas = await loadAtlas(path);
        expect(widthsOf(atlas)).toEqual(['a8', 'b9', 'c10']);
        expect(atlas.textures).toHaveLength(3);
        expect(atlas.getAnimation('all')).toEqual([atlas.getFrame('c'), atlas.getFrame('a')]);
      }
    });

    test.each([
      ['loadAtlas', loadAtlas],
      ['a Loader', (url, options) => new Loader().atlas(url, options)],
    ])('that a bundler has inlined loads through %s', async (_, loadWith) => {
      const url = dataUrl(pack('a', ['b.json']));
      const image = { 'a.png': dataUrl(png(8)), 'b.png': dataUrl(png(9)) };
      const packs = { 'b.json': dataUrl(pack('b', ['a.json'])) };
      expect(widthsOf(await loadWith(url, { image, packs }))).toEqual(['a8', 'b9']);
      expect(await refusal(loadWith(url, { image }), 'LOAD_FAILED')).toContain('Pass the `packs` option');
    });

    test('names a pack that is missing', async () => {
      const path = save('a.json', pack('a', ['gone.json']));
      expect(await refusal(loadAtlas(path), 'LOAD_FAILED')).toContain('gone.json');
    });
  });
});

test("a grid's scale divides the size of its frames", () => {
  const cut = (scale) =>
    gridAtlas(Texture.from({ width: 128, height: 64 }), { frameWidth: 64, frameHeight: 64, scale });
  expect(
    cut(2)
      .getFrames()
      .map(({ width, rect }) => [width, rect.x]),
  ).toEqual([
    [32, 0],
    [32, 64],
  ]);
  expectCode('INVALID_NUMBER', () => cut(0));
});
