// The look of a button that was given none: a rounded key, which sinks onto its base when pressed.
import { Pigment, type ColorValue } from '../draw/pigment.js';
import { Plain } from './plain.js';
import { GREEN, GREY } from './skin.js';

/** What a button shows. */
export type ButtonState = 'normal' | 'hover' | 'pressed' | 'disabled';

const TOP_BRIGHTNESS = { normal: 0.86, hover: 1, pressed: 0.74, disabled: 0.86 };
const BASE_BRIGHTNESS = 0.58;

export function plainFace(state: ButtonState, color: ColorValue = GREEN): Plain {
  const pigment = new Pigment('new Button', 'color', state === 'disabled' ? GREY : color);
  return new Plain(`key ${state} ${pigment.css}`, (pen, { width, height, color: tint }) => {
    const depth = Math.min(4, height / 10);
    const slab = (brightness: number, y: number): void => {
      pen.fillStyle = pigment.tinted(darken(tint, brightness));
      pen.beginPath();
      pen.roundRect(0, y, width, height - depth, Math.min(10, Math.abs(height) / 4));
      pen.fill();
    };
    slab(BASE_BRIGHTNESS, 0);
    slab(TOP_BRIGHTNESS[state], state === 'pressed' ? depth / 4 : depth);
  });
}

/** Multiplies each channel of a packed colour. */
function darken(color: number, brightness: number): number {
  let darker = 0;
  for (let shift = 0; shift < 24; shift += 8)
    darker |= Math.round(((color >> shift) & 255) * brightness) << shift;
  return darker;
}
