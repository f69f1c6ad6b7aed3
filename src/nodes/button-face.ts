// The look of a button that was given none: a rounded key, which sinks onto its base when pressed.
import { Node } from '../scene/node.js';
import { setPainter } from '../scene/paint.js';

/** What a button shows. */
export type ButtonState = 'normal' | 'hover' | 'pressed' | 'disabled';

/** The top, then the base, as 0xRRGGBB. */
const COLORS = {
  normal: [0x2f7d4f, 0x1c5233],
  hover: [0x3a9460, 0x21603c],
  pressed: [0x276b43, 0x1c5233],
  disabled: [0x7b847e, 0x5d655f],
} as const;

export function plainFace(state: ButtonState, width: number, height: number): Node {
  const face = new Node();
  const [top, base] = COLORS[state];
  const depth = Math.min(4, height / 10);
  const radius = Math.min(10, height / 4);
  const lift = state === 'pressed' ? depth / 4 : depth;
  face.setContentSize(width, height);
  setPainter(face, {
    live: false,
    paint(context, tint) {
      const slab = (color: number, y: number): void => {
        context.fillStyle = tinted(color, tint);
        context.beginPath();
        context.roundRect(0, y, width, height - depth, radius);
        context.fill();
      };
      slab(base, 0);
      slab(top, lift);
    },
  });
  return face;
}

/** @param tint - Has red in its low byte. */
function tinted(color: number, tint: number): string {
  const channel = (shift: number): number =>
    Math.round((((color >> (16 - shift)) & 255) * ((tint >> shift) & 255)) / 255);
  return `rgb(${channel(0)},${channel(8)},${channel(16)})`;
}
