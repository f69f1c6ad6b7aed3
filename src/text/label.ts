import { object } from '../checks.js';
import type { Vector } from '../draw/content.js';
import type { Size } from '../geometry.js';
import { copyStyle, sharedBlock, sharedStyle } from './sharing.js';
import { checkSpans, runsOf, type TextSpan } from './spans.js';
import { TextBlock } from './text-block.js';
import { checkText, TextNode } from './text-node.js';
import { painterOf } from './text-painter.js';
import { resolveStyle, type LabelStyle, type TextStyle } from './text-style.js';
import { checkFonts, fontRevision, unwatchFonts, watchFonts } from './web-fonts.js';

/**
 * A node that shows text, sharp at any scale. Its content size is always that of the text, and its anchor starts at
 * its centre. It is laid out again when a web font arrives.
 */
export class Label extends TextNode {
  /** @internal As it was given. */
  private $style: LabelStyle;
  /** @internal */
  declare protected $block: TextBlock;
  /** @internal As they were given. Undefined for plain text. */
  private $spans: readonly TextSpan[] | undefined;

  constructor(text: string | number | readonly (TextSpan | string | number)[] = '', style: LabelStyle = {}) {
    const subject = 'new Label';
    const spans = Array.isArray(text) ? checkSpans(subject, text) : undefined;
    const plain = spans ? textOf(spans) : checkText(subject, text);
    checkFonts();
    const { given, resolved } = sharedStyle(subject, style);
    const block = spans
      ? new TextBlock(plain, runsOf(subject, spans, given, resolved), resolved)
      : sharedBlock(plain, resolved);
    super();
    this.$style = given;
    this.$spans = spans;
    this.$show(plain, block);
  }

  /** A copy of the spans, or the plain text as one span. */
  getSpans(): TextSpan[] {
    return checkSpans(this, this.$spans ?? [this.text]);
  }

  /** Shows a text whose parts have looks of their own. Setting {@link text} makes it plain again. */
  setSpans(spans: readonly (TextSpan | string | number)[]): void {
    const checked = checkSpans(this, spans);
    this.$restyle(textOf(checked), checked, this.$style, this.$block.style);
  }

  /** A copy of the options that have been given. */
  getStyle(): LabelStyle {
    return copyStyle(this.$style);
  }

  /** Changes the options named, and keeps the rest. `undefined` restores a default. */
  setStyle(changes: LabelStyle): void {
    const style = { ...this.$style, ...object(this, 'the style', changes) };
    this.$restyle(this.text, this.$spans, style, resolveStyle(this, style));
    this.$style = copyStyle(style);
  }

  /** The text as it is shown, after wrapping. */
  getLines(): string[] {
    catchUp(this);
    return this.$block.lines;
  }

  /** The widest line's width, and the lines' total height. */
  override getContentSize(): Size {
    return super.getContentSize();
  }

  /** @internal */
  override $refreshSize(): void {
    catchUp(this);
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
    const { style, fontRevision: measuredWith } = this.$block;
    if (measuredWith !== fontRevision) this.$restyle(this.text, this.$spans, this.$style, style);
  }

  /** @internal */
  protected override $content(): Vector {
    return painterOf(this.$block);
  }

  /** @internal */
  protected override $shows(text: string): boolean {
    return !this.$spans && super.$shows(text);
  }

  /** @internal */
  protected override $layOut(text: string): void {
    this.$restyle(text, undefined, this.$style, this.$block.style);
  }

  /** @internal */
  private $restyle(
    text: string,
    spans: readonly TextSpan[] | undefined,
    given: LabelStyle,
    style: TextStyle,
  ): void {
    this.$show(
      text,
      new TextBlock(text, runsOf(this, spans ?? [{ text }], given, style), style, this.$block),
    );
    this.$spans = spans;
  }
}

function textOf(spans: readonly TextSpan[]): string {
  return spans.map(({ text }) => text).join('');
}

function catchUp(label: Label): void {
  checkFonts();
  label.$fontsChanged();
}
