// Stacks a text's paragraphs and lines, for labels and bitmap labels alike. It keeps every line of the last layout
// that a change cannot have moved, so a long text costs little more to add to than a short one.
import { union, type Rect } from '../geometry.js';
import { canResumeAt, wrap, type Stretch } from './line-breaks.js';
import type { LineStyle } from './line-style.js';
import { graphemesOf } from './segments.js';

const NEWLINE = /\r\n|[\n\r\u2028\u2029]/g;

/** Part of a paragraph in one look. Two looks with the same key are the same. */
export interface Run<Look> extends Stretch {
  readonly key: string;
  readonly look: Look;
}

/** A line that has been set. Its stretch is in its paragraph, and its ink is from its own bottom left. */
export interface Line extends Stretch {
  readonly text: string;
  readonly width: number;
  readonly height: number;
  readonly ink: Rect | null;
}

export interface Paragraph<Look> {
  readonly text: string;
  /** They cover the text in order, and there is always one. */
  readonly runs: readonly Run<Look>[];
  readonly isRightToLeft: boolean;
}

/** What differs between kinds of font. */
export interface Typesetter<Look, L extends Line> {
  isRightToLeft(text: string): boolean;
  measure(paragraph: Paragraph<Look>, start: number, end: number): number;
  set(paragraph: Paragraph<Look>, stretch: Stretch): L;
}

interface SetParagraph<Look, L> extends Paragraph<Look> {
  readonly lines: readonly L[];
  /** Found when a typewriter first needs them. */
  graphemes?: string[];
}

/** A line in its place, from the layout's bottom left. */
export interface Row<L> {
  readonly line: L;
  readonly x: number;
  readonly y: number;
  /** Where its paragraph starts in the whole text. */
  readonly offset: number;
}

/** It never changes. */
export class Layout<Look, L extends Line> {
  /** From the top down. */
  readonly rows: Row<L>[] = [];
  readonly width: number = 0;
  readonly height: number = 0;
  /** Around all that it paints. Null if that is nothing. */
  readonly ink: Rect | null = null;
  /** The furthest that any row's ink reaches above or below its bottom edge. */
  readonly reach: number = 0;
  private readonly paragraphs: SetParagraph<Look, L>[] = [];
  private readonly offsets: number[] = [];

  /** `runs` cover the whole text. `last` is an earlier layout by the same typesetter at the same `maxWidth`. */
  constructor(
    text: string,
    runs: readonly Run<Look>[],
    { maxWidth, indent }: LineStyle,
    typesetter: Typesetter<Look, L>,
    last?: Layout<Look, L>,
  ) {
    const before = last?.paragraphs ?? [];
    const known = new Map(before.map((paragraph) => [paragraph.text, paragraph]));
    for (const [offset, part, partRuns] of paragraphsOf(text, runs)) {
      const earlier = known.get(part) ?? before[this.paragraphs.length];
      const paragraph = setParagraph(part, partRuns, maxWidth, typesetter, earlier);
      this.paragraphs.push(paragraph);
      this.offsets.push(offset);
      for (const { width, height } of paragraph.lines) {
        this.width = Math.max(this.width, width);
        this.height += height;
      }
    }
    let depth = 0;
    for (const [index, { lines, isRightToLeft }] of this.paragraphs.entries()) {
      for (const line of lines) {
        const x = (this.width - line.width) * (indent ?? Number(isRightToLeft));
        const y = this.height - (depth += line.height);
        this.rows.push({ line, x, y, offset: this.offsets[index] });
        const { ink } = line;
        if (!ink) continue;
        this.ink = union(this.ink, { x: x + ink.x, y: y + ink.y, width: ink.width, height: ink.height });
        this.reach = Math.max(this.reach, -ink.y, ink.y + ink.height);
      }
    }
  }

  /** In graphemes. Each line end is one. */
  get characterCount(): number {
    const sum = this.paragraphs.reduce((count, paragraph) => count + graphemesIn(paragraph).length + 1, 0);
    return Math.max(sum - 1, 0);
  }

