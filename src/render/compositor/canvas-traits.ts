// What the compositor needs to know about this browser's canvases. Each is found out once, by drawing and reading back.
import { createCanvas } from '../../platform.js';

export interface CanvasTraits {
  /** Whether pixels read back as they were drawn. A browser that resists fingerprinting scrambles them. */
  readable: boolean;
  /** Whether a GPU draws. */
  accelerated: boolean;
  /** Whether it antialiases an upright image that lies between pixels, as Firefox does and Chromium does not. */
  softEdges: boolean;
}

/** Browsers keep smaller canvases in software. */
const PROBE_SIDE = 256;
const READ_SIDE = 24;

const known: CanvasTraits[] = [];

export function traitsOf(context: CanvasRenderingContext2D): CanvasTraits {
  const inSoftware = context.getContextAttributes?.()?.willReadFrequently === true;
  return (known[+inSoftware] ??= probe(inSoftware));
}

// No API says whether a GPU draws. But a canvas that will be read often is always in software, and a GPU rounds
// differently.
function probe(inSoftware: boolean): CanvasTraits {
  try {
    const software = drawSample(true);
    const sample = inSoftware ? software : drawSample(false);
    const edge = sample[(READ_SIDE + 5) * 4 + 3]!;
    return {
      readable: software.subarray(4 * 7, 4 * 8).join() === '10,120,230,255',
      accelerated: sample.some((value, i) => value !== software[i]),
      softEdges: edge > 32 && edge < 224 && sample[(READ_SIDE + 9) * 4 + 3]! > 32,
    };
  } catch {
    // Node has no canvases of its own without `@napi-rs/canvas`.
    return { readable: false, accelerated: false, softEdges: false };
  }
}

/** A square that starts at x = 5.5, and below it a curve and a turned image. */
function drawSample(willReadFrequently: boolean): Uint8ClampedArray {
  const square = createCanvas(4, 4).getContext('2d', { willReadFrequently })!;
  square.fillStyle = 'rgb(10,120,230)';
  square.fillRect(0, 0, 4, 4);
  const context = createCanvas(PROBE_SIDE, PROBE_SIDE).getContext('2d', { willReadFrequently })!;
  context.drawImage(square.canvas, 5.5, 0);
  context.ellipse(7.3, 14.6, 6.2, 8.1, 0.4, 0, 5);
  context.fill();
  context.rotate(0.6);
  context.drawImage(square.canvas, 19.2, -1, 7, 7);
  return context.getImageData(0, 0, READ_SIDE, READ_SIDE).data;
}
