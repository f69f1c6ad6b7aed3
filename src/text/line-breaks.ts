// Splits text into lines. It knows nothing of fonts or canvases: widths come from the caller.

/** The width of a run of text on one line. */
export type Measure = (text: string) => number;

const NEWLINE = /\r\n|[\n\r\u2028\u2029]/;
/** Not the no-break spaces. */
const SPACE = /^[ \t\u2000-\u2006\u2008-\u200b\u3000]$/;
const HYPHEN = /^[-‐–—]$/;
/** Written without spaces, so that a line may break on either side. Korean has spaces, and breaks at them. */
const UNSPACED =
  /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{Emoji_Presentation}\u3001-\u303f\u30fb\u30fc\uff01-\uff9f]|\ufe0f/u;
const NEVER_FIRST =
  /^[\p{Pe}\p{Pf}!%,.:;?…‥、。々〜・ーゝゞヽヾ！％，．：；？ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ\u00a0\u202f\u2060]/u;
const NEVER_LAST = /^[\p{Ps}\p{Pi}\u00a0\u202f\u2060]/u;

let segmenter: Intl.Segmenter | undefined;

/**
 * Breaks at newlines, and wherever a line would be wider than `maxWidth`, dropping the spaces there. A word too long
 * for a line is split, but a grapheme never is, so a line of one grapheme may be too wide.
 */
export function breakLines(text: string, maxWidth: number, measure: Measure): string[] {
  const fits = (line: string): boolean => maxWidth === Infinity || measure(line) <= maxWidth;
  return text.split(NEWLINE).flatMap((paragraph) => (fits(paragraph) ? paragraph : wrap(paragraph, fits)));
}

interface Word {
  /** The spaces before it. */
  gap: string;
  graphemes: string[];
}

function wrap(paragraph: string, fits: (line: string) => boolean): string[] {
  const lines: string[] = [];
  let line = '';
  for (const { gap, graphemes } of wordsOf(paragraph)) {
    const longer = line + gap + graphemes.join('');
    if (fits(longer)) {
      line = longer;
      continue;
    }
    if (line) lines.push(line);
    line = graphemes.join('');
    if (fits(line)) continue;
    line = '';
    for (const grapheme of graphemes) {
      if (line && !fits(line + grapheme)) {
        lines.push(line);
        line = '';
      }
      line += grapheme;
    }
  }
  lines.push(line);
  return lines;
}

/** The pieces that a line may break between. */
function wordsOf(paragraph: string): Word[] {
  const words: Word[] = [];
  let gap = '';
  segmenter ??= new Intl.Segmenter();
  for (const { segment } of segmenter.segment(paragraph)) {
    const word = words.at(-1);
    if (SPACE.test(segment)) {
      gap += segment;
    } else if (!word || gap || breaksBetween(word.graphemes, segment)) {
      words.push({ gap, graphemes: [segment] });
      gap = '';
    } else {
      word.graphemes.push(segment);
    }
  }
  return words;
}

function breaksBetween(word: string[], next: string): boolean {
  const last = word.at(-1)!;
  if (NEVER_LAST.test(last) || NEVER_FIRST.test(next)) return false;
  // A hyphen that starts a word is a minus sign.
  return UNSPACED.test(last) || UNSPACED.test(next) || (word.length > 1 && HYPHEN.test(last));
}
