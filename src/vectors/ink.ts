// Finds which part of each cell of a grid a stroke can touch, so that a long one costs by its ink and not by its box.
import { CLOSE, CURVE, MOVE, type Contours } from '../draw/contours.js';
import type { AffineTransform, Rect } from '../geometry.js';

export const CELL_WIDTH = 128;
export const CELL_HEIGHT = 64;
/** A piece of a curve is marked by its box once that is no thicker than this. */
const THIN = 12;

/** A box of whole cells, in pixels, and the ink in each. */
export class InkGrid {
  private readonly area: Rect;
  private readonly matrix: AffineTransform;
  private readonly columns: number;
  /** Left, top, right and bottom for each cell. */
  private readonly sides: Float64Array;
  /** How far the ink reaches from the line being marked, in pixels. */
  private reach = 0;

  /** @param matrix - From the node's space to the pixels. */
  constructor(area: Rect, matrix: AffineTransform) {
    this.area = area;
    this.matrix = matrix;
    this.columns = area.width / CELL_WIDTH;
    this.sides = new Float64Array(this.columns * (area.height / CELL_HEIGHT) * 4);
    for (let i = 0; i < this.sides.length; i++) this.sides[i] = i & 2 ? -Infinity : Infinity;
  }

  /** The whole pixels with ink in the cell whose top left is given. The box is empty if there are none. */
  inkOf(x: number, y: number): Rect {
    const at = (((y - this.area.y) / CELL_HEIGHT) * this.columns + (x - this.area.x) / CELL_WIDTH) * 4;
    const left = Math.max(Math.floor(this.sides[at]!), x);
    const top = Math.max(Math.floor(this.sides[at + 1]!), y);
    const right = Math.min(Math.ceil(this.sides[at + 2]!), x + CELL_WIDTH);
    const bottom = Math.min(Math.ceil(this.sides[at + 3]!), y + CELL_HEIGHT);
    const isEmpty = !(right > left && bottom > top);
    return isEmpty
      ? { x, y, width: 0, height: 0 }
      : { x: left, y: top, width: right - left, height: bottom - top };
  }

  /** @param reach - How far the ink reaches from the contours, in the node's units. */
  markStroke(contours: Contours, reach: number): void {
    const { a, b, c, d, tx, ty } = this.matrix;
    // Antialiasing reaches one pixel further, and another keeps the edge clear for filtering.
    this.reach = reach * Math.max(Math.hypot(a, c), Math.hypot(b, d)) + 2;
    const xAt = (i: number): number => a * contours[i]! + c * contours[i + 1]! + tx;
    const yAt = (i: number): number => b * contours[i]! + d * contours[i + 1]! + ty;
    let [start, pen] = [0, 0];
    for (let i = 0; i < contours.length;) {
      const command = contours[i++];
      const end = command === CLOSE ? start : command === CURVE ? i + 4 : i;
      const [first, second] = command === CURVE ? [i, i + 2] : [pen, end];
      if (command === MOVE) start = i;
      else
        this.markCurve(
          xAt(pen),
          yAt(pen),
          xAt(first),
          yAt(first),
          xAt(second),
          yAt(second),
          xAt(end),
          yAt(end),
        );
      pen = end;
      if (command !== CLOSE) i = end + 2;
    }
  }

  /** In pixels. */
  markBox(left: number, top: number, right: number, bottom: number): void {
    const { area, sides, columns } = this;
    const firstColumn = Math.max(Math.floor((left - area.x) / CELL_WIDTH), 0);
    const endColumn = Math.min((right - area.x) / CELL_WIDTH, columns);
    const endRow = Math.min(bottom - area.y, area.height) / CELL_HEIGHT;
    for (let row = Math.max(Math.floor((top - area.y) / CELL_HEIGHT), 0); row < endRow; row++) {
      for (let column = firstColumn; column < endColumn; column++) {
        const at = (row * columns + column) * 4;
        sides[at] = Math.min(sides[at]!, left);
        sides[at + 1] = Math.min(sides[at + 1]!, top);
        sides[at + 2] = Math.max(sides[at + 2]!, right);
        sides[at + 3] = Math.max(sides[at + 3]!, bottom);
      }
    }
  }

  /** A curve lies within the box of its four points, so it is halved until that box is thin or misses the area. */
  private markCurve(
    x0: number,
    y0: number,
    x1: number,
    y1: number,
    x2: number,
    y2: number,
    x3: number,
    y3: number,
    depth = 0,
  ): void {
    const { area, reach } = this;
    const left = Math.min(x0, x1, x2, x3) - reach;
    const top = Math.min(y0, y1, y2, y3) - reach;
    const right = Math.max(x0, x1, x2, x3) + reach;
    const bottom = Math.max(y0, y1, y2, y3) + reach;
    if (!(right > area.x && left < area.x + area.width && bottom > area.y && top < area.y + area.height))
      return;
    const isThin = Math.min(right - left, bottom - top) <= 3 * reach + THIN;
    // Far from the origin, rounding can keep a box from ever getting thin.
    if (isThin || depth > 48) return this.markBox(left, top, right, bottom);
    const x = (x0 + 3 * (x1 + x2) + x3) / 8;
    const y = (y0 + 3 * (y1 + y2) + y3) / 8;
    this.markCurve(
      x0,
      y0,
      (x0 + x1) / 2,
      (y0 + y1) / 2,
      (x0 + 2 * x1 + x2) / 4,
      (y0 + 2 * y1 + y2) / 4,
      x,
      y,
      depth + 1,
    );
    this.markCurve(
      x,
      y,
      (x1 + 2 * x2 + x3) / 4,
      (y1 + 2 * y2 + y3) / 4,
      (x2 + x3) / 2,
      (y2 + y3) / 2,
      x3,
      y3,
      depth + 1,
    );
  }
}
