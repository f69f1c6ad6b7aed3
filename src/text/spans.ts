// Parts of a label's text with looks of their own. They are data: nothing in a text is ever read as markup.
import { positive, reject, type Subject } from '../checks.js';
import { Pigment, type ColorValue } from '../draw/pigment.js';
import { checkKeys } from '../option-keys.js';
import type { Run } from './layout.js';
import { checkText } from './text-node.js';
import { fontOf, type LabelStyle, type TextStyle } from './text-style.js';

/** Part of a {@link Label}'s text. What it does not set, it takes from the label's style. */
export interface TextSpan extends Pick<
  LabelStyle,
  'color' | 'fontSize' | 'fontWeight' | 'fontStyle' | 'fontFamily'
> {
  /** What it says. */
  text: string | number;
}

export interface Look {
  /** As the canvas takes it. */
  readonly font: string;
  readonly fontSize: number;
  /** Undefined for the label's own, which can then change without a new layout. */
  readonly fill: Pigment | undefined;
}

const SPAN_KEYS: (keyof TextSpan)[] = ['text', 'color', 'fontSize', 'fontWeight', 'fontStyle', 'fontFamily'];

/** Returns copies. */
export function checkSpans(subject: Subject, spans: readonly (TextSpan | string | number)[]): TextSpan[] {
  if (!Array.isArray(spans)) reject(subject, 'the spans', 'an array', spans);
  return Array.from(spans, (given: TextSpan | string | number) => {
    const span = typeof given === 'object' ? checkKeys(subject, 'a span', given, SPAN_KEYS) : { text: given };
    return { ...copyColor(span), text: checkText(subject, span.text) };
  });
}

export function copyColor<T extends object>(owner: T & { color?: ColorValue }): T {
  return typeof owner.color === 'object' && owner.color
    ? { ...owner, color: { ...owner.color } }
    : { ...owner };
}

/** Throws if a span's look is not valid. Neighbours that look alike become one run, which keeps their kerning. */
export function runsOf(
  subject: Subject,
  spans: readonly TextSpan[],
  given: LabelStyle,
  style: TextStyle,
): Run<Look>[] {
  const plain: Look = { font: style.font, fontSize: style.fontSize, fill: undefined };
  const looks = new Map<string, Look>();
  const runs: Run<Look>[] = [];
  let end = 0;
  for (const { text, ...own } of spans) {
    const name = JSON.stringify(own);
    const look = name === '{}' ? plain : (looks.get(name) ?? lookOf(subject, own, given, style));
    looks.set(name, look);
    const key = `${look.font} ${look.fill?.css}`;
    if (text === '') continue;
    const start = runs.at(-1)?.key === key ? runs.pop()!.start : end;
    end += `${text}`.length;
    runs.push({ start, end, key, look });
  }
  return runs;
}

function lookOf(subject: Subject, own: Omit<TextSpan, 'text'>, given: LabelStyle, style: TextStyle): Look {
  const {
    color,
    fontSize = style.fontSize,
    fontWeight = given.fontWeight,
    fontStyle = given.fontStyle,
    fontFamily = given.fontFamily,
  } = own;
  return {
    font: fontOf(subject, { fontWeight, fontStyle, fontFamily }, positive(subject, 'fontSize', fontSize)),
    fontSize,
    fill: color === undefined ? undefined : new Pigment(subject, 'color', color),
  };
}
