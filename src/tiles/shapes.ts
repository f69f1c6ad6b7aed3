// Tiled's objects and collision shapes, in our coordinates.
import type { Described, MapProperties, MapShapeKind, ShapeData } from '../assets/maps/map-data.js';
import type { Tile } from '../assets/maps/tile-table.js';
import { transformPoint, type AffineTransform, type Point, type Rect, type Size } from '../geometry.js';
import { Extent } from './extent.js';

/** A shape from Tiled, with y up. As a rectangle it is the upright box around `points`, from its bottom left. */
export interface MapShape extends Readonly<Rect> {
  /** The tool that it was made with. */
  readonly kind: MapShapeKind;
  /**
   * Its corners, after any rotation, flip or isometric projection. A point has one. An ellipse or a capsule gives
   * the four of the box that it fills.
   */
  readonly points: readonly Readonly<Point>[];
  /** Its name in Tiled, or empty. */
  readonly name: string;
  /** Its class in Tiled, or else its tile's, or empty. */
  readonly className: string;
  /** Its custom properties, over its tile's. */
  readonly properties: MapProperties;
  /** The tile that it shows or belongs to, if any. */
  readonly tile: Tile | null;
}

/** Tiled measures an isometric object along the grid's two axes, both in units of a cell's height. */
export function project({ x, y }: Point, isometricCell: Size | null): Point {
  if (!isometricCell) return { x, y };
  return { x: ((x - y) * isometricCell.width) / isometricCell.height / 2, y: (x + y) / 2 };
}

export function cornersOf({ x, y, width, height }: Rect): Point[] {
  return [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
}

/** An object's corners as Tiled shows them, with y down. Not for a tile or a text, which are never projected. */
export function outlineOf(data: ShapeData, isometricCell: Size | null): Point[] {
  const { kind, width, height } = data;
  const box = cornersOf({ x: 0, y: 0, width, height });
  const corners = kind === 'point' ? [box[0]] : data.points.length > 0 ? data.points : box;
  const { x: tx, y: ty } = project(data, isometricCell);
  // Rounding makes quarter turns exact.
  const [cos, sin] = [Math.cos, Math.sin].map((of) => +of((data.rotation * Math.PI) / 180).toFixed(15));
  const matrix = { a: cos, b: sin, c: -sin, d: cos, tx, ty };
  return mapPoints(
    matrix,
    corners.map((corner) => project(corner, isometricCell)),
  );
}

export function mapPoints(matrix: AffineTransform, points: readonly Point[]): Point[] {
  return points.map(({ x, y }) => transformPoint(matrix, x, y));
}

export function shapeOf(
  { kind, name, className, properties }: Described & { kind: MapShapeKind },
  tile: Tile | null,
  points: Point[],
): MapShape {
  const extent = new Extent();
  for (const { x, y } of points) extent.add({ x, y, width: 0, height: 0 });
  const { x, y, width, height } = extent.toRect();
  return { x, y, width, height, kind, points, name, className, properties, tile };
}

export function moveShape(shape: MapShape, matrix: AffineTransform): MapShape {
  return shapeOf(shape, shape.tile, mapPoints(matrix, shape.points));
}

/** The collision shapes of a tile whose picture's unit square is placed by `matrix`. */
export function collisionShapesOf(tile: Tile, { a, b, c, d, tx, ty }: AffineTransform): MapShape[] {
  const { $width: width, $height: height } = tile;
  const grid = tile.$set.shapeGrid;
  const fromPixels = { a: a / width, b: b / width, c: c / height, d: d / height, tx, ty };
  // An isometric grid's one cell lies at the picture's bottom left, and is measured from its top corner.
  const corner = grid ? transformPoint(fromPixels, grid.width / 2, height - grid.height) : { x: tx, y: ty };
  const matrix = { ...fromPixels, tx: corner.x, ty: corner.y };
  return tile.$shapes.map((data) => shapeOf(data, tile, mapPoints(matrix, outlineOf(data, grid))));
}

/** The shape of a tile that was made solid, and has none drawn on it. */
export function wholeShapeOf(tile: Tile, outline: Point[]): MapShape {
  const kind = outline[0].x === outline[1].x || outline[0].y === outline[1].y ? 'rectangle' : 'polygon';
  const { className, properties } = tile;
  return shapeOf(
    { kind: outline.length === 4 ? kind : 'polygon', name: '', className, properties },
    tile,
    outline,
  );
}

/** Boxes that only touch do not count, so a body that rests against a wall is not in it. */
export function reachesInto(shape: Rect, area: Rect): boolean {
  return (
    shape.x < area.x + area.width &&
    area.x < shape.x + shape.width &&
    shape.y < area.y + area.height &&
    area.y < shape.y + shape.height
  );
}

/** Many times quicker than a spread. */
export function copyOf({ x, y, width, height }: Rect): Rect {
  return { x, y, width, height };
}
