import type { Pen, Vector } from '../draw/content.js';
import type { Placement } from '../draw/placement.js';
import type { Rect } from '../geometry.js';
import type { TextBlock } from './text-block.js';

/** A label's content. It outlasts each text, so that a back end can reuse the picture that it keeps of it. */
export class TextPainter implements Vector {
  readonly kind = 'vector';
  readonly live = false;
  readonly boxy = true;
  block: TextBlock;

  constructor(block: TextBlock) {
    this.block = block;
  }

  get flat(): boolean {
    return !this.block.style.outline;
  }

  /** So that the outline does not show through the letters. */
  get fadesAsOne(): boolean {
    return !this.flat;
  }

  paint(pen: Pen, { color, view }: Placement): void {
    const { outline, outlineWidth } = this.block.style;
    pen.scale(1, -1);
    // All outlines go first, so that none covers a neighbour's letters.
    if (outline) {
      pen.strokeStyle = outline.tinted(color);
      pen.lineWidth = outlineWidth * 2;
      pen.lineJoin = 'round';
      this.paintRows(pen, view, color, 'strokeText');
    }
    this.paintRows(pen, view, color, 'fillText');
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
