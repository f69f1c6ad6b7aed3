// Gathers the shapes near a box, from whatever a game gives as obstacles.
import { checkArea } from '../area.js';
import { NO_PROPERTIES } from '../assets/maps/tile-table.js';
import { callable, finite, object, reject } from '../checks.js';
import type { Rect } from '../geometry.js';
import type { Node } from '../scene/node.js';
import { cornersOf, reachesInto, shapeOf, type MapShape } from './shapes.js';
import { edgesOfCells } from './sweep.js';

/** What can stop a box: a map or a tile layer by its collision shapes, one of a map's objects, or a rectangle. */
export type Obstacle = { getCollisionShapes(rect: Rect): readonly (MapShape | Rect)[] } | MapShape | Rect;

/** Too many shapes to list. */
export interface ShapeSource {
  forEachIn(area: Rect, visit: (shape: MapShape) => void): void;
}

/** Takes shapes as they are kept: in the space of the node that owns them. */
export type SolidVisitor = (owner: Node, shapes: ShapeSource | readonly MapShape[]) => void;

/** A map or a layer. */
export interface Walled {
  $forEachSolid(visit: SolidVisitor): void;
}

export function checkObstacle(subject: string, obstacle: Obstacle): Obstacle {
  object(subject, 'an obstacle', obstacle);
  if ('getCollisionShapes' in obstacle) callable(subject, 'getCollisionShapes', obstacle.getCollisionShapes);
  else checkArea(subject, obstacle, 'an obstacle');
  return obstacle;
}

export function shapesAround(
  subject: string,
  { x, y, width, height }: Rect,
  reach: number,
  obstacles: readonly Obstacle[],
): MapShape[] {
  const area = {
    x: x - reach,
    y: y - reach,
    width: Math.max(width + reach * 2, 0),
    height: Math.max(height + reach * 2, 0),
  };
  const found: MapShape[] = [];
  for (const obstacle of obstacles) {
    if (isSoundBox(obstacle) && !reachesInto(obstacle, area)) continue;
    checkObstacle(subject, obstacle);
    const shapes = 'getCollisionShapes' in obstacle ? obstacle.getCollisionShapes(area) : [obstacle];
    if (!Array.isArray(shapes)) reject(subject, 'the result of getCollisionShapes', 'an array', shapes);
    // A layer's own shapes need no checking.
    for (const shape of shapes)
      found.push(edgesOfCells.has(shape) ? (shape as MapShape) : asShape(subject, shape));
  }
  return found;
}

/** A quick test for a long list, of which most is far away. */
function isSoundBox(obstacle: Obstacle): obstacle is Rect {
  if (typeof obstacle !== 'object' || !obstacle || '$at' in obstacle || 'getCollisionShapes' in obstacle)
    return false;
  const { x, y, width, height } = obstacle;
  return Number.isFinite(x + y + width + height) && width >= 0 && height >= 0;
}

export function asShape(subject: string, shape: MapShape | Rect): MapShape {
  const box = checkArea(subject, shape, 'an obstacle');
  const plain = { kind: 'rectangle', name: '', className: '', properties: NO_PROPERTIES } as const;
  if (!('points' in shape)) return Object.assign(shapeOf(plain, null, cornersOf(box)), shape);
  const { points, kind } = shape;
  const least = kind === 'ellipse' || kind === 'capsule' ? 4 : 1;
  if (!Array.isArray(points) || points.length < least)
    reject(subject, "an obstacle's points", `an array of at least ${least}`, points);
  for (const point of points) finite(subject, "each of an obstacle's points", point?.x + point?.y);
  return shape;
}
