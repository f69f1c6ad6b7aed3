import { Block } from './block.js';
import { FontSetter, type TextLine } from './font-setter.js';
import { Layout, type Run } from './layout.js';
import type { Look } from './spans.js';
import type { TextStyle } from './text-style.js';
import { fontRevision } from './web-fonts.js';

/** What a line depends on, besides its text and its looks. */
const LINE_OPTIONS = ['maxWidth', 'direction', 'lineHeight', 'hasFixedLines', 'outlineWidth'] as const;

/** Text that has been laid out in the canvas's fonts. */
export class TextBlock extends Block<Look, TextLine> {
  readonly style: TextStyle;
  /** The fonts that it was measured with. */
  readonly fontRevision = fontRevision;

  constructor(text: string, runs: readonly Run<Look>[], style: TextStyle, last?: TextBlock) {
    const isAlike =
      last?.fontRevision === fontRevision && LINE_OPTIONS.every((key) => last.style[key] === style[key]);
    super(new Layout(text, runs, style, new FontSetter(style), isAlike ? last.layout : undefined));
    this.style = style;
  }

  protected override cut(line: TextLine, end: number): TextLine {
    const setter = new FontSetter(this.style);
    return { ...line, pieces: line.pieces.flatMap((piece) => setter.cut(piece, end - piece.start)) };
  }
}
