// Actions that change a node's position. As in cocos they stack: whatever else moves the node shifts the whole path.
import { NORMALIZED } from '../../assembly/layout.js';
import { finite, reject, wholeNumber } from '../checks.js';
import { heap } from '../core/instance.js';
import type { Point } from '../geometry.js';
import { hasFlag } from '../scene/fields.js';
import { move, positionOf, settlePosition } from '../scene/placement.js';
import { Action, checkDuration } from './action.js';
import { failToReverseTo, progress, type Motion, type Run } from './motion.js';

/** Two control points, then the end of the curve. */
export type BezierPoints = readonly [Point, Point, Point];

// A move's state is three points.
const FROM = 0;
/** The point of the path that it has reached. */
const REACHED = 2;
/** How far others have moved the node since the start. */
const DRIFT = 4;

/** A straight line, unless a subclass bends it. */
class Move implements Motion {
  readonly duration: number;
  readonly size = 6;
  protected readonly maker: string;
  /** Whether `x` and `y` are measured from where the node starts. */
  protected readonly isRelative: boolean;
  protected readonly x: number;
  protected readonly y: number;

  constructor(maker: string, seconds: number, end: Point) {
    this.duration = checkDuration(maker, seconds);
    this.maker = maker;
    this.isRelative = maker.endsWith('By');
    this.x = finite(maker, 'x', end.x);
    this.y = finite(maker, 'y', end.y);
  }

  start({ node, state }: Run, at: number): void {
    if (hasFlag(node, NORMALIZED)) settlePosition(node);
    const field = positionOf(node);
    state[at + FROM] = state[at + REACHED] = heap.f64[field]!;
    state[at + FROM + 1] = state[at + REACHED + 1] = heap.f64[field + 1]!;
    state[at + DRIFT] = state[at + DRIFT + 1] = 0;
  }

  update({ node, state }: Run, at: number, ending: boolean): void {
    const field = move(node);
    const { f64 } = heap;
    const t = progress(this.duration);
    for (let axis = 0; axis < 2; axis++) {
      const own = at + axis;
      const from = state[own + FROM]!;
      const to = (axis ? this.y : this.x) + (this.isRelative ? from : 0);
      state[own + DRIFT]! += f64[field + axis]! - (state[own + REACHED]! + state[own + DRIFT]!);
      state[own + REACHED] = ending ? to : from + (to - from) * t;
    }
    if (!ending) this.bend?.(state, at);
    const x = state[at + REACHED]! + state[at + DRIFT]!;
    const y = state[at + REACHED + 1]! + state[at + DRIFT + 1]!;
    if (!Number.isFinite(x + y)) finite(node, 'the position that its action reached', x + y);
    f64[field] = x;
    f64[field + 1] = y;
  }

  reverse(): Motion {
    return this.isRelative ? this.back({ x: -this.x, y: -this.y }) : failToReverseTo(this.maker);
  }

  /** Replaces the point reached on the straight line with one on the real path. */
  protected bend?(state: number[], at: number): void;

  /** The same path backwards, which ends at this offset. */
  protected back(end: Point): Motion {
    return new Move(this.maker, this.duration, end);
  }
}

class Jump extends Move {
  private readonly height: number;
  private readonly jumps: number;

  constructor(maker: string, seconds: number, end: Point, height: number, jumps: number) {
    super(maker, seconds, end);
    this.height = finite(maker, 'the height', height);
    this.jumps = wholeNumber(maker, 'the number of jumps', jumps);
  }

  protected override bend(state: number[], at: number): void {
    const done = progress(this.duration) * this.jumps;
    const t = done - Math.floor(done);
    state[at + REACHED + 1]! += 4 * this.height * t * (1 - t);
  }

  protected override back(end: Point): Motion {
    return new Jump(this.maker, this.duration, end, this.height, this.jumps);
  }
}

class Bezier extends Move {
  /** The x and y of each of the three points. */
  private readonly points: number[];

  constructor(maker: string, seconds: number, points: BezierPoints) {
    if (!Array.isArray(points) || points.length !== 3)
      reject(maker, 'the points', 'an array of three: two control points, then the end', points);
    const numbers = [0, 1, 2].flatMap((index) => [
      finite(maker, `the x of point ${index + 1}`, points[index]?.x),
      finite(maker, `the y of point ${index + 1}`, points[index]?.y),
    ]);
    super(maker, seconds, points[2]);
    this.points = numbers;
  }

  protected override bend(state: number[], at: number): void {
    const { points } = this;
    const t = progress(this.duration);
    const u = 1 - t;
    // Relative points each include the start.
    const startWeight = this.isRelative ? 1 : u * u * u;
    for (let axis = 0; axis < 2; axis++) {
      state[at + REACHED + axis] =
        startWeight * state[at + FROM + axis]! +
        3 * u * u * t * points[axis]! +
        3 * u * t * t * points[2 + axis]! +
        t * t * t * points[4 + axis]!;
    }
  }

  protected override back(end: Point): Motion {
    const fromEnd = (x: number): Point => ({ x: this.points[x]! + end.x, y: this.points[x + 1]! + end.y });
    return new Bezier(this.maker, this.duration, [fromEnd(2), fromEnd(0), end]);
  }
}

function pointOf(x: number | Point, y: number | undefined): Point {
  return typeof x === 'object' ? { x: x?.x, y: x?.y } : { x, y: y! };
}

/** Moves in a straight line to a position in the parent's space. Moves add up, so stop any earlier one first. */
export function moveTo(seconds: number, x: number, y: number): Action;
/** Moves in a straight line to a point in the parent's space. */
export function moveTo(seconds: number, position: Point): Action;
export function moveTo(seconds: number, x: number | Point, y?: number): Action {
  return new Action(new Move('moveTo', seconds, pointOf(x, y)));
}

/** Moves in a straight line by an offset. Moves that run at the same time add up. */
export function moveBy(seconds: number, x: number, y: number): Action;
/** Moves in a straight line by an offset, given as a point. */
export function moveBy(seconds: number, offset: Point): Action;
export function moveBy(seconds: number, x: number | Point, y?: number): Action {
  return new Action(new Move('moveBy', seconds, pointOf(x, y)));
}

/** Hops to a position, in parabolas that rise `height` above the straight line. */
export function jumpTo(seconds: number, x: number, y: number, height: number, jumps: number = 1): Action {
  return new Action(new Jump('jumpTo', seconds, { x, y }, height, jumps));
}

/** Hops by an offset, in parabolas that rise `height` above the straight line. */
export function jumpBy(seconds: number, x: number, y: number, height: number, jumps: number = 1): Action {
  return new Action(new Jump('jumpBy', seconds, { x, y }, height, jumps));
}

/** Follows a cubic Bézier curve from where the node is. The points are in the parent's space. */
export function bezierTo(seconds: number, points: BezierPoints): Action {
  return new Action(new Bezier('bezierTo', seconds, points));
}

/** Follows a cubic Bézier curve. The points are offsets from where the node starts. */
export function bezierBy(seconds: number, points: BezierPoints): Action {
  return new Action(new Bezier('bezierBy', seconds, points));
}
