import { createCanvas } from '@napi-rs/canvas';
import { expect, onTestFinished, test } from 'vitest';
import { BitmapLabel, memoryStats } from 'zelkova2d';
import { blockFont, FONT } from '../assets/bitmap-font-files';
import { expectCode } from '../support/errors';
import { box, easelOn } from './easel';

const font = await blockFont();
const widthOf = (text, style = {}, face = font) => new BitmapLabel(text, face, style).getContentSize().width;

function show(text, style = {}, stageOptions = {}) {
  const easel = easelOn(createCanvas, stageOptions);
  onTestFinished(() => easel.stage.dispose());
  const label = easel.add(new BitmapLabel(text, font, style), 10, 10);
  label.setAnchorPoint(0, 0);
  return { ...easel, label };
}

test('its size comes from advances, kerning and spacing', () => {
  expect(['', 'A', 'VA', 'AV', '😀A', 'A V'].map((text) => widthOf(text))).toEqual([0, 5, 10, 9, 16, 13]);
  expect(widthOf('AVA', { fontSize: 16, letterSpacing: 3 })).toBe(34);
  expect(new BitmapLabel('A\r\nA', font, { fontSize: 16 }).getContentSize()).toEqual({
    width: 10,
    height: 40,
  });
});

test('it wraps as a Label does', () => {
  expect(new BitmapLabel('AA AA AAAAAA', font, { maxWidth: 23 }).getLines()).toEqual(['AA AA', 'AAAA', 'AA']);
});

test('a missing character shows the best stand-in that the font has', async () => {
  expect(['x', '🌳', '\u00a0', '\t', '\u200d\ufe0f', 'e\u0301'].map((text) => widthOf(text))).toEqual([
    4, 4, 3, 3, 0, 6,
  ]);
  const own = await blockFont({ glyphs: [...FONT.glyphs, { ...FONT.glyphs[1], id: -1, xadvance: 7 }] });
  const none = await blockFont({ glyphs: [FONT.glyphs[1]] });
  expect([widthOf('x', {}, own), widthOf('x', {}, none), widthOf(' ', {}, none)]).toEqual([7, 2, 2]);
});

test('glyphs come from their own pages, and sit at their offsets', () => {
  const { channelsAt, painted } = show('AV😀');
  expect([13, 14, 19].map((x) => channelsAt(x, 14))).toEqual([
    [255, 255, 255, 255],
    [0, 255, 0, 255],
    [0, 0, 255, 255],
  ]);
  expect(painted()).toEqual({ left: 10, right: 27, bottom: 11, top: 19 });
});

test('its ink is exact, and keeps an overhanging glyph in view', () => {
  const { label, painted } = show('jA');
  expect(label.$block.layout.ink).toEqual(box(-2, -2, 8, 10));
  expect(painted()).toEqual({ left: 8, right: 16, bottom: 8, top: 18 });
  label.setPosition(101, 10);
  expect(painted()).toMatchObject({ left: 99, right: 100 });
});

test.each([
  ['left', 10],
  ['center', 15],
  ['right', 20],
])('align %s places a short line', (align, left) => {
  expect(show('AAA\nA', { align, lineHeight: 20 }).painted(0, 30)).toEqual({
    left,
    right: left + 4,
    bottom: 17,
    top: 23,
  });
});

test('its colour multiplies the glyphs', () => {
  const { label, channelsAt } = show('AV');
  label.setColor({ r: 255, g: 128, b: 0 });
  expect([channelsAt(11, 14), channelsAt(15, 14)]).toEqual([
    [255, 128, 0, 255],
    [0, 128, 0, 255],
  ]);
});

test.each([0, 0.3, 0.5, 0.77])('as pixel art, it is crisp and even %d of a pixel along', (shift) => {
  const { label, count } = show('AAA\nAV', { fontSize: 24, align: 'center' }, { pixelArt: true });
  label.setPosition(10 + shift, 10 + shift);
  const covered = (red) => count((r, g, b, a) => r === red && g === 255 && b === red && a === 255);
  expect([covered(255), covered(0)]).toEqual([4 * 12 * 18, 12 * 18]);
  expect(count((r, g, b, a) => a > 0)).toBe(5 * 12 * 18);
});

test('changes of text, style and font are shown', async () => {
  const { label, painted, count } = show('A');
  expect(painted().right).toBe(14);
  label.setString('AA');
  expect([label.getString(), painted().right]).toEqual(['AA', 19]);
  label.setStyle({ fontSize: 16 });
  expect([label.getStyle(), painted().right]).toEqual([{ fontSize: 16 }, 28]);
  label.setFont(await blockFont({ size: 4 }));
  expect(painted().right).toBe(46);
  label.text = ' ';
  expect(count((r, g, b, a) => a > 0)).toBe(0);
});

test('a typewriter shows glyphs in their final places', () => {
  const { label, painted } = show('A\nAAA', { align: 'right' });
  label.visibleCharacters = 1;
  expect(painted()).toMatchObject({ left: 20, right: 24 });
  label.visibleCharacters = 4;
  expect(painted(0, 20)).toMatchObject({ left: 10, right: 19 });
  expect(label.getContentSize()).toEqual({ width: 15, height: 20 });
});

test('glyphs take no nodes, and the same text is not laid out again', () => {
  const label = new BitmapLabel('A', font);
  const before = memoryStats();
  label.text = 'AV '.repeat(1000);
  const block = label.$block;
  label.text = 'AV '.repeat(1000);
  expect(label.$block).toBe(block);
  expect(memoryStats()).toEqual(before);
});

test('bad arguments are refused, and change nothing', () => {
  expect(expectCode('INVALID_ARGUMENT', () => new BitmapLabel('A', blockFont())).message).toContain('await');
  expectCode('INVALID_ARGUMENT', () => new BitmapLabel(null, font));
  const label = new BitmapLabel('A', font);
  expectCode('INVALID_ARGUMENT', () => label.setStyle({ align: 'middle' }));
  expectCode('INVALID_ARGUMENT', () => label.setFont('arial.fnt'));
  for (const key of ['fontSize', 'maxWidth', 'lineHeight', 'letterSpacing'])
    expectCode('INVALID_NUMBER', () => label.setStyle({ [key]: NaN }));
  expect([label.getStyle(), label.getContentSize()]).toEqual([{}, { width: 5, height: 10 }]);
});
