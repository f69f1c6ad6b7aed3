// Turns the cells of one layer that are in view into quads, in the order that Tiled draws them.
import {
  BLOCK_SHIFT,
  blockKey,
  FURTHEST_CELL,
  GID_BITS,
  indexInBlock,
  stepsInBlock,
  type Cells,
} from '../assets/maps/cells.js';
import type { Tile, TileTable } from '../assets/maps/tile-table.js';
import type { SpriteFrame } from '../assets/sprite-frame.js';
import { copyBox, cutBox, newBox, newMatrix } from '../draw/boxes.js';
import type { QuadWriter, Row } from '../draw/content.js';
import type { PixelSource } from '../draw/picture.js';
import type { Placement } from '../draw/placement.js';
import { isLater } from '../draw/stamp.js';
import { FRACTION } from '../fraction.js';
import {
  invert,
  transformPoint,
  transformRect,
  type AffineTransform,
  type Rect,
  type Size,
} from '../geometry.js';
import { Extent } from './extent.js';
import type { Cell, Grid } from './grid.js';
import { LayerChanges } from './layer-changes.js';
import { framesOf, type TileClock } from './tile-clock.js';
import { placeTile, UNIT_SQUARE } from './tile-matrix.js';

/** What the layers of one map share. */
export interface MapParts {
  grid: Grid;
  tiles: TileTable;
  clock: TileClock;
}

export type TileTest = (tile: Tile) => boolean;

export class LayerPainter {
  readonly grid: Grid;
  readonly tiles: TileTable;
  readonly cells: Cells;
  /** Holds every cell that can have a tile. No search goes outside it. */
  readonly extent = new Extent();
  /** Holds any tile of this layer, measured from the bottom left of its cell. */
  reach: Rect;
  readonly changes = new LayerChanges((...corners) => this.inkOfCells(...corners));
  /** Each kind of tile that it has held, and all that their pictures come from. */
  readonly kinds: Tile[] = [];
  readonly textures: PixelSource[] = [];
  /** Whether every tile lies along the axes. */
  boxy = true;
  /** The most pixels that the art has to a unit. */
  density = 1;
  private readonly clock: TileClock;
  private readonly view = newBox();
  private readonly box = newBox();
  private readonly matrix = newMatrix();
  private readonly row: Row;

  constructor({ grid, tiles, clock }: MapParts, cells: Cells) {
    this.grid = grid;
    this.tiles = tiles;
    this.clock = clock;
    this.cells = cells;
    this.row = {
      cells: new Int32Array(0),
      first: 0,
      stride: 0,
      count: 0,
      tiles: tiles.made,
      x: FRACTION,
      y: FRACTION,
      pitch: FRACTION,
    };
    this.reach = { x: 0, y: 0, width: grid.cellWidth, height: grid.cellHeight };
    this.extent.add({ x: 0, y: 0, ...grid.size });
    for (const gid of cells.used) this.admit(gid);
  }

  /** A stamp from when a cell was last set, or a tile took another frame. */
  get changedAt(): number {
    const { editedAt, tickedAt } = this.changes;
    return isLater(tickedAt, editedAt) ? tickedAt : editedAt;
  }

  /** The latest revision among its textures. */
  get revision(): number {
    const { textures } = this;
    let latest = 0;
    for (let i = 0; i < textures.length; i++)
      if (i === 0 || isLater(textures[i].$revision, latest)) latest = textures[i].$revision;
    return latest;
  }

  /** Holds all its tiles. */
  get ink(): Rect {
    return this.inkAround(this.extent.toRect());
  }

  /** Makes room for a gid. Says whether content and ink that were made before are now out of date. */
  admit(gid: number): boolean {
    const { textures, reach, boxy } = this;
    const tile = this.tiles.get(gid & GID_BITS)!;
    const textureCount = textures.length;
    const isNew = !this.kinds.includes(tile);
    if (isNew) this.kinds.push(tile);
    if (isNew && tile.$animation) this.changes.addAnimation(tile, this.clock.play(tile));
    this.density = Math.max(this.density, tile.$picture.density * tile.frame.scale);
    const grown = new Extent();
    grown.add(reach);
    for (const frame of [tile.frame, ...framesOf(tile)]) {
      if (!textures.includes(frame.texture)) textures.push(frame.texture);
      const matrix = this.matrixInCell(tile, frame, gid);
      if (matrix.a !== 0 && matrix.b !== 0) this.boxy = false;
      grown.add(transformRect(matrix, UNIT_SQUARE));
    }
    this.reach = grown.toRect();
    const grew = this.reach.width > reach.width || this.reach.height > reach.height;
    // On other grids, how a layer is drawn depends on which tiles it has.
    return grew || textures.length > textureCount || boxy !== this.boxy || (isNew && !this.grid.isSquare);
  }

