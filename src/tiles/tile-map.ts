import { checkArea } from '../area.js';
import { Cells } from '../assets/maps/cells.js';
import type { LayerData, MapOrientation, MapProperties, TileMapData } from '../assets/maps/map-data.js';
import type { Tile } from '../assets/maps/tile-table.js';
import { Parallax, setDrifter, type Drifting } from '../camera/parallax.js';
import { pixelDensity } from '../camera/placing.js';
import { Stopwatch } from '../camera/stopwatch.js';
import { reject } from '../checks.js';
import { mapBox, newBox, newMatrix, newPoint } from '../draw/boxes.js';
import { invert } from '../geometry.js';
import type { AffineTransform, Point, Rect, Size } from '../geometry.js';
import { checkKeys } from '../option-keys.js';
import { Node } from '../scene/node.js';
import { addPart } from '../scene/parts.js';
import { worldMatrix } from '../scene/placement.js';
import { composeWithin, matrixWithin } from '../scene/within.js';
import type { Stage } from '../stage/stage.js';
import { Grid, type Cell } from './grid.js';
import type { MapParts, TileTest } from './layer-painter.js';
import { applyLook, TilelessLayer, type MapLayer } from './map-layer.js';
import { addObject, type MapObject } from './map-objects.js';
import { imageNode } from './object-nodes.js';
import type { SolidVisitor } from './obstacles.js';
import { moveShape, reachesInto, type MapShape } from './shapes.js';
import { SolidObjects } from './solid-objects.js';
import { TileClock } from './tile-clock.js';
import { isCell, TileLayer } from './tile-layer.js';
import {
  checkMark,
  FILTER_KEYS,
  FLAT_Z,
  missing,
  testFor,
  tileWithGid,
  type TileFilter,
} from './tile-marks.js';

/** For a new {@link TileMap}. */
export interface TileMapOptions {
  /** Whether layers scroll by their parallax factors. True by default. */
  parallax?: boolean;
  /** The name of a layer or a group whose tiles, objects and children are all to be sorted together by y. */
  ySort?: string;
}

/** For {@link TileMap.getObjects}. An object must match all that is given. */
export interface MapObjectFilter {
  /** Its name. */
  name?: string;
  /** Its class. */
  className?: string;
  /** The name of its layer. */
  layer?: string;
}

/** For {@link TileMap.setSolid} and {@link TileMap.setFlat}. It picks tile objects as well as the tiles in cells. */
export interface MapTileFilter extends TileFilter {
  /** The name of its layer, or of a group around that. */
  layer?: string;
}

const toStage = /* @__PURE__ */ newMatrix();
const toMap = /* @__PURE__ */ newMatrix();
const inLayer = /* @__PURE__ */ newBox();
/** The middle of the stage, in a map's space and from its parallax origin. */
const view = /* @__PURE__ */ newPoint();
const origin = /* @__PURE__ */ newPoint();

/** What a layer takes from the groups around it. */
interface Ancestry {
  path: string;
  offset: Point;
  parallax: Point;
}

/**
 * A map from {@link loadTileMap}, drawn as Tiled draws it. Its content box is the map, and its children are its
 * layers. Columns and rows count from the top left, as in Tiled. Positions count from the bottom left, with y up.
 */
export class TileMap extends Node {
  /** @internal */
  readonly $isMadeOfParts = true;
  /** @internal */
  private readonly $data: TileMapData;
  /** @internal */
  private readonly $parts: MapParts;
  /** @internal In draw order, with each group before its layers. */
  private readonly $layers: { layer: MapLayer; path: string }[] = [];
  /** @internal */
  private readonly $objects: MapObject[] = [];
  /** @internal The tile objects that have collision shapes. */
  private $solids = new SolidObjects([]);
  /** @internal */
  readonly $drifting: Drifting[] = [];
  /** @internal */
  readonly $space: Node = this;
  /** @internal */
  private readonly $stopwatch = new Stopwatch();

