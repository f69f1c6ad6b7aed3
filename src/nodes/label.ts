import { ANCHOR_X } from '../../assembly/layout.js';
import { object, reject, type Subject } from '../checks.js';
import type { Size } from '../geometry.js';
import { setPair } from '../scene/fields.js';
import { Node } from '../scene/node.js';
import { setInk, setPainter } from '../scene/paint.js';
import { resize } from '../scene/placement.js';
import { TextBlock } from './text/text-block.js';
import { resolveStyle, type LabelStyle, type TextStyle } from './text/text-style.js';
import { checkFonts, fontRevision, unwatchFonts, watchFonts } from './text/web-fonts.js';

/**
 * A node that shows text, sharp at any scale. Its content size is always that of the text, and its anchor starts at
 * its centre. It is laid out again when a web font arrives.
 */
export class Label extends Node {
  /** @internal */
  $text = '';
  /** @internal As it was given. */
  $style: LabelStyle;
  /** @internal */
  $block!: TextBlock;
  /** @internal The fonts that the block was measured with. */
  $fontRevision = 0;

  constructor(text: string = '', style: LabelStyle = {}) {
    checkText('new Label', text);
    const resolved = resolveStyle('new Label', style);
    super();
    setPair(this, ANCHOR_X, 'the anchor point', 0.5, 0.5);
    this.$style = copyStyle(style);
    checkFonts();
    layOut(this, text, resolved);
  }

  /** What it says. A newline starts a new line. Setting the same text again costs nothing. */
  get text(): string {
    return this.$text;
  }

  set text(value: string) {
    if (checkText(this, value) !== this.$text) layOut(this, value, this.$block.style);
  }

  /** Same as reading {@link text}. */
  getString(): string {
    return this.text;
  }

  /** Same as setting {@link text}. */
  setString(value: string): void {
    this.text = value;
  }

  /** A copy of the options that have been given. */
  getStyle(): LabelStyle {
    return copyStyle(this.$style);
  }

  /** Changes the options named, and keeps the rest. `undefined` restores a default. */
  setStyle(changes: LabelStyle): void {
    const style = { ...this.$style, ...object(this, 'the style', changes) };
    layOut(this, this.$text, resolveStyle(this, style));
    this.$style = copyStyle(style);
  }

  /** The text as it is shown, after wrapping. */
  getLines(): string[] {
    catchUp(this);
    return this.$block.lines.map((line) => line.text);
  }

  /** The widest line's width, and the lines' total height. */
  override getContentSize(): Size {
    catchUp(this);
    return super.getContentSize();
  }

  /** @internal Only labels on a stage are watched, so a forgotten one can be collected. */
  override $entered(): void {
    watchFonts(this);
    this.$fontsChanged();
  }

  /** @internal */
  override $exited(): void {
    unwatchFonts(this);
  }

  /** @internal */
  $fontsChanged(): void {
    if (this.$fontRevision !== fontRevision) layOut(this, this.$text, this.$block.style);
  }
}

function checkText(subject: Subject, text: string): string {
  if (typeof text !== 'string')
    reject(subject, 'the text', 'a string (use String(value) for a number)', text);
  return text;
}

function copyStyle(style: LabelStyle): LabelStyle {
  const copy = { ...style };
  if (typeof copy.color === 'object') copy.color = { ...copy.color };
  if (copy.outline) {
    const { color, width } = copy.outline;
    copy.outline = { color: typeof color === 'object' ? { ...color } : color, width };
  }
  return copy;
}

function catchUp(label: Label): void {
  checkFonts();
  label.$fontsChanged();
}

function layOut(label: Label, text: string, style: TextStyle): void {
  const block = new TextBlock(text, style);
  resize(label, block.width, block.height);
  setPainter(label, block.ink ? block : undefined);
  setInk(label, block.ink);
  label.$text = text;
  label.$block = block;
  label.$fontRevision = fontRevision;
}
