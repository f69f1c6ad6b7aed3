// What the compositor needs to know about this browser's canvases. Each is found out once, by drawing and reading back.
import { HARDENS_SHARP, SOFTENS_UPRIGHT } from '../../../assembly/raster/layout.js';
import { createCanvas } from '../../platform.js';

export interface CanvasTraits {
  /** Whether pixels read back as they were drawn. They do not in a wide gamut, or where fingerprinting is resisted. */
  readable: boolean;
  /** Whether a GPU draws. */
  accelerated: boolean;
  /** Flags for how it treats the edges of images. */
  edges: number;
}

/** Browsers keep smaller canvases in software. */
const PROBE_SIDE = 256;
const READ_SIDE = 40;

const UNREADABLE: CanvasTraits = { readable: false, accelerated: false, edges: 0 };
const known: CanvasTraits[] = [];

export function traitsOf(context: CanvasRenderingContext2D): CanvasTraits {
  const { willReadFrequently: inSoftware = false, colorSpace = 'srgb' } =
    context.getContextAttributes?.() ?? {};
  if (colorSpace !== 'srgb') return UNREADABLE;
  return (known[+inSoftware] ??= probe(inSoftware));
}

// No API says whether a GPU draws. But a canvas that will be read often is always in software, and a GPU rounds
// differently. A browser that ignores the request, as Safari did before 18, always uses its GPU.
function probe(inSoftware: boolean): CanvasTraits {
  try {
    const asked = drawSample(true);
    const software = readSample(asked);
    const sample = inSoftware ? software : readSample(drawSample(false));
    // Node's canvases have no events, and no GPU.
    const isIgnored =
      'addEventListener' in asked.canvas && !asked.getContextAttributes?.().willReadFrequently;
    const isSoft = (top: number, bottom: number): boolean =>
      sample
        .subarray(top * READ_SIDE * 4, bottom * READ_SIDE * 4)
        .some((value, i) => i % 4 === 3 && value > 32 && value < 224);
    return {
      readable: software.subarray(4 * 7, 4 * 8).join() === '10,120,230,255',
      accelerated: isIgnored || sample.some((value, i) => value !== software[i]),
      edges: (isSoft(1, 2) ? SOFTENS_UPRIGHT : 0) | (isSoft(24, READ_SIDE) ? 0 : HARDENS_SHARP),
    };
  } catch {
    // Node has no canvases of its own without `@napi-rs/canvas`.
    return UNREADABLE;
  }
}

/** A square that starts at x = 5.5, then a curve and a turned image, and from row 24 on one that is not smoothed. */
function drawSample(willReadFrequently: boolean): CanvasRenderingContext2D {
  const square = createCanvas(4, 4).getContext('2d', { willReadFrequently })!;
  square.fillStyle = 'rgb(10,120,230)';
  square.fillRect(0, 0, 4, 4);
  const context = createCanvas(PROBE_SIDE, PROBE_SIDE).getContext('2d', { willReadFrequently })!;
  context.drawImage(square.canvas, 5.5, 0);
  context.ellipse(7.3, 14.6, 6.2, 8.1, 0.4, 0, 5);
  context.fill();
  context.rotate(0.6);
  context.drawImage(square.canvas, 19.2, -1, 7, 7);
  context.imageSmoothingEnabled = false;
  context.drawImage(square.canvas, 25, 17, 8, 8);
  return context;
}

function readSample(context: CanvasRenderingContext2D): Uint8ClampedArray {
  return context.getImageData(0, 0, READ_SIDE, READ_SIDE).data;
}
