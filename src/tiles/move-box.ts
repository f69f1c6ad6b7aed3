import { checkArea } from '../area.js';
import { NO_PROPERTIES } from '../assets/maps/tile-table.js';
import { callable, finite, notNegative, object, reject } from '../checks.js';
import type { Point, Rect } from '../geometry.js';
import { checkKeys } from '../option-keys.js';
import { cornersOf, reachesInto, shapeOf, type MapShape } from './shapes.js';
import { edgesOf, otherAxis, SKIN, slopeOf, sweep, type AxisName, type Edge } from './sweep.js';

/** What can stop a box: a map or a tile layer by its collision shapes, one of a map's objects, or a rectangle. */
export type Obstacle = { getCollisionShapes(rect: Rect): readonly (MapShape | Rect)[] } | MapShape | Rect;

/** For {@link moveBox}. */
export interface MoveBoxOptions {
  /** For a world seen from the side. The box then stands on slopes, and keeps to the ground on its way down one. */
  platformer?: boolean;
  /** In a platformer, the highest ledge that the box walks onto. 0 by default. */
  stepHeight?: number;
  /** Picks the shapes that stop the box only from above. */
  isOneWay?: (shape: MapShape) => boolean;
  /** Picks the shapes that do not stop it at all. */
  ignores?: (shape: MapShape) => boolean;
}

/** The shape that stopped each side of a box, or null. */
export type BoxContacts = Record<'left' | 'right' | 'top' | 'bottom', MapShape | null>;

const SUBJECT = 'moveBox';
/** 45 degrees, and a little for shapes that were drawn by eye. */
const STEEPEST = 1.05;
/** In units. A box follows a slope in strides this short, so that it cannot hop over what stands there. */
const STRIDE = 2;

/**
 * Moves an upright box, across and then up or down, as far as obstacles let it, and changes its `x` and `y`. It slides
 * along walls and along slopes of up to 45 degrees, and passes through nothing at any speed.
 */
export function moveBox(
  box: Rect,
  by: Point,
  obstacles: Obstacle | readonly Obstacle[],
  options: MoveBoxOptions = {},
): BoxContacts {
  const moved = checkArea(SUBJECT, box, 'the box');
  if (Math.min(moved.width, moved.height) < SKIN) reject(SUBJECT, 'the box', 'wider and higher than 0', box);
  const [across, up] = (['x', 'y'] as const).map((axis) => finite(SUBJECT, `the move's ${axis}`, by?.[axis]));
  checkKeys(SUBJECT, 'the options', options, ['platformer', 'stepHeight', 'isOneWay', 'ignores']);
  const { platformer = false, isOneWay = () => false, ignores = () => false } = options;
  const stepHeight = notNegative(SUBJECT, 'stepHeight', options.stepHeight ?? 0);
  callable(SUBJECT, 'isOneWay', isOneWay);
  callable(SUBJECT, 'ignores', ignores);

  const reach = (Math.abs(across) + Math.abs(up)) * (1 + STEEPEST) + stepHeight + STRIDE;
  const shapes = shapesAround(moved, reach, [obstacles].flat()).filter((shape) => !ignores(shape));
  const solid = shapes.filter((shape) => !isOneWay(shape)).flatMap(edgesOf);
  const edges = [...solid, ...shapes.filter(isOneWay).flatMap(edgesOf).filter(isFloor)];

  // A start that was placed by eye is often a little way into the ground.
  if (platformer) sweep(moved, solid, 'y', -Number.MIN_VALUE, moved.height / 2);
  const walks = platformer && up <= 0 && sweep({ ...moved }, edges, 'y', -SKIN) !== null;
  const wall = slide(moved, edges, 'x', across, walks ? stepHeight : 0);
  let end: Edge | null = null;
  if (walks) {
    const lowered = { ...moved };
    end = sweep(lowered, edges, 'y', -Math.abs(moved.x - box.x) * STEEPEST - stepHeight - SKIN);
    if (end) moved.y = lowered.y;
  }
  end ??= platformer && up < 0 ? sweep(moved, edges, 'y', up) : slide(moved, edges, 'y', up, 0);

  box.x = moved.x;
  box.y = moved.y;
  const facing = (edge: Edge | null, axis: AxisName, sign: number): MapShape | null =>
    edge && edge.normal[axis] * sign > 0 ? edge.shape : null;
  return {
    left: facing(wall, 'x', 1),
    right: facing(wall, 'x', -1),
    top: facing(end, 'y', -1),
    bottom: facing(end, 'y', 1),
  };
}

/** Like `sweep`, but it gets past a slope or a low step by moving aside, on, and back. */
function slide(box: Rect, edges: Edge[], axis: AxisName, by: number, stepHeight: number): Edge | null {
  const goal = box[axis] + by;
  const side = otherAxis(axis);
  for (;;) {
    const edge = sweep(box, edges, axis, goal - box[axis]);
    if (!edge) return null;
    const { [axis]: start, [side]: level } = box;
    const stride = Math.max(-STRIDE, Math.min(goal - start, STRIDE));
    const slope = slopeOf(edge, axis);
    const isStep = Math.max(edge.from.y, edge.to.y) <= box.y + stepHeight + SKIN;
    if (slope > STEEPEST && !(isStep && stepHeight > 0)) return edge;
    const aside = slope > STEEPEST ? stepHeight : Math.sign(edge.normal[side]) * Math.abs(stride) * slope;
    sweep(box, edges, side, aside + Math.sign(aside) * SKIN);
    const next = sweep(box, edges, axis, stride);
    sweep(box, edges, side, level - box[side]);
    if (Math.abs(goal - box[axis]) < SKIN) return next;
    if ((box[axis] - start) * Math.sign(by) < SKIN) return next ?? edge;
  }
}

function isFloor(edge: Edge): boolean {
  return edge.normal.y > 0 && slopeOf(edge, 'x') <= STEEPEST;
}

function shapesAround({ x, y, width, height }: Rect, reach: number, obstacles: Obstacle[]): MapShape[] {
  const area = { x: x - reach, y: y - reach, width: width + reach * 2, height: height + reach * 2 };
  return obstacles.flatMap((obstacle) => {
    object(SUBJECT, 'an obstacle', obstacle);
    if (!('getCollisionShapes' in obstacle))
      return reachesInto(checkArea(SUBJECT, obstacle, 'an obstacle'), area) ? asShape(obstacle) : [];
    callable(SUBJECT, 'getCollisionShapes', obstacle.getCollisionShapes);
    const shapes = obstacle.getCollisionShapes(area);
    if (!Array.isArray(shapes)) reject(SUBJECT, 'the result of getCollisionShapes', 'an array', shapes);
    return shapes.map(asShape);
  });
}

function asShape(shape: MapShape | Rect): MapShape {
  const box = checkArea(SUBJECT, shape, 'an obstacle');
  const plain = { kind: 'rectangle', name: '', className: '', properties: NO_PROPERTIES } as const;
  if (!('points' in shape)) return { ...shapeOf(plain, null, cornersOf(box)), ...shape };
  const { points, kind } = shape;
  const least = kind === 'ellipse' || kind === 'capsule' ? 4 : 1;
  if (!Array.isArray(points) || points.length < least)
    reject(SUBJECT, "an obstacle's points", `an array of at least ${least}`, points);
  for (const point of points) finite(SUBJECT, "each of an obstacle's points", point?.x + point?.y);
  return shape;
}
