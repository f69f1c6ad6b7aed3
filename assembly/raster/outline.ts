// Where a scaled or turned sprite lies, and which groups of a row can show any of it. `u` and `v` are 256ths of a
// texel from the image's centre.
import { BAND_ROWS, IMAGE_HEIGHT, IMAGE_MIDDLES, IMAGE_REACHES, IMAGE_WIDTH } from './layout';
import { clamp, roundToBits } from './pixels';
import { sprite } from './sprite';
import { OPEN_ROWS, WANTED } from './worklist';

@unmanaged
class Outline {
  // How u, v, u + v and u - v change from one pixel to the next.
  perX: v128;
  perY: v128;
  // The image's octagon: its middles, and its reaches in columns.
  middles: v128;
  reaches: v128;
  toColumns: v128;
  centreX: f32;
  centreY: f32;
  /** A hard edge is a very narrow soft one, moved by this so that it does not run through pixel centres. */
  nudge: f32;
  /** How far u and v go while coverage falls from 1 to 0 across an edge. */
  uFade: f32;
  vFade: f32;
}

const STORAGE = memory.data(offsetof<Outline>(), 16);
/** For each open row, its part of a pixel's u and v. */
export const ROW_PARTS = memory.data(BAND_ROWS * 8, 16);

export function outline(): Outline {
  return changetype<Outline>(STORAGE);
}

export function findOutline(): void {
  const image = sprite().image;
  const width = <f32>(load<i32>(image, IMAGE_WIDTH) << 8);
  const height = <f32>(load<i32>(image, IMAGE_HEIGHT) << 8);
  const inverse: f32 = 1 / (sprite().a * sprite().d - sprite().b * sprite().c);
  const uPerX = sprite().d * inverse * width;
  const uPerY = -sprite().c * inverse * width;
  const vPerX = -sprite().b * inverse * height;
  const vPerY = sprite().a * inverse * height;
  const softness: f32 = sprite().soft ? 1 : 1.0 / 512;
  const nudge: f32 = sprite().soft ? 0 : softness;
  outline().nudge = nudge;
  outline().centreX = sprite().x + (sprite().a + sprite().c) * 0.5 - 0.5 + nudge;
  outline().centreY = sprite().y + (sprite().b + sprite().d) * 0.5 - 0.5 + nudge;
  outline().uFade = sqrt(uPerX * uPerX + uPerY * uPerY) * softness;
  outline().vFade = sqrt(vPerX * vPerX + vPerY * vPerY) * softness;
  outline().perX = f32x4(uPerX, vPerX, uPerX + vPerX, uPerX - vPerX);
  outline().perY = f32x4(uPerY, vPerY, uPerY + vPerY, uPerY - vPerY);
  // A soft edge can reach further than filtering does. The octagon says nothing about a window on the image.
  const margin: f32 = sprite().windowed ? Infinity : max<f32>(max(outline().uFade, outline().vFade) - 256, 0);
  const reaches = f32x4.add(v128.load(image, IMAGE_REACHES), f32x4.splat(margin));
  outline().toColumns = f32x4.div(f32x4.splat(1), outline().perX);
  outline().reaches = f32x4.mul(reaches, f32x4.abs(outline().toColumns));
  outline().middles = v128.load(image, IMAGE_MIDDLES);
}

/**
 * Narrows what the open rows want to the octagon, and returns how many groups are left. A row enters and leaves each
 * pair of its sides at a column that slides with y. A pair parallel to the rows gives NaN, which narrows nothing.
 */
export function narrowRows(rowsEnd: usize, stripX: i32): u32 {
  const middle = outline().centreX - <f32>stripX;
  // The columns before a row enters, and after it leaves.
  const leads = f32x4.sub(f32x4.splat(middle), outline().reaches);
  const trails = f32x4.sub(f32x4.splat(127 - middle), outline().reaches);
  const last = f32x4.splat(127);
  let count: u32 = 0;
  let next = OPEN_ROWS;
  do {
    const row = <i32>load<u8>(next);
    const parts = f32x4.mul(outline().perY, f32x4.splat(<f32>(sprite().top + row) - outline().centreY));
    v128.store64_lane(ROW_PARTS + row * 8, parts, 0);
    const slid = f32x4.mul(f32x4.sub(outline().middles, parts), outline().toColumns);
    const lead = clamp(f32x4.add(leads, slid), last);
    const trail = clamp(f32x4.sub(trails, slid), last);
    const pairs = f32x4.pmax(
      v128.shuffle<f32>(lead, trail, 0, 4, 1, 5),
      v128.shuffle<f32>(lead, trail, 2, 6, 3, 7),
    );
    const margins = roundToBits(f32x4.pmax(pairs, v128.shuffle<f32>(pairs, pairs, 2, 3, 2, 3)));
    const before = (<u32>i8x16.extract_lane_u(margins, 0)) >> 2;
    const after = (<u32>i8x16.extract_lane_u(margins, 4)) >> 2;
    const wanted = load<u32>(row * 4, WANTED) & (u32.MAX_VALUE << before) & (u32.MAX_VALUE >>> after);
    store<u32>(row * 4, wanted, WANTED);
    count += popcnt(wanted);
  } while (++next < rowsEnd);
  return count;
}
