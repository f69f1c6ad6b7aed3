// A DrawNode's shapes, as content.
import { mapBox, newBox } from '../../draw/boxes.js';
import type { InkMarker, Pen, Vector } from '../../draw/content.js';
import { trace, type Contours } from '../../draw/contours.js';
import type { Pigment } from '../../draw/pigment.js';
import type { Placement } from '../../draw/placement.js';
import { nextStamp } from '../../draw/stamp.js';
import { union, type Rect } from '../../geometry.js';
import { VECTOR } from '../../vectors/kind.js';
import { Ramp } from './gradient.js';

/** A drawing with more numbers in its contours is seldom equal to another, and would take long to compare. */
const MOST_NUMBERS_SHARED = 400;

const box = /* @__PURE__ */ newBox();

interface Shape {
  readonly contours: Contours;
  readonly fill: Pigment | Ramp | undefined;
  readonly stroke: Pigment | Ramp | undefined;
  readonly lineWidth: number;
  readonly lineJoin: CanvasLineJoin;
  readonly dash: number[];
  readonly dashOffset: number;
  /** It holds the control points too, as a canvas draws a curve differently where a patch cuts them off. */
  readonly hull: Rect;
}

export class Drawing implements Vector {
  readonly kind = VECTOR;
  readonly boxy = false;
  bounds: Rect | null = null;
  /** Around the shapes' hulls. */
  ink: Rect | null = null;
  isSparse = true;
  private readonly shapes: Shape[] = [];
  private numbers = 0;
  private knownSignature: string | undefined;

  get flat(): boolean {
    const { shapes } = this;
    return shapes.length === 1 && !(shapes[0].fill && shapes[0].stroke);
  }

  get signature(): string {
    return (this.knownSignature ??=
      this.numbers > MOST_NUMBERS_SHARED ? `shapes ${nextStamp()}` : this.shapes.map(describe).join(';'));
  }

  add(shape: Shape, bounds: Rect): void {
    this.shapes.push(shape);
    this.bounds = union(this.bounds, bounds);
    this.ink = union(this.ink, shape.hull);
    this.isSparse &&= !shape.fill;
    this.numbers += shape.contours.length;
    this.knownSignature = undefined;
  }

  clear(): void {
    this.shapes.length = this.numbers = 0;
    this.bounds = this.ink = null;
    this.isSparse = true;
  }

  markInk(marker: InkMarker, at: Placement): void {
    for (const { contours, fill, lineWidth, lineJoin, hull } of this.shapes) {
      if (fill) {
        const { x, y, width, height } = mapBox(box, at, hull);
        marker.markBox(x - 2, y - 2, x + width + 2, y + height + 2);
      } else {
        // Only a rectangle has pointed corners.
        marker.markStroke(contours, lineWidth * (lineJoin === 'miter' ? Math.SQRT1_2 : 0.5));
      }
    }
  }

  paint(context: Pen, { color, view }: Placement): void {
    for (const { contours, fill, stroke, lineWidth, lineJoin, dash, dashOffset, hull } of this.shapes) {
      if (misses(hull, view)) continue;
      context.beginPath();
      trace(context, contours);
      if (fill) {
        context.fillStyle = fill.tinted(color, context);
        context.fill('evenodd');
      }
      if (stroke) {
        context.strokeStyle = stroke.tinted(color, context);
        context.lineWidth = lineWidth;
        context.lineJoin = lineJoin;
        context.lineCap = dash[0] ? 'butt' : 'round';
        context.setLineDash(dash);
        context.lineDashOffset = dashOffset;
        context.stroke();
      }
    }
  }
}

function describe({ contours, fill, stroke, lineWidth, lineJoin, dash, dashOffset }: Shape): string {
  const paints = [fill, stroke].map((paint) => (paint instanceof Ramp ? paint.signature : paint?.css));
  return [contours, ...paints, lineWidth, lineJoin, dash, dashOffset].join('|');
}

function misses({ x, y, width, height }: Rect, view: Rect): boolean {
  return x > view.x + view.width || x + width < view.x || y > view.y + view.height || y + height < view.y;
}
