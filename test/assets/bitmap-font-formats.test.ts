import { describe, expect, test } from 'vitest';
import { ZelkovaError } from 'zelkova2d';
import { MAX_GLYPHS, MAX_KERNINGS, MAX_PAGES } from '../../src/assets/formats/bmfont-records';
import { MAX_LINE_LENGTH } from '../../src/assets/formats/bmfont-text';
import { parseBitmapFont } from '../../src/assets/formats/bmfont';
import { seededRandom } from '../support/random';
import { asBinary, asJson, asText, asXml, FONT } from './bitmap-font-files';

const TEXTUAL = { text: asText, XML: asXml, JSON: asJson };
/** Of the fixtures, only the binary one states the size of its pages. */
const parse = async (file) => ({ ...(await parseBitmapFont(Buffer.from(file))), pageSize: undefined });
const withGlyph = (changes) => ({ ...FONT, glyphs: [{ ...FONT.glyphs[1], ...changes }] });
const utf16 = (text) => Buffer.from(text, 'utf16le');

async function expectRefusal(file, cause) {
  const error = await parse(file).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ZelkovaError);
  expect(error.code).toBe('INVALID_FILE');
  expect(error.message).toMatch(cause);
}

describe.each(Object.entries({ ...TEXTUAL, binary: asBinary }))('the %s form', (_, write) => {
  test('gives its pages, glyphs and kerning', async () => {
    expect(await parse(write())).toEqual(FONT);
  });

  test('may have a negative size, a stand-in glyph and backslashes in paths', async () => {
    const font = { ...withGlyph({ id: -1 }), pages: ['art\\new\\a=b.png'] };
    expect(await parse(write({ ...font, size: -8 }))).toEqual(font);
  });

  test('is refused for a glyph that makes no sense', async () => {
    await expectRefusal(write(withGlyph({ page: 2 })), 'the glyph "A" (id 65) is on page 2');
    await expectRefusal(write(withGlyph({ id: 0x110000 })), /"id" of character record 1 .*1114112/);
  });

  test('is refused when it is cut short, unless all that it loses is kerning', async () => {
    const whole = Buffer.from(write());
    let refused = 0;
    for (let length = 0; length < whole.length; length++) {
      const result = await parse(whole.subarray(0, length)).catch((error) => error);
      if (result instanceof ZelkovaError) refused++;
      else expect(result.glyphs).toEqual(FONT.glyphs);
    }
    expect(refused).toBeGreaterThan(whole.length * 0.95);
  });

  test('gives a usable font or a ZelkovaError however it is damaged', async () => {
    const random = seededRandom(5);
    const scraps = [
      '"',
      '=',
      '\n',
      '-',
      '.5',
      '1e999',
      '99999999999',
      'null',
      '[]',
      '{}',
      '<',
      '__proto__',
      '\0',
    ];
    let parsed = 0;
    for (let round = 0; round < 3000; round++) {
      const bytes = [...Buffer.from(write())];
      for (let edits = 1 + random.below(3); edits > 0; edits--) {
        const at = random.below(bytes.length);
        if (random.chance(0.5)) bytes[at] = random.below(256);
        else bytes.splice(at, random.below(8), ...Buffer.from(random.pick(scraps)));
      }
      const result = await parse(bytes).catch((error) => error);
      if (result instanceof ZelkovaError) continue;
      if (result instanceof Error) throw result;
      parsed++;
      const numbers = [...result.glyphs, ...result.kernings].flatMap(Object.values);
      expect([result.size, result.lineHeight, ...numbers].every(Number.isFinite)).toBe(true);
      expect(result.glyphs.every(({ page }) => page < result.pages.length)).toBe(true);
    }
    expect(parsed).toBeGreaterThan(20);
    expect(parsed).toBeLessThan(2900);
  });
});

