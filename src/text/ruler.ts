// What is measured only once in each font: its height, and its digits. A game shows new numbers in every frame, and
// asking the canvas about each would cost more than all the rest of its layout.

export const DIGITS = '0123456789';
export const WHOLE_NUMBER = /^\d{1,12}$/;

const MOST_FONTS = 32;

export type Metrics = Pick<TextMetrics, 'width'> & Partial<TextMetrics>;
/** Measures in the ruler's font. */
type Measure = (text: string) => Metrics;

/** A number's metrics, and where each of its digits starts. */
export interface SetNumber extends Metrics {
  readonly starts: readonly number[];
  /** Bounds that hold any one digit of the font. */
  readonly anyDigit: Metrics;
}

const rulers = /* @__PURE__ */ new Map<string, Ruler>();

export function rulerOf(font: string, measure: Measure): Ruler {
  if (!rulers.has(font)) rulers.set(font, new Ruler(measure));
  if (rulers.size > MOST_FONTS) rulers.delete(rulers.keys().next().value!);
  return rulers.get(font)!;
}

export class Ruler {
  /** Those of a fixed letter, so that the baseline stays put whatever the text is. */
  readonly letter: Metrics;
  private widths: number[] = [];
  /** By the two digits of a pair: from the start of the first to that of the second, which kerning may shorten. */
  private readonly steps: (number | undefined)[] = [];
  private anyDigit: Metrics | undefined;
  /** The furthest that a digit's ink reaches past its width. */
  private overhang = 0;

  constructor(measure: Measure) {
    this.letter = measure('x');
  }

  /** For a text that is a `WHOLE_NUMBER`. */
  setNumber(text: string, measure: Measure): SetNumber {
    const anyDigit = (this.anyDigit ??= this.measureDigits(measure));
    const { widths, steps } = this;
    const starts = [0];
    for (let i = 1; i < text.length; i++) {
      const pair = text.slice(i - 1, i + 1);
      starts.push(starts[i - 1] + (steps[+pair] ??= measure(pair).width - widths[+text[i]]));
    }
    const width = starts.at(-1)! + widths[+text.at(-1)!];
    return { ...anyDigit, width, actualBoundingBoxRight: width + this.overhang, starts, anyDigit };
  }

  private measureDigits(measure: Measure): Metrics {
    const all = Array.from(DIGITS, (digit) => measure(digit));
    const most = (read: (metrics: Metrics) => number | undefined): number =>
      Math.max(...all.map((metrics) => read(metrics) ?? 0));
    this.widths = all.map(({ width }) => width);
    this.overhang = most(({ width, actualBoundingBoxRight = width }) => actualBoundingBoxRight - width);
    return {
      width: Math.max(...this.widths),
      actualBoundingBoxLeft: most((metrics) => metrics.actualBoundingBoxLeft),
      actualBoundingBoxRight: most((metrics) => metrics.actualBoundingBoxRight),
      actualBoundingBoxAscent: most((metrics) => metrics.actualBoundingBoxAscent),
      actualBoundingBoxDescent: most((metrics) => metrics.actualBoundingBoxDescent),
    };
  }
}
