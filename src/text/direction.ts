// Which way text runs. A canvas orders the letters of one string; this orders the strings of a line that has several.
import type { Stretch } from './line-breaks.js';

/** Letters, and the two invisible marks that stand for one. */
const STRONG = /[\p{L}\u061c\u200e\u200f]/u;
const STRONG_OR_NUMBER = /[\p{L}\u061c\u200e\u200f]|([#\p{Sc}]?\p{Nd}+(?:[.,:/+-]\p{Nd}+)*[%°\p{Sc}]?)/gu;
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
  let followsCounter = false;
  for (const { 0: token, 1: number, index } of line.matchAll(STRONG_OR_NUMBER)) {
    // A number runs left to right, and belongs with the word before it.
    const isCounter: boolean = number
      ? followsCounter || isRightToLeft
      : RIGHT_TO_LEFT.test(token) !== isRightToLeft;
    if (isCounter) {
      if (!followsCounter && found.at(-1)?.end !== index) found.push({ start: index, end: index });
      found.at(-1)!.end = index + token.length + marksAfter(line, index + token.length);
    }
    if (!number) followsCounter = isCounter;
  }
  return found;
}

function marksAfter(line: string, index: number): number {
  return /^\p{M}*/u.exec(line.slice(index))![0].length;
}
