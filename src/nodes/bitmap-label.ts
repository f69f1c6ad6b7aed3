import { ANCHOR_X } from '../../assembly/layout.js';
import { BitmapFont } from '../assets/bitmap-font.js';
import { finite, object, positive, reject, type Subject } from '../checks.js';
import { setPair } from '../scene/fields.js';
import { Node } from '../scene/node.js';
import { setInk, setPainter } from '../scene/paint.js';
import { resize } from '../scene/placement.js';
import { checkKeys } from './option-keys.js';
import { GlyphBlock, type GlyphStyle } from './text/glyph-block.js';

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
const ALIGNMENTS = ['left', 'center', 'right'];

/**
 * A node that shows text in a bitmap font, which its colour tints. Its content size is always that of the text, and its
 * anchor starts at its centre. It is one node however long the text is, and costs one `drawImage` a glyph.
 */
export class BitmapLabel extends Node {
  /** @internal */
  $text = '';
  /** @internal As it was given. */
  $style: BitmapLabelStyle;
  /** @internal */
  $block!: GlyphBlock;

  constructor(text: string, font: BitmapFont, style: BitmapLabelStyle = {}) {
    const subject = 'new BitmapLabel';
    checkText(subject, text);
    const resolved = resolveStyle(subject, font, style);
    super();
    setPair(this, ANCHOR_X, 'the anchor point', 0.5, 0.5);
    this.$style = { ...style };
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

  /** The font that it is shown in. */
  getFont(): BitmapFont {
    return this.$block.style.font;
  }

  /** Shows the same text in another font. Options that were not given take that font's defaults. */
  setFont(font: BitmapFont): void {
    layOut(this, this.$text, resolveStyle(this, font, this.$style));
  }

  /** A copy of the options that have been given. */
  getStyle(): BitmapLabelStyle {
    return { ...this.$style };
  }

  /** Changes the options named, and keeps the rest. `undefined` restores a default. */
  setStyle(changes: BitmapLabelStyle): void {
    const style = { ...this.$style, ...object(this, 'the style', changes) };
    layOut(this, this.$text, resolveStyle(this, this.getFont(), style));
    this.$style = style;
  }

  /** The text as it is shown, after wrapping. */
  getLines(): string[] {
    return [...this.$block.lines];
  }
}

function checkText(subject: Subject, text: string): string {
  if (typeof text !== 'string')
    reject(subject, 'the text', 'a string (use String(value) for a number)', text);
  return text;
}

function resolveStyle(subject: Subject, font: BitmapFont, style: BitmapLabelStyle): GlyphStyle {
  if (!(font instanceof BitmapFont)) reject(subject, 'the font', 'a BitmapFont, from loadBitmapFont', font);
  checkKeys(subject, 'the style', style, STYLE_KEYS);
  const { fontSize = font.size, align = 'left', maxWidth = Infinity, lineHeight, letterSpacing = 0 } = style;
  if (!ALIGNMENTS.includes(align)) reject(subject, 'align', '"left", "center" or "right"', align);
  const scale = positive(subject, 'fontSize', fontSize) / font.size;
  return {
    font,
    scale,
    indent: ALIGNMENTS.indexOf(align) / 2,
    maxWidth: maxWidth === Infinity ? maxWidth : positive(subject, 'maxWidth', maxWidth),
    lineHeight:
      lineHeight === undefined ? font.lineHeight * scale : positive(subject, 'lineHeight', lineHeight),
    letterSpacing: finite(subject, 'letterSpacing', letterSpacing),
  };
}

function layOut(label: BitmapLabel, text: string, style: GlyphStyle): void {
  const block = new GlyphBlock(text, style);
  resize(label, block.width, block.height);
  setPainter(label, block.ink ? block : undefined);
  setInk(label, block.ink);
  label.$text = text;
  label.$block = block;
}
