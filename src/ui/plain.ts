// The faces that need no art.
import type { Vector } from '../draw/content.js';
import { Pigment, type ColorValue } from '../draw/pigment.js';
import { VECTOR } from '../vectors/kind.js';

/** A face that is painted to fit its part. Those with the same signature and size share their pictures. */
export class Plain implements Vector {
  readonly kind = VECTOR;
  readonly boxy = false;
  /** It is painted as text is: on whole pixels, so that a caption never drifts on it, and blended as one picture. */
  readonly baseline = 0;
  readonly signature: string;
  readonly paint: Vector['paint'];

  constructor(signature: string, paint: Vector['paint']) {
    this.signature = signature;
    this.paint = paint;
  }
}

/** A rounded box. A radius of more than half a side makes a pill or a disc. */
export function plate(radius: number, fill: ColorValue, rim?: ColorValue): Plain {
  const inside = new Pigment('A widget', 'color', fill);
  const edge = rim && new Pigment('A widget', 'color', rim);
  const inset = edge ? 1 : 0;
  return new Plain(`plate ${radius} ${inside.css} ${edge && edge.css}`, (pen, { width, height, color }) => {
    pen.beginPath();
    pen.roundRect(inset, inset, width - 2 * inset, height - 2 * inset, radius);
    pen.fillStyle = inside.tinted(color);
    pen.fill();
    if (!edge) return;
    pen.lineWidth = 2 * inset;
    pen.strokeStyle = edge.tinted(color);
    pen.stroke();
  });
}

/** The radius that makes a plate as round as it can be. */
export const ROUND = 1e4;
