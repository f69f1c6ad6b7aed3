// Actions that change a node's position. As in cocos they stack: whatever else moves the node shifts the whole path.
import { NORMALIZED, X, Y } from '../../assembly/layout.js';
import { finite, reject, wholeNumber } from '../checks.js';
import { heap } from '../core/instance.js';
import type { Point } from '../geometry.js';
import type { ActionRun } from '../time/action-protocol.js';
import { touch } from '../scene/fields.js';
import type { Node } from '../scene/node.js';
import { addressOf } from '../core/parking.js';
import { Action, checkDuration, irreversible } from './action.js';
import { progress, type Player } from './player.js';

/** Two control points, then the end of the curve. */
export type BezierPoints = readonly [Point, Point, Point];

interface Route extends Point {
  seconds: number;
  /** Whether `x` and `y` are measured from where the node starts. */
  isRelative: boolean;
  /** Replaces the traveller's point on the straight line with one on the real path. */
  bend: ((traveller: Traveller) => void) | undefined;
}

class Traveller implements Player {
  fromX = 0;
  fromY = 0;
  toX = 0;
  toY = 0;
  /** The current point of the path, before any drift. */
  x = 0;
  y = 0;
  /** How far others have moved the node since the start. */
  private driftX = 0;
  private driftY = 0;
  private readonly route: Route;

  constructor(route: Route) {
    this.route = route;
  }

  start(node: Node): void {
    const { x, y, isRelative } = this.route;
    const at = addressOf(node);
    this.x = this.fromX = heap.f64[(at + X) >> 3]!;
    this.y = this.fromY = heap.f64[(at + Y) >> 3]!;
    this.toX = x + (isRelative ? this.fromX : 0);
    this.toY = y + (isRelative ? this.fromY : 0);
    this.driftX = this.driftY = 0;
  }

  update(run: ActionRun, ending: boolean): void {
    const at = (touch(run.node, NORMALIZED) + X) >> 3;
    const { f64 } = heap;
    this.driftX += f64[at]! - (this.x + this.driftX);
    this.driftY += f64[at + 1]! - (this.y + this.driftY);
    if (ending) {
      this.x = this.toX;
      this.y = this.toY;
    } else {
      const t = progress(this.route.seconds);
      this.x = this.fromX + (this.toX - this.fromX) * t;
      this.y = this.fromY + (this.toY - this.fromY) * t;
      this.route.bend?.(this);
    }
    const x = this.x + this.driftX;
    const y = this.y + this.driftY;
    if (!Number.isFinite(x + y)) finite(run.node, 'the position that its action reached', x + y);
    f64[at] = x;
    f64[at + 1] = y;
  }
}

/** An action with a `reverse` is relative, and one without goes to a fixed point. */
function travel(
  maker: string,
  seconds: number,
  end: Point,
  bend?: Route['bend'],
  reverse?: () => Action,
): Action {
  const route: Route = {
    seconds: checkDuration(maker, seconds),
    x: finite(maker, 'x', end.x),
    y: finite(maker, 'y', end.y),
    isRelative: reverse !== undefined,
    bend,
  };
  return new Action(
    seconds,
    () => new Traveller(route),
    reverse ??
      irreversible(maker, `Use ${maker.replace('To', 'By')}, or a second ${maker} for the way back.`),
  );
}

function pointOf(x: number | Point, y: number | undefined): Point {
  return typeof x === 'object' ? { x: x?.x, y: x?.y } : { x, y: y! };
}

/** Moves in a straight line to a position in the parent's space. Moves add up, so stop any earlier one first. */
export function moveTo(seconds: number, x: number, y: number): Action;
/** Moves in a straight line to a point in the parent's space. */
export function moveTo(seconds: number, position: Point): Action;
export function moveTo(seconds: number, x: number | Point, y?: number): Action {
  return travel('moveTo', seconds, pointOf(x, y));
}

/** Moves in a straight line by an offset. Moves that run at the same time add up. */
export function moveBy(seconds: number, x: number, y: number): Action;
/** Moves in a straight line by an offset, given as a point. */
export function moveBy(seconds: number, offset: Point): Action;
export function moveBy(seconds: number, x: number | Point, y?: number): Action {
  const offset = pointOf(x, y);
  return travel('moveBy', seconds, offset, undefined, () => moveBy(seconds, -offset.x, -offset.y));
}

/** Hops to a position, in parabolas that rise `height` above the straight line. */
export function jumpTo(seconds: number, x: number, y: number, height: number, jumps: number = 1): Action {
  return travel('jumpTo', seconds, { x, y }, hops('jumpTo', seconds, height, jumps));
}

/** Hops by an offset, in parabolas that rise `height` above the straight line. */
export function jumpBy(seconds: number, x: number, y: number, height: number, jumps: number = 1): Action {
  const reverse = (): Action => jumpBy(seconds, -x, -y, height, jumps);
  return travel('jumpBy', seconds, { x, y }, hops('jumpBy', seconds, height, jumps), reverse);
}

function hops(maker: string, seconds: number, height: number, jumps: number): Route['bend'] {
  finite(maker, 'the height', height);
  wholeNumber(maker, 'the number of jumps', jumps);
  return (traveller) => {
    const done = progress(seconds) * jumps;
    const t = done - Math.floor(done);
    traveller.y += 4 * height * t * (1 - t);
  };
}

/** Follows a cubic Bézier curve from where the node is. The points are in the parent's space. */
export function bezierTo(seconds: number, points: BezierPoints): Action {
  const [first, second, end] = copyPoints('bezierTo', points);
  return travel('bezierTo', seconds, end, curveThrough(seconds, first, second, false));
}

/** Follows a cubic Bézier curve. The points are offsets from where the node starts. */
export function bezierBy(seconds: number, points: BezierPoints): Action {
  const [first, second, end] = copyPoints('bezierBy', points);
  const fromEnd = ({ x, y }: Point): Point => ({ x: x - end.x, y: y - end.y });
  const reverse = (): Action => bezierBy(seconds, [fromEnd(second), fromEnd(first), fromEnd({ x: 0, y: 0 })]);
  return travel('bezierBy', seconds, end, curveThrough(seconds, first, second, true), reverse);
}

function copyPoints(maker: string, points: BezierPoints): BezierPoints {
  if (!Array.isArray(points) || points.length !== 3) {
    reject(maker, 'the points', 'an array of three: two control points, then the end', points);
  }
  const copy = (index: number): Point => ({
    x: finite(maker, `the x of point ${index + 1}`, points[index]?.x),
    y: finite(maker, `the y of point ${index + 1}`, points[index]?.y),
  });
  return [copy(0), copy(1), copy(2)];
}

function curveThrough(seconds: number, first: Point, second: Point, isRelative: boolean): Route['bend'] {
  const { x: x1, y: y1 } = first;
  const { x: x2, y: y2 } = second;
  return (traveller) => {
    const t = progress(seconds);
    const u = 1 - t;
    const firstWeight = 3 * u * u * t;
    const secondWeight = 3 * u * t * t;
    const endWeight = t * t * t;
    // Relative control points each include the start.
    const startWeight = isRelative ? 1 - endWeight : u * u * u;
    traveller.x =
      startWeight * traveller.fromX + firstWeight * x1 + secondWeight * x2 + endWeight * traveller.toX;
    traveller.y =
      startWeight * traveller.fromY + firstWeight * y1 + secondWeight * y2 + endWeight * traveller.toY;
  };
}