  /** Holds the tiles of all the cells that lie in a box. */
  inkAround({ x, y, width, height }: Rect): Rect {
    const { reach, grid } = this;
    return {
      x: x + reach.x,
      y: y + reach.y,
      width: width + reach.width - grid.cellWidth,
      height: height + reach.height - grid.cellHeight,
    };
  }

  /** Holds the tiles of the cells from one corner to the other. */
  inkOfCells(firstColumn: number, firstRow: number, lastColumn: number, lastRow: number): Rect {
    const cells = new Extent();
    // Where a corner is shifted, the cell next to it lies further out.
    const columns = [
      firstColumn,
      Math.min(firstColumn + 1, lastColumn),
      Math.max(lastColumn - 1, firstColumn),
      lastColumn,
    ];
    const rows = [firstRow, Math.min(firstRow + 1, lastRow), Math.max(lastRow - 1, firstRow), lastRow];
    for (const column of columns) for (const row of rows) cells.add(this.boxOf(column, row));
    return this.inkAround(cells.toRect());
  }

  /** The box around a cell. */
  boxOf(column: number, row: number): Rect {
    const { cellWidth: width, cellHeight: height } = this.grid;
    const { x, y } = this.grid.centreOf(column, row);
    return { x: x - width / 2, y: y - height / 2, width, height };
  }

  /** From the unit square of a cell's picture to the layer's space. It is valid until the next call. */
  matrixOf(column: number, row: number, gid: number): AffineTransform {
    const tile = this.tiles.get(gid & GID_BITS)!;
    copyBox(this.box, this.boxOf(column, row));
    return this.place(tile, tile.frame, gid);
  }

  /** The same for any frame of a tile, but to the bottom left of its cell. */
  matrixInCell(tile: Tile, frame: Size, gid: number): AffineTransform {
    this.box.x = this.box.y = 0;
    return this.place(tile, frame, gid);
  }

  /** What a tile shows now. */
  frameOf(tile: Tile): SpriteFrame {
    return tile.$animation ? this.clock.play(tile).frame : tile.frame;
  }

  /** The cells with a tile that may reach into an area. */
  *cellsNear(area: Rect): Generator<Cell & { gid: number }> {
    const { grid } = this;
    for (let line = this.firstLineIn(area); line <= this.lastLineIn(area); line++) {
      for (let index = this.firstIndexIn(area, line); index <= this.lastIndexIn(area, line); index++) {
        const column = grid.firstColumn(line) + index * grid.columnStep;
        const row = grid.firstRow(line) + index * grid.rowStep;
        const gid = this.cells.get(column, row);
        if (gid !== 0) yield { column, row, gid };
      }
    }
  }

  /** Whether the box of any tile, or of any that passes a test or lies in one line, holds a point. */
  covers(x: number, y: number, only?: TileTest, onlyLine?: number): boolean {
    for (const { column, row, gid } of this.cellsNear({ x: x - 1, y: y - 1, width: 2, height: 2 })) {
      if (onlyLine !== undefined && this.grid.lineOf(column, row) !== onlyLine) continue;
      if (only && !only(this.tiles.get(gid & GID_BITS)!)) continue;
      const inTile = transformPoint(invert(this.matrixOf(column, row, gid))!, x, y);
      if (Math.min(inTile.x, inTile.y) >= 0 && Math.max(inTile.x, inTile.y) <= 1) return true;
    }
    return false;
  }

  /** Adds the tiles in view: of the whole layer or, measured from its foot, of one line. */
  write(out: QuadWriter, at: Placement, onlyLine: number | undefined, only: TileTest | undefined): void {
    const { view, grid } = this;
    if (!this.findView(at, onlyLine)) return;
    if (onlyLine !== undefined) return this.writeLine(out, onlyLine, true, only);
    const first = this.firstLineIn(view);
    const last = this.lastLineIn(view);
    for (let i = 0; i <= last - first; i++)
      this.writeLine(out, grid.data.drawsUpward ? last - i : first + i, false, only);
  }

  /** Gives a box around each stretch of cells in view that has changed since a stamp was current. */
  findChanges(at: Placement, onlyLine: number | undefined, since: number, damage: (box: Rect) => void): void {
    const { view, grid, box, reach } = this;
    if (!this.findView(at, onlyLine)) return;
    // A picture that is put together first is smoothed across the edges of its tiles.
    const margin = grid.isSquare ? 0 : 1;
    const lastLine = onlyLine ?? this.lastLineIn(view);
    for (let line = onlyLine ?? this.firstLineIn(view); line <= lastLine; line++) {
      const last = this.lastIndexIn(view, line);
      for (let index = this.firstIndexIn(view, line); index <= last; index++) {
        const start = index;
        while (index <= last && this.hasChanged(line, index, since)) index++;
        if (index === start) continue;
        box.x = grid.leftOf(line) + start * grid.pitch + reach.x - margin;
        box.y = grid.bottomOf(line) - (onlyLine === undefined ? 0 : grid.footOf(line)) + reach.y - margin;
        box.width = (index - 1 - start) * grid.pitch + reach.width + margin * 2;
        box.height = reach.height + margin * 2;
        damage(box);
      }
    }
  }

