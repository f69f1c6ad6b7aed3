// Which tiles are floor: they fill their cells, and so meet their neighbours edge to edge. Only their pixels can tell.
import type { Tile } from '../assets/maps/tile-table.js';
import type { SpriteFrame } from '../assets/sprite-frame.js';
import { texelAt } from '../input/opaque-pixels.js';
import { createCanvas } from '../platform.js';
import type { Grid } from './grid.js';
import { framesOf } from './tile-clock.js';

const NOT_FLOOR = 0;
/** Some of its pixels are translucent, or could not be read. */
export const FLOOR = 1;
/** Each of its pixels is opaque or clear, so drawing it twice looks the same as once. */
export const OPAQUE_FLOOR = 2;

/** Points near a cell's left, right, bottom and top, in fractions of its box. They are inside a cell of any shape. */
const PROBES = [
  [0.1, 0.5],
  [0.9, 0.5],
  [0.5, 0.1],
  [0.5, 0.9],
];

const known = /* @__PURE__ */ new WeakMap<Tile, { revision: number; floor: number }>();

export function floorOf(tile: Tile, grid: Grid): number {
  const { $revision: revision, live } = tile.frame.texture;
  if (live) return FLOOR;
  const last = known.get(tile);
  if (last?.revision === revision) return last.floor;
  const floor = Math.min(...framesOf(tile).map((frame) => floorOfFrame(tile, frame, grid)));
  known.set(tile, { revision, floor });
  return floor;
}

function floorOfFrame(
  { $set: tileset, $width, $height }: Tile,
  { $picture: picture }: SpriteFrame,
  grid: Grid,
): number {
  const [x, y] = [picture.x, picture.y].map(Math.floor);
  const [width, height] = (
    picture.turn ? [picture.height, picture.width] : [picture.width, picture.height]
  ).map(Math.ceil);
  let data: Uint8ClampedArray;
  try {
    const context = createCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
    context.drawImage(picture.texture.source as CanvasImageSource, -x, -y);
    data = context.getImageData(0, 0, width, height).data;
  } catch {
    // An image from another origin.
    return FLOOR;
  }
  const filled = PROBES.filter(([across, up]) => {
    const texel = tileset.fillsCell
      ? texelAt(picture, across, 1 - up)
      : texelAt(
          picture,
          (across * grid.cellWidth - tileset.offset.x) / $width,
          1 - (up * grid.cellHeight + tileset.offset.y) / $height,
        );
    return texel && data[((texel.y - y) * width + texel.x - x) * 4 + 3] > 0;
  });
  // A tree's trunk covers two, and a floor with one side cut away three.
  if (filled.length < 3) return NOT_FLOOR;
  for (let alpha = 3; alpha < data.length; alpha += 4) if (data[alpha] % 255) return FLOOR;
  return OPAQUE_FLOOR;
}
