import type { Pen, Vector } from '../draw/content.js';
import { WHITE, type Placement } from '../draw/placement.js';
import { nextStamp } from '../draw/stamp.js';
import type { Rect } from '../geometry.js';
import { VECTOR } from '../vectors/kind.js';
import { composeNumber, type Numeral } from './digit-pictures.js';
import { inkOf } from './font-setter.js';
import type { TextBlock } from './text-block.js';

/** A longer text is seldom equal to another, and would take long to compare. */
const LONGEST_SHARED = 256;

const painters = /* @__PURE__ */ new WeakMap<TextBlock, TextPainter>();

/** Labels that share a block share its content. */
export function painterOf(block: TextBlock): Vector {
  if (!painters.has(block)) painters.set(block, new TextPainter(block));
  return painters.get(block)!;
}

class TextPainter implements Vector {
  readonly kind = VECTOR;
  readonly boxy = true;
  readonly baseline: number;
  readonly flat: boolean;
  private readonly block: TextBlock;
  private knownSignature: string | undefined;

  constructor(block: TextBlock) {
    this.block = block;
    const [{ y, line }] = block.layout.rows;
    this.baseline = y + line.baseline;
    this.flat = !block.style.outline;
  }

  get signature(): string {
    return (this.knownSignature ??= this.describe());
  }

  paint(pen: Pen, { color, view }: Placement): void {
    pen.scale(1, -1);
    // All outlines go first, so that none covers a neighbour's letters.
    if (this.readyOutline(pen, color)) this.paintRows(pen, view, color, 'strokeText');
    this.paintRows(pen, view, color, 'fillText');
  }

  compose(at: Placement, box: Rect): ImageData | undefined {
    const { block } = this;
    const { fill, outline, outlineWidth } = block.style;
    if (block.layout.rows.length > 1 || !block.shownRows) return undefined;
    const { pieces } = block.lineOf(0);
    if (pieces.length !== 1 || !pieces[0].number || pieces[0].isRightToLeft) return undefined;
    const { text, look, font, number } = pieces[0];
    const { css } = look.fill ?? fill;
    const stroke = (pen: Pen, digit: string): void => {
      pen.font = font;
      this.readyOutline(pen, WHITE);
      pen.strokeText(digit, 0, 0);
    };
    const paint = (pen: Pen, digit: string): void => {
      pen.font = font;
      pen.fillStyle = css;
      pen.fillText(digit, 0, 0);
    };
    const numeral: Numeral = {
      text,
      origin: { x: block.layout.rows[0].x, y: this.baseline },
      starts: number.starts,
      cell: inkOf(0, 0, number.anyDigit, look.fontSize, outlineWidth),
      look: `${font} ${css} ${outline?.css} ${outlineWidth}`,
      coats: outline ? [stroke, paint] : [paint],
    };
    return composeNumber(numeral, at, box);
  }

  /** False if there is none. */
  private readyOutline(pen: Pen, color: number): boolean {
    const { outline, outlineWidth } = this.block.style;
    if (!outline) return false;
    pen.strokeStyle = outline.tinted(color);
    pen.lineWidth = outlineWidth * 2;
    pen.lineJoin = 'round';
    return true;
  }

  /** All that decides its pixels. */
  private describe(): string {
    const { block } = this;
    const { fill, outline, outlineWidth } = block.style;
    const parts: unknown[] = [block.fontRevision, outline?.css, outlineWidth];
    let length = 0;
    for (let row = 0; row < block.shownRows; row++) {
      const { x: left, y: bottom } = block.layout.rows[row];
      const { pieces, baseline } = block.lineOf(row);
      for (const { text, look, font, isRightToLeft, x } of pieces) {
        if ((length += text.length + 1) > LONGEST_SHARED) return `text ${nextStamp()}`;
        parts.push(text, font, (look.fill ?? fill).css, isRightToLeft, left + x, bottom + baseline);
      }
    }
    return JSON.stringify(parts);
  }

  private paintRows(pen: Pen, view: Rect, color: number, method: 'strokeText' | 'fillText'): void {
    let lastFont = '';
    const end = this.block.rowAfter(view);
    for (let row = this.block.firstRowIn(view); row < end; row++) {
      const { x: left, y: bottom } = this.block.layout.rows[row];
      const { pieces, baseline } = this.block.lineOf(row);
      for (const { text, look, font, isRightToLeft, x } of pieces) {
        if (font !== lastFont) pen.font = lastFont = font;
        pen.direction = isRightToLeft ? 'rtl' : 'ltr';
        pen.textAlign = isRightToLeft ? 'right' : 'left';
        pen.fillStyle = (look.fill ?? this.block.style.fill).tinted(color);
        pen[method](text, left + x, -(bottom + baseline));
      }
    }
  }
}
