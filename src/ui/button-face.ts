// The look of a button that was given none: a rounded key, which sinks onto its base when pressed.
import type { Pen } from '../draw/content.js';
import { Pigment, type ColorValue } from '../draw/pigment.js';
import type { Node } from '../scene/node.js';
import { GREEN, GREY, painted } from './skin.js';

/** What a button shows. */
export type ButtonState = 'normal' | 'hover' | 'pressed' | 'disabled';

const TOP_BRIGHTNESS = { normal: 0.86, hover: 1, pressed: 0.74, disabled: 0.86 };
const BASE_BRIGHTNESS = 0.58;

export function plainFace(
  state: ButtonState,
  width: number,
  height: number,
  color: ColorValue = GREEN,
): Node {
  // One for each slab, since a pigment remembers only its last tint.
  const [base, top] = [0, 1].map(
    () => new Pigment('new Button', 'color', state === 'disabled' ? GREY : color),
  );
  const depth = Math.min(4, height / 10);
  const radius = Math.min(10, height / 4);
  const slab = (pen: Pen, fill: string, y: number): void => {
    pen.fillStyle = fill;
    pen.beginPath();
    pen.roundRect(0, y, width, height - depth, radius);
    pen.fill();
  };
  return painted({ width, height }, (pen, { color: tint }) => {
    slab(pen, base!.tinted(darken(tint, BASE_BRIGHTNESS)), 0);
    slab(pen, top!.tinted(darken(tint, TOP_BRIGHTNESS[state])), state === 'pressed' ? depth / 4 : depth);
  });
}

/** Multiplies each channel of a packed colour. */
function darken(color: number, brightness: number): number {
  let darker = 0;
  for (let shift = 0; shift < 24; shift += 8)
    darker |= Math.round(((color >> shift) & 255) * brightness) << shift;
  return darker;
}
