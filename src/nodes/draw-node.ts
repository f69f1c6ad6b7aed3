import { fail, finite, notNegative, object, reject } from '../checks.js';
import type { Point, Rect } from '../geometry.js';
import { Node } from '../scene/node.js';
import { setContent, setInk } from '../scene/content.js';
import { boundsOf, hullOf } from '../draw/contours.js';
import { Drawing } from './drawing/drawing.js';
import { Ramp, type Gradient } from './drawing/gradient.js';
import { checkPoint, checkPoints, checkRect, Path } from './drawing/path.js';
import { Pigment, type ColorValue } from '../draw/pigment.js';
import { checkKeys } from '../option-keys.js';

/** With neither `fill` nor `stroke`, a shape is filled white, and a line is stroked white. */
export interface ShapeStyle {
  /** The colour inside. */
  fill?: ColorValue;
  /** The colour of a line centred on the edge, drawn over the fill. */
  stroke?: ColorValue;
  /** The stroke's width. 1 by default. */
  lineWidth?: number;
  /** Takes the place of `fill`. */
  fillGradient?: Gradient;
  /** Takes the place of `stroke`. */
  strokeGradient?: Gradient;
  /** The lengths of the stroke's dashes and gaps, in turn. Their ends are square, but `[0, gap]` makes round dots. */
  dash?: readonly number[];
  /** How far into the dashes the stroke starts. 0 by default. */
  dashOffset?: number;
}

/** For {@link DrawNode.drawRect}. */
export interface RectStyle extends ShapeStyle {
  /** Rounds the corners. */
  radius?: number;
}

/** The same for every shape, so that one style can serve them all. */
const STYLE_KEYS: (keyof RectStyle)[] = [
  'fill',
  'stroke',
  'lineWidth',
  'fillGradient',
  'strokeGradient',
  'dash',
  'dashOffset',
  'radius',
];

/**
 * A node that shows shapes, in its own space with y up, until they are cleared. Later shapes cover earlier ones,
 * and calls chain. Shapes do not change its content size: set one if it should be hit.
 */
export class DrawNode extends Node {
  /** @internal */
  readonly $drawing = new Drawing();

  /** Adds a line with round ends, in the style's `stroke`. */
  drawLine(from: Point, to: Point, style: Omit<ShapeStyle, 'fill'> = {}): this {
    const start = checkPoint(this, 'the start', from);
    const end = checkPoint(this, 'the end', to);
    const { stroke = '#fff' } = object(this, 'the style', style);
    const unfilled = { ...style, stroke, fill: undefined, fillGradient: undefined };
    return addShape(this, new Path().moveTo(start.x, start.y).lineTo(end.x, end.y), unfilled);
  }

  /** Adds a rectangle, whose `x` and `y` are its bottom left. */
  drawRect(rect: Rect, style: RectStyle = {}): this {
    const radius = notNegative(this, 'radius', object(this, 'the style', style).radius ?? 0);
    return addShape(this, new Path().rect(checkRect(this, rect), radius), style, radius ? 'round' : 'miter');
  }

  /** Adds a circle. */
  drawCircle(center: Point, radius: number, style: ShapeStyle = {}): this {
    const path = new Path().circle(
      checkPoint(this, 'the centre', center),
      notNegative(this, 'the radius', radius),
    );
    return addShape(this, path, style);
  }

  /** Adds a closed polygon, which may be concave. Its stroke has round corners. */
  drawPolygon(points: readonly Point[], style: ShapeStyle = {}): this {
    return addShape(this, new Path().polygon(checkPoints(this, points)), style);
  }

  /** Adds a copy of a path. Its stroke has round ends and corners. */
  drawPath(path: Path, style: ShapeStyle = {}): this {
    if (!(path instanceof Path)) reject(this, 'the path', "zelkova2d's Path", path);
    return addShape(this, path, style);
  }

  /** Removes every shape. */
  clear(): this {
    setContent(this, undefined);
    setInk(this, null);
    this.$drawing.clear();
    return this;
  }

  /** The least box around the shapes and their strokes, in the node's own space. Null if there are none. */
  getDrawnBounds(): Rect | null {
    const { bounds } = this.$drawing;
    return bounds && { ...bounds };
  }
}

function addShape<T extends DrawNode>(
  node: T,
  path: Path,
  style: ShapeStyle,
  lineJoin: CanvasLineJoin = 'round',
): T {
  const {
    stroke,
    strokeGradient,
    fill = stroke === undefined && strokeGradient === undefined ? '#fff' : undefined,
    fillGradient,
    lineWidth = 1,
    dash = [],
    dashOffset = 0,
  } = checkKeys(node, 'the style', style, STYLE_KEYS);
  const outline = paintOf(node, 'stroke', stroke, strokeGradient);
  const contours = path.$contours.slice();
  const shape = {
    contours,
    fill: paintOf(node, 'fill', fill, fillGradient),
    // A canvas ignores a width of 0, and would stroke with the one before.
    stroke: notNegative(node, 'lineWidth', lineWidth) ? outline : undefined,
    lineWidth,
    lineJoin,
    dash: checkDash(node, dash),
    dashOffset: finite(node, 'dashOffset', dashOffset),
  };
  // Round joins, and a rectangle's square ones, reach exactly half the width past the path's box.
  const margin = shape.stroke ? lineWidth / 2 : 0;
  const bounds = boundsOf(contours, margin);
  if (!bounds) return node;
  const drawing = node.$drawing;
  setContent(node, drawing);
  drawing.add({ ...shape, hull: hullOf(contours, margin) }, bounds);
  setInk(node, drawing.ink);
  return node;
}

function paintOf(
  node: Node,
  what: string,
  color?: ColorValue,
  gradient?: Gradient,
): Pigment | Ramp | undefined {
  if (gradient !== undefined) return new Ramp(node, `${what}Gradient`, gradient);
  if (color instanceof Object && 'colors' in color)
    fail('INVALID_ARGUMENT', node, `${what} takes a colour. Pass a gradient as ${what}Gradient.`);
  return color === undefined ? undefined : new Pigment(node, what, color);
}

function checkDash(node: Node, dash: readonly number[]): number[] {
  if (!Array.isArray(dash)) reject(node, 'dash', 'an array of lengths, such as [6, 4]', dash);
  return Array.from(dash, (length, i) => notNegative(node, `dash[${i}]`, length));
}
