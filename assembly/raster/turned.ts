// The loops for any other transform. `u` and `v` are 256ths of a texel from the image's centre.
import { strideOf } from './image';
import { BAND_ROWS, IMAGE_HEIGHT, IMAGE_MIDDLES, IMAGE_REACHES, IMAGE_TEXELS, IMAGE_WIDTH } from './layout';
import { bothHalves, clamp, columnsFrom, evenBytes, putFiltered, putNearest, roundToBits } from './pixels';
import { sprite } from './sprite';
import { rowSize } from './surface';
import {
  closeGroup,
  ENTRIES,
  groupsOfSprite,
  listGroups,
  listOpenRows,
  OPEN_ROWS,
  pixelsOfSprite,
  WANTED,
  wordsOfSprite,
} from './worklist';

/** A pixel's u and v are the sum of a part for its column and a part for its row. For each group: four u's, four v's. */
const COLUMN_PARTS = memory.data(32 * 32, 16);
const ROW_PARTS = memory.data(BAND_ROWS * 8, 16);

// Groups are sampled a batch at a time, and then drawn. One loop for both is too long for a processor to overlap.
const BATCH = 64;
const SAMPLE_OFFSETS = 0;
const SAMPLE_PART_X = 16;
const SAMPLE_PART_Y = 32;
const SAMPLE_COVERAGE = 48;
const SAMPLE_SIZE = 64;
const SAMPLES = memory.data(BATCH * SAMPLE_SIZE, 16);

/** Adding this to a float leaves 0x4000 plus its whole 256ths in the middle two bytes, and the rest in the low one. */
const TO_CELLS: f32 = 12582912;
const CELL_ZEROES = memory.data<u32>([0x40004000, 0x40004000, 0x40004000, 0x40004000], 16);

