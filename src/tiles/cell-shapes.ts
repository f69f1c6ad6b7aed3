// The collision shapes of a layer's cells. A crowd asks for the same few in every frame, so they are kept.
import { GID_BITS } from '../assets/maps/cells.js';
import type { Tile } from '../assets/maps/tile-table.js';
import { copyBox, newBox } from '../draw/boxes.js';
import type { Rect } from '../geometry.js';
import type { Cell } from './grid.js';
import type { LayerPainter } from './layer-painter.js';
import { collisionShapesOf, reachesInto, wholeShapeOf, type MapShape } from './shapes.js';
import { edgesOfCells } from './sweep.js';
import type { TileMarks } from './tile-marks.js';

/** Cells this far apart take each other's place. It is a power of two. */
const SIDE = 128;

interface Kept extends Cell {
  readonly gid: number;
  readonly shapes: readonly (MapShape & Cell)[];
}

const near = /* @__PURE__ */ newBox();

export class CellShapes {
  private readonly painter: LayerPainter;
  private readonly solid: TileMarks;
  private kept: (Kept | undefined)[] | undefined;
  /** Whether a shape may lie outside its tile's picture, among so many kinds of tile. */
  private sticksOut = false;
  private kindsSeen = 0;

  constructor(painter: LayerPainter, solid: TileMarks) {
    this.painter = painter;
    this.solid = solid;
  }

  get isEmpty(): boolean {
    const { kinds } = this.painter;
    for (let i = 0; i < kinds.length; i++) if (this.isSolid(kinds[i])) return false;
    return true;
  }

  /** Visits those whose boxes reach into an area of the layer's space. */
  forEachIn(area: Rect, visit: (shape: MapShape & Cell) => void): void {
    const { painter } = this;
    const { grid, cells, tiles } = painter;
    this.findNear(area);
    for (
      let line = painter.firstLineIn(near), lastLine = painter.lastLineIn(near);
      line <= lastLine;
      line++
    ) {
      const last = painter.lastIndexIn(near, line);
      for (let index = painter.firstIndexIn(near, line); index <= last; index++) {
        const column = (grid.firstColumn(line) + index * grid.columnStep) | 0;
        const row = (grid.firstRow(line) + index * grid.rowStep) | 0;
        const gid = cells.get(column, row) | 0;
        if (gid === 0 || !this.isSolid(tiles.get(gid & GID_BITS)!)) continue;
        const shapes = this.shapesOf(column, row, gid);
        for (let i = 0; i < shapes.length; i++) if (reachesInto(shapes[i], area)) visit(shapes[i]);
      }
    }
  }

  private isSolid(tile: Tile): boolean {
    return this.solid.of(tile) ?? tile.$shapes.length > 0;
  }

  /** Sets `near` to where the pictures lie whose shapes may reach an area. */
  private findNear(area: Rect): void {
    const { kinds, reach, grid } = this.painter;
    for (; this.kindsSeen < kinds.length; this.kindsSeen++)
      this.sticksOut ||= kinds[this.kindsSeen].$shapes.length > 0;
    const fillsCell =
      Math.max(reach.x, reach.y) <= 0 &&
      reach.x + reach.width >= grid.cellWidth &&
      reach.y + reach.height >= grid.cellHeight;
    copyBox(near, area);
    if (fillsCell && !this.sticksOut) return;
    near.x -= reach.width;
    near.y -= reach.height;
    near.width += reach.width * 2;
    near.height += reach.height * 2;
  }

  private shapesOf(column: number, row: number, gid: number): readonly (MapShape & Cell)[] {
    const kept = (this.kept ??= Array.from({ length: SIDE * SIDE }));
    const place = (row & (SIDE - 1)) * SIDE + (column & (SIDE - 1));
    const old = kept[place];
    const isCurrent = old?.gid === gid && old.column === column && old.row === row;
    return (isCurrent ? old : (kept[place] = this.make(column, row, gid))).shapes;
  }

  private make(column: number, row: number, gid: number): Kept {
    const { painter } = this;
    const tile = painter.tiles.get(gid & GID_BITS)!;
    const shapes = tile.$shapes.length
      ? collisionShapesOf(tile, painter.matrixOf(column, row, gid))
      : [wholeShapeOf(tile, painter.grid.outlineOf(column, row))];
    for (const shape of shapes) edgesOfCells.set(shape, null);
    return {
      column,
      row,
      gid,
      shapes: shapes.map((shape) => Object.freeze(Object.assign(shape, { column, row }))),
    };
  }
}
