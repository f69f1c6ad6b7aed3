// Slow, obvious geometry to check colliders against. It shares no method with them: a shape is a list of corners and a
// radius, and everything follows from the distance between two segments.

const cross = (o, a, b) => (a.x - o.x) * (b.y - o.y) - (a.y - o.y) * (b.x - o.x);
const edgesOf = (corners) => corners.map((corner, i) => [corner, corners[(i + 1) % corners.length]]);

export const between = (a, b, t) => ({ x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t });
export const circle = (centre, radius = 0) => ({ corners: [{ x: centre.x, y: centre.y }], radius });

export function box({ x, y, width, height }, map = (point) => point) {
  const corners = [0, 1, 3, 2].map((i) => map({ x: x + (i & 1) * width, y: y + (i >> 1) * height }));
  return { corners, radius: 0 };
}

function toSegment(point, [a, b]) {
  const along = (point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y);
  const t = along / ((b.x - a.x) ** 2 + (b.y - a.y) ** 2) || 0;
  const nearest = between(a, b, Math.min(Math.max(t, 0), 1));
  return Math.hypot(point.x - nearest.x, point.y - nearest.y);
}

function betweenSegments([a, b], [c, d]) {
  if (cross(a, b, c) * cross(a, b, d) < 0 && cross(c, d, a) * cross(c, d, b) < 0) return 0;
  return Math.min(toSegment(a, [c, d]), toSegment(b, [c, d]), toSegment(c, [a, b]), toSegment(d, [a, b]));
}

function holds({ corners }, point) {
  if (corners.length < 4) return false;
  const sides = edgesOf(corners).map(([a, b]) => cross(a, b, point));
  return sides.every((side) => side > 0) || sides.every((side) => side < 0);
}

/** 0 where they overlap. */
export function gap(one, other) {
  if (holds(one, other.corners[0]) || holds(other, one.corners[0])) return 0;
  let least = Infinity;
  for (const a of edgesOf(one.corners))
    for (const b of edgesOf(other.corners)) least = Math.min(least, betweenSegments(a, b));
  return Math.max(least - one.radius - other.radius, 0);
}

/** How far a circle gets before it meets the shape, found by halving its path. */
export function travel(from, to, radius, shape) {
  const meetsBy = (t) => gap({ corners: [from, between(from, to, t)], radius }, shape) === 0;
  if (!meetsBy(1)) return Infinity;
  if (meetsBy(0)) return 0;
  let [low, high] = [0, 1];
  while (high - low > 1e-13) {
    if (meetsBy((low + high) / 2)) high = (low + high) / 2;
    else low = (low + high) / 2;
  }
  return high * Math.hypot(to.x - from.x, to.y - from.y);
}

/** From a node's space to that of an ancestor. */
export function mapperOf(node, space) {
  const matrices = [];
  for (; node !== space; node = node.parent) matrices.push(node.getNodeToParentTransform());
  return (point) =>
    matrices.reduce(
      ({ x, y }, { a, b, c, d, tx, ty }) => ({ x: a * x + c * y + tx, y: b * x + d * y + ty }),
      point,
    );
}

export function shapeOf(node, space, given) {
  const { radius, width = node.width, height = node.height, offset = { x: 0, y: 0 } } = given;
  const map = mapperOf(node, space);
  const [x, y] = [node.width / 2 + offset.x, node.height / 2 + offset.y];
  if (radius === undefined) return box({ x: x - width / 2, y: y - height / 2, width, height }, map);
  const centre = map({ x, y });
  const reaches = [map({ x: x + radius, y }), map({ x, y: y + radius })];
  return circle(centre, Math.max(...reaches.map((rim) => Math.hypot(rim.x - centre.x, rim.y - centre.y))));
}
