import type { Rect } from '../geometry.js';
import type { Layout, Line } from './layout.js';

/** A layout as it is shown: as far as a typewriter has got, and only the rows in view. It never changes. */
export abstract class Block<Look, L extends Line> {
  readonly layout: Layout<Look, L>;
  /** The index in the text at which it stops showing. */
  private end = Infinity;
  shownRows: number;
  /** What shows of the last of those, if that is not all of it. */
  private cutLine: L | undefined;

  constructor(layout: Layout<Look, L>) {
    this.layout = layout;
    this.shownRows = layout.rows.length;
  }

  get lines(): string[] {
    return this.layout.rows.map(({ line }) => line.text);
  }

  /** The same text with only so many characters showing. It is this block if that is no change. */
  revealed(count: number): this {
    const { rows } = this.layout;
    const end = this.layout.indexAfter(count);
    if (end === this.end) return this;
    const block: this = Object.assign(Object.create(Object.getPrototypeOf(this)), this);
    block.end = end;
    block.shownRows = rows.findLastIndex(({ offset, line }) => offset + line.start < end) + 1;
    const last = rows[block.shownRows - 1];
    const isCut = last && end < last.offset + last.line.end;
    block.cutLine = isCut ? this.cut(last.line, end - last.offset) : undefined;
    return block;
  }

  /** The line, showing only what comes before an index in its paragraph. Nothing in it moves. */
  protected abstract cut(line: L, end: number): L;

  lineOf(row: number): L {
    return (row === this.shownRows - 1 && this.cutLine) || this.layout.rows[row].line;
  }

  firstRowIn(view: Rect): number {
    return this.rowsAbove(view, 1);
  }

  /** The first row that lies wholly below the view, or does not show yet. */
  rowAfter(view: Rect): number {
    return this.rowsAbove(view, -1);
  }

  /** How many rows start above the view's top (1) or its bottom (-1), once it is grown by the reach of their ink. */
  private rowsAbove(view: Rect, side: 1 | -1): number {
    const { rows, reach } = this.layout;
    const y = view.y + view.height / 2 + side * (view.height / 2 + reach);
    let low = 0;
    for (let high = this.shownRows; low < high;) {
      const middle = (low + high) >> 1;
      if (rows[middle].y > y) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
