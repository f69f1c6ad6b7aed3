import fc from 'fast-check';
import { expect, test } from 'vitest';
import { breakLines } from '../../src/text/line-breaks';

const segmenter = new Intl.Segmenter();
const graphemes = (text) => Array.from(segmenter.segment(text), ({ segment }) => segment);
const measure = (text) => graphemes(text).length;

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
  ['emoji', '👩‍👩‍👧🇯🇵👍🏽', 0.5, ['👩‍👩‍👧', '🇯🇵', '👍🏽']],
  ['accents', 'e\u0301e\u0301e\u0301', 2, ['e\u0301e\u0301', 'e\u0301']],
])('breaks %s', (_, text, width, lines) => {
  expect(breakLines(text, width, measure)).toEqual(lines);
});

const visible = (text) => graphemes(text).filter((grapheme) => grapheme.trim());

test('any text fits, and keeps every grapheme whole and in order', () => {
  const piece = fc.constantFrom('a', 'word', ' ', '-', '\n', '木', '。', '「', '👩‍👩‍👧', '🇯🇵', 'e\u0301');
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), fc.integer({ min: 1, max: 9 }), (pieces, width) => {
      const lines = breakLines(pieces.join(''), width, measure);
      expect(Math.max(...lines.map(measure))).toBeLessThanOrEqual(width);
      expect(lines.flatMap(visible)).toEqual(visible(pieces.join('')));
    }),
  );
});

test.each(['x', 'ab ', '木'])('the text measured grows in step with a run of %j', (piece) => {
  const text = piece.repeat(20_000);
  let measured = 0;
  breakLines(text, 10, (line) => {
    measured += line.length;
    return line.length;
  });
  expect(measured).toBeLessThan(text.length * 12);
});
