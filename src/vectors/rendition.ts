// A vector painted under one matrix. A small one is a single piece. A large one is cut into cells, each painted when
// it first comes into view and trimmed to its ink. Equal vectors under equal matrices share one rendition's pieces.
import { OPERATIONS } from '../draw/blend.js';
import { copyBox, cutBox, mapBox, newBox, newMatrix, roundOut } from '../draw/boxes.js';
import type { QuadSource, QuadWriter, Vector } from '../draw/content.js';
import { Placement } from '../draw/placement.js';
import { union, type Rect } from '../geometry.js';
import * as cache from '../paint/pixel-cache.js';
import { CELL_HEIGHT, CELL_WIDTH, InkGrid } from './ink.js';
import { Piece, withSheet } from './pieces.js';

/** The most cells along a side that are painted at once. Only a steep skew or a vast screen shows more. */
const MOST_CELLS = 128;

const shelves = /* @__PURE__ */ new Map<string, cache.Shelf>();
const matrix = /* @__PURE__ */ newMatrix();

export class Rendition implements QuadSource {
  /** What it is painted for. The matrix takes the node's space to its own pixels. */
  readonly painted: Placement;
  readonly signature: string | number;
  /** Whether it is cut into cells. */
  readonly seamless: boolean;
  private readonly name: string;
  private shelf: cache.Shelf;
  /** The pixels that it can have. */
  private readonly box = newBox();
  /** Its one piece, if it is not cut into cells, to save looking that up. */
  private whole: Piece | undefined;
  /** The keys of cells that were found to have no ink. Most of a long stroke's have none. */
  private blanks: Set<number> | undefined;
  /** What `gather` found, until it is written. */
  private readonly shown: (Piece | undefined)[] = [];
  private shownCount = 0;

  constructor(signature: string | number, painted: Placement, inCells: boolean) {
    const { a, b, c, d, tx, ty, width, height, blend, pixelArt } = painted;
    this.painted = new Placement().copy(painted);
    this.signature = signature;
    this.seamless = inCells;
    this.name = [a, b, c, d, tx, ty, width, height, blend, pixelArt, inCells, signature].join();
    this.shelf = cache.namedShelf(shelves, this.name);
    pixelsOf(this.box, painted);
  }

  isFor(signature: string | number, at: Placement, inCells: boolean): boolean {
    const { painted } = this;
    return (
      this.signature === signature &&
      this.seamless === inCells &&
      painted.a === at.a &&
      painted.b === at.b &&
      painted.c === at.c &&
      painted.d === at.d &&
      painted.tx === at.tx &&
      painted.ty === at.ty &&
      painted.width === at.width &&
      painted.height === at.height &&
      painted.blend === at.blend &&
      painted.pixelArt === at.pixelArt
    );
  }

  /**
   * Finds the pieces in view, for `write`, and paints those that were not kept. Throws what painting throws.
   * @param at - Takes its pixels to the device's.
   */
  gather(content: Vector, at: Placement): void {
    this.shownCount = 0;
    if (this.whole?.shelf) {
      cache.use(this.whole);
      return this.show(this.whole);
    }
    // An empty shelf has lost its name, which an equal vector may have taken since.
    if (!this.shelf.entries.size) this.shelf = cache.namedShelf(shelves, this.name);
    if (this.seamless) return this.gatherCells(content, at.view);
    this.whole = cache.find<Piece>(this.shelf, 0);
    if (this.whole) return this.show(this.whole);
    const composed = content.compose?.(this.painted, this.box);
    if (composed) this.add(0, new Piece(this.box, composed));
    else this.paint(content, new Map([[0, this.box]]));
  }

  write(out: QuadWriter): void {
    for (let i = 0; i < this.shownCount; i++) {
      const { picture, x, y, width, height } = this.shown[i]!;
      this.shown[i] = undefined;
      matrix.a = width;
      matrix.b = matrix.c = 0;
      matrix.d = height;
      matrix.tx = x;
      matrix.ty = y;
      out.addMapped(picture!, matrix);
    }
  }

  private add(key: number, piece: Piece): void {
    piece.keepOn(this.shelf, key);
    this.show(piece);
  }

  private show(piece: Piece): void {
    if (piece.picture) this.shown[this.shownCount++] = piece;
  }

  private gatherCells(content: Vector, view: Rect): void {
    if (!cutBox(view, this.box)) return;
    const firstColumn = Math.floor(view.x / CELL_WIDTH);
    const firstRow = Math.floor(view.y / CELL_HEIGHT);
    const endColumn = Math.min((view.x + view.width) / CELL_WIDTH, firstColumn + MOST_CELLS);
    const endRow = Math.min((view.y + view.height) / CELL_HEIGHT, firstRow + MOST_CELLS);
    let missing: Map<number, Rect> | undefined;
    for (let row = firstRow; row < endRow; row++) {
      for (let column = firstColumn; column < endColumn; column++) {
        const key = keyOf(column, row);
        const piece = cache.find<Piece>(this.shelf, key);
        if (piece) this.show(piece);
        else if (!this.blanks?.has(key)) (missing ??= new Map()).set(key, cellAt(column, row));
      }
    }
    if (missing) this.paint(content, this.trim(content, missing));
  }

  /** Cuts each cell down to its ink, and drops those that have none. */
  private trim(content: Vector, cells: Map<number, Rect>): Map<number, Rect> {
    const grid = content.markInk && new InkGrid(around(cells), this.painted);
    if (grid) content.markInk!(grid, this.painted);
    // Without a limit, scrolling along a vast drawing would note them for ever.
    if (!this.blanks || this.blanks.size > MOST_CELLS ** 2) this.blanks = new Set();
    for (const [key, cell] of cells) {
      if (grid) copyBox(cell, grid.inkOf(cell.x, cell.y));
      if (cutBox(cell, this.box)) continue;
      cells.delete(key);
      this.blanks.add(key);
    }
    return cells;
  }

  /** Paints the vector once, and keeps a piece for each box. */
  private paint(content: Vector, boxes: Map<number, Rect>): void {
    if (!boxes.size) return;
    const area = around(boxes);
    const at = new Placement().copy(this.painted);
    at.tx -= area.x;
    at.ty -= area.y;
    at.area = { x: 0, y: 0, width: area.width, height: area.height };
    withSheet(at.area, (pen) => {
      pen.setTransform(at.a, at.b, at.c, at.d, at.tx, at.ty);
      pen.imageSmoothingEnabled = !at.pixelArt;
      pen.globalCompositeOperation = OPERATIONS[at.blend]!;
      content.paint(pen, at);
      for (const [key, box] of boxes)
        this.add(
          key,
          new Piece(box, pen.getImageData(box.x - area.x, box.y - area.y, box.width, box.height)),
        );
    });
  }
}

/** Sets a box to the whole pixels that a vector can touch, with a clear margin for filtering. */
export function pixelsOf(box: Rect, at: Placement): Rect {
  return roundOut(mapBox(box, at, at.ink), 1);
}

/** A whole number that is small, and so makes no garbage, for all cells within a million pixels or so. */
function keyOf(column: number, row: number): number {
  const isNear = Math.abs(column) < 2 ** 14 && Math.abs(row) < 2 ** 14;
  return isNear ? (row << 15) + column : row * 2 ** 26 + column + 0.5;
}

function cellAt(column: number, row: number): Rect {
  return { x: column * CELL_WIDTH, y: row * CELL_HEIGHT, width: CELL_WIDTH, height: CELL_HEIGHT };
}

function around(boxes: Map<number, Rect>): Rect {
  return [...boxes.values()].reduce<Rect | null>(union, null)!;
}
