// Which way text runs. A canvas orders the letters of one string; this orders the strings of a line that has several.
import type { Stretch } from './line-breaks.js';

/** Letters, and the two invisible marks that stand for one. */
const STRONG = /[\p{L}\u200e\u200f]/u;
const STRONG_OR_DIGIT = /[\p{L}\u200e\u200f]|(\p{Nd})/gu;
/** The blocks of Hebrew, Arabic and the other right-to-left scripts. */
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** As in HTML's `dir="auto"`, the first letter decides. */
export function startsRightToLeft(text: string): boolean {
  return RIGHT_TO_LEFT.test(STRONG.exec(text)?.[0] ?? '');
}

/** The parts of a line that run against its paragraph, with the spaces and punctuation inside them. */
export function countercurrentsOf(line: string, isRightToLeft: boolean): Stretch[] {
  const found: { start: number; end: number }[] = [];
  let isOpen = false;
  for (const { 0: character, 1: digit, index } of line.matchAll(STRONG_OR_DIGIT)) {
    // Digits run left to right, but take their place among the right-to-left words that they follow.
    const isCounter: boolean = digit
      ? isOpen || isRightToLeft
      : RIGHT_TO_LEFT.test(character) !== isRightToLeft;
    if (isCounter && !isOpen) found.push({ start: index, end: index });
    if (isCounter) found.at(-1)!.end = index + character.length + marksAfter(line, index + character.length);
    isOpen = isCounter;
  }
  return found;
}

function marksAfter(line: string, index: number): number {
  return /^\p{M}*/u.exec(line.slice(index))![0].length;
}
