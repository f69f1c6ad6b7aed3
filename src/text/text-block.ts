import type { Pen, Vector } from '../draw/content.js';
import type { Placement } from '../draw/placement.js';
import type { Rect } from '../geometry.js';
import { Block } from './block.js';
import { FontSetter, type TextLine } from './font-setter.js';
import { Layout, type Run } from './layout.js';
import type { Look } from './spans.js';
import type { TextStyle } from './text-style.js';
import { fontRevision } from './web-fonts.js';

/** What a line depends on, besides its text and its looks. */
const LINE_OPTIONS = ['maxWidth', 'direction', 'lineHeight', 'hasFixedLines', 'outlineWidth'] as const;

/** Text that has been laid out in the canvas's fonts. */
export class TextBlock extends Block<Look, TextLine> implements Vector {
  readonly kind = 'vector';
  readonly live = false;
  readonly boxy = true;
  /** So that the outline does not show through the letters. */
  readonly fadesAsOne: boolean;
  readonly style: TextStyle;
  /** The fonts that it was measured with. */
  readonly fontRevision = fontRevision;

  constructor(text: string, runs: readonly Run<Look>[], style: TextStyle, last?: TextBlock) {
    const isAlike =
      last?.fontRevision === fontRevision && LINE_OPTIONS.every((key) => last.style[key] === style[key]);
    super(new Layout(text, runs, style, new FontSetter(style), isAlike ? last.layout : undefined));
    this.style = style;
    this.fadesAsOne = style.outline !== undefined;
  }

  paint(pen: Pen, { color, view }: Placement): void {
    const { outline, outlineWidth } = this.style;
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

  protected override cut(line: TextLine, end: number): TextLine {
    const setter = new FontSetter(this.style);
    return { ...line, pieces: line.pieces.flatMap((piece) => setter.cut(piece, end - piece.start)) };
  }

  private paintRows(pen: Pen, view: Rect, color: number, method: 'strokeText' | 'fillText'): void {
    let lastFont = '';
    const end = this.rowAfter(view);
    for (let row = this.firstRowIn(view); row < end; row++) {
      const { x: left, y: bottom } = this.layout.rows[row];
      const { pieces, baseline } = this.lineOf(row);
      for (const { text, look, font, isRightToLeft, x } of pieces) {
        if (font !== lastFont) pen.font = lastFont = font;
        pen.direction = isRightToLeft ? 'rtl' : 'ltr';
        pen.textAlign = isRightToLeft ? 'right' : 'left';
        pen.fillStyle = (look.fill ?? this.style.fill).tinted(color);
        pen[method](text, left + x, -(bottom + baseline));
      }
    }
  }
}
