// Addresses, broken files and limits.
import { mkdirSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Loader, Texture } from 'zelkova2d';
import { MAX_FILE_BYTES } from '../../src/assets/formats/limits';
import { expectRejection, png, serve, sheet } from './loader-site';

const dataUrl = (content) => `data:;base64,${Buffer.from(content).toString('base64')}`;

function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'art #1 100% '));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

describe.each([
  ['my hero.png'],
  ['take #2.png'],
  ['100%.png'],
  ['a%20b.png'],
  ['勇者 ё@2x.png'],
  ['pages\\one.png', 'pages/one.png'],
  ['C:\\Users\\artist\\one.png', 'one.png'],
  ['/Users/me/one.png', 'one.png'],
  ['file:///Users/me/one.png', 'one.png'],
  ['one.png?v=2', 'one.png'],
])('an image named %s', (name, file = name) => {
  test('is found on a server', async () => {
    const { url } = await serve({ 'art/a.json': sheet(name), [`art/${file}`]: png(9, 9) });
    expect((await new Loader().atlas(url('art/a.json?from=a/b#c'))).textures[0].width).toBe(9);
  });

  test('is found on disk', async () => {
    const folder = scratchFolder();
    const path = join(folder, 'a.json');
    mkdirSync(join(folder, 'pages'));
    writeFileSync(path, sheet(name));
    writeFileSync(join(folder, file), png(9, 9));
    for (const address of [path, pathToFileURL(path)])
      expect((await new Loader().atlas(address)).textures[0].width).toBe(9);
  });
});

describe.each([
  ['atlas', sheet('sheet.png')],
  [
    'bitmapFont',
    'common lineHeight=8\npage id=0 file="sheet.png"\nchar id=65 x=0 y=0 width=4 height=4 xoffset=0 yoffset=0 xadvance=4\n',
  ],
])('%s, when the image that it names', (kind, file) => {
  const widthWith = async (files, options) => {
    const { url } = await serve({ 'own.txt': file, 'own.png': png(9, 9), ...files });
    return (await new Loader()[kind](url('own.txt'), options?.(url))).textures[0].width;
  };

  test('is not there, uses the PNG of its own name', async () => {
    expect([await widthWith({}), await widthWith({ 'sheet.png': '<!doctype html>' })]).toEqual([9, 9]);
    const folder = scratchFolder();
    writeFileSync(join(folder, 'own.txt'), file);
    writeFileSync(join(folder, 'own.png'), png(9, 9));
    expect((await new Loader()[kind](join(folder, 'own.txt'))).textures[0].width).toBe(9);
  });

  test('is there, fails for another reason, or was chosen by the game, does not', async () => {
    expect(await widthWith({ 'sheet.png': png(10, 10) })).toBe(10);
    const broken = (response) => response.writeHead(500).end();
    await expectRejection(widthWith({ 'sheet.png': broken }), 'LOAD_FAILED', '500');
    await expectRejection(
      widthWith({}, (url) => ({ image: url('mine.png') })),
      'LOAD_FAILED',
      'mine.png',
    );
    await expectRejection(widthWith({ 'own.png': '<html>' }), 'LOAD_FAILED', 'sheet.png', '404');
  });
});

describe('an atlas that a bundler has inlined', () => {
  const atlas = dataUrl(sheet('pages\\a.png'));
  const image = dataUrl(png(9, 9));

  test.each([
    ['a URL', () => image],
    ['a Texture', () => Texture.load(image)],
    ['an object', () => ({ 'a.png': image })],
    ['a function', () => (name) => (name === 'pages\\a.png' ? image : undefined)],
  ])('takes its image from %s', async (_, option) => {
    expect((await new Loader().atlas(atlas, { image: await option() })).textures[0].width).toBe(9);
  });

  test('asks for the option, in a short message', async () => {
    const error = await expectRejection(new Loader().atlas(atlas), 'LOAD_FAILED', '`image` option');
    expect(error.message.length).toBeLessThan(200);
  });
});

describe.each([
  ['Texture.load', (url) => Texture.load(url)],
  ['texture', (url) => new Loader().texture(url)],
  ['atlas', (url) => new Loader().atlas(url)],
  ['bitmapFont', (url) => new Loader().bitmapFont(url)],
  ['json', (url) => new Loader().json(url)],
  ['webFont', (url) => new Loader().webFont('A', url)],
])('%s names the whole URL and the cause', (_, load) => {
  const name = `${'deep/'.repeat(20)}file`;

  test.each([
    ['404', {}],
    ['HTML page', { [name]: '\n<!DOCTYPE html><title>Game</title>' }],
  ])('%s', async (cause, files) => {
    const { url } = await serve(files);
    await expectRejection(load(url(name)), 'LOAD_FAILED', url(name), cause);
  });

  test('a file that is not on disk', async () => {
    const path = join(scratchFolder(), 'gone');
    await expectRejection(load(path), 'LOAD_FAILED', path, 'no such file');
  });
});

describe('a truncated file', () => {
  test('is refused wherever a PNG is cut, but bytes after its end are not', async () => {
    const whole = png();
    for (let length = 4; length < whole.length - 4; length++) {
      const url = dataUrl(whole.subarray(0, length));
      await expectRejection(Texture.load(url), 'LOAD_FAILED', 'truncated');
      await expectRejection(new Loader().texture(url), 'LOAD_FAILED', 'truncated');
    }
    expect((await Texture.load(dataUrl(Buffer.concat([whole, Buffer.alloc(99)])))).width).toBe(8);
  });

  test('is refused as JSON, as a font, and as a broken download', async () => {
    const { url } = await serve({
      cut: '{"a": [1, 2',
      dropped: (response) =>
        response.writeHead(200, { 'content-length': 99 }).write('[', () => response.destroy()),
    });
    const loader = new Loader();
    await expectRejection(loader.json(url('cut')), 'INVALID_FILE', url('cut'), 'truncated');
    await expectRejection(loader.webFont('A', url('cut')), 'INVALID_FILE', url('cut'), 'not a font');
    await expectRejection(loader.json(url('dropped')), 'LOAD_FAILED', url('dropped'), 'truncated');
  });
});

describe('the limit', () => {
  test('on bytes refuses a file without waiting for its end', async () => {
    const { url } = await serve({
      declared: (response) => response.writeHead(200, { 'content-length': MAX_FILE_BYTES + 1 }).write('['),
      endless: (response) => response.write(Buffer.alloc(MAX_FILE_BYTES + 1)),
    });
    const path = join(scratchFolder(), 'big');
    writeFileSync(path, '');
    truncateSync(path, MAX_FILE_BYTES + 1);
    for (const address of [url('declared'), url('endless'), path])
      await expectRejection(new Loader().json(address), 'INVALID_FILE', address, '67,108,864 bytes');
    await expectRejection(Texture.load(path), 'INVALID_FILE', path, '67,108,864 bytes');
  });

  test('on pixels refuses a PNG by its header', async () => {
    const huge = png();
    huge.writeUint32BE(20_000, 16);
    huge.writeUint32BE(20_000, 20);
    await expectRejection(Texture.load(dataUrl(huge)), 'INVALID_FILE', '268,435,456 pixels');
    await expectRejection(new Loader().texture(dataUrl(huge)), 'INVALID_FILE', '268,435,456 pixels');
  });
});