  constructor(data: TileMapData, options: TileMapOptions = {}) {
    if (!data?.$layers) reject('new TileMap', 'the data', 'from loadTileMap or loader.tileMap', data);
    const { parallax = true, ySort } = checkKeys('new TileMap', 'the options', options, [
      'parallax',
      'ySort',
    ]);
    if (typeof parallax !== 'boolean') reject('new TileMap', 'parallax', 'true or false', parallax);
    if (ySort !== undefined && typeof ySort !== 'string')
      reject(
        'new TileMap',
        'ySort',
        'the name of one layer, or of a group that holds all those to sort',
        ySort,
      );
    super();
    this.$data = data;
    this.$parts = { grid: new Grid(data.$grid), tiles: data.$tiles, clock: new TileClock() };
    this.setContentSize(this.$parts.grid.size);
    this.setCascadeColorEnabled(true);
    this.setCascadeOpacityEnabled(true);
    this.$addLayers(this, data.$layers, { path: '', offset: { x: 0, y: 0 }, parallax: { x: 1, y: 1 } });
    this.$findSolids();
    if (!parallax) this.$drifting.length = 0;
    if (ySort !== undefined) this.$sortTogether(this.getLayer<MapLayer>(ySort));
  }

  /** How its cells are laid out. */
  get orientation(): MapOrientation {
    return this.$data.$grid.orientation;
  }

  /** Its class in Tiled, or empty. */
  get className(): string {
    return this.$data.$className;
  }

  /** Its custom properties. */
  get properties(): MapProperties {
    return this.$data.properties;
  }

  /** Its background in Tiled, as CSS, or null. The map does not draw it. */
  get backgroundColor(): string | null {
    return this.$data.$backgroundColor;
  }

  /** The size of a cell. */
  getTileSize(): Size {
    return { width: this.$data.$grid.tileWidth, height: this.$data.$grid.tileHeight };
  }

  /** Its first column and row, and how many it has. Only an infinite map, as saved, can start elsewhere than 0. */
  getCellRange(): Cell & { columns: number; rows: number } {
    const { x, y, width, height } = this.$data.$grid.area;
    return { column: x, row: y, columns: width, rows: height };
  }

  /** Every layer at any depth, in draw order, with each group before its layers. */
  getLayers(): MapLayer[] {
    return this.$layers.map(({ layer }) => layer);
  }

  /**
   * The first layer with this name, or with this path, as in `'House/Roof'`. Throws if there is none.
   * A layer that is not of tiles is only a {@link MapLayer}, and throws if it is asked about cells.
   */
  getLayer<T extends MapLayer = TileLayer>(name: string): T {
    if (typeof name !== 'string') reject(this, 'the layer', 'a name or a path', name);
    const found = this.$layers.find(({ layer, path }) => path === name || layer.$look!.name === name);
    const paths = (): string[] => this.$layers.map(({ path }) => path);
    return (found?.layer as T | undefined) ?? missing(this, 'layer', name, paths());
  }

  /** The tile with a gid, or with a class. Throws if there is none. */
  getTile(gidOrClass: number | string): Tile {
    const { tiles } = this.$parts;
    if (typeof gidOrClass !== 'string') return tileWithGid(this, tiles, gidOrClass);
    const classed = tiles.sets.flatMap(({ firstGid, tileset }) =>
      [...tileset.notes].map(([id, { className }]) => ({ gid: firstGid + id, className })),
    );
    const gid = classed.find(({ className }) => className === gidOrClass)?.gid ?? 0;
    const classes = (): string[] => classed.map(({ className }) => className);
    return tiles.get(gid) ?? missing(this, 'tile of the class', gidOrClass, classes());
  }

  /** The first object with this name, or the one with this id. Throws if there is none. */
  getObject(nameOrId: string | number): MapObject {
    const found = this.$objects.find(({ name, id }) => name === nameOrId || id === nameOrId);
    const names = (): string[] => this.$objects.map(({ name }) => name);
    return found ?? missing(this, 'object', nameOrId, names());
  }

