// What a Tiled map is read into. Positions are still Tiled's here: pixels, with y down.
import type { Point, Rect } from '../../geometry.js';
import type { Texture } from '../texture.js';
import type { Cells } from './cells.js';
import type { Tile, TileTable } from './tile-table.js';

/** How a map's cells are laid out. `'staggered'` is isometric, with every other row or column shifted. */
export type MapOrientation = 'orthogonal' | 'isometric' | 'staggered' | 'hexagonal';

export const ORIENTATIONS: readonly MapOrientation[] = ['orthogonal', 'isometric', 'staggered', 'hexagonal'];

/** A custom property. A colour is a CSS string, a reference to an object is its id, and a class is an object. */
export type MapProperty = string | number | boolean | readonly MapProperty[] | MapProperties;

/** Custom properties, by name. */
export interface MapProperties {
  readonly [name: string]: MapProperty | undefined;
}

/** The tool that an object was made with in Tiled. */
export type MapShapeKind =
  'rectangle' | 'ellipse' | 'capsule' | 'point' | 'polygon' | 'polyline' | 'tile' | 'text';

/** A loaded map, for `new TileMap`. It never changes, so any number of maps can be made from it. */
export interface TileMapData {
  /** The map's own custom properties. */
  readonly properties: MapProperties;
  /** @internal */
  readonly $className: string;
  /** @internal */
  readonly $backgroundColor: string | null;
  /** @internal */
  readonly $grid: GridData;
  /** @internal */
  readonly $parallaxOrigin: Point;
  /** @internal */
  readonly $tiles: TileTable;
  /** @internal */
  readonly $layers: readonly LayerData[];
}

export interface GridData {
  orientation: MapOrientation;
  tileWidth: number;
  tileHeight: number;
  /** In cells. For an infinite map, the box around its chunks. */
  area: Rect;
  infinite: boolean;
  /** The height that the file gives, in cells, which places an isometric map's top corner even if it is infinite. */
  savedRows: number;
  drawsLeftward: boolean;
  drawsUpward: boolean;
  staggerAxis: 'x' | 'y';
  staggerIndex: 'odd' | 'even';
  hexSideLength: number;
}

/** What layers, objects and tiles all have. */
export interface Described {
  name: string;
  className: string;
  properties: MapProperties;
}

export const LAYER_BLEND_MODES = ['normal', 'add', 'multiply', 'screen'] as const;

export interface LayerLook extends Described {
  visible: boolean;
  /** From 0 to 1, with the tint's own opacity multiplied in. */
  opacity: number;
  /** As 0xRRGGBB. */
  tint: number;
  blendMode: (typeof LAYER_BLEND_MODES)[number];
  offset: Point;
  parallax: Point;
}

export type LayerContent =
  | { kind: 'tiles'; cells: Cells }
  | { kind: 'objects'; objects: ObjectData[]; topDown: boolean }
  | { kind: 'image'; texture: Texture | null; repeatsX: boolean; repeatsY: boolean }
  | { kind: 'group'; layers: LayerData[] };

export type LayerData = LayerLook & LayerContent;

export interface ShapeData extends Described, Rect {
  kind: MapShapeKind;
  rotation: number;
  /** Of a polygon or a polyline, from the object's position. */
  points: readonly Point[];
}

export interface ObjectData extends ShapeData {
  id: number;
  visible: boolean;
  opacity: number;
  tile: Tile | null;
  /** The flip bits of its gid. */
  flips: number;
  text: TextData | null;
}

export interface TextData {
  text: string;
  fontFamily: string;
  fontSize: number;
  color: string;
  wraps: boolean;
  bold: boolean;
  italic: boolean;
  underline: boolean;
  strikeout: boolean;
  align: 'left' | 'center' | 'right';
  verticalAlign: 'top' | 'center' | 'bottom';
}