  /** The index in the text at which its first `count` characters end. Infinity if it has no more than that. */
  indexAfter(count: number): number {
    let left = Math.floor(count);
    for (let index = 0; index < this.paragraphs.length && left < Infinity; index++) {
      const paragraph = this.paragraphs[index];
      const graphemes = graphemesIn(paragraph);
      if (left < graphemes.length) {
        if (graphemes.length === paragraph.text.length) return this.offsets[index] + left;
        let end = this.offsets[index];
        for (let i = 0; i < left; i++) end += graphemes[i].length;
        return end;
      }
      left = Math.max(left - graphemes.length - 1, 0);
    }
    return Infinity;
  }
}

function graphemesIn(paragraph: SetParagraph<unknown, unknown>): string[] {
  return (paragraph.graphemes ??= graphemesOf(paragraph.text));
}

function* paragraphsOf<Look>(
  text: string,
  runs: readonly Run<Look>[],
): Generator<[offset: number, text: string, runs: Run<Look>[]]> {
  let start = 0;
  for (const { 0: newline, index: end } of text ? `${text}\u2029`.matchAll(NEWLINE) : []) {
    const own = runsIn(runs, start, end).map(({ key, look, ...run }) => ({
      key,
      look,
      start: Math.max(run.start, start) - start,
      end: Math.min(run.end, end) - start,
    }));
    yield [start, text.slice(start, end), own];
    start = end + newline.length;
  }
}

/** The runs that a stretch touches, uncut. An empty stretch has the one that it stands in. */
export function runsIn<Look>(runs: readonly Run<Look>[], start: number, end: number): readonly Run<Look>[] {
  if (runs.length === 1) return runs;
  let [first, last] = [0, runs.length - 1];
  while (first < last) {
    const middle = (first + last) >> 1;
    if (runs[middle].end <= start) first = middle + 1;
    else last = middle;
  }
  while (runs[last + 1]?.start < end) last++;
  return runs.slice(first, last + 1);
}

function setParagraph<Look, L extends Line>(
  text: string,
  runs: readonly Run<Look>[],
  maxWidth: number,
  typesetter: Typesetter<Look, L>,
  earlier: SetParagraph<Look, L> | undefined,
): SetParagraph<Look, L> {
  const change = earlier ? firstChange(earlier, text, runs) : 0;
  if (earlier && change === Infinity) return earlier;
  const paragraph = { text, runs, isRightToLeft: typesetter.isRightToLeft(text) };
  const old = earlier?.isRightToLeft === paragraph.isRightToLeft ? earlier.lines : [];
  // A line's end depends on the first word of the next, so the line before the changed one is set again too.
  let kept = old.findLastIndex(({ start }) => start < change) - 1;
  while (kept > 0 && !canResumeAt(text, old[kept].start)) kept--;

  const fits = (start: number, end: number): boolean => typesetter.measure(paragraph, start, end) <= maxWidth;
  let stretches: Stretch[];
  if (kept > 0) stretches = wrap(text, old[kept].start, fits);
  else if (maxWidth === Infinity || fits(0, text.length)) stretches = [{ start: 0, end: text.length }];
  else stretches = wrap(text, 0, fits);
  const lines = stretches.map((stretch) => typesetter.set(paragraph, stretch));
  return { ...paragraph, lines: kept > 0 ? old.slice(0, kept).concat(lines) : lines };
}

/** The first index at which the text or its look differs. Infinity if none does. */
function firstChange<Look>(earlier: Paragraph<Look>, text: string, runs: readonly Run<Look>[]): number {
  let change = Infinity;
  if (text !== earlier.text) {
    change = text.startsWith(earlier.text) ? earlier.text.length : 0;
    while (text.charCodeAt(change) === earlier.text.charCodeAt(change)) change++;
  }
  for (const [index, { key, start, end }] of runs.entries()) {
    const old = earlier.runs[index];
    if (key !== old?.key) return Math.min(change, start);
    if (end !== old.end) return Math.min(change, end, old.end);
  }
  return change;
}