  /** The objects that match, or all, in the file's order. */
  getObjects(filter: MapObjectFilter = {}): MapObject[] {
    const { name, className, layer } = checkKeys(this, 'the filter', filter, ['name', 'className', 'layer']);
    const owner = layer === undefined ? undefined : this.getLayer<MapLayer>(layer);
    return this.$objects.filter(
      (each) =>
        each.name === (name ?? each.name) &&
        each.className === (className ?? each.className) &&
        each.layer === (owner ?? each.layer),
    );
  }

  /** The centre of a cell, in the map's space. A layer's offset is not included. */
  cellToPoint(column: number, row: number): Point {
    isCell(this, column, row);
    return this.$parts.grid.centreOf(column, row);
  }

  /** The cell that holds a point of the map's space. It may be outside the map. */
  pointToCell(point: Point): Cell {
    return this.$parts.grid.cellAt(this, point);
  }

  /**
   * Has the tiles that match stop `moveBox`: by the shapes drawn on them in Tiled, or else as their whole cells. With
   * false, they stop nothing. It holds for tiles that are set later too, and the latest call wins.
   */
  setSolid(filter: MapTileFilter, solid: boolean = true): void {
    checkMark(this, solid);
    const { matches, layers, objects } = this.$pick(filter);
    for (const layer of layers) layer.$solid.add(matches, solid);
    for (const object of objects) object.$tileObject!.setSolid(solid);
    this.$findSolids();
  }

  /** Has the tiles that match lie on the ground, as a dock does. Under a y-sort, everything else is drawn over them. */
  setFlat(filter: MapTileFilter, flat: boolean = true): void {
    checkMark(this, flat);
    const { matches, layers, objects } = this.$pick(filter);
    for (const layer of layers) if (!layer.isDestroyed()) layer.$markFlat(matches, flat);
    for (const { node } of objects) if (!node!.isDestroyed()) node!.localZOrder = flat ? FLAT_Z : 0;
  }

  /**
   * The collision shapes whose boxes reach into a rectangle, all in the map's space. They come
   * from every tile layer and tile object that is still in the map, hidden or not, where it is now.
   */
  getCollisionShapes(rect: Rect): MapShape[] {
    const area = checkArea(this, rect);
    const found: MapShape[] = [];
    const add = (shape: MapShape): void => {
      const inMap = isIdentity(toMap) ? shape : moveShape(shape, toMap);
      if (reachesInto(inMap, area)) found.push(inMap);
    };
    for (const { layer } of this.$layers) {
      const toLayer = layer instanceof TileLayer && composeWithin(this, layer, toMap) && invert(toMap);
      if (toLayer) layer.$shapes.forEachIn(mapBox(inLayer, toLayer, area), add);
    }
    for (const { node, shapes } of this.$solids.near(this, area))
      if (composeWithin(this, node, toMap) && toMap.a * toMap.d !== toMap.b * toMap.c) shapes.forEach(add);
    return found;
  }

  /** @internal */
  $forEachSolid(visit: SolidVisitor): void {
    for (const { layer } of this.$layers)
      if (layer instanceof TileLayer && composeWithin(this, layer, toMap)) layer.$forEachSolid(visit);
    for (const { node, shapes } of this.$solids.all)
      if (composeWithin(this, node, toMap)) visit(node, shapes);
  }

  /** @internal */
  override $entered(stage: Stage): void {
    this.$stopwatch.last = stage.time;
    stage.$context.phases.beforeDraw.add(this.$beforeDraw);
    if (this.$drifting.length) setDrifter(stage.$context, this, true);
  }

  /** @internal */
  override $exited(stage: Stage): void {
    stage.$context.phases.beforeDraw.delete(this.$beforeDraw);
    if (this.$drifting.length) setDrifter(stage.$context, this, false);
  }

  /** @internal It is valid until the next call. */
  get $driftOrigin(): Point {
    origin.x = this.$parts.grid.origin.x + this.$data.$parallaxOrigin.x;
    origin.y = this.$parts.grid.origin.y - this.$data.$parallaxOrigin.y;
    return origin;
  }

