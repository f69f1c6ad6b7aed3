import { createCanvas } from '../platform.js';

let scratch: CanvasRenderingContext2D | null | undefined;

/** A one-pixel context that answers questions about text and colours. Null in Node without `@napi-rs/canvas`. */
export function scratchContext(): CanvasRenderingContext2D | null {
  if (scratch === undefined) {
    try {
      scratch = createCanvas(1, 1).getContext('2d', { willReadFrequently: true });
    } catch {
      scratch = null;
    }
  }
  return scratch;
}
