import { checkArea } from '../area.js';
import {
  BLOCK_MASK,
  blockOrigin,
  FURTHEST_CELL,
  GID_BITS,
  GID_FLIP_DIAGONAL,
  GID_FLIP_X,
  GID_FLIP_Y,
} from '../assets/maps/cells.js';
import type { Tile } from '../assets/maps/tile-table.js';
import { fail, finite, reject, type Subject } from '../checks.js';
import type { BlendMode } from '../draw/blend.js';

import type { Point, Rect } from '../geometry.js';
import { checkKeys } from '../option-keys.js';
import { setContent, setInk } from '../scene/content.js';
import { hitShapeOf, setHitArea, type HitShape } from '../scene/hit-shape.js';
import { Node } from '../scene/node.js';
import { checkGid, sourceFromArray, type LayerSource, type TileLayerOptions } from './array-layer.js';
import type { Cell } from './grid.js';
import { LayerPainter } from './layer-painter.js';
import { MapLayer } from './map-layer.js';
import { Repainter, type Extent } from './repainter.js';
import { collisionShapesOf, reachesInto, type MapShape } from './shapes.js';

/** How a tile lies in its cell. As in Tiled, the diagonal flip, which swaps its x and y, comes first. */
export interface TileFlips {
  /** Mirrors it left to right. */
  flippedX?: boolean;
  /** Mirrors it top to bottom. */
  flippedY?: boolean;
  /** With `flippedX` it makes a quarter turn clockwise. On a hexagonal grid it is a turn of 60 degrees. */
  flippedDiagonally?: boolean;
}

/**
 * A grid of tiles, from {@link TileMap.getLayer} or from an array. A cell takes four bytes, and a frame costs only
 * the cells in view. With `ySort` or `joinsYSort` on, each row of tiles is sorted as a child standing there would be.
 */
export class TileLayer extends MapLayer {
  /** @internal */
  readonly $isMadeOfParts = true;
  /** @internal */
  private readonly $painter: LayerPainter;
  /** @internal */
  private readonly $repainter = new Repainter(() => (this.isDestroyed() ? null : this.$parts()));

  /** @internal The child that keeps the layer's own nodes apart from the game's. */
  private $holder: Node | null = null;
  /** @internal While the layer is y-sorted, a node for each line that may have tiles. */
  private $lines: Map<number, Node> | null = null;

  /** @internal Unless it is y-sorted, where it is hit. */
  private $hitShape: HitShape | undefined;

  /** Makes a layer with no file. Its content box holds all its cells. */
  constructor(options: TileLayerOptions);
  /** @internal */
  constructor(options: null, source: LayerSource);
  constructor(options: TileLayerOptions | null, given?: LayerSource) {
    const source = given ?? sourceFromArray(options!);
    super();
    this.$painter = new LayerPainter(source, source.cells, this.$repainter);

    if (!given) this.setContentSize(source.grid.size);
    this.$show();
  }

  /** The tile in a cell. Null if it is empty, or outside the map. */
  getTileAt(column: number, row: number): Tile | null {
    return this.$painter.tiles.get(this.getGidAt(column, row) & GID_BITS) ?? null;
  }

  /** A cell as Tiled saves it: 0, or a gid with its flips in the top four bits. {@link setTileAt} takes it back. */
  getGidAt(column: number, row: number): number {
    return isCell(this, column, row) ? this.$painter.cells.get(column, row) >>> 0 : 0;
  }

  /**
   * Puts a tile or a gid in a cell, or empties it with null or 0. Other maps made from the same data do not change.
   * Throws for a cell outside the map, unless the map is infinite.
   */
  setTileAt(column: number, row: number, tile: Tile | number | null, flips?: TileFlips): void {
    const painter = this.$painter;
    const { cells, grid, tiles } = painter;
    const { infinite, area } = grid.data;
    const isInArea = column >= 0 && row >= 0 && column < area.width && row < area.height;
    if (!isCell(this, column, row) || !(infinite || isInArea)) {
      const size = infinite ? `${FURTHEST_CELL} cells each way` : `${area.width}x${area.height} cells`;
      fail('INVALID_ARGUMENT', this, `column ${column}, row ${row} is outside the map's ${size}.`);
    }
    if (typeof tile === 'object' && tile && tiles.made[tile.gid] !== tile)
      reject(this, 'the tile', 'a gid, or a tile of this map', tile);
    const plain = checkGid(this, tiles, typeof tile === 'object' ? (tile?.gid ?? 0) : tile);
    const gid = plain && plain ^ bitsOf(this, flips);
    if (gid === cells.get(column, row)) return;

    const box = painter.boxOf(column, row);
    const isNewKind = gid !== 0 && !cells.used.has(gid) && painter.admit(gid);
    const isNewGround = infinite && !holds(painter.extent, box);
    cells.set(column, row, gid);
    if (isNewGround) painter.extent.add(box);
    if (isNewKind || isNewGround) this.$show();
    else if (this.$lines && !this.$lines.has(grid.lineOf(column, row)))
      this.$showLine(grid.lineOf(column, row));
    else this.$repainter.repaint(painter.inkAround(box));
  }

  /** The centre of a cell, in the layer's own space. */
  cellToPoint(column: number, row: number): Point {
    isCell(this, column, row);
    return this.$painter.grid.centreOf(column, row);
  }

  /** The cell that holds a point of the layer's own space. It may be outside the map. */
  pointToCell(point: Point): Cell {
    return this.$painter.grid.cellAt(this, point);
  }