  /** @internal */
  private readonly $beforeDraw = (): void => {
    this.$parts.clock.advance(this.$stopwatch.lap(this, this.stage!.time));
    if (this.$drifting.length) this.$drift(this.stage!);
  };

  /** @internal */
  private $drift(stage: Stage): void {
    const { a, b, c, d, tx, ty } = worldMatrix(this, toStage);
    const determinant = a * d - b * c;
    if (determinant === 0) return;
    let across = stage.width / 2 - tx;
    let up = stage.height / 2 - ty;
    // A scene that slides in or out takes its view along.
    for (const { scene, x, y } of stage.$context.slides) {
      if (!matrixWithin(scene, this)) continue;
      across += x;
      up += y;
    }
    view.x = (d * across - c * up) / determinant - this.$driftOrigin.x;
    view.y = (a * up - b * across) / determinant - this.$driftOrigin.y;
    const density = b === 0 ? pixelDensity(this) * a : 0;
    for (const { layer, parallax } of this.$drifting) {
      const node = layer.deref();
      if (node && !node.isDestroyed()) parallax.apply(node, view, density);
    }
  }

  /** @internal */
  private $pick(filter: MapTileFilter): { matches: TileTest; layers: TileLayer[]; objects: MapObject[] } {
    const { layer: name } = checkKeys(this, 'the filter', filter, [...FILTER_KEYS, 'layer']);
    const matches = testFor(this, this.$parts.tiles, filter);
    const top = name === undefined ? this : this.getLayer<MapLayer>(name);
    const within = this.getLayers().filter((layer) => matrixWithin(top, layer));
    return {
      matches,
      layers: within.filter((layer) => layer instanceof TileLayer),
      objects: this.$objects.filter(({ tile, layer }) => tile && matches(tile) && within.includes(layer)),
    };
  }

  /** @internal */
  private $findSolids(): void {
    this.$solids = new SolidObjects(this.$objects.flatMap(({ $tileObject }) => $tileObject ?? []));
  }

  /** @internal It recurses no deeper than a file may nest. */
  private $addLayers(parent: Node, layers: readonly LayerData[], above: Ancestry): void {
    const parts = this.$parts;
    for (const data of layers) {
      const layer =
        data.kind === 'tiles'
          ? new TileLayer(null, { ...parts, cells: new Cells(data.cells) })
          : new TilelessLayer();
      applyLook(parent.addChild(layer), data);
      const path = above.path + data.name;
      const offset = { x: above.offset.x + layer.x, y: above.offset.y + layer.y };
      const parallax = { x: above.parallax.x * data.parallax.x, y: above.parallax.y * data.parallax.y };
      // The groups above have already moved it by their own share.
      const drift = { x: above.parallax.x - parallax.x, y: above.parallax.y - parallax.y };
      if (drift.x || drift.y)
        this.$drifting.push({ layer: new WeakRef(layer), parallax: new Parallax(drift) });
      this.$layers.push({ layer, path });

      if (data.kind === 'group') this.$addLayers(layer, data.layers, { path: `${path}/`, offset, parallax });
      if (data.kind === 'image' && data.texture)
        addPart(layer, imageNode(data.texture, { x: data.repeatsX, y: data.repeatsY }, parts.grid));
      if (data.kind === 'objects') {
        layer.ySort = data.topDown;
        for (const object of data.objects) this.$objects.push(addObject(layer, offset, parts, object));
      }
    }
  }

  /** @internal */
  private $sortTogether(top: MapLayer): void {
    top.ySort = true;
    for (const { layer } of this.$layers)
      if (layer !== top && matrixWithin(top, layer)) layer.joinsYSort = true;
  }
}

function isIdentity({ a, b, c, d, tx, ty }: AffineTransform): boolean {
  return a === 1 && d === 1 && !b && !c && !tx && !ty;
}
