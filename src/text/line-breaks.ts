// Splits a paragraph into lines. It knows nothing of fonts or canvases: the caller says what fits.
import { graphemesOf, hiddenBreaksOf } from './segments.js';

/** Part of a text, from one index up to another. */
export interface Stretch {
  readonly start: number;
  readonly end: number;
}

export type Fits = (start: number, end: number) => boolean;

/** Not the no-break spaces. */
const SPACE = /^[ \t\u2000-\u2006\u2008-\u200b\u3000]$/;
const HYPHEN = /^[-‐–—]$/;
/** Written without spaces, so that a line may break on either side. Korean has spaces, and breaks at them. */
const UNSPACED =
  /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{Emoji_Presentation}\u3001-\u303f\u30fb\u30fc\uff01-\uff9f]|\ufe0f/u;
const NEVER_FIRST =
  /^[\p{Pe}\p{Pf}!%,.:;?…‥、。々〜ๆฯ・ーゝゞヽヾ！％，．：；？ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ\u00a0\u202f\u2060]/u;
const NEVER_LAST = /^[\p{Ps}\p{Pi}\u00a0\u202f\u2060]/u;

/**
 * Breaks wherever a line would not fit, dropping the spaces there. A word too long for a line is split, but a grapheme
 * never is, so a line of one grapheme may be too wide. `from` is 0, or a line's start that {@link canResumeAt}.
 */
export function wrap(paragraph: string, from: number, fits: Fits): Stretch[] {
  const lines: Stretch[] = [];
  let start = from;
  let end = from;
  for (const word of wordsOf(paragraph, from)) {
    if (fits(start, word.end)) {
      end = word.end;
      continue;
    }
    if (end > start) lines.push({ start, end });
    ({ start, end } = word);
    if (fits(start, end)) continue;
    end = start;
    for (const { length } of word.graphemes) {
      if (end > start && !fits(start, end + length)) {
        lines.push({ start, end });
        start = end;
      }
      end += length;
    }
  }
  lines.push({ start, end });
  return lines;
}

/** Whether the lines that follow one that starts here are the same whatever came before. */
export function canResumeAt(paragraph: string, start: number): boolean {
  return SPACE.test(paragraph[start - 1]) || UNSPACED.test(paragraph[start]);
}

interface Word {
  start: number;
  end: number;
  graphemes: string[];
}

/** The pieces that a line may break between. */
function wordsOf(paragraph: string, from: number): Word[] {
  const words: Word[] = [];
  const rest = paragraph.slice(from);
  const hiddenBreaks = hiddenBreaksOf(rest);
  let end = from;
  for (const grapheme of graphemesOf(rest)) {
    const start = end;
    end += grapheme.length;
    if (SPACE.test(grapheme)) continue;
    const word = words.at(-1);
    if (word?.end !== start || breaksBetween(word.graphemes, grapheme, hiddenBreaks.has(start - from))) {
      words.push({ start, end, graphemes: [grapheme] });
    } else {
      word.graphemes.push(grapheme);
      word.end = end;
    }
  }
  return words;
}

function breaksBetween(word: string[], next: string, isHiddenBreak: boolean): boolean {
  const last = word.at(-1)!;
  if (NEVER_LAST.test(last) || NEVER_FIRST.test(next)) return false;
  // A hyphen that starts a word is a minus sign.
  return (
    isHiddenBreak || UNSPACED.test(last) || UNSPACED.test(next) || (word.length > 1 && HYPHEN.test(last))
  );
}
