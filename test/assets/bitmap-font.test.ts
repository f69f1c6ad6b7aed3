import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { loadBitmapFont, Texture, ZelkovaError } from 'zelkova2d';
import { asBinary, asText, blockFont, FONT, pageCanvas } from './bitmap-font-files';

const folder = mkdtempSync(join(tmpdir(), 'fonts-'));
afterAll(() => rmSync(folder, { recursive: true }));

function save(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const png = (page) => pageCanvas(page).toBuffer('image/png');
FONT.pages.forEach((name, page) => save(name, png(page)));

async function expectRejection(loading, code, ...words) {
  const error = await loading.catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ZelkovaError);
  expect(error.code).toBe(code);
  for (const word of words) expect(error.message).toContain(word);
}

test('a font finds its pages beside it, whatever its extension says', async () => {
  const font = await loadBitmapFont(save('binary.xml', asBinary()));
  expect(font).toMatchObject({ name: 'Block Sans', size: 8, lineHeight: 10 });
  expect(font.textures.map(({ width }) => width)).toEqual([20, 20]);
});

test('pages can be given by name, but one image cannot stand for several', async () => {
  const url = save('given.fnt', asText());
  const texture = Texture.from(pageCanvas(1));
  expect((await loadBitmapFont(url, { image: { [FONT.pages[1]]: texture } })).textures[1]).toBe(texture);
  await expectRejection(loadBitmapFont(url, { image: texture }), 'LOAD_FAILED', 'given.fnt', '2 pages');
});

test('failures name the URL and the cause', async () => {
  const outside = asText({ ...FONT, glyphs: [{ ...FONT.glyphs[1], x: 17 }] });
  await expectRejection(
    loadBitmapFont(save('outside.fnt', outside)),
    'INVALID_FILE',
    'outside.fnt',
    '"A"',
    'first page.png',
    '20x10',
  );
  await expectRejection(
    loadBitmapFont(save('cut.fnt', asBinary().subarray(0, 90))),
    'INVALID_FILE',
    'cut.fnt',
    'cut short',
  );
  await expectRejection(
    loadBitmapFont(save('page.fnt', '<!doctype html>')),
    'LOAD_FAILED',
    'page.fnt',
    'HTML',
  );
  await expectRejection(loadBitmapFont(join(folder, 'absent.fnt')), 'LOAD_FAILED', 'absent.fnt');
  await expectRejection(
    loadBitmapFont(save('stop.fnt', asText()), { signal: AbortSignal.abort() }),
    'ABORTED',
    'stop.fnt',
  );
});

test('a font whose page was missing can be tried again', async () => {
  const url = save('retry.fnt', asText({ ...FONT, pages: [FONT.pages[0], 'late.png'] }));
  await expectRejection(loadBitmapFont(url), 'LOAD_FAILED', 'retry.fnt', 'late.png');
  save('late.png', png(1));
  expect((await loadBitmapFont(url)).textures).toHaveLength(2);
});

test('a font lists the characters that it lacks', async () => {
  expect((await blockFont()).getMissingCharacters('A x\n😀\ufe0f🌳x\te\u0301')).toEqual(['x', '🌳']);
});
