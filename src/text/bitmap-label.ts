import { BitmapFont } from '../assets/bitmap-font.js';
import { finite, object, positive, reject, type Subject } from '../checks.js';
import { checkKeys } from '../option-keys.js';
import { GlyphBlock, type GlyphStyle } from './glyph-block.js';
import { resolveLineStyle } from './line-style.js';
import { checkText, TextNode } from './text-node.js';

/** Lengths are in the label's own units. */
export interface BitmapLabelStyle {
  /** The font's own size by default. Whole multiples of that keep pixel art even. */
  fontSize?: number;
  /** How lines of different widths line up. `left` by default. The anchor point places the label as a whole. */
  align?: 'left' | 'center' | 'right';
  /** Lines wrap to stay within this. No limit by default. */
  maxWidth?: number;
  /** From one line to the next. By default the font's own, scaled with `fontSize`. */
  lineHeight?: number;
  /** Added between characters. It may be negative. 0 by default. */
  letterSpacing?: number;
}

const STYLE_KEYS: (keyof BitmapLabelStyle)[] = [
  'fontSize',
  'align',
  'maxWidth',
  'lineHeight',
  'letterSpacing',
];

/**
 * A node that shows text in a bitmap font, which its colour tints. Its content size is always that of the text, and its
 * anchor starts at its centre. It is one node however long the text is, and costs one `drawImage` a glyph.
 */
export class BitmapLabel extends TextNode {
  /** @internal As it was given. */
  private $style: BitmapLabelStyle;
  /** @internal */
  declare protected $block: GlyphBlock;

  constructor(text: string | number, font: BitmapFont, style: BitmapLabelStyle = {}) {
    const subject = 'new BitmapLabel';
    const shown = checkText(subject, text);
    const resolved = resolveStyle(subject, font, style);
    super();
    this.$style = { ...style };
    this.$layOut(shown, resolved);
  }

  /** The font that it is shown in. */
  getFont(): BitmapFont {
    return this.$block.style.font;
  }

  /** Shows the same text in another font. Options that were not given take that font's defaults. */
  setFont(font: BitmapFont): void {
    this.$layOut(this.text, resolveStyle(this, font, this.$style));
  }

  /** A copy of the options that have been given. */
  getStyle(): BitmapLabelStyle {
    return { ...this.$style };
  }

  /** Changes the options named, and keeps the rest. `undefined` restores a default. */
  setStyle(changes: BitmapLabelStyle): void {
    const style = { ...this.$style, ...object(this, 'the style', changes) };
    this.$layOut(this.text, resolveStyle(this, this.getFont(), style));
    this.$style = style;
  }

  /** The text as it is shown, after wrapping. */
  getLines(): string[] {
    return this.$block.lines;
  }

  /** @internal */
  protected override $content(): GlyphBlock {
    return this.$block;
  }

  /** @internal */
  protected override $layOut(text: string, style: GlyphStyle = this.$block.style): void {
    this.$show(text, new GlyphBlock(text, style, this.$block));
  }
}

function resolveStyle(subject: Subject, font: BitmapFont, style: BitmapLabelStyle): GlyphStyle {
  if (!(font instanceof BitmapFont)) reject(subject, 'the font', 'a BitmapFont, from loadBitmapFont', font);
  checkKeys(subject, 'the style', style, STYLE_KEYS);
  const { fontSize = font.size, letterSpacing = 0 } = style;
  const scale = positive(subject, 'fontSize', fontSize) / font.size;
  return {
    font,
    scale,
    ...resolveLineStyle(subject, style, font.lineHeight * scale),
    letterSpacing: finite(subject, 'letterSpacing', letterSpacing),
  };
}
