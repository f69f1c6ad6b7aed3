import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Layout } from '../../src/text/layout';

const segmenter = new Intl.Segmenter();
const graphemes = (text) => Array.from(segmenter.segment(text), ({ segment }) => segment);
const measure = (text) => graphemes(text).length;

function layOut(text, maxWidth, widthOf, last) {
  const typesetter = {
    isRightToLeft: () => false,
    measure: (paragraph, start, end) => widthOf(paragraph.text.slice(start, end)),
    set: (paragraph, line) => ({
      ...line,
      text: paragraph.text.slice(line.start, line.end),
      width: 1,
      height: 1,
    }),
  };
  return new Layout(text, [{ start: 0, end: text.length, key: '' }], { maxWidth }, typesetter, last);
}

const breakLines = (...given) => layOut(...given).rows.map(({ line }) => line.text);

test.each([
  ['words', 'the quick  brown fox', 10, ['the quick', 'brown fox']],
  ['newlines', 'a\r\n\nb\n', 5, ['a', '', 'b', '']],
  ['an indent', '  ab cd', 5, ['  ab', 'cd']],
  ['trailing spaces', 'abc     ', 3, ['abc']],
  ['a long word', 'a abcdefghij k', 4, ['a', 'abcd', 'efgh', 'ij k']],
  ['a hyphen', 'well-known', 7, ['well-', 'known']],
  ['a minus sign', 'hp -50', 4, ['hp', '-50']],
  ['a no-break space', 'a 10\u00a0kg', 5, ['a', '10\u00a0kg']],
  ['Chinese', '春眠不觉晓', 2, ['春眠', '不觉', '晓']],
  ['closing punctuation', 'これは。ペン', 3, ['これ', 'は。ペ', 'ン']],
  ['opening punctuation', 'あい「う」', 3, ['あい', '「う」']],
  ['Latin among kana', 'あいgameう', 5, ['あい', 'gameう']],
  ['Korean', '안녕 하세요', 4, ['안녕', '하세요']],
  ['Thai', 'ฉันชอบกินข้าว', 5, ['ฉันชอบ', 'กินข้าว']],
  ['Thai before a full line', 'แมวกินปลา', 6, ['แมวกิน', 'ปลา']],
  ['emoji', '👩‍👩‍👧🇯🇵👍🏽', 0.5, ['👩‍👩‍👧', '🇯🇵', '👍🏽']],
  ['accents', 'e\u0301e\u0301e\u0301', 2, ['e\u0301e\u0301', 'e\u0301']],
])('breaks %s', (_, text, width, lines) => {
  expect(breakLines(text, width, measure)).toEqual(lines);
});

const visible = (text) => graphemes(text).filter((grapheme) => grapheme.trim());

const piece = fc.constantFrom(
  'a',
  'word',
  ' ',
  '-',
  '\n',
  '木',
  '。',
  '「',
  '👩‍👩‍👧',
  '🇯🇵',
  'e\u0301',
  'กิน',
  'ปลา',
);

test('any text fits, and keeps every grapheme whole and in order', () => {
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), fc.integer({ min: 1, max: 9 }), (pieces, width) => {
      const lines = breakLines(pieces.join(''), width, measure);
      expect(Math.max(...lines.map(measure))).toBeLessThanOrEqual(width);
      expect(lines.flatMap(visible)).toEqual(visible(pieces.join('')));
    }),
  );
});

test.each(['x', 'ab ', '木'])('the text measured grows in step with a run of %j', (unit) => {
  const text = unit.repeat(20_000);
  let measured = 0;
  breakLines(text, 10, (line) => {
    measured += line.length;
    return line.length;
  });
  expect(measured).toBeLessThan(text.length * 12);
});

test('without Intl.Segmenter, it still wraps, and keeps characters whole', () => {
  vi.stubGlobal('Intl', {});
  onTestFinished(() => vi.unstubAllGlobals());
  expect(breakLines('กินกิน 👩‍👩‍👧🇯🇵', 1, measure)).toEqual(['กิ', 'น', 'กิ', 'น', '👩‍👩‍👧', '🇯🇵']);
});

test('after any edit, the lines are those of a fresh layout', () => {
  const text = fc.array(piece, { maxLength: 30, size: 'max' }).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(text, text, text, fc.integer({ min: 1, max: 9 }), (start, before, after, width) => {
      const last = layOut(start + before, width, measure);
      expect(breakLines(start + after, width, measure, last)).toEqual(
        breakLines(start + after, width, measure),
      );
    }),
  );
});

test.each([
  ['adding to one long paragraph', 'some words ', (text) => `${text}more`],
  ['adding to unspaced text', '春眠不觉晓', (text) => `${text}木`],
  ['adding a paragraph and dropping the first', 'a line of some words\n', (text) => `${text.slice(21)}more`],
])('%s measures only the lines near the change', (_, unit, edit) => {
  const text = unit.repeat(1000);
  const widthOf = vi.fn((line) => line.length);
  const last = layOut(text, 12, widthOf);
  widthOf.mockClear();
  layOut(edit(text), 12, widthOf, last);
  expect(widthOf.mock.calls.length).toBeLessThan(40);
});
