// The look of a button that was given none: a rounded key, which sinks onto its base when pressed.
import { Node } from '../scene/node.js';
import { setContent } from '../scene/paint.js';
import { Pigment, type ColorValue } from '../draw/pigment.js';

/** What a button shows. */
export type ButtonState = 'normal' | 'hover' | 'pressed' | 'disabled';

const GREEN = { r: 56, g: 148, b: 94 };
const GREY = { r: 143, g: 153, b: 146 };
const TOP_BRIGHTNESS = { normal: 0.86, hover: 1, pressed: 0.74, disabled: 0.86 };
const BASE_BRIGHTNESS = 0.58;

export function plainFace(
  state: ButtonState,
  width: number,
  height: number,
  color: ColorValue = GREEN,
): Node {
  const face = new Node();
  const pigment = new Pigment('new Button', 'color', state === 'disabled' ? GREY : color);
  const depth = Math.min(4, height / 10);
  const radius = Math.min(10, height / 4);
  const lift = state === 'pressed' ? depth / 4 : depth;
  face.setContentSize(width, height);
  setContent(face, {
    kind: 'vector',
    live: false,
    boxy: false,
    paint(context, { color: tint }) {
      const slab = (brightness: number, y: number): void => {
        context.fillStyle = pigment.tinted(darken(tint, brightness));
        context.beginPath();
        context.roundRect(0, y, width, height - depth, radius);
        context.fill();
      };
      slab(BASE_BRIGHTNESS, 0);
      slab(TOP_BRIGHTNESS[state], lift);
    },
  });
  return face;
}

/** Multiplies each channel of a packed colour. */
function darken(color: number, brightness: number): number {
  const channel = (shift: number): number => Math.round(((color >> shift) & 255) * brightness) << shift;
  return channel(0) | channel(8) | channel(16);
}
