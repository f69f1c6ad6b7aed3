// The exact geometry of circles and boxes in a set's space. A vector is an (x, y) pair of f64s.
import { swapped, xOf, yOf } from '../math/affine';

/** A box, which is any parallelogram, has two half sides and no radius. A circle has only a radius. */
@unmanaged
export class Shape {
  centre: v128;
  u: v128;
  v: v128;
  radius: f64;
  isBox: bool;

  @inline
  setCircle(centre: v128, radius: f64): void {
    this.centre = centre;
    this.u = this.v = f64x2.splat(0);
    this.radius = radius;
    this.isBox = false;
  }

  @inline
  setBox(centre: v128, u: v128, v: v128): void {
    this.centre = centre;
    this.u = u;
    this.v = v;
    this.radius = 0;
    this.isBox = true;
  }

  /** Half the size of the upright box around it. */
  @inline
  get reach(): v128 {
    return f64x2.add(f64x2.add(f64x2.abs(this.u), f64x2.abs(this.v)), f64x2.splat(this.radius));
  }

  /** Any index goes round the box. */
  corner(index: i32): v128 {
    const u = (index + 1) & 2 ? this.u : f64x2.neg(this.u);
    return f64x2.add(this.centre, f64x2.add(u, index & 2 ? this.v : f64x2.neg(this.v)));
  }
}

export const SHAPE_SIZE = 64;

/**
 * Allows for rounding: shapes that were pushed apart must not overlap, a ray must not slip through a corner, and a
 * circle must not stick where its last cast stopped.
 */
const SLACK = 1e-8;

/** The unit vector that goes with the last answer, or zero where every direction would serve. */
export let normal = f64x2(0, 0);

export function times(vector: v128, factor: f64): v128 {
  return f64x2.mul(vector, f64x2.splat(factor));
}

export function dot(a: v128, b: v128): f64 {
  const products = f64x2.mul(a, b);
  return xOf(products) + yOf(products);
}

export function length(vector: v128): f64 {
  return sqrt(dot(vector, vector));
}

function perpendicular(vector: v128): v128 {
  return f64x2.mul(swapped(vector), f64x2(-1, 1));
}

/** The vector's length. It also points `normal` along it. */
function measure(vector: v128): f64 {
  const size = length(vector);
  normal = size > 0 ? f64x2.div(vector, f64x2.splat(size)) : f64x2.splat(0);
  return size;
}

/**
 * How far `one` must go along `normal` to clear `other`. It is 0 where they touch, and less where they are apart: then,
 * unless both are boxes, it is minus the distance between them.
 */
export function depthOf(one: Shape, other: Shape): f64 {
  const offset = f64x2.sub(one.centre, other.centre);
  if (!one.isBox && !other.isBox) return one.radius + other.radius - measure(offset);
  const depth = leastOverlap(one, other, offset);
  if (one.isBox && other.isBox) return depth;
  const circle = one.isBox ? other : one;
  if (depth >= 0) return circle.radius + depth;
  const gap = gapFromBox(one.isBox ? one : other, circle.centre);
  return circle.radius - measure(one.isBox ? f64x2.neg(gap) : gap);
}

/** Whether they do more than touch. It is quicker for circles, as it finds no normal. */
export function overlap(one: Shape, other: Shape): bool {
  if (one.isBox || other.isBox) return depthOf(one, other) > SLACK;
  const offset = f64x2.sub(one.centre, other.centre);
  const reach = one.radius + other.radius;
  return dot(offset, offset) < reach * (reach - 2 * SLACK);
}

/** The separating axis test, with a circle taken as its centre. The upright axes serve for boxes that are flat. */
function leastOverlap(one: Shape, other: Shape, offset: v128): f64 {
  let least = Infinity;
  let best = f64x2.splat(0);
  for (let i = 0; i < 6; i++) {
    const shape = i & 2 ? other : one;
    const side = i < 4 ? (i & 1 ? shape.u : shape.v) : f64x2(<f64>(i & 1), <f64>(~i & 1));
    if (measure(perpendicular(side)) == 0) continue;
    const axis = normal;
    const apart = dot(offset, axis);
    const reach =
      abs(dot(one.u, axis)) + abs(dot(one.v, axis)) + (abs(dot(other.u, axis)) + abs(dot(other.v, axis)));
    if (reach - abs(apart) >= least) continue;
    least = reach - abs(apart);
    best = apart < 0 ? f64x2.neg(axis) : axis;
  }
  normal = best;
  return least;
}

/** From the nearest point of a box's outline to a point. */
function gapFromBox(box: Shape, point: v128): v128 {
  let least = f64x2.splat(Infinity);
  for (let i = 0; i < 4; i++) {
    const offset = f64x2.sub(point, box.corner(i));
    const edge = f64x2.sub(box.corner(i + 1), box.corner(i));
    const along = dot(offset, edge);
    const gap = along > 0 ? f64x2.sub(offset, times(edge, min(along / dot(edge, edge), 1))) : offset;
    if (dot(gap, gap) < dot(least, least)) least = gap;
  }
  return least;
}

/** How far a circle goes in a unit direction before it meets a shape, or infinity. `normal` points out of the shape. */
export function travelTo(circle: Shape, direction: v128, shape: Shape): f64 {
  const depth = depthOf(circle, shape);
  if (depth > SLACK) return 0;
  const from = circle.centre;
  if (!shape.isBox) return travelToCircle(from, direction, shape.centre, circle.radius + shape.radius);
  let least = Infinity;
  let best = normal;
  for (let i = 0; i < 8; i++) {
    if (i >= 4 && circle.radius == 0) break;
    const travel =
      i < 4
        ? travelToSide(from, direction, shape, i, circle.radius)
        : travelToCircle(from, direction, shape.corner(i), circle.radius);
    if (travel >= least) continue;
    least = travel;
    best = normal;
  }
  normal = best;
  return least;
}

/** For a point that is not inside the circle. Grazing it does not count, so a slide along a wall passes its joints. */
function travelToCircle(from: v128, direction: v128, centre: v128, radius: f64): f64 {
  const offset = f64x2.sub(centre, from);
  const ahead = dot(offset, direction);
  const aside = dot(offset, perpendicular(direction));
  if (ahead <= SLACK || abs(aside) > radius - min(SLACK, radius / 2)) return Infinity;
  const travel = max(ahead - sqrt(radius * radius - aside * aside), 0);
  if (measure(f64x2.sub(times(direction, travel), offset)) == 0) normal = f64x2.neg(direction);
  return travel;
}

/** To one side of a box, moved out by a margin. Only its outer face stops anything. */
function travelToSide(from: v128, direction: v128, box: Shape, side: i32, margin: f64): f64 {
  const start = box.corner(side);
  const edge = f64x2.sub(box.corner(side + 1), start);
  const edgeLength = measure(perpendicular(edge));
  // The corners go anticlockwise, unless the box is mirrored.
  if (dot(perpendicular(box.u), box.v) >= 0) normal = f64x2.neg(normal);
  const offset = f64x2.sub(from, start);
  const speed = -dot(direction, normal);
  const height = dot(offset, normal) - margin;
  if (speed <= SLACK || height < -SLACK) return Infinity;
  const travel = max(height, 0) / speed;
  const along = dot(f64x2.add(offset, times(direction, travel)), edge) / edgeLength;
  return along >= -SLACK && along <= edgeLength + SLACK ? travel : Infinity;
}