export function drawTurned(filtered: bool): void {
  // A hard edge is a very narrow soft one, nudged so that it does not run through pixel centres.
  const softness: f32 = sprite().soft ? 1 : 1.0 / 512;
  const nudge: f32 = sprite().soft ? 0 : softness;
  const image = sprite().image;
  const width = <f32>(load<i32>(image, IMAGE_WIDTH) << 8);
  const height = <f32>(load<i32>(image, IMAGE_HEIGHT) << 8);
  const strides = i32x4.splat((strideOf(image) << 16) | 4);
  const lastCells = i32x4.splat((load<i32>(image, IMAGE_HEIGHT) << 16) | load<i32>(image, IMAGE_WIDTH));

  const inverse: f32 = 1 / (sprite().a * sprite().d - sprite().b * sprite().c);
  const uPerX = sprite().d * inverse * width;
  const uPerY = -sprite().c * inverse * width;
  const vPerX = -sprite().b * inverse * height;
  const vPerY = sprite().a * inverse * height;
  const centreX = sprite().x + (sprite().a + sprite().c) * 0.5 - 0.5 + nudge;
  const centreY = sprite().y + (sprite().b + sprite().d) * 0.5 - 0.5 + nudge;
  const firstY = <f32>sprite().top - centreY;
  // Filtering starts half a texel back, and the border is one texel.
  const uMiddle = f32x4.splat(width * 0.5 + (filtered ? 128 : 255) + nudge * (uPerX + uPerY) + TO_CELLS);
  const vMiddle = f32x4.splat(height * 0.5 + (filtered ? 128 : 255) + nudge * (vPerX + vPerY) + TO_CELLS);

  // Coverage falls from 1 to 0 over the pixel that straddles an edge.
  const uPerPixel = sqrt(uPerX * uPerX + uPerY * uPerY) * softness;
  const vPerPixel = sqrt(vPerX * vPerX + vPerY * vPerY) * softness;
  const uReach = f32x4.splat((width + uPerPixel) * 0.5);
  const vReach = f32x4.splat((height + vPerPixel) * 0.5);
  const uCovering = f32x4.splat(min(uPerPixel, width));
  const vCovering = f32x4.splat(min(vPerPixel, height));
  const coverageScale = f32x4.splat(32767 / (uPerPixel * vPerPixel));

  // A row enters and leaves each pair of the octagon's sides at a column that slides with y. A pair parallel to the rows
  // gives NaN or an infinity, which narrows nothing. A soft edge can reach further than filtering does.
  const perX = f32x4(uPerX, vPerX, uPerX + vPerX, uPerX - vPerX);
  const perY = f32x4(uPerY, vPerY, uPerY + vPerY, uPerY - vPerY);
  const margin = f32x4.splat(max<f32>(max(uPerPixel, vPerPixel) - 256, 0));
  const toColumns = f32x4.div(f32x4.splat(1), perX);
  const reaches = f32x4.mul(f32x4.add(v128.load(image, IMAGE_REACHES), margin), f32x4.abs(toColumns));
  const middles = v128.load(image, IMAGE_MIDDLES);

  for (let stripX = sprite().left & ~127; stripX < sprite().right; stripX += 128) {
    const groups = groupsOfSprite(stripX);
    const words = wordsOfSprite(stripX);
    const rowsEnd = listOpenRows(words, groups);
    if (rowsEnd == OPEN_ROWS) continue;
    const middle = centreX - <f32>stripX;
    // The columns before a row enters, and after it leaves.
    const leads = f32x4.sub(f32x4.splat(middle), reaches);
    const trails = f32x4.sub(f32x4.splat(127 - middle), reaches);
    let end = ENTRIES;
    let next = OPEN_ROWS;
    do {
      const row = <i32>load<u8>(next);
      const parts = f32x4.mul(perY, f32x4.splat(firstY + <f32>row));
      v128.store64_lane(ROW_PARTS + row * 8, parts, 0);
      const slid = f32x4.mul(f32x4.sub(middles, parts), toColumns);
      const lead = f32x4.add(leads, slid);
      const trail = f32x4.sub(trails, slid);
      const pairs = f32x4.pmax(
        v128.shuffle<f32>(lead, trail, 0, 4, 1, 5),
        v128.shuffle<f32>(lead, trail, 2, 6, 3, 7),
      );
      const most = f32x4.pmax(pairs, v128.shuffle<f32>(pairs, pairs, 2, 3, 2, 3));
      const margins = roundToBits(clamp(most, f32x4.splat(127)));
      const before = (<u32>i8x16.extract_lane_u(margins, 0)) >> 2;
      const after = (<u32>i8x16.extract_lane_u(margins, 4)) >> 2;
      const wanted = load<u32>(row * 4, WANTED) & (u32.MAX_VALUE << before) & (u32.MAX_VALUE >>> after);
      end = inline.always(listGroups(end, row, wanted));
    } while (++next < rowsEnd);
    if (end == ENTRIES) continue;

    for (let rest = groups; rest; rest &= rest - 1) {
      const across = f32x4.sub(f32x4.convert_i32x4_s(columnsFrom(ctz(rest) << 2)), f32x4.splat(middle));
      v128.store(ctz(rest) << 5, f32x4.mul(across, f32x4.splat(uPerX)), COLUMN_PARTS);
      v128.store(ctz(rest) << 5, f32x4.mul(across, f32x4.splat(vPerX)), COLUMN_PARTS + 16);
    }
    let entry = ENTRIES;
    do {
      const first = entry;
      const last = min(first + BATCH * 2, end);
      let sample = SAMPLES;
      do {
        const column = (<i32>load<u8>(entry)) << 5;
        const row = (<i32>load<u8>(entry, 1)) << 3;
        const u = f32x4.add(v128.load(column, COLUMN_PARTS), v128.load32_splat(row, ROW_PARTS));
        const v = f32x4.add(v128.load(column, COLUMN_PARTS + 16), v128.load32_splat(row, ROW_PARTS + 4));
        const insideU = clamp(f32x4.sub(uReach, f32x4.abs(u)), uCovering);
        const insideV = clamp(f32x4.sub(vReach, f32x4.abs(v)), vCovering);
        const coverage = roundToBits(f32x4.mul(f32x4.mul(insideU, insideV), coverageScale));
        v128.store(sample, bothHalves(coverage), SAMPLE_COVERAGE);

        const fixedU = f32x4.add(u, uMiddle);
        const fixedV = f32x4.add(v, vMiddle);
        v128.store(sample, evenBytes(bothHalves(fixedU)), SAMPLE_PART_X);
        v128.store(sample, evenBytes(bothHalves(fixedV)), SAMPLE_PART_Y);
        // Clamped, so that no transform reads outside the image. The border makes the parts harmless there.
        const cells = v128.shuffle<i16>(
          i32x4.shr_u(fixedU, 8),
          i32x4.shl(fixedV, 8),
          0,
          9,
          2,
          11,
          4,
          13,
          6,
          15,
        );
        const inside = i16x8.min_u(i16x8.sub_sat_u(cells, v128.load(CELL_ZEROES)), lastCells);
        v128.store(sample, i32x4.dot_i16x8_s(inside, strides), SAMPLE_OFFSETS);
        sample += SAMPLE_SIZE;
      } while ((entry += 2) < last);
      if (filtered) drawFiltered(stripX, first, last);
      else drawNearest(stripX, first, last);
    } while (entry < end);
  }
}

function drawFiltered(stripX: i32, entry: usize, end: usize): void {
  inline.always(drawSamples(stripX, entry, end, true));
}

function drawNearest(stripX: i32, entry: usize, end: usize): void {
  inline.always(drawSamples(stripX, entry, end, false));
}

function drawSamples(stripX: i32, entry: usize, end: usize, filtered: bool): void {
  const texels = sprite().image + IMAGE_TEXELS;
  const stride = strideOf(sprite().image);
  const words = wordsOfSprite(stripX);
  const pitch = rowSize;
  const pixels = pixelsOfSprite(stripX, pitch);
  let sample = SAMPLES;
  do {
    const group = <i32>load<u8>(entry);
    const row = <i32>load<u8>(entry, 1);
    const at = pixels + row * pitch + (group << 4);
    const at0 = texels + load<u32>(sample, SAMPLE_OFFSETS);
    const at1 = texels + load<u32>(sample, SAMPLE_OFFSETS + 4);
    const at2 = texels + load<u32>(sample, SAMPLE_OFFSETS + 8);
    const at3 = texels + load<u32>(sample, SAMPLE_OFFSETS + 12);
    const partX = v128.load(sample, SAMPLE_PART_X);
    const partY = v128.load(sample, SAMPLE_PART_Y);
    const coverage = v128.load(sample, SAMPLE_COVERAGE);
    const opaque = filtered
      ? inline.always(putFiltered(at, at0, at1, at2, at3, stride, partX, partY, coverage, true))
      : inline.always(putNearest(at, at0, at1, at2, at3, coverage, true));
    inline.always(closeGroup(words, row, group, opaque));
    sample += SAMPLE_SIZE;
  } while ((entry += 2) < end);
}
