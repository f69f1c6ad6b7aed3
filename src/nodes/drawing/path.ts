import { finite, notNegative, object, reject, type Subject } from '../../checks.js';
import { clamp, type Point, type Rect } from '../../geometry.js';
import { boundsOf, CLOSE, CURVE, encloses, LINE, MOVE } from '../../draw/contours.js';
import type { HitShape } from '../../scene/hit-shape.js';

/** In degrees. A cubic curve this long strays from a circle by four millionths of the radius. */
const LONGEST_ARC = 45;

/**
 * An outline for a {@link DrawNode} or a {@link ClippingNode}, in the node's own space, with y up. Calls chain.
 * A node copies the path that it is given. Where contours overlap, they make a hole (the even-odd rule).
 */
export class Path {
  /** @internal See contours.ts. */
  readonly $contours: number[] = [];
  /** Where the current contour begins. */
  private start: Point | undefined;
  /** Whether the current contour has been written, which waits for its first segment. */
  private open = false;

  /** Starts a new contour. */
  moveTo(x: number, y: number): this {
    coordinates('Path.moveTo', x, y);
    this.start = { x, y };
    this.open = false;
    return this;
  }

  /** Adds a straight line. On an empty path, it only sets the start. */
  lineTo(x: number, y: number): this {
    coordinates('Path.lineTo', x, y);
    if (!this.start) return this.moveTo(x, y);
    this.penDown(x, y).push(LINE, x, y);
    return this;
  }

  /** Adds a curve with one control point. */
  quadraticCurveTo(controlX: number, controlY: number, x: number, y: number): this {
    coordinates('Path.quadraticCurveTo', controlX, controlY, x, y);
    const [fromX, fromY] = this.penDown(controlX, controlY).slice(-2) as [number, number];
    const [pullX, pullY] = [2 * controlX, 2 * controlY];
    return this.bezierCurveTo(
      (fromX + pullX) / 3,
      (fromY + pullY) / 3,
      (x + pullX) / 3,
      (y + pullY) / 3,
      x,
      y,
    );
  }

  /** Adds a curve with two control points. */
  bezierCurveTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number): this {
    coordinates('Path.bezierCurveTo', x1, y1, x2, y2, x, y);
    this.penDown(x1, y1).push(CURVE, x1, y1, x2, y2, x, y);
    return this;
  }

  /**
   * Adds a line to the start of an arc about (x, y), then the arc, of one turn at most. Angles are degrees clockwise
   * from the x axis, like a node's rotation. It runs anticlockwise if `to` is less than `from`.
   */
  arc(x: number, y: number, radius: number, from: number, to: number): this {
    coordinates('Path.arc', x, y);
    notNegative('Path.arc', 'the radius', radius);
    const turn = finite('Path.arc', 'the end angle', to) - finite('Path.arc', 'the start angle', from);
    const sweep = clamp(turn, -360, 360);
    const pieces = Math.ceil(Math.abs(sweep) / LONGEST_ARC);
    const step = (-sweep * Math.PI) / 180 / pieces;
    const pull = (4 / 3) * Math.tan(step / 4);
    let angle = (-from * Math.PI) / 180;
    let [dx, dy] = [radius * Math.cos(angle), radius * Math.sin(angle)];
    this.lineTo(x + dx, y + dy);
    for (let piece = 0; piece < pieces; piece++) {
      const [x1, y1] = [x + dx - pull * dy, y + dy + pull * dx];
      angle += step;
      [dx, dy] = [radius * Math.cos(angle), radius * Math.sin(angle)];
      this.bezierCurveTo(x1, y1, x + dx + pull * dy, y + dy - pull * dx, x + dx, y + dy);
    }
    return this;
  }

  /** Joins the contour's end to its start, where the next one then begins. */
  closePath(): this {
    if (this.open) this.$contours.push(CLOSE);
    this.open = false;
    return this;
  }

  /** Adds a rectangle as a contour of its own. Its corners are rounded by `radius`, up to half the shorter side. */
  rect(rect: Rect, radius: number = 0): this {
    const { x, y, width, height } = checkRect('Path.rect', rect);
    const r = Math.min(notNegative('Path.rect', 'the radius', radius), width / 2, height / 2);
    const [right, top] = [x + width, y + height];
    this.moveTo(x, top - r);
    if (!r) return this.lineTo(right, top).lineTo(right, y).lineTo(x, y).closePath();
    return this.arc(x + r, top - r, r, 180, 270)
      .arc(right - r, top - r, r, 270, 360)
      .arc(right - r, y + r, r, 0, 90)
      .arc(x + r, y + r, r, 90, 180)
      .closePath();
  }

  /** Adds a circle as a contour of its own. */
  circle(center: Point, radius: number): this {
    const { x, y } = checkPoint('Path.circle', 'the centre', center);
    notNegative('Path.circle', 'the radius', radius);
    return this.moveTo(x + radius, y)
      .arc(x, y, radius, 0, 360)
      .closePath();
  }

  /** Adds a closed polygon as a contour of its own. */
  polygon(points: readonly Point[]): this {
    checkPoints('Path.polygon', points).forEach(({ x, y }, i) => (i ? this.lineTo(x, y) : this.moveTo(x, y)));
    return this.closePath();
  }

  /** @internal As a hit area. It is made here so that a game with no paths does not carry their geometry. */
  $shapeFor(): HitShape {
    const contours = this.$contours.slice();
    const bounds = boundsOf(contours, 0) ?? { x: 0, y: 0, width: 0, height: 0 };
    return { bounds, contains: (x, y) => encloses(contours, x, y) };
  }

  /** Readies the contours for a segment. An empty path starts at (x, y). */
  private penDown(x: number, y: number): number[] {
    this.start ??= { x, y };
    if (!this.open) this.$contours.push(MOVE, this.start.x, this.start.y);
    this.open = true;
    return this.$contours;
  }
}

function coordinates(subject: Subject, ...values: number[]): void {
  for (const value of values) finite(subject, 'a coordinate', value);
}

export function checkPoint(subject: Subject, what: string, point: Point): Point {
  const { x, y } = object(subject, what, point);
  return { x: finite(subject, `${what}'s x`, x), y: finite(subject, `${what}'s y`, y) };
}

export function checkPoints(subject: Subject, points: readonly Point[]): Point[] {
  if (!Array.isArray(points)) reject(subject, 'the points', 'an array of { x, y }', points);
  return Array.from(points, (point: Point, i) => checkPoint(subject, `point ${i}`, point));
}

export function checkRect(subject: Subject, rect: Rect): Rect {
  return {
    ...checkPoint(subject, 'the rectangle', rect),
    width: notNegative(subject, "the rectangle's width", rect.width),
    height: notNegative(subject, "the rectangle's height", rect.height),
  };
}
