import { checkArea } from '../area.js';
import { FURTHEST_CELL, GID_BITS, GID_FLIP_DIAGONAL, GID_FLIP_X, GID_FLIP_Y } from '../assets/maps/cells.js';
import type { Tile } from '../assets/maps/tile-table.js';
import { fail, finite, reject, type Subject } from '../checks.js';
import type { Point, Rect } from '../geometry.js';
import { checkKeys } from '../option-keys.js';
import { setMend } from '../paint/mending.js';
import { setContent, setInk } from '../scene/content.js';
import { hitShapeOf, setHitArea, type HitShape } from '../scene/hit-shape.js';
import type { Node } from '../scene/node.js';
import { Overview } from './afar/overview.js';
import { checkGid, sourceFromArray, type LayerSource, type TileLayerOptions } from './array-layer.js';
import { mendCachedMap } from './cached-maps.js';
import { CellShapes } from './cell-shapes.js';
import type { Cell } from './grid.js';
import { LayerPainter, type TileTest } from './layer-painter.js';
import { MapLayer } from './map-layer.js';
import type { SolidVisitor } from './obstacles.js';
import type { MapShape } from './shapes.js';
import { Sheet } from './tile-content.js';
import { checkMark, FILTER_KEYS, testFor, TileMarks, type TileFilter } from './tile-marks.js';
import { TileRows } from './tile-rows.js';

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
  /** @internal Unless it is y-sorted, how it is drawn from afar. */
  private readonly $overview: Overview;
  /** @internal */
  readonly $solid = new TileMarks();
  /** @internal */
  readonly $shapes: CellShapes;
  /** @internal */
  private readonly $flat = new TileMarks();
  /** @internal While the layer is y-sorted. */
  private $rows: TileRows | null = null;
  /** @internal Unless it is y-sorted, where it is hit. */
  private $hitShape: HitShape | undefined;

  /** Makes a layer with no file. Its content box holds all its cells. */
  constructor(options: TileLayerOptions);
  /** @internal */
  constructor(options: null, source: LayerSource);
  constructor(options: TileLayerOptions | null, given?: LayerSource) {
    const source = given ?? sourceFromArray(options!);
    super();
    this.$painter = new LayerPainter(source, source.cells);
    this.$overview = new Overview(this.$painter);
    this.$shapes = new CellShapes(this.$painter, this.$solid);
    setMend(mendCachedMap);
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
    const isNewGround = infinite && !painter.extent.holds(box);
    cells.set(column, row, gid);
    if (isNewGround) painter.extent.add(box);
    painter.changes.noteEdit(column, row);
    this.$rows?.reach(grid.lineOf(column, row), box, isNewGround);
    if (isNewKind || (isNewGround && !this.$rows)) this.$show();
  }

  /**
   * Has the tiles that match, or all, stop `moveBox`: by the shapes drawn on them in Tiled, or else as their whole
   * cells. With false, they stop nothing. It holds for tiles that are set later too, and the latest call wins.
   */
  setSolid(filter: TileFilter = {}, solid: boolean = true): void {
    this.$solid.add(this.$testFor(filter), checkMark(this, solid));
  }

  /** Has the tiles that match, or all, lie on the ground. Under a y-sort, everything else is drawn over them. */
  setFlat(filter: TileFilter = {}, flat: boolean = true): void {
    this.$markFlat(this.$testFor(filter), checkMark(this, flat));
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

  /** The collision shapes whose boxes reach into a rectangle, all in the layer's own space. */
  getCollisionShapes(rect: Rect): (MapShape & Cell)[] {
    const found: (MapShape & Cell)[] = [];
    this.$shapes.forEachIn(checkArea(this, rect), (shape) => found.push(shape));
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

  /** @internal */
  $forEachSolid(visit: SolidVisitor): void {
    if (!this.$shapes.isEmpty) visit(this, this.$shapes);
  }

  /** @internal For `explainOrder`. */
  $partFacing(other: Node): Node | undefined {
    return this.$rows?.facing(other);
  }

  /** @internal */
  $markFlat(matches: TileTest, flat: boolean): void {
    this.$flat.add(matches, flat);
    this.$rows?.divide();
  }

  /** @internal */
  private $testFor(filter: TileFilter): TileTest {
    return testFor(this, this.$painter.tiles, checkKeys(this, 'the filter', filter, FILTER_KEYS));
  }

  /** @internal Draws the tiles as the layer's own content or, to be sorted, as a part for each line. */
  private $show(): void {
    const painter = this.$painter;
    if (super.ySort || super.joinsYSort) {
      setContent(this, undefined);
      this.$hitOn(undefined);
      return (this.$rows ??= new TileRows(this, painter, this.$flat)).renew();
    }
    this.$rows?.destroy();
    this.$rows = null;
    const bounds = painter.ink;
    setContent(this, new Sheet(painter, this.$overview));
    setInk(this, bounds);
    this.$hitOn({ bounds, contains: (x, y) => this.$boxHolds(x, y) || painter.covers(x, y) });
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
