// Where a map's cells are. In every orientation they form level lines, each of evenly spaced cells, and Tiled draws
// line by line. An isometric map's lines are its diagonals, and staggered columns make two lines of each row.
import type { GridData } from '../assets/maps/map-data.js';
import { finite, type Subject } from '../checks.js';
import type { Point, Size } from '../geometry.js';

/** A place on a map's grid. Rows count down, as in Tiled. */
export interface Cell {
  column: number;
  row: number;
}

export class Grid {
  readonly data: GridData;
  /** Of the box around one cell. */
  readonly cellWidth: number;
  readonly cellHeight: number;
  /** From one line down to the next. */
  readonly lineHeight: number;
  /** From one cell of a line to the next: in units, in columns and in rows. */
  readonly pitch: number;
  readonly columnStep: number;
  readonly rowStep: number;
  /** Of the map's content box. */
  readonly size: Size;
  /** Where Tiled's (0, 0) is in the map's space. */
  readonly origin: Point = { x: 0, y: 0 };
  readonly isHexagonal: boolean;
  readonly isSquare: boolean;
  private readonly layout: 'square' | 'diamond' | 'shiftedRows' | 'shiftedColumns';
  /** How far a cell's slanted sides reach along the staggered axis. */
  private readonly slant: number;

  constructor(data: GridData) {
    const { orientation, tileWidth, tileHeight, hexSideLength, area } = data;
    const staggered = data.staggerAxis === 'x' ? 'shiftedColumns' : 'shiftedRows';
    const layout =
      orientation === 'orthogonal' ? 'square' : orientation === 'isometric' ? 'diamond' : staggered;
    this.data = data;
    this.layout = layout;
    this.isSquare = layout === 'square';
    this.isHexagonal = orientation === 'hexagonal';

    // Tiled keeps the corners of staggered cells on whole pixels.
    const fit = (length: number, side: number): number =>
      layout === staggered ? length - ((length - side) % 2) : length;
    const sideX = layout === 'shiftedColumns' ? Math.min(hexSideLength, tileWidth) : 0;
    const sideY = layout === 'shiftedRows' ? Math.min(hexSideLength, tileHeight) : 0;
    const width = (this.cellWidth = fit(tileWidth, sideX));
    const height = (this.cellHeight = fit(tileHeight, sideY));
    this.slant = layout === 'square' ? 0 : (layout === 'shiftedColumns' ? width - sideX : height - sideY) / 2;
    this.lineHeight = layout === 'square' ? height : (height + sideY) / 2;
    this.pitch = width + sideX;
    this.columnStep = layout === 'shiftedColumns' ? 2 : 1;
    this.rowStep = layout === 'diamond' ? -1 : 0;

    // The cells furthest out are in the corners or, where those are shifted, next to them.
    const ends = (first: number, count: number): number[] =>
      [0, 1, count - 2, count - 1].map((index) => first + Math.max(0, Math.min(index, count - 1)));
    const centres = ends(area.x, area.width).flatMap((column) =>
      ends(area.y, area.height).map((row) => this.centreOf(column, row)),
    );
    const [xs, ys] = [centres.map(({ x }) => x), centres.map(({ y }) => y)];
    this.origin = { x: width / 2 - Math.min(...xs), y: height / 2 - Math.min(...ys) };
    this.size = {
      width: Math.max(...xs) + this.origin.x + width / 2,
      height: Math.max(...ys) + this.origin.y + height / 2,
    };
  }

  lineOf(column: number, row: number): number {
    if (this.layout === 'diamond') return column + row;
    return this.layout === 'shiftedColumns' ? row * 2 + this.shiftOf(column) : row;
  }

  /** The column of a line's cell number 0. */
  firstColumn(line: number): number {
    return this.layout === 'shiftedColumns' ? this.shiftOf(line) : 0;
  }

  firstRow(line: number): number {
    return this.layout === 'shiftedColumns' ? line >> 1 : line;
  }

  /** The left of the box around a line's cell number 0. */
  leftOf(line: number): number {
    return this.origin.x + (this.halvesOf(line) * this.pitch) / 2;
  }

  /** How far right a line is shifted, in halves of the pitch. */
  halvesOf(line: number): number {
    if (this.layout === 'diamond') return this.data.savedRows - line - 1;
    return this.layout === 'square' ? 0 : this.shiftOf(line);
  }

  /** The bottom of the boxes around a line's cells. */
  bottomOf(line: number): number {
    return this.origin.y - line * this.lineHeight - this.cellHeight;
  }

  /** The line, with a fraction, whose bottom is at this y. */
  lineAt(y: number): number {
    return (this.origin.y - this.cellHeight - y) / this.lineHeight;
  }

  /** The y at which a line's tiles stand on the ground, for sorting. */
  footOf(line: number): number {
    return this.bottomOf(line) + (this.layout === 'square' ? 0 : this.cellHeight / 2);
  }

  centreOf(column: number, row: number): Point {
    const line = this.lineOf(column, row);
    const index = (column - this.firstColumn(line)) / this.columnStep;
    return {
      x: this.leftOf(line) + index * this.pitch + this.cellWidth / 2,
      y: this.bottomOf(line) + this.cellHeight / 2,
    };
  }

  /** The corners of a cell: of a rectangle, a diamond or a hexagon. */
  outlineOf(column: number, row: number): Point[] {
    const { x, y } = this.centreOf(column, row);
    const swapped = this.layout === 'shiftedColumns';
    const across = (swapped ? this.cellHeight : this.cellWidth) / 2;
    const tip = (swapped ? this.cellWidth : this.cellHeight) / 2;
    const side = tip - this.slant;
    const half = [[across, -side], ...(side ? [[across, side]] : []), ...(this.slant ? [[0, tip]] : [])];
    return [1, -1].flatMap((sign) =>
      half.map(([u, v]) => ({ x: x + sign * (swapped ? v : u), y: y + sign * (swapped ? u : v) })),
    );
  }

  cellAt(subject: Subject, point: Point): Cell {
    const x = finite(subject, "the point's x", point?.x);
    const y = finite(subject, "the point's y", point?.y);
    const { cellWidth, cellHeight, slant } = this;
    // Lines overlap, so the point is in the lowest line that reaches it or in the one above.
    const lowest = Math.ceil((this.origin.y - y) / this.lineHeight) - 1;
    const [lower, upper] = [lowest, lowest - 1].map((line) => {
      const index = Math.floor((x - this.leftOf(line) + (this.pitch - cellWidth) / 2) / this.pitch);
      // Adding 0 turns -0 into 0.
      const column = this.firstColumn(line) + index * this.columnStep + 0;
      const row = this.firstRow(line) + index * this.rowStep + 0;
      const centre = this.centreOf(column, row);
      const across = Math.abs(x - centre.x) / (cellWidth / 2);
      const up = Math.abs(y - centre.y) / (cellHeight / 2);
      // From 0 at the cell's centre to 1 on its outline.
      const distance =
        this.layout === 'shiftedColumns'
          ? Math.max(up, across + (up * slant * 2) / cellWidth)
          : Math.max(across, up + (across * slant * 2) / cellHeight);
      return { column, row, distance };
    });
    const { column, row } = upper.distance < lower.distance - 1e-9 ? upper : lower;
    return { column, row };
  }

  /** 1 for a row or column that is shifted, and otherwise 0. */
  private shiftOf(index: number): number {
    return (index + (this.data.staggerIndex === 'even' ? 1 : 0)) & 1;
  }
}
