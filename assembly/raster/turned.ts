// The sampler for any other transform. `u` and `v` are as in outline.ts.
import { strideOf } from './image';
import { IMAGE_HEIGHT, IMAGE_REPEATS, IMAGE_TEXELS, IMAGE_WIDTH } from './layout';
import { outline, ROW_PARTS } from './outline';
import { bothHalves, clamp, columnsFrom, evenBytes, gather, gatherMixed, roundToBits, scale } from './pixels';
import { sprite } from './sprite';
import { BATCH, SAMPLES } from './worklist';

/** A pixel's u and v are the sum of a part for its column and a part for its row. For each group: four u's, four v's. */
const COLUMN_PARTS = memory.data(32 * 32, 16);

// Where each group of a batch is to be sampled.
const PLACE_OFFSETS = 0;
const PLACE_PART_X = 16;
const PLACE_PART_Y = 32;
const PLACE_COVERAGE = 48;
const PLACE_SIZE = 64;
const PLACES = memory.data(BATCH * PLACE_SIZE, 16);

/** Adding this to a float leaves 0x4000 plus its whole 256ths in the middle two bytes, and the rest in the low one. */
const TO_CELLS: f32 = 12582912;
const CELL_ZEROES = memory.data<u32>([0x40004000, 0x40004000, 0x40004000, 0x40004000], 16);

/** Fills the table for some groups of a strip. */
export function mapTurned(groups: u32, stripX: i32): void {
  const perX = outline().perX;
  const centre = f32x4.splat(outline().centreX);
  do {
    const across = f32x4.sub(f32x4.convert_i32x4_s(columnsFrom(stripX + (ctz(groups) << 2))), centre);
    v128.store(ctz(groups) << 5, f32x4.mul(across, v128.shuffle<f32>(perX, perX, 0, 0, 0, 0)), COLUMN_PARTS);
    v128.store(
      ctz(groups) << 5,
      f32x4.mul(across, v128.shuffle<f32>(perX, perX, 1, 1, 1, 1)),
      COLUMN_PARTS + 16,
    );
  } while ((groups &= groups - 1));
}

export function sampleTurned(entry: usize, end: usize): void {
  findPlaces(entry, end);
  const last = SAMPLES + (end - entry) * 8;
  if (sprite().filtered) inline.always(samplePlaces(true, last));
  else inline.always(samplePlaces(false, last));
}

function findPlaces(entry: usize, end: usize): void {
  const image = sprite().image;
  const width = <f32>(load<i32>(image, IMAGE_WIDTH) << 8);
  const height = <f32>(load<i32>(image, IMAGE_HEIGHT) << 8);
  const strides = i32x4.splat((strideOf(image) << 16) | 4);
  const lastCells = i32x4.splat((load<i32>(image, IMAGE_HEIGHT) << 16) | load<i32>(image, IMAGE_WIDTH));
  const nudged = f32x4.mul(f32x4.add(outline().perX, outline().perY), f32x4.splat(outline().nudge));
  // Filtering starts half a texel back, and the border is one texel.
  const start: f32 = sprite().filtered ? 128 : 255;
  const uMiddle = f32x4.splat(width * 0.5 + start + f32x4.extract_lane(nudged, 0) + TO_CELLS);
  const vMiddle = f32x4.splat(height * 0.5 + start + f32x4.extract_lane(nudged, 1) + TO_CELLS);
  const uReach = f32x4.splat((width + outline().uFade) * 0.5);
  const vReach = f32x4.splat((height + outline().vFade) * 0.5);
  const uCovering = f32x4.splat(min(outline().uFade, width));
  const vCovering = f32x4.splat(min(outline().vFade, height));
  const coverageScale = f32x4.splat(256 / (outline().uFade * outline().vFade));
  const windowed = sprite().windowed;
  let place = PLACES;
  do {
    const column = (<i32>load<u8>(entry)) << 5;
    const row = (<i32>load<u8>(entry, 1)) << 3;
    let u = f32x4.add(v128.load(column, COLUMN_PARTS), v128.load32_splat(row, ROW_PARTS));
    let v = f32x4.add(v128.load(column, COLUMN_PARTS + 16), v128.load32_splat(row, ROW_PARTS + 4));
    const insideU = clamp(f32x4.sub(uReach, f32x4.abs(u)), uCovering);
    const insideV = clamp(f32x4.sub(vReach, f32x4.abs(v)), vCovering);
    const coverage = roundToBits(f32x4.mul(f32x4.mul(insideU, insideV), coverageScale));
    v128.store(place, bothHalves(coverage), PLACE_COVERAGE);
    if (windowed) {
      const repeats = image + IMAGE_REPEATS;
      const x = sprite().windowX;
      const y = sprite().windowY;
      const across = sprite().windowWidth;
      const down = sprite().windowHeight;
      u = inline.always(inWindow(u, x, across, load<f32>(repeats), width));
      v = inline.always(inWindow(v, y, down, load<f32>(repeats, 4), height));
    }

    const fixedU = f32x4.add(u, uMiddle);
    const fixedV = f32x4.add(v, vMiddle);
    v128.store(place, evenBytes(bothHalves(fixedU)), PLACE_PART_X);
    v128.store(place, evenBytes(bothHalves(fixedV)), PLACE_PART_Y);
    // Clamped, so that no transform reads outside the image. The border makes the parts harmless there.
    const cells = v128.shuffle<i16>(i32x4.shr_u(fixedU, 8), i32x4.shl(fixedV, 8), 0, 9, 2, 11, 4, 13, 6, 15);
    const inside = i16x8.min_u(i16x8.sub_sat_u(cells, v128.load(CELL_ZEROES)), lastCells);
    v128.store(place, i32x4.dot_i16x8_s(inside, strides), PLACE_OFFSETS);
    place += PLACE_SIZE;
  } while ((entry += 2) < end);
}

/** From where pixels would lie along an axis if the sprite showed all of the image once, to where they do. */
function inWindow(along: v128, start: f32, length: f32, repeats: f32, size: f32): v128 {
  along = f32x4.add(f32x4.mul(along, f32x4.splat(length)), f32x4.splat((start + (length - 1) * 0.5) * size));
  const turns = f32x4.nearest(f32x4.mul(along, f32x4.splat(repeats / size)));
  return f32x4.sub(along, f32x4.mul(turns, f32x4.splat(size)));
}

function samplePlaces(filtered: bool, end: usize): void {
  const texels = sprite().image + IMAGE_TEXELS;
  const stride = strideOf(sprite().image);
  let place = PLACES;
  let sample = SAMPLES;
  do {
    const at0 = texels + load<u32>(place, PLACE_OFFSETS);
    const at1 = texels + load<u32>(place, PLACE_OFFSETS + 4);
    const at2 = texels + load<u32>(place, PLACE_OFFSETS + 8);
    const at3 = texels + load<u32>(place, PLACE_OFFSETS + 12);
    const partX = v128.load(place, PLACE_PART_X);
    const partY = v128.load(place, PLACE_PART_Y);
    const mixed = filtered
      ? inline.always(gatherMixed(at0, at1, at2, at3, stride, partX, partY))
      : inline.always(gather(at0, at1, at2, at3));
    v128.store(sample, inline.always(scale(mixed, v128.load(place, PLACE_COVERAGE))));
    place += PLACE_SIZE;
  } while ((sample += 16) < end);
}
