// Moves a box along one axis until it meets an edge. All of the way is tested, so nothing is too thin to stop it.
import type { Point, Rect } from '../geometry.js';
import type { MapShape } from './shapes.js';

export type AxisName = keyof Point;

/** In units. What only grazes a box's side does not stop it. */
const GRAZE = 1e-6;
/** In units. Gaps closer than this are equal, and an edge no further than this inside a box still stops it. */
export const SKIN = 1e-3;
const SIDES_IN_A_QUARTER = 4;
/** Whether each quarter of a round shape, going anticlockwise, is on the right and at the top. */
const QUARTERS = [
  [1, 1],
  [0, 1],
  [0, 0],
  [1, 0],
];

/** It stops only what comes at its face, so a box that starts inside a shape can leave. */
export interface Edge {
  from: Point;
  to: Point;
  /** Points away from its face. */
  normal: Point;
  shape: MapShape;
}

/** The shapes that tile layers keep, which never change, and their edges once they are needed. */
export const edgesOfCells = /* @__PURE__ */ new WeakMap<object, Edge[] | null>();

function edgesOf(shape: MapShape): Edge[] {
  const kept = edgesOfCells.get(shape);
  const edges = kept ?? findEdges(shape);
  if (kept === null) edgesOfCells.set(shape, edges);
  return edges;
}

export function edgesOfAll(shapes: readonly MapShape[]): Edge[] {
  const edges: Edge[] = [];
  for (const shape of shapes) for (const edge of edgesOf(shape)) edges.push(edge);
  return edges;
}

function findEdges(shape: MapShape): Edge[] {
  const isRound = shape.kind === 'ellipse' || shape.kind === 'capsule';
  const points = isRound ? roundedIn(shape.points, shape.kind === 'capsule') : shape.points;
  const sides = points.map((from, index) => ({ from, to: points[(index + 1) % points.length] }));
  const area = sides.reduce((sum, { from, to }) => sum + from.x * to.y - to.x * from.y, 0);
  const isLine = shape.kind === 'polyline';
  if (isLine) sides.pop();
  return (isLine || area === 0 ? [1, -1] : [Math.sign(area)]).flatMap((facing) =>
    sides.map(({ from, to }) => {
      const normal = { x: (to.y - from.y) * facing, y: (from.x - to.x) * facing };
      return { from, to, normal, shape };
    }),
  );
}

/** The outline of what fills a box, given by its corners. A capsule is a circle whose halves are pulled apart. */
function roundedIn([corner, along, , across]: readonly Point[], isCapsule: boolean): Point[] {
  const [width, height] = [along, across].map(({ x, y }) => Math.hypot(x - corner.x, y - corner.y));
  // In fractions of the box.
  const radiusU = isCapsule && width > height ? height / width / 2 : 0.5;
  const radiusV = isCapsule && height > width ? width / height / 2 : 0.5;
  const outline: Point[] = [];
  for (const [quarter, [right, top]] of QUARTERS.entries()) {
    // A quarter's last point is the next one's first, unless a straight side lies between them.
    const hasSide = (quarter % 2 ? radiusV : radiusU) < 0.5;
    for (let step = 0; step < SIDES_IN_A_QUARTER + +hasSide; step++) {
      const angle = ((quarter + step / SIDES_IN_A_QUARTER) * Math.PI) / 2;
      const u = (right ? 1 - radiusU : radiusU) + Math.cos(angle) * radiusU;
      const v = (top ? 1 - radiusV : radiusV) + Math.sin(angle) * radiusV;
      const on = (axis: AxisName): number => corner[axis] * (1 - u - v) + along[axis] * u + across[axis] * v;
      outline.push({ x: on('x'), y: on('y') });
    }
  }
  return outline;
}

export function otherAxis(axis: AxisName): AxisName {
  return axis === 'x' ? 'y' : 'x';
}

/** How far an edge goes sideways for each unit along an axis. Infinity for one that is square to it. */
export function slopeOf({ normal }: Edge, axis: AxisName): number {
  return Math.abs(normal[axis] / normal[otherAxis(axis)]);
}

/** Returns the edge that stopped the box, if any. */
export function sweep(box: Rect, edges: Edge[], axis: AxisName, by: number): Edge | null {
  const isX = axis === 'x';
  const sign = Math.sign(by);
  const front = isX ? box.x + (sign > 0 ? box.width : 0) : box.y + (sign > 0 ? box.height : 0);
  const low = (isX ? box.y : box.x) + GRAZE;
  const high = (isX ? box.y + box.height : box.x + box.width) - GRAZE;
  let room = Math.abs(by);
  let first: Edge | null = null;
  for (const edge of edges) {
    const { from, to, normal } = edge;
    const fromSide = isX ? from.y : from.x;
    const toSide = isX ? to.y : to.x;
    const least = Math.max(Math.min(fromSide, toSide), low);
    const most = Math.min(Math.max(fromSide, toSide), high);
    if ((isX ? normal.x : normal.y) * sign >= 0 || least > most) continue;
    const rate = (to[axis] - from[axis]) / (toSide - fromSide);
    const gap = Math.min(
      (from[axis] + (least - fromSide) * rate - front) * sign,
      (from[axis] + (most - fromSide) * rate - front) * sign,
    );
    if (gap < -SKIN || gap > room + (first ? SKIN : 0)) continue;
    // Where a slope and a wall begin together, as at the joint of two tiles, the slope counts.
    if (!first || gap < room - SKIN || slopeOf(edge, axis) < slopeOf(first, axis)) first = edge;
    room = Math.min(room, gap);
  }
  box[axis] += room * sign;
  return first;
}