describe.each(Object.entries(TEXTUAL))('the %s form reads the same', (_, write) => {
  test.each([
    ['with a byte-order mark', (text) => `\ufeff${text}`],
    ['with CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['with CR', (text) => text.replaceAll('\n', '\r')],
    ['with blank lines and indents', (text) => `\n${text.replaceAll('\n', ' \n\n\t')}`],
    ['with spaces around equals signs', (text) => text.replaceAll('=', ' = ')],
    ['with numbers in quotes', (text) => text.replace(/(=|: )(-?\d+)(?=,?\s)/g, '$1"$2"')],
    ['in UTF-16', (text) => utf16(`\ufeff${text}`)],
    ['in big-endian UTF-16', (text) => utf16(`\uFEFF${text}`).swap16()],
  ])('%s', async (_name, save) => {
    expect(await parse(save(write()))).toEqual(FONT);
  });
});

test.each([
  ['keys in another order', (text) => text.replace(/^char (id=\d+) (.*)$/gm, 'char\t$2\t$1')],
  ['pages in another order', (text) => text.replace(/(page id=0.*\n)(page id=1.*\n)/, '$2$1')],
  ['bare and empty values', (text) => text.replaceAll('"', '')],
  ['a quote as a letter', (text) => text.replaceAll(' x=', ' letter=""" x=')],
  ['a count that is wrong', (text) => text.replace('chars count=7', 'chars count=9')],
  ['no last newline', (text) => text.trimEnd()],
  ['unknown tags and keys', (text) => `# mine\n${text}__proto__ __proto__=1 constructor=2\n`],
])('the text form may have %s', async (_, save) => {
  const byFile = (font) => ({
    ...font,
    pages: font.pages.toSorted(),
    glyphs: font.glyphs.map((glyph) => ({ ...glyph, page: glyph.width && font.pages[glyph.page] })),
  });
  expect(byFile(await parse(save(asText())))).toEqual(byFile(FONT));
});

test('a binary font may be a view into a larger buffer', async () => {
  expect(await parseBitmapFont(new Uint8Array([9, ...asBinary()]).subarray(1))).toMatchObject(FONT);
});

test.each([
  ['nothing', '', 'empty'],
  ['other XML', '<plist></plist>', 'root element is "plist"'],
  ['other JSON', '{"frames":{}}', 'no "chars"'],
  ['other text', 'Not found', 'starts with "Not found"'],
  ['a TrueType font', '\0\x01\0\0\0', 'outline font'],
  ['an old binary version', 'BMF\x02', 'version 2'],
  ['packed channels', asText().replace('packed=0', 'packed=1'), 'colour channels'],
  ['a distance field', asJson().replace('{', '{"distanceField":{},'), 'distance-field'],
  ['a word for a number', asText(withGlyph({ x: 'ten' })), /"x" of the glyph "A".*"ten"/],
  ['a negative width', asXml(withGlyph({ width: -4 })), /"width" of the glyph "A".*"-4"/],
  ['a repeated page', asText().replace('page id=1', 'page id=0'), 'two pages have the id 0'],
  ['half of its glyphs', asText().split('char id=106')[0], 'after 3 of its 7 chars'],
])('a file with %s is refused with the cause', (_, file, cause) => expectRefusal(file, cause));

test('a font may reach the limits', async () => {
  const glyphs = Array.from({ length: MAX_GLYPHS }, (_, id) => ({ ...FONT.glyphs[1], id }));
  const font = await parse(asText({ ...FONT, glyphs, pages: Array(MAX_PAGES).fill('a.png') }));
  expect([font.glyphs.length, font.pages.length]).toEqual([MAX_GLYPHS, MAX_PAGES]);
});

test('a font may not pass them', async () => {
  await expectRefusal('char id=1\n'.repeat(MAX_GLYPHS + 1), `${MAX_GLYPHS} characters`);
  await expectRefusal('page id=1\n'.repeat(MAX_PAGES + 1), `${MAX_PAGES} pages`);
  await expectRefusal(asText() + 'kerning\n'.repeat(MAX_KERNINGS), `${MAX_KERNINGS} kerning pairs`);
  await expectRefusal(`info face=${'a'.repeat(MAX_LINE_LENGTH)}`, 'a line has more than');
  await expectRefusal('<font>'.repeat(100_000), 'nesting');
});

test.each([' ', 'a', '"', ' a', ' a="', ' a=', '='])(
  'a long run of %j does not hang the text parser',
  (run) => expectRefusal(`info a=1 b${run.repeat(MAX_LINE_LENGTH / 5)}`, 'no "common"'),
);
