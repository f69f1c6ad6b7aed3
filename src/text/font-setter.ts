// Measures and sets lines in the canvas's fonts.
import { scratchContext } from '../draw/scratch.js';
import { union, type Rect } from '../geometry.js';
import { countercurrentsOf, startsRightToLeft } from './direction.js';
import { JOIN_AFTER, JOIN_BEFORE, joinedSlice, joinsAt } from './joining.js';
import { runsIn, type Line, type Paragraph, type Typesetter } from './layout.js';
import type { Stretch } from './line-breaks.js';
import { rulerOf, WHOLE_NUMBER, type Metrics, type Ruler, type SetNumber } from './ruler.js';
import type { Look } from './spans.js';
import { USUAL_LINE_HEIGHT, type TextStyle } from './text-style.js';
import { currentFont } from './web-fonts.js';

/** In ems. Glyphs are measured at one size and drawn at any, and hinting moves their edges. */
const INK_MARGIN = 0.15;

/** What one `fillText` draws. */
export interface Piece {
  readonly text: string;
  /** In its paragraph. A joiner at the start of the text counts as part of what comes before. */
  readonly start: number;
  readonly look: Look;
  readonly font: string;
  readonly isRightToLeft: boolean;
  /** The side where it starts, from the line's left. */
  readonly x: number;
  /** Set if the whole of the piece, before any cut, is a whole number. */
  readonly number: SetNumber | undefined;
}

export interface TextLine extends Line {
  readonly pieces: readonly Piece[];
  /** Above the line's bottom. */
  readonly baseline: number;
}

interface Part extends Stretch {
  readonly look: Look;
  readonly isRightToLeft: boolean;
}

/** It serves one layout, during which nothing else sets the scratch context's font. */
export class FontSetter implements Typesetter<Look, TextLine> {
  private readonly style: TextStyle;
  private readonly context = scratchContext();
  private font = '';

  constructor(style: TextStyle) {
    this.style = style;
  }

  isRightToLeft(text: string): boolean {
    const { direction } = this.style;
    return direction === 'auto' ? startsRightToLeft(text) : direction === 'rtl';
  }

  measure(paragraph: Paragraph<Look>, start: number, end: number): number {
    let width = 0;
    for (const part of partsOf(paragraph, start, end))
      width += this.metricsOf(joinedSlice(paragraph.text, part.start, part.end), part.look).width;
    return width;
  }

  set(paragraph: Paragraph<Look>, { start, end }: Stretch): TextLine {
    const parts = partsOf(paragraph, start, end);
    const { look: largest } = parts.reduce((a, b) => (b.look.fontSize > a.look.fontSize ? b : a));
    const { fontSize } = largest;
    const height = this.style.hasFixedLines ? this.style.lineHeight : fontSize * USUAL_LINE_HEIGHT;
    const { fontBoundingBoxAscent = fontSize * 0.9, fontBoundingBoxDescent = fontSize * 0.2 } =
      this.rulerOf(largest).letter;
    const baseline = (height - fontBoundingBoxAscent + fontBoundingBoxDescent) / 2;

    let width = 0;
    let ink: Rect | null = null;
    const pieces = parts.map(({ look, isRightToLeft, ...part }): Piece => {
      const text = joinedSlice(paragraph.text, part.start, part.end);
      const number = WHOLE_NUMBER.test(text) ? this.numberOf(text, look) : undefined;
      const metrics = number ?? this.metricsOf(text, look);
      const left = width;
      ink = union(ink, inkOf(left, baseline, metrics, look.fontSize, this.style.outlineWidth));
      width += metrics.width;
      const x = isRightToLeft ? width : left;
      const first = part.start - (joinsAt(paragraph.text, part.start) ? JOIN_BEFORE.length : 0);
      return { text, start: first, look, font: currentFont(look.font), isRightToLeft, x, number };
    });
    return { start, end, text: paragraph.text.slice(start, end), width, height, ink, pieces, baseline };
  }

