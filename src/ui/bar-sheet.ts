// A small bar at every value, one below another on a shared picture, so that a crowd's health bars are a quad each.
import { Texture } from '../assets/texture.js';
import { Picture } from '../draw/picture.js';
import { createCanvas } from '../platform.js';

// In pixels. A larger bar has no sheet, and past the total the oldest sheet is emptied.
const LARGEST = 1 << 17;
const MOST_IN_ALL = 1 << 21;

export interface BarSheet {
  /** By how many pixels are filled. Empty once the sheet has made way for others. */
  readonly states: Picture[];
  readonly pixels: number;
}

type Paint = (pen: CanvasRenderingContext2D, filled: number) => void;

const sheets = /* @__PURE__ */ new Map<string, BarSheet>();
let pixelsInAll = 0;

/** `look` tells bars of one size apart. `paint` draws one state, with its top left at the origin. */
export function sheetOf(look: string, width: number, height: number, paint: Paint): BarSheet | undefined {
  const key = `${width} ${height} ${look}`;
  const pixels = width * height * (width + 1);
  if (sheets.has(key) || pixels > LARGEST) return sheets.get(key);
  pixelsInAll += pixels;
  for (const [oldKey, old] of sheets) {
    if (pixelsInAll <= MOST_IN_ALL) break;
    pixelsInAll -= old.pixels;
    old.states.length = 0;
    sheets.delete(oldKey);
  }
  sheets.set(key, { states: paintStates(width, height, paint), pixels });
  return sheets.get(key);
}

function paintStates(width: number, height: number, paint: Paint): Picture[] {
  const canvas = createCanvas(width, height * (width + 1));
  const pen = canvas.getContext('2d', { willReadFrequently: true })!;
  const texture = Texture.from(canvas, { smoothing: true });
  return Array.from({ length: width + 1 }, (_, filled) => {
    pen.setTransform(1, 0, 0, 1, 0, filled * height);
    paint(pen, filled);
    return new Picture(texture, { x: 0, y: filled * height, width, height });
  });
}
