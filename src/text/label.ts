import { object } from '../checks.js';
import type { Size } from '../geometry.js';
import { TextBlock } from './text-block.js';
import { checkText, TextNode } from './text-node.js';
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
  private $block!: TextBlock;
  /** @internal The fonts that the block was measured with. */
  private $fontRevision = 0;

  constructor(text: string = '', style: LabelStyle = {}) {
    checkText('new Label', text);
    const resolved = resolveStyle('new Label', style);
    super();
    this.$style = copyStyle(style);
    checkFonts();
    this.$layOut(text, resolved);
  }

  /** A copy of the options that have been given. */
  getStyle(): LabelStyle {
    return copyStyle(this.$style);
  }

  /** Changes the options named, and keeps the rest. `undefined` restores a default. */
  setStyle(changes: LabelStyle): void {
    const style = { ...this.$style, ...object(this, 'the style', changes) };
    this.$layOut(this.text, resolveStyle(this, style));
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
    if (this.$fontRevision !== fontRevision) this.$layOut(this.text);
  }

  /** @internal */
  protected override $layOut(text: string, style: TextStyle = this.$block.style): void {
    const block = new TextBlock(text, style);
    this.$show(text, block);
    this.$block = block;
    this.$fontRevision = fontRevision;
  }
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
