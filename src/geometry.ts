/** A position or an offset. */
export interface Point {
  x: number;
  y: number;
}

/** A width and a height. */
export interface Size {
  width: number;
  height: number;
}

/** `x` and `y` are the corner with the least coordinates: bottom left on the stage, top left in an image. */
export interface Rect extends Point, Size {}

/** Channels run from 0 to 255. */
export interface Color {
  r: number;
  g: number;
  b: number;
}

/** Sends (x, y) to (a·x + c·y + tx, b·x + d·y + ty). */
export interface AffineTransform {
  a: number;
  b: number;
  c: number;
  d: number;
  tx: number;
  ty: number;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

export function identity(): AffineTransform {
  return { a: 1, b: 0, c: 0, d: 1, tx: 0, ty: 0 };
}

export function transformPoint({ a, b, c, d, tx, ty }: AffineTransform, x: number, y: number): Point {
  return { x: a * x + c * y + tx, y: b * x + d * y + ty };
}

/** The axis-aligned box around a transformed rectangle. */
export function transformRect(matrix: AffineTransform, { x, y, width, height }: Rect): Rect {
  const { a, b, c, d } = matrix;
  const corner = transformPoint(matrix, x, y);
  return {
    x: corner.x + Math.min(0, a * width) + Math.min(0, c * height),
    y: corner.y + Math.min(0, b * width) + Math.min(0, d * height),
    width: Math.abs(a * width) + Math.abs(c * height),
    height: Math.abs(b * width) + Math.abs(d * height),
  };
}

/** Null if the matrix flattens the plane. */
export function invert({ a, b, c, d, tx, ty }: AffineTransform): AffineTransform | null {
  const determinant = a * d - b * c;
  // Adding 0 turns -0 into 0.
  const inverse = {
    a: d / determinant + 0,
    b: -b / determinant + 0,
    c: -c / determinant + 0,
    d: a / determinant + 0,
    tx: (c * ty - d * tx) / determinant + 0,
    ty: (b * tx - a * ty) / determinant + 0,
  };
  return Object.values(inverse).every(Number.isFinite) ? inverse : null;
}

/** Applies `inner`, then `outer`. */
export function multiply(outer: AffineTransform, inner: AffineTransform): AffineTransform {
  const { a, b, c, d } = outer;
  const { x: tx, y: ty } = transformPoint(outer, inner.tx, inner.ty);
  return {
    a: a * inner.a + c * inner.b,
    b: b * inner.a + d * inner.b,
    c: a * inner.c + c * inner.d,
    d: b * inner.c + d * inner.d,
    tx,
    ty,
  };
}

/** What two rectangles share, or null if that has no area. Their sizes must not be negative. */
export function intersection(one: Rect, other: Rect): Rect | null {
  const x = Math.max(one.x, other.x);
  const y = Math.max(one.y, other.y);
  const width = Math.min(one.x + one.width, other.x + other.width) - x;
  const height = Math.min(one.y + one.height, other.y + other.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : null;
}

/** The least box around both. */
export function union(a: Rect | null, b: Rect): Rect {
  if (!a) return b;
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  const right = Math.max(a.x + a.width, b.x + b.width);
  return { x, y, width: right - x, height: Math.max(a.y + a.height, b.y + b.height) - y };
}