  /** The shapes from Tiled's collision editor whose boxes reach into a rectangle, all in the layer's own space. */
  getCollisionShapes(rect: Rect): (MapShape & Cell)[] {
    const painter = this.$painter;
    const area = checkArea(this, rect);
    // A shape may stick out of its tile, so the search goes a tile further each way.
    const { width, height } = painter.reach;
    const near = {
      x: area.x - width,
      y: area.y - height,
      width: area.width + width * 2,
      height: area.height + height * 2,
    };
    const found: (MapShape & Cell)[] = [];

    for (const { column, row, gid } of painter.cellsNear(near)) {
      const tile = painter.tiles.get(gid & GID_BITS)!;
      if (tile.$shapes.length === 0) continue;
      for (const shape of collisionShapesOf(tile, painter.matrixOf(column, row, gid)))
        if (reachesInto(shape, area)) found.push({ ...shape, column, row });
    }
    return found;
  }

  /** When true, its rows of tiles and its children are drawn together, from the highest y to the lowest. */
  override get ySort(): boolean {
    return super.ySort;
  }

  override set ySort(value: boolean) {
    super.ySort = value;
    this.$show();
  }

  /** When true, its rows of tiles are sorted among the children of a parent that has `ySort`. */
  override get joinsYSort(): boolean {
    return super.joinsYSort;
  }

  override set joinsYSort(value: boolean) {
    super.joinsYSort = value;
    this.$show();
  }

  /** How its tiles mix with what is behind them. */
  override get blendMode(): BlendMode {
    return super.blendMode;
  }

  override set blendMode(value: BlendMode) {
    super.blendMode = value;
    for (const node of this.$lines?.values() ?? []) node.blendMode = value;
  }

  /** Removes the children that the game added. The tiles stay. */
  override removeAllChildren(cleanup: boolean = true): void {
    super.removeAllChildren(cleanup);
    if (this.$holder && !this.isDestroyed()) this.$parts();
  }

  /** @internal */
  private $parts(): Node {
    if (!this.$holder) {
      this.$holder = new MapLayer();
      this.$holder.name = 'tiles';
      this.$holder.ySort = this.$holder.joinsYSort = true;
    }
    return this.$holder.parent ? this.$holder : this.addChild(this.$holder);
  }

  /** @internal Draws the tiles as the layer's own content or, to be sorted, as a node for each line. */
  private $show(): void {
    const painter = this.$painter;
    if (!super.ySort && !super.joinsYSort) {
      for (const node of this.$lines?.values() ?? []) node.destroy();
      this.$lines = null;
      const bounds = painter.inkAround(painter.extent.toRect());
      setContent(this, painter.content());
      setInk(this, bounds);
      return this.$hitOn({ bounds, contains: (x, y) => this.$boxHolds(x, y) || painter.covers(x, y) });
    }
    setContent(this, undefined);
    this.$hitOn(undefined);
    this.$lines ??= new Map();
    const lines = new Set<number>();
    for (const key of painter.cells.blocks.keys()) {
      const { column, row } = blockOrigin(key);
      const last = painter.grid.lineOf(column + BLOCK_MASK, row + BLOCK_MASK) + 1;
      for (let line = painter.grid.lineOf(column, row) - 1; line <= last; line++) lines.add(line);
    }
    const { bottom, top } = painter.extent;
    for (const line of lines) {
      const foot = painter.grid.footOf(line);
      if (foot >= bottom && foot < top) this.$showLine(line);
    }
  }

  /** @internal */
  private $showLine(line: number): void {
    const painter = this.$painter;
    const { grid } = painter;
    const { x: left, width } = painter.extent.toRect();
    const node = this.$lines!.get(line) ?? this.$parts().addChild(new Node(), 0, `row ${line}`);
    this.$lines!.set(line, node);
    node.y = grid.footOf(line);
    node.blendMode = this.blendMode;
    const bounds = painter.inkAround({
      x: left,
      y: grid.bottomOf(line) - node.y,
      width,
      height: grid.cellHeight,
    });
    setContent(node, painter.content(line));
    setInk(node, bounds);
    setHitArea(node, { bounds, contains: (x, y) => this.pickable && painter.covers(x, y + node.y, line) });
  }

  /** @internal It gives way to a hit area that the game has set. */
  private $hitOn(shape: HitShape | undefined): void {
    if (hitShapeOf(this) === this.$hitShape) setHitArea(this, shape ?? null);
    this.$hitShape = shape;
  }

  /** @internal */
  private $boxHolds(x: number, y: number): boolean {
    const { width, height } = this.getContentSize();
    return x >= 0 && y >= 0 && x < width && y < height;
  }
}

/** Whether a cell is near enough to be stored. Throws unless both are whole numbers. */
export function isCell(subject: Subject, column: number, row: number): boolean {
  if (!Number.isInteger(column) || !Number.isInteger(row)) {
    const [what, value] = Number.isInteger(column) ? ['the row', row] : ['the column', column];
    reject(
      subject,
      what,
      'a whole number, as from pointToCell',
      finite(subject, what, value),
      'INVALID_NUMBER',
    );
  }
  return Math.abs(column) <= FURTHEST_CELL && Math.abs(row) <= FURTHEST_CELL;
}

function bitsOf(subject: Subject, flips: TileFlips | undefined): number {
  if (flips === undefined) return 0;
  checkKeys(subject, 'the flips', flips, ['flippedX', 'flippedY', 'flippedDiagonally']);
  const { flippedX, flippedY, flippedDiagonally } = flips;
  return (
    (flippedX ? GID_FLIP_X : 0) | (flippedY ? GID_FLIP_Y : 0) | (flippedDiagonally ? GID_FLIP_DIAGONAL : 0)
  );
}

function holds({ left, bottom, right, top }: Extent, { x, y, width, height }: Rect): boolean {
  return x >= left && y >= bottom && x + width <= right && y + height <= top;
}
