// Games make the same short labels again and again, as with damage numbers. The latest styles and texts are remembered,
// so that such a label is neither checked nor measured afresh.
import type { Subject } from '../checks.js';
import { copyColor, runsOf } from './spans.js';
import { TextBlock } from './text-block.js';
import { resolveStyle, type LabelStyle, type TextStyle } from './text-style.js';
import { fontRevision } from './web-fonts.js';

const MOST_STYLES = 16;
const MOST_TEXTS = 1024;
const LONGEST_TEXT = 24;

/** Neither part ever changes. */
interface SharedStyle {
  readonly given: LabelStyle;
  readonly resolved: TextStyle;
}

const styles: SharedStyle[] = [];
/** By font, colour and text, oldest first. */
const blocks = /* @__PURE__ */ new Map<string, TextBlock>();

/** Throws if the style is not valid. */
export function sharedStyle(subject: Subject, style: LabelStyle): SharedStyle {
  for (const shared of styles) if (isSame(shared.given, style)) return shared;
  const shared = { resolved: resolveStyle(subject, style), given: copyStyle(style) };
  if (styles.unshift(shared) > MOST_STYLES) styles.pop();
  return shared;
}

export function sharedBlock(text: string, style: TextStyle): TextBlock {
  const name = text.length <= LONGEST_TEXT ? `${style.font} ${style.fill.css} ${text}` : '';
  const known = blocks.get(name);
  if (known?.style === style && known.fontRevision === fontRevision) return known;
  const block = new TextBlock(text, runsOf('new Label', [{ text }], {}, style), style);
  if (name && blocks.set(name, block).size > MOST_TEXTS) blocks.delete(blocks.keys().next().value!);
  return block;
}

export function copyStyle(style: LabelStyle): LabelStyle {
  const copy = copyColor(style);
  if (copy.outline) copy.outline = copyColor(copy.outline);
  return copy;
}

/** For styles, and the objects within them. */
function isSame(known: unknown, other: unknown): boolean {
  if (!isPlain(known) || !isPlain(other)) return known === other;
  for (const key in other) if (!(key in known)) return false;
  for (const key in known) if (!isSame(known[key], other[key])) return false;
  return true;
}

function isPlain(value: unknown): value is Record<string, unknown> {
  return value?.constructor === Object;
}