  /** What shows of a piece's first `length` code units, with each letter where it is in the whole. */
  cut(piece: Piece, length: number): Piece[] {
    const { text, look, isRightToLeft, x } = piece;
    if (length <= 0) return [];
    if (length >= text.length) return [piece];
    // A joiner keeps an Arabic letter in the form that it has before the next.
    const shown = text.slice(0, length) + (joinsAt(text, length) ? JOIN_AFTER : '');
    const counter = countercurrentsOf(text, isRightToLeft).find(
      ({ start, end }) => start < length && length < end,
    );
    if (!counter) return [{ ...piece, text: shown }];
    // Words that run the other way grow from their far end.
    const far = this.metricsOf(text.slice(0, counter.end), look).width;
    return [
      { ...piece, text: text.slice(0, counter.start) },
      {
        ...piece,
        text: shown.slice(counter.start),
        isRightToLeft: !isRightToLeft,
        x: isRightToLeft ? x - far : x + far,
      },
    ];
  }

  private numberOf(text: string, look: Look): SetNumber {
    return this.rulerOf(look).setNumber(text, (part) => this.metricsOf(part, look));
  }

  private rulerOf(look: Look): Ruler {
    return rulerOf(currentFont(look.font), (text) => this.metricsOf(text, look));
  }

  private metricsOf(text: string, { font, fontSize }: Look): Metrics {
    if (!this.context) return { width: estimateEms(text) * fontSize };
    if (font !== this.font) this.context.font = currentFont((this.font = font));
    return this.context.measureText(text);
  }
}

/** A line's parts, each in one look, from left to right. */
function partsOf({ text, runs, isRightToLeft }: Paragraph<Look>, start: number, end: number): Part[] {
  const cut = (from: number, to: number, isBackwards: boolean): Part[] => {
    const parts = runsIn(runs, from, to).map((run) => ({
      start: Math.max(run.start, from),
      end: Math.min(run.end, to),
      look: run.look,
      isRightToLeft: isBackwards,
    }));
    return isBackwards ? parts.toReversed() : parts;
  };
  const whole = cut(start, end, isRightToLeft);
  if (whole.length === 1) return whole;

  const currents: Part[][] = [];
  let at = start;
  for (const counter of countercurrentsOf(text.slice(start, end), isRightToLeft)) {
    if (start + counter.start > at) currents.push(cut(at, start + counter.start, isRightToLeft));
    currents.push(cut(start + counter.start, (at = start + counter.end), !isRightToLeft));
  }
  if (at < end) currents.push(cut(at, end, isRightToLeft));
  return (isRightToLeft ? currents.toReversed() : currents).flat();
}

/** With no canvas to ask: an em for each CJK character or emoji, none for marks and joiners, and 0.55 for the rest. */
function estimateEms(text: string): number {
  const visible = text.replace(/\u200d.|[\p{M}\p{Cf}\p{Emoji_Modifier}]/gu, '');
  const wide = visible.match(/[\u2e80-\ud7a3\uff01-\uff60\p{sc=Han}\p{Emoji_Presentation}]/gu)?.length ?? 0;
  return wide + ([...visible].length - wide) * 0.55;
}

/** Never less than a usual line's box, since some canvases leave fallback fonts out of the glyphs' bounds. */
export function inkOf(x: number, y: number, metrics: Metrics, fontSize: number, outlineWidth: number): Rect {
  const margin = outlineWidth + fontSize * INK_MARGIN + 1;
  const left = Math.max(metrics.actualBoundingBoxLeft ?? 0, 0) + margin;
  const right = Math.max(metrics.actualBoundingBoxRight ?? 0, metrics.width) + margin;
  const above = Math.max(metrics.actualBoundingBoxAscent ?? 0, fontSize) + margin;
  const below = Math.max(metrics.actualBoundingBoxDescent ?? 0, fontSize / 4) + margin;
  return { x: x - left, y: y - below, width: left + right, height: above + below };
}
