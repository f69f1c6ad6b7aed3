// The look of a button that was given none: a rounded key, which sinks onto its base when pressed.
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
  const pigment = new Pigment('new Button', 'color', state === 'disabled' ? GREY : color);
  const depth = Math.min(4, height / 10);
  const radius = Math.min(10, height / 4);
  const lift = state === 'pressed' ? depth / 4 : depth;
  return painted({ width, height }, (context, { color: tint }) => {
    const slab = (brightness: number, y: number): void => {
      context.fillStyle = pigment.tinted(darken(tint, brightness));
      context.beginPath();
      context.roundRect(0, y, width, height - depth, radius);
      context.fill();
    };
    slab(BASE_BRIGHTNESS, 0);
    slab(TOP_BRIGHTNESS[state], lift);
  });
}

/** Multiplies each channel of a packed colour. */
function darken(color: number, brightness: number): number {
  const channel = (shift: number): number => Math.round(((color >> shift) & 255) * brightness) << shift;
  return channel(0) | channel(8) | channel(16);
}
