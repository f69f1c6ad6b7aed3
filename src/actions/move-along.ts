import { NORMALIZED } from '../../assembly/layout.js';
import { ROTATION_X } from '../../assembly/layout.js';
import { finite, positive, reject } from '../checks.js';
import { heap } from '../core/instance.js';
import type { Point } from '../geometry.js';
import { checkKeys } from '../option-keys.js';
import { angleBetween, distanceBetween } from '../points.js';
import { touch } from '../scene/fields.js';
import { hasFlag } from '../scene/fields.js';
import { move, positionOf, settlePosition } from '../scene/placement.js';
import { playhead } from '../time/action-protocol.js';
import { Action, checkDuration } from './action.js';
import type { Motion, Run } from './motion.js';

/** For {@link moveAlong}. */
export interface MoveAlongOptions {
  /** Whether the node turns so that art that faces right faces the way it goes. False by default. */
  rotate?: boolean;
}

const MAKER = 'moveAlong';
// A route holds four numbers for each point: x, y, when it is reached, and the angle at which it is left.
const TIME = 2;
const ANGLE = 3;
const STOP_SIZE = 4;
// Its state is where it last put the node, then how far others have moved the node since the start.
const DRIFT = 2;

class Route implements Motion {
  readonly duration: number;
  readonly size = 4;
  private readonly points: Point[];
  private readonly speed: number;
  private readonly rotates: boolean;
  private readonly stops: Float64Array;

  /** No point may be the same as the one before. */
  constructor(points: Point[], speed: number, rotates: boolean) {
    let length = 0;
    const stops = points.flatMap((point, i) => {
      length += distanceBetween(points[i - 1] ?? point, point);
      return [point.x, point.y, length / speed, angleBetween(point, points[i + 1] ?? point)];
    });
    this.duration = checkDuration(MAKER, length / speed);
    this.points = points;
    this.speed = speed;
    this.rotates = rotates;
    this.stops = Float64Array.from(stops);
  }

  start({ node, state }: Run, at: number): void {
    if (hasFlag(node, NORMALIZED)) settlePosition(node);
    const field = positionOf(node);
    state[at] = heap.f64[field]!;
    state[at + 1] = heap.f64[field + 1]!;
    state[at + DRIFT] = state[at + DRIFT + 1] = 0;
  }

  update({ node, state }: Run, at: number, ending: boolean): void {
    const { stops } = this;
    const last = this.points.length - 1;
    // An easing can turn back, so the leg is searched for afresh.
    let leg = ending && last ? last - 1 : 0;
    for (let beyond = last; beyond - leg > 1;) {
      const middle = (leg + beyond) >> 1;
      if (stops[middle * STOP_SIZE + TIME]! <= playhead.time) leg = middle;
      else beyond = middle;
    }
    const from = leg * STOP_SIZE;
    const to = last && from + STOP_SIZE;
    const seconds = stops[to + TIME]! - stops[from + TIME]!;
    const left = ending || !seconds ? 0 : (stops[to + TIME]! - playhead.time) / seconds;
    const field = move(node);
    for (let axis = 0; axis < 2; axis++) {
      const reached = stops[to + axis]! - (stops[to + axis]! - stops[from + axis]!) * left;
      state[at + DRIFT + axis]! += heap.f64[field + axis]! - state[at + axis]!;
      const position = reached + state[at + DRIFT + axis]!;
      if (!Number.isFinite(position)) finite(node, 'the position that its action reached', position);
      heap.f64[field + axis] = state[at + axis] = position;
    }
    if (!this.rotates || !last) return;
    const rotation = (touch(node) + ROTATION_X) >> 3;
    heap.f64[rotation] = heap.f64[rotation + 1] = stops[from + ANGLE]!;
  }

  reverse(): Motion {
    return new Route(this.points.toReversed(), this.speed, this.rotates);
  }
}

/**
 * Starts at the first point, and goes straight to each of the others at `speed` units a second. The points are in the
 * parent's space, and are copied.
 */
export function moveAlong(points: readonly Point[], speed: number, options: MoveAlongOptions = {}): Action {
  if (!Array.isArray(points) || !points.length)
    reject(MAKER, 'the points', 'an array of at least one', points);
  const copies = Array.from(points, (point: Point, i) => ({
    x: finite(MAKER, `the x of point ${i + 1}`, point?.x),
    y: finite(MAKER, `the y of point ${i + 1}`, point.y),
  }));
  positive(MAKER, 'the speed', speed);
  const { rotate = false } = checkKeys(MAKER, 'the options', options, ['rotate']);
  if (typeof rotate !== 'boolean') reject(MAKER, 'rotate', 'true or false', rotate);
  const distinct = copies.filter((point, i) => !i || distanceBetween(copies[i - 1]!, point) > 0);
  return new Action(new Route(distinct, speed, rotate));
}
