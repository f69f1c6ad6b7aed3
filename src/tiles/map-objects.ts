// The objects of an object layer: what game code reads, and the nodes of those that are drawn.
import type { ObjectData } from '../assets/maps/map-data.js';
import type { Point } from '../geometry.js';
import type { Node } from '../scene/node.js';
import type { MapParts } from './layer-painter.js';
import type { MapLayer } from './map-layer.js';
import { textNode, TileObject } from './object-nodes.js';
import { cornersOf, mapPoints, outlineOf, project, shapeOf, type MapShape } from './shapes.js';

/** An object from Tiled, where the file put it, in the map's space. A tile's class and properties pass to it. */
export interface MapObject extends MapShape {
  /** Unique in its map. A property that refers to an object holds this. */
  readonly id: number;
  /** The point that Tiled places it by and turns it about: a rectangle's top left, or a tile's bottom left. */
  readonly position: Readonly<Point>;
  /** In clockwise degrees. It is already applied to `points`. */
  readonly rotation: number;
  /** Whether it is shown in Tiled. */
  readonly visible: boolean;
  /** What a text object says. Empty for the rest. */
  readonly text: string;
  /** The layer that it is on. */
  readonly layer: MapLayer;
  /** What draws a tile or a text object, which the game may move or remove. Other objects are not drawn. */
  readonly node: Node | null;
  /** @internal */
  readonly $tileObject: TileObject | null;
}

/** `offset` is where the layer is in the map. */
export function addObject(layer: MapLayer, offset: Point, parts: MapParts, data: ObjectData): MapObject {
  const { grid } = parts;
  const { orientation, tileWidth, tileHeight, savedRows } = grid.data;
  const cell = orientation === 'isometric' ? { width: tileWidth, height: tileHeight } : null;
  const tx = grid.origin.x + (cell ? (savedRows * tileWidth) / 2 : 0);
  const toLayer = { a: 1, b: 0, c: 0, d: -1, tx, ty: grid.origin.y };
  const [position] = mapPoints(toLayer, [project(data, cell)]);

  const { id, tile, text, rotation, visible, width, height } = data;
  const tileObject = tile && new TileObject(parts, tile, data);
  const node = tileObject?.node ?? (text && textNode(text, data));
  if (node) {
    node.name = data.name;
    node.visible = visible;
    node.opacity = Math.round(data.opacity * 255);
    node.rotation = rotation;
    node.setPosition(position);
    node.blendMode = layer.blendMode;
    layer.addChild(node);
  }
  const outline = node
    ? mapPoints(node.getNodeToParentTransform(), cornersOf({ x: 0, y: 0, width, height }))
    : mapPoints(toLayer, outlineOf(data, cell));
  const inMap = ({ x, y }: Point): Point => ({ x: x + offset.x, y: y + offset.y });
  // After a spread, V8 gives each object a layout of its own, and a list of them is then many times slower to read.
  return Object.assign(shapeOf(data, tile, outline.map(inMap)), {
    id,
    position: inMap(position),
    rotation,
    visible,
    text: text?.text ?? '',
    layer,
    node,
    $tileObject: tileObject,
  });
}
