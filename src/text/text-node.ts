import { ANCHOR_X } from '../../assembly/layout.js';
import { notNegative, reject, type Subject } from '../checks.js';
import type { Quads, Vector } from '../draw/content.js';
import { setPair } from '../scene/fields.js';
import { Node } from '../scene/node.js';
import { setContent, setInk } from '../scene/content.js';
import { resize } from '../scene/placement.js';
import type { Block } from './block.js';
import { excerptOf } from './excerpt.js';
import type { Line } from './layout.js';

/** What labels and bitmap labels share: a text, which decides their content size. */
export abstract class TextNode extends Node {
  /** @internal */
  private $text = '';
  /** @internal */
  private $visibleCharacters = Infinity;
  /** @internal */
  protected $block!: Block<unknown, Line>;

  /** @internal */
  constructor() {
    super();
    setPair(this, ANCHOR_X, 'the anchor point', 0.5, 0.5);
  }

  /** @internal */
  override $describe(): string {
    return super.$describe() + (this.$name ? '' : excerptOf(this.$text));
  }

  /** What it says. A newline starts a new line. Setting the same text again costs nothing. */
  get text(): string {
    return this.$text;
  }

  set text(value: string | number) {
    const text = checkText(this, value);
    if (!this.$shows(text)) this.$layOut(text);
  }

  /**
   * How many characters show, for a typewriter. The lines and the content size stay those of the whole text. It keeps
   * fractions, lasts through changes of text, and is `Infinity` at first.
   */
  get visibleCharacters(): number {
    return this.$visibleCharacters;
  }

  set visibleCharacters(count: number) {
    if (count !== Infinity) notNegative(this, 'visibleCharacters', count);
    const block = this.$block.revealed(count);
    if (block !== this.$block) {
      this.$block = block;
      this.$repaint();
    }
    this.$visibleCharacters = count;
  }

  /** The text's length as a reader counts it: a letter with its accents is one, and so is an emoji or a newline. */
  get characterCount(): number {
    return this.$block.layout.characterCount;
  }

  /** Same as reading {@link text}. */
  getString(): string {
    return this.text;
  }

  /** Same as setting {@link text}. */
  setString(value: string | number): void {
    this.text = value;
  }

  /** @internal Lays a text out in the present style, and shows it. */
  protected abstract $layOut(text: string): void;

  /** @internal What draws the present block. */
  protected abstract $content(): Vector | Quads;

  /** @internal Whether setting this text would change nothing. */
  protected $shows(text: string): boolean {
    return text === this.$text;
  }

  /** @internal Throws if the node is destroyed. */
  protected $show(text: string, block: Block<unknown, Line>): void {
    resize(this, block.layout.width, block.layout.height);
    this.$block = block.revealed(this.$visibleCharacters);
    this.$text = text;
    this.$repaint();
  }

  /** @internal */
  private $repaint(): void {
    const { ink } = this.$block.layout;
    setContent(this, ink ? this.$content() : undefined);
    setInk(this, ink);
  }
}

export function checkText(subject: Subject, text: unknown): string {
  if (typeof text !== 'string' && typeof text !== 'number')
    reject(subject, 'the text', 'a string or a number', text);
  return String(text);
}
