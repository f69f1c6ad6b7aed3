import { describe, expect, test } from 'vitest';
import { Label } from 'zelkova2d';
import { expectCode } from '../support/errors';
import { expectAlike } from '../support/likeness';

const widthOf = (label) => label.getContentSize().width;

/** The columns and rows where one channel is strong. */
function extentOf({ pixels }, channel) {
  const data = pixels();
  const found = [...Array(10_000).keys()].filter((i) => data[i * 4 + channel] > 200 && data[i * 4 + 3] > 128);
  const columns = found.map((i) => i % 100);
  const [firstRow, lastRow] = [found[0], found.at(-1)].map((i) => Math.floor(i / 100));
  return { left: Math.min(...columns), right: Math.max(...columns), firstRow, lastRow };
}

export function defineLabelTests(setUp) {
  describe('Label', () => {
    test.each(['\u0633\u0644\u0645\u062a', '\u0645\u062f\u0631\u0633\u0629'])(
      'the letters of %s stay joined across a span',
      (word) => {
        const inkOf = (text) => {
          const { add, pixels } = setUp();
          add(new Label(text, { fontSize: 30 }), 50, 50);
          return pixels();
        };
        for (let i = 1; i < word.length - 1; i++)
          expectAlike(
            inkOf(word),
            inkOf([word.slice(0, i), { text: word[i], color: '#fffffe' }, word.slice(i + 1)]),
            100,
            { paintedMean: 20, tolerance: 100 },
          );
      },
    );

    test('has its size at once, and after each change', () => {
      const label = new Label('H', { fontSize: 20 });
      const one = widthOf(label);
      expect(one).toBeGreaterThan(8);
      label.setString('HHH\nH');
      expect(widthOf(label)).toBeCloseTo(one * 3, 0);
      expect(label.getContentSize().height).toBe(50);
      label.setStyle({ lineHeight: 30, maxWidth: one * 2.5 });
      expect([label.getLines(), label.getContentSize().height]).toEqual([['HH', 'H', 'H'], 90]);
      label.setStyle({ maxWidth: undefined });
      expect(label.getLines()).toEqual(['HHH', 'H']);
      label.text = '';
      expect(label.getContentSize()).toEqual({ width: 0, height: 0 });
    });

    test('is upright, centred on its position, and redrawn when its text changes', () => {
      const { add, painted, count } = setUp();
      const label = add(new Label('T', { fontSize: 60 }), 50, 50);
      const { left, right, bottom, top } = painted();
      expect(Math.abs((left + right) / 2 - 50)).toBeLessThan(3);
      expect(Math.abs((bottom + top) / 2 - 50)).toBeLessThan(6);
      expect(painted(top - 3, top).left).toBeLessThan(painted(bottom, bottom + 3).left - 5);
      label.text = '';
      expect(count((r, g, b, alpha) => alpha)).toBe(0);
    });

    test.each([
      ['left', 0],
      ['center', 0.5],
      ['right', 1],
    ])('aligns lines %s', (align, share) => {
      const { add, painted } = setUp();
      add(new Label('HHHH\nH', { fontSize: 20, align }), 50, 50);
      const [long, short] = [painted(50, 100), painted(0, 50)];
      const spare = long.right - long.left - (short.right - short.left);
      expect(spare).toBeGreaterThan(25);
      expect(Math.abs(short.left - long.left - spare * share)).toBeLessThanOrEqual(2);
    });

    test('an outline reaches its width outside the letters, and colour and opacity apply to both', () => {
      const { add, painted, count } = setUp();
      const label = add(new Label('H', { fontSize: 60, color: 'yellow' }), 50, 50);
      const plain = painted();
      label.setStyle({ outline: { color: 'cyan', width: 5 } });
      expect(Math.abs(plain.left - 5 - painted().left)).toBeLessThanOrEqual(1);
      label.setColor(255, 0, 255);
      expect(count((...pixel) => pixel.join() === '255,0,0,255')).toBeGreaterThan(200);
      expect(count((...pixel) => pixel.join() === '0,0,255,255')).toBeGreaterThan(200);
      label.setStyle({ outline: null });
      label.opacity = 51;
      expect(count((r, g, b, alpha) => alpha > 52)).toBe(0);
      expect(count((r, g, b, alpha) => alpha > 49)).toBeGreaterThan(200);
    });

    test('an outline does not show through faded letters', () => {
      const { add, count } = setUp();
      const label = add(new Label('H', { fontSize: 60, outline: { color: 'black', width: 6 } }), 50, 50);
      const white = () => count((r, g, b, alpha) => r > 250 && alpha > 100);
      const opaque = white();
      label.opacity = 128;
      expect(opaque).toBeGreaterThan(200);
      expect(white()).toBeGreaterThan(opaque * 0.9);
      expect(count((r, g, b, alpha) => alpha > 130)).toBe(0);
    });

    test('takes a number as its text', () => {
      const label = new Label(0);
      expect(label.text).toBe('0');
      label.text = 1.5;
      expect(label.getLines()).toEqual(['1.5']);
    });

    test('spans have their own colours and sizes, on one baseline', () => {
      const easel = setUp();
      const spans = ['H', { text: 'H', color: 'red', fontSize: 60 }, { text: 'H', color: 'blue' }];
      const label = easel.add(new Label(spans, { fontSize: 20, color: 'lime' }), 50, 50);
      const [red, lime, blue] = [0, 1, 2].map((channel) => extentOf(easel, channel));
      expect([lime.right < red.left, red.right < blue.left]).toEqual([true, true]);
      expect([lime.lastRow, blue.lastRow]).toEqual([red.lastRow, red.lastRow]);
      expect(red.lastRow - red.firstRow).toBeGreaterThan(2.5 * (blue.lastRow - blue.firstRow));
      expect([label.text, label.getContentSize().height]).toEqual(['HHH', 75]);
      label.text = 'HHH';
      expect([label.getSpans(), label.getContentSize().height]).toEqual([[{ text: 'HHH' }], 25]);
    });

    test('spans wrap as one text, are never markup, and are checked before anything changes', () => {
      const maxWidth = widthOf(new Label('<b>Go</b> ab'));
      const label = new Label(['<b>Go</b> a', { text: 'bc', fontWeight: 'bold' }, ' ', 4], { maxWidth });
      expectCode('INVALID_ARGUMENT', () => label.setSpans([{ text: 'a', colour: 'red' }]));
      expectCode('INVALID_ARGUMENT', () => label.setSpans([{ text: 'a', color: 'rde' }]));
      expectCode('INVALID_ARGUMENT', () => label.setSpans([null]));
      expectCode('INVALID_NUMBER', () => label.setSpans([{ text: 'a', fontSize: 0 }]));
      expect(label.getLines()).toEqual(['<b>Go</b>', 'abc 4']);
    });

    test.each([
      ['wrapped', 'HH HHH H', {}],
      ['in spans', ['H', { text: 'HH H', color: 'red' }, 'H'], { align: 'center' }],
      ['right to left', 'םםם םםםם', {}],
      ['with a word that runs the other way', 'H םלם', { maxWidth: 99 }],
    ])('a typewriter only adds to what shows of a text %s', (_, text, style) => {
      const { add, pixels } = setUp();
      const label = add(new Label(text, { fontSize: 20, maxWidth: 60, ...style }), 50, 50);
      const [whole, size] = [pixels(), label.getContentSize()];
      const painted = [];
      for (let count = 0; count <= label.characterCount; count++) {
        label.visibleCharacters = count + 0.5;
        const shown = pixels();
        expect(shown.some((alpha, i) => i % 4 === 3 && alpha > whole[i] + 100)).toBe(false);
        painted.push(shown.filter((alpha, i) => i % 4 === 3 && alpha).length);
      }
      expect([painted[0], new Set(painted).size]).toEqual([0, label.text.replaceAll(' ', '').length + 1]);
      expect([label.getContentSize(), pixels()]).toEqual([size, whole]);
    });

    test('counts characters as a reader does, and keeps the count through a change of text', () => {
      const { add, count } = setUp();
      const label = add(new Label('e\u0301👩‍👩‍👧\r\na'), 50, 50);
      expect(label.characterCount).toBe(4);
      label.visibleCharacters = 0;
      label.text = 'H';
      expectCode('INVALID_NUMBER', () => (label.visibleCharacters = -1));
      expect([label.visibleCharacters, count((r, g, b, alpha) => alpha)]).toEqual([0, 0]);
    });

    test.each([
      ['םםם.', 'auto', 'left'],
      ['םםם.', 'ltr', 'right'],
      ['HHH.', 'auto', 'right'],
      ['HHH.', 'rtl', 'left'],
      [['םם', { text: 'ם.', color: 'red' }], 'auto', 'left'],
    ])('%j with direction %s has its full stop on the %s', (text, direction, side) => {
      const { add, painted } = setUp();
      add(new Label(text, { direction }), 50, 50);
      const all = painted();
      const tall = painted(all.bottom + 7, 100);
      expect(tall.left - all.left > all.right - tall.right ? 'left' : 'right').toBe(side);
    });

    test('spans keep the order of words that run against their paragraph', () => {
      const easel = setUp();
      const spans = [
        { text: 'ם ', color: 'red' },
        { text: 'H ', color: 'lime' },
        { text: 'H', color: 'blue' },
      ];
      easel.add(new Label(spans), 50, 50);
      const [red, lime, blue] = [0, 1, 2].map((channel) => extentOf(easel, channel));
      expect([lime.right < blue.left, blue.right < red.left]).toEqual([true, true]);
    });

    test('each paragraph lines up on the side where it starts', () => {
      const { add, painted } = setUp();
      add(new Label('HHHH\nם'), 50, 50);
      expect(painted(0, 50).left).toBeGreaterThan(60);
    });

    test('stays sharp at ten times its size', () => {
      const { add, count } = setUp();
      add(new Label('H', { fontSize: 10 }), 50, 50).setScale(10);
      const solid = count((r, g, b, alpha) => alpha === 255);
      expect(solid).toBeGreaterThan(800);
      expect(count((r, g, b, alpha) => alpha % 255)).toBeLessThan(solid / 2);
    });

    test.each(['fjÅ', 'Ẫ̈g̨', '欅の', '👩‍👩‍👧', 'j\nf'])(
      'paints %j inside the box that it is culled by',
      (text) => {
        const { add, painted } = setUp();
        const style = { fontSize: 30, fontStyle: 'italic', fontFamily: 'serif', lineHeight: 8 };
        const label = add(new Label(text, { ...style, outline: { color: 'red', width: 4 } }), 20, 40);
        label.setAnchorPoint(0, 0);
        const { x, y, width, height } = label.$block.layout.ink;
        const { left, right, bottom, top } = painted();
        expect(right - left).toBeGreaterThan(10);
        const slack = [left - 20 - x, bottom - 40 - y, 20 + x + width - right, 40 + y + height - top];
        expect(Math.min(...slack)).toBeGreaterThanOrEqual(0);
      },
    );

    test('is drawn while only its outline is in view', () => {
      const { add, at } = setUp();
      const label = add(new Label('H', { outline: { color: 'red', width: 20 } }), 105, 50);
      label.setAnchorPoint(0, 0.5);
      expect(at(97, 50)).toBe('red');
    });

    test('a family name that CSS needs quoted does not lose the size', () => {
      const sized = (fontSize) => widthOf(new Label('HH', { fontSize, fontFamily: 'Press Start 2P, serif' }));
      expect(sized(80) / sized(40)).toBeCloseTo(2, 1);
    });

    test('refuses bad text and styles, and changes nothing', () => {
      const label = new Label('a', { fontSize: 10 });
      expectCode('INVALID_ARGUMENT', () => (label.text = null));
      for (const style of [
        { fontSize: 0 },
        { maxWidth: NaN },
        { lineHeight: -1 },
        { outline: { color: 'red' } },
      ]) {
        expectCode('INVALID_NUMBER', () => label.setStyle(style));
      }
      for (const style of [
        { align: 'centre' },
        { color: 'rde' },
        { fontWeight: 'fat' },
        { fontFamily: '' },
        { direction: 'up' },
        null,
      ]) {
        expectCode('INVALID_ARGUMENT', () => label.setStyle(style));
      }
      expect([label.getString(), label.getStyle()]).toEqual(['a', { fontSize: 10 }]);
    });
  });
}
