import { ANCHOR_X } from '../../assembly/layout.js';
import { reject, type Subject } from '../checks.js';
import type { Rect, Size } from '../geometry.js';
import type { Quads, Vector } from '../draw/content.js';
import { setPair } from '../scene/fields.js';
import { Node } from '../scene/node.js';
import { setContent, setInk } from '../scene/paint.js';
import { resize } from '../scene/placement.js';

/** Text that has been laid out. Its ink is null if it paints nothing. */
type Block = (Vector | Quads) & Readonly<Size> & { readonly ink: Rect | null };

/** What labels and bitmap labels share: a text, which decides their content size. */
export abstract class TextNode extends Node {
  /** @internal */
  private $text = '';

  /** @internal */
  constructor() {
    super();
    setPair(this, ANCHOR_X, 'the anchor point', 0.5, 0.5);
  }

  /** What it says. A newline starts a new line. Setting the same text again costs nothing. */
  get text(): string {
    return this.$text;
  }

  set text(value: string) {
    if (checkText(this, value) !== this.$text) this.$layOut(value);
  }

  /** Same as reading {@link text}. */
  getString(): string {
    return this.text;
  }

  /** Same as setting {@link text}. */
  setString(value: string): void {
    this.text = value;
  }

  /** @internal Lays a text out in the present style, and shows it. */
  protected abstract $layOut(text: string): void;

  /** @internal Throws if the node is destroyed. */
  protected $show(text: string, block: Block): void {
    resize(this, block.width, block.height);
    setContent(this, block.ink ? block : undefined);
    setInk(this, block.ink);
    this.$text = text;
  }
}

export function checkText(subject: Subject, text: string): string {
  if (typeof text !== 'string')
    reject(subject, 'the text', 'a string (use String(value) for a number)', text);
  return text;
}
