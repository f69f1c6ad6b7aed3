// Where characters and words end, as a reader sees them.

/** Before U+0300, every code unit is a character of its own. */
const COMPOSED = /[\u0300-\u{10ffff}]/u;
/** Nearly a grapheme, for where there is no Intl.Segmenter. */
const CLUSTER = /\p{RI}{2}|.(?:\u200d.|[\p{M}\p{Emoji_Modifier}\u{e0020}-\u{e007f}])*/gsu;
/** Scripts with no spaces between words, which only a dictionary can find. */
const JOINED_WORDS = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]+/gu;

let graphemeSegmenter: Intl.Segmenter | undefined;
let wordSegmenter: Intl.Segmenter | undefined;

/** A letter with its accents, or an emoji of several parts, is one. */
export function graphemesOf(text: string): string[] {
  if (!COMPOSED.test(text)) return text.split('');
  if (!Intl.Segmenter) return text.match(CLUSTER)!;
  graphemeSegmenter ??= new Intl.Segmenter();
  return Array.from(graphemeSegmenter.segment(text), ({ segment }) => segment);
}

/** Where one word of Thai, Lao, Khmer or Burmese meets the next. */
export function hiddenBreaksOf(text: string): Set<number> {
  const breaks = new Set<number>();
  if (!Intl.Segmenter) return breaks;
  for (const run of text.matchAll(JOINED_WORDS)) {
    wordSegmenter ??= new Intl.Segmenter(undefined, { granularity: 'word' });
    for (const { index } of wordSegmenter.segment(run[0])) if (index) breaks.add(run.index + index);
  }
  return breaks;
}
