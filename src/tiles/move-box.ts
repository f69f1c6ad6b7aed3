import { checkArea } from '../area.js';
import { callable, finite, notNegative, reject } from '../checks.js';
import type { Point, Rect } from '../geometry.js';
import { checkKeys } from '../option-keys.js';
import { fitBox } from './fit-box.js';
import { shapesAround, type Obstacle } from './obstacles.js';
import { copyOf, reachesInto, type MapShape } from './shapes.js';
import { edgesOfAll, otherAxis, SKIN, slopeOf, sweep, type AxisName, type Edge } from './sweep.js';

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
 * along walls and along slopes of up to 45 degrees, and passes through nothing at any speed. A box that starts partly
 * inside something is first moved out by the shortest way.
 */
export function moveBox(
  box: Rect,
  by: Point,
  obstacles: Obstacle | readonly Obstacle[],
  options: MoveBoxOptions = {},
): BoxContacts {
  const moved = checkArea(SUBJECT, box, 'the box');
  for (const side of ['width', 'height'] as const)
    if (moved[side] < SKIN) reject(SUBJECT, `the box's ${side}`, 'above 0', moved[side]);
  let [across, up] = (['x', 'y'] as const).map((axis) => finite(SUBJECT, `the move's ${axis}`, by?.[axis]));
  checkKeys(SUBJECT, 'the options', options, ['platformer', 'stepHeight', 'isOneWay', 'ignores']);
  const { platformer = false, isOneWay = () => false, ignores = () => false } = options;
  const stepHeight = notNegative(SUBJECT, 'stepHeight', options.stepHeight ?? 0);
  callable(SUBJECT, 'isOneWay', isOneWay);
  callable(SUBJECT, 'ignores', ignores);

  const reach = (Math.abs(across) + Math.abs(up)) * (1 + STEEPEST) + stepHeight + STRIDE;
  const list = (Array.isArray(obstacles) ? obstacles : [obstacles]) as Obstacle[];
  const within = (distance: number): MapShape[] =>
    shapesAround(SUBJECT, moved, distance, list).filter((shape) => !ignores(shape));
  let shapes = within(reach);
  const inner = {
    x: box.x + SKIN,
    y: box.y + SKIN,
    width: box.width - 2 * SKIN,
    height: box.height - 2 * SKIN,
  };
  const mayOverlap = shapes.some((shape) => reachesInto(shape, inner) && !isOneWay(shape));
  if (mayOverlap) shapes = within(reach + Math.max(box.width, box.height));
  const solid = edgesOfAll(shapes.filter((shape) => !isOneWay(shape)));
  const edges = solid.concat(edgesOfAll(shapes.filter(isOneWay)).filter(isFloor));

  const fit = mayOverlap ? fitBox(moved, solid) : null;
  if (fit) {
    Object.assign(moved, fit.clear);
    across = restOf(across, fit.x - box.x);
    up = restOf(up, fit.y - box.y);
  }
  const startX = moved.x;
  const walks = platformer && up <= 0 && sweep(copyOf(moved), edges, 'y', -SKIN) !== null;
  const wall = slide(moved, edges, 'x', across, walks ? stepHeight : 0);
  let end: Edge | null = null;
  if (walks) {
    const lowered = copyOf(moved);
    end = sweep(lowered, edges, 'y', -Math.abs(moved.x - startX) * STEEPEST - stepHeight - SKIN);
    if (end) moved.y = lowered.y;
  }
  end ??= platformer && up < 0 ? sweep(moved, edges, 'y', up) : slide(moved, edges, 'y', up, 0);

  box.x = moved.x + (fit ? fit.x - fit.clear.x : 0);
  box.y = moved.y + (fit ? fit.y - fit.clear.y : 0);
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

/** Being moved out of a shape counts towards a move that goes the same way. */
function restOf(move: number, done: number): number {
  return move * done > 0 ? Math.sign(move) * Math.max(Math.abs(move) - Math.abs(done), 0) : move;
}

function isFloor(edge: Edge): boolean {
  return edge.normal.y > 0 && slopeOf(edge, 'x') <= STEEPEST;
}
