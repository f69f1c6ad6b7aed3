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
import { copyBox, cutBox, newBox, newMatrix } from '../draw/boxes.js';
import type { Quads, QuadWriter, Row } from '../draw/content.js';
import type { PixelSource } from '../draw/picture.js';
import type { Placement } from '../draw/placement.js';
import { FRACTION } from '../fraction.js';
import {
  invert,
  transformPoint,
  transformRect,
  type AffineTransform,
  type Rect,
  type Size,
} from '../geometry.js';
import { QUADS } from '../paint/kinds.js';
import type { Cell, Grid } from './grid.js';
import { Extent, type Repainter } from './repainter.js';
import { framesOf, type TileClock, type Watcher } from './tile-clock.js';
import { placeTile, UNIT_SQUARE } from './tile-matrix.js';

/** What the layers of one map share. */
export interface MapParts {
  grid: Grid;
  tiles: TileTable;
  clock: TileClock;
}

/** The animated tiles that were drawn in one neighbourhood, which are repainted together. */
class Zone extends Extent implements Watcher {
  due = Infinity;
  private readonly repainter: Repainter;

  constructor(repainter: Repainter) {
    super();
    this.repainter = repainter;
  }

  expire(): void {
    this.repainter.repaint(this.toRect());
    this.clear();
  }
}

export class LayerPainter {
  readonly grid: Grid;
  readonly tiles: TileTable;
  readonly cells: Cells;
  /** Holds every cell that can have a tile. No search goes outside it. */
  readonly extent = new Extent();
  /** Holds any tile of this layer, measured from the bottom left of its cell. */
  reach: Rect;
  private readonly clock: TileClock;
  private readonly repainter: Repainter;
  private readonly textures: PixelSource[] = [];
  private boxy = true;
  /** Zones are 16 cells square. The table wraps around, so zones 8 apart share an entry. */
  private readonly zones: (Zone | undefined)[] = Array.from({ length: 64 });
  private readonly view = newBox();
  private readonly box = newBox();
  private readonly matrix = newMatrix();
  private readonly row: Row;

  constructor({ grid, tiles, clock }: MapParts, cells: Cells, repainter: Repainter) {
    this.grid = grid;
    this.tiles = tiles;
    this.clock = clock;
    this.cells = cells;
    this.repainter = repainter;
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

  /** Makes room for a gid. Says whether content and ink that were made before are now out of date. */
  admit(gid: number): boolean {
    const { textures, reach, boxy } = this;
    const tile = this.tiles.get(gid & GID_BITS)!;
    const textureCount = textures.length;
    const grown = new Extent();
    grown.add(reach);
    for (const frame of [tile.frame, ...framesOf(tile)]) {
      if (!textures.includes(frame.texture)) textures.push(frame.texture);
      this.box.x = this.box.y = 0;
      const matrix = this.place(tile, frame, gid);
      if (matrix.a !== 0 && matrix.b !== 0) this.boxy = false;
      grown.add(transformRect(matrix, UNIT_SQUARE));
    }
    this.reach = grown.toRect();
    const grew = this.reach.width > reach.width || this.reach.height > reach.height;
    return grew || textures.length > textureCount || boxy !== this.boxy;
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

  /** Whether the box of any tile, or of any in one line, holds a point. */
  covers(x: number, y: number, onlyLine?: number): boolean {
    for (const { column, row, gid } of this.cellsNear({ x: x - 1, y: y - 1, width: 2, height: 2 })) {
      if (onlyLine !== undefined && this.grid.lineOf(column, row) !== onlyLine) continue;
      const inTile = transformPoint(invert(this.matrixOf(column, row, gid))!, x, y);
      if (Math.min(inTile.x, inTile.y) >= 0 && Math.max(inTile.x, inTile.y) <= 1) return true;
    }
    return false;
  }

  /** For a node that draws the whole layer or, from its foot, one line. */
  content(line?: number): Quads {
    const { textures, boxy } = this;
    return {
      kind: QUADS,
      textures,
      boxy,
      seamless: true,
      changesInPlace: true,
      write: (out, at) => this.write(out, at, line),
    };
  }

  private write(out: QuadWriter, at: Placement, onlyLine: number | undefined): void {
    const { view, grid } = this;
    copyBox(view, at.view);
    if (!cutBox(view, at.ink)) return;
    if (onlyLine !== undefined) view.y += grid.footOf(onlyLine);
    this.repainter.drawn.add(view);
    if (onlyLine !== undefined) return this.writeLine(out, onlyLine, true);
    const first = this.firstLineIn(view);
    const last = this.lastLineIn(view);
    for (let i = 0; i <= last - first; i++)
      this.writeLine(out, grid.data.drawsUpward ? last - i : first + i, false);
  }

  /** The hot loop. It takes the line a block of cells at a time, and skips empty blocks. */
  private writeLine(out: QuadWriter, line: number, fromFoot: boolean): void {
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
        rest.x = box.x = left + (index + i * step) * pitch;
        if (tile.$isPlain && gid === (gid & GID_BITS)) {
          rest.cells = block;
          rest.first = start + i * stride;
          rest.count = count - i;
          i += out.addRow(rest) - 1;
        } else {
          const frame = tile.$animation ? this.animate(tile, index + i * step, line) : tile.frame;
          out.addMapped(frame.$picture, this.place(tile, frame, gid));
        }
      }
      index += count * step;
      toDo -= count;
    }
  }

  private animate(tile: Tile, index: number, line: number): Tile['frame'] {
    const { reach, box } = this;
    const zone = (this.zones[((line >> 1) & 56) | ((index >> 4) & 7)] ??= new Zone(this.repainter));
    const bottom = this.grid.bottomOf(line) + reach.y;
    zone.left = Math.min(zone.left, box.x + reach.x);
    zone.right = Math.max(zone.right, box.x + reach.x + reach.width);
    zone.bottom = Math.min(zone.bottom, bottom);
    zone.top = Math.max(zone.top, bottom + reach.height);
    return this.clock.frameOf(tile, zone);
  }

  /** For the cell whose bottom left is in `box`. */
  private place(tile: Tile, frame: Size, gid: number): AffineTransform {
    const { box, grid } = this;
    box.width = tile.$set.fillsCell ? grid.data.tileWidth : tile.$width;
    box.height = tile.$set.fillsCell ? grid.data.tileHeight : tile.$height;
    return placeTile(this.matrix, tile, frame, gid, box, grid.isHexagonal);
  }

  private firstLineIn(area: Rect): number {
    return Math.floor(this.grid.lineAt(Math.min(area.y + area.height - this.reach.y, this.extent.top))) + 1;
  }

  private lastLineIn(area: Rect): number {
    const lowest = Math.max(area.y - this.reach.y - this.reach.height, this.extent.bottom - 1);
    return Math.ceil(this.grid.lineAt(lowest)) - 1;
  }

  private firstIndexIn(area: Rect, line: number): number {
    const { grid, reach } = this;
    const leftmost = Math.max(area.x - reach.x - reach.width, this.extent.left - 1);
    const index = Math.floor((leftmost - grid.leftOf(line)) / grid.pitch) + 1;
    return nearEnough(index);
  }

  private lastIndexIn(area: Rect, line: number): number {
    const { grid, reach } = this;
    const rightmost = Math.min(area.x + area.width - reach.x, this.extent.right);
    const index = Math.ceil((rightmost - grid.leftOf(line)) / grid.pitch) - 1;
    return nearEnough(index);
  }
}

function nearEnough(index: number): number {
  return Math.min(Math.max(index, -FURTHEST_CELL), FURTHEST_CELL) | 0;
}
