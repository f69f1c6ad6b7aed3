import { fail, finite, positive, reject, type Subject } from '../../checks.js';
import type { Pen } from '../../draw/content.js';
import { Pigment, type ColorValue } from '../../draw/pigment.js';
import { RGB } from '../../draw/placement.js';
import type { Point } from '../../geometry.js';
import { checkKeys } from '../../option-keys.js';
import { checkPoint } from './path.js';

/** Colours that blend along a line, or outwards from a centre. Points are in the node's own space. */
export type Gradient = ({ from: Point; to: Point } | { center: Point; radius: number }) & {
  /** Two or more. The first and the last go on past the ends. */
  colors: readonly ColorValue[];
  /** Where each colour lies, rising from 0 to 1. They are evenly spaced by default. */
  stops?: readonly number[];
};

interface Stop {
  readonly at: number;
  readonly pigment: Pigment;
}

/** A checked gradient. */
export class Ramp {
  /** Equal for equal gradients. */
  readonly signature: string;
  private readonly create: (pen: Pen) => CanvasGradient;
  private readonly stops: Stop[];
  /** The last one made, and the tint that it was made for. */
  private made: CanvasGradient | undefined;
  private tint = -1;

  constructor(subject: Subject, what: string, gradient: Gradient) {
    const isRadial = typeof gradient === 'object' && gradient !== null && 'center' in gradient;
    const place = isRadial ? ['center', 'radius'] : ['from', 'to'];
    checkKeys(subject, what, gradient, [...place, 'colors', 'stops']);
    let geometry: number[];
    if (isRadial) {
      const { x, y } = checkPoint(subject, `${what}.center`, gradient.center);
      const radius = positive(subject, `${what}.radius`, gradient.radius);
      geometry = [x, y, radius];
      this.create = (pen) => pen.createRadialGradient(x, y, 0, x, y, radius);
    } else {
      const from = checkPoint(subject, `${what}.from`, gradient.from);
      const to = checkPoint(subject, `${what}.to`, gradient.to);
      if (from.x === to.x && from.y === to.y)
        fail('INVALID_ARGUMENT', subject, `${what}.from and ${what}.to must be different points.`);
      geometry = [from.x, from.y, to.x, to.y];
      this.create = (pen) => pen.createLinearGradient(from.x, from.y, to.x, to.y);
    }
    this.stops = withoutGreying(subject, checkStops(subject, what, gradient));
    this.signature = `${geometry} ${this.stops.map(({ at, pigment }) => [at, pigment.css])}`;
  }

  /** Its colours multiplied by another, whose low byte is red. */
  tinted(color: number, pen: Pen): CanvasGradient {
    if (!this.made || (color & RGB) !== this.tint) {
      this.tint = color & RGB;
      this.made = this.create(pen);
      for (const { at, pigment } of this.stops) this.made.addColorStop(at, pigment.tinted(color));
    }
    return this.made;
  }
}

function checkStops(subject: Subject, what: string, { colors, stops }: Gradient): Stop[] {
  if (!Array.isArray(colors) || colors.length < 2)
    reject(subject, `${what}.colors`, 'an array of two or more', colors);
  if (stops !== undefined && stops?.length !== colors.length)
    reject(subject, `${what}.stops`, `an array of ${colors.length}, one for each colour`, stops);
  return Array.from(colors, (color: ColorValue, i) => {
    const at = stops ? finite(subject, `${what}.stops[${i}]`, stops[i]) : i / (colors.length - 1);
    const least = stops?.[i - 1] ?? 0;
    if (at < least || at > 1)
      reject(subject, `${what}.stops[${i}]`, `from ${least} to 1`, at, 'INVALID_NUMBER');
    return { at, pigment: new Pigment(subject, `${what}.colors[${i}]`, color) };
  });
}

/** A canvas takes `transparent` for clear black, and fades to it through grey. So a clear stop takes each neighbour's hue. */
function withoutGreying(subject: Subject, stops: Stop[]): Stop[] {
  return stops.flatMap((stop, i) => {
    if (stop.pigment.rgba?.[3] !== 0) return stop;
    return [stops[i - 1] ?? stop, stops[i + 1] ?? stop].map(({ pigment }) => {
      const [r, g, b] = Array.from(pigment.rgba ?? [0, 0, 0]);
      return { at: stop.at, pigment: new Pigment(subject, 'a colour', { r, g, b, a: 0 }) };
    });
  });
}