  private hasChanged(line: number, index: number, since: number): boolean {
    const { grid, changes } = this;
    const column = grid.firstColumn(line) + index * grid.columnStep;
    const row = grid.firstRow(line) + index * grid.rowStep;
    if (changes.isEdited(column, row, since)) return true;
    const tile = changes.isAnimated ? this.tiles.made[this.cells.get(column, row) & GID_BITS] : undefined;
    return !!tile?.$animation && isLater(this.clock.play(tile).changedAt, since);
  }

  /** Sets `view`, in the layer's space. False if it is empty. */
  private findView(at: Placement, line: number | undefined): boolean {
    const { view } = this;
    copyBox(view, at.view);
    if (!cutBox(view, at.ink)) return false;
    if (line !== undefined) view.y += this.grid.footOf(line);
    return true;
  }

  /** The hot loop. It takes the line a block of cells at a time, and skips empty blocks. */
  private writeLine(out: QuadWriter, line: number, fromFoot: boolean, only: TileTest | undefined): void {
    const { grid, box, view, row: rest } = this;
    const { made } = this.tiles;
    const { pitch, columnStep, rowStep } = grid;
    const left = grid.leftOf(line);
    const first = this.firstIndexIn(view, line);
    const last = this.lastIndexIn(view, line);
    const step = grid.data.drawsLeftward ? -1 : 1;
    const stride = step * (columnStep + (rowStep << BLOCK_SHIFT));
    rest.stride = stride;
    rest.pitch = step * pitch;
    rest.y = box.y = grid.bottomOf(line) - (fromFoot ? grid.footOf(line) : 0);

    for (let index = step > 0 ? first : last, toDo = last - first + 1; toDo > 0;) {
      const column = grid.firstColumn(line) + index * columnStep;
      const row = grid.firstRow(line) + index * rowStep;
      const count = Math.min(toDo, stepsInBlock(column, step * columnStep), stepsInBlock(row, rowStep));
      const block = this.cells.blocks.get(blockKey(column, row));
      const start = indexInBlock(column, row);
      for (let i = 0; block && i < count; i++) {
        const gid = block[start + i * stride];
        if (gid === 0) continue;
        const tile = made[gid & GID_BITS]!;
        if (only && !only(tile)) continue;
        rest.x = box.x = left + (index + i * step) * pitch;
        if (tile.$isPlain && gid === (gid & GID_BITS)) {
          rest.cells = block;
          rest.first = start + i * stride;
          rest.count = only ? 1 : count - i;
          i += out.addRow(rest) - 1;
        } else {
          const frame = this.frameOf(tile);
          out.addMapped(frame.$picture, this.place(tile, frame, gid));
        }
      }
      index += count * step;
      toDo -= count;
    }
  }

  /** For the cell whose bottom left is in `box`. */
  private place(tile: Tile, frame: Size, gid: number): AffineTransform {
    const { box, grid } = this;
    box.width = tile.$set.fillsCell ? grid.data.tileWidth : tile.$width;
    box.height = tile.$set.fillsCell ? grid.data.tileHeight : tile.$height;
    return placeTile(this.matrix, tile, frame, gid, box, grid.isHexagonal);
  }

  firstLineIn(area: Rect): number {
    return Math.floor(this.grid.lineAt(Math.min(area.y + area.height - this.reach.y, this.extent.top))) + 1;
  }

  lastLineIn(area: Rect): number {
    const lowest = Math.max(area.y - this.reach.y - this.reach.height, this.extent.bottom - 1);
    return Math.ceil(this.grid.lineAt(lowest)) - 1;
  }

  firstIndexIn(area: Rect, line: number): number {
    const { grid, reach } = this;
    const leftmost = Math.max(area.x - reach.x - reach.width, this.extent.left - 1);
    const index = Math.floor((leftmost - grid.leftOf(line)) / grid.pitch) + 1;
    return nearEnough(index);
  }

  lastIndexIn(area: Rect, line: number): number {
    const { grid, reach } = this;
    const rightmost = Math.min(area.x + area.width - reach.x, this.extent.right);
    const index = Math.ceil((rightmost - grid.leftOf(line)) / grid.pitch) - 1;
    return nearEnough(index);
  }
}

function nearEnough(index: number): number {
  return Math.min(Math.max(index, -FURTHEST_CELL), FURTHEST_CELL) | 0;
}
