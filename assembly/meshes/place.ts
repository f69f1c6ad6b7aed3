// The second stage, which works out where a triangle's groups sample the image, and their colours.
import { strideOf } from '../raster/image';
import { IMAGE_HEIGHT, IMAGE_WIDTH } from '../raster/layout';
import { areOpaque, bothHalves, clamp, columnsFrom, ROUNDERS, roundToBits } from '../raster/pixels';
import { blendPlaced, hides, isPlain, notePlaced, placed, useLook } from './blend';
import { NEAREST, PART_CUT, PART_FLAGS, PART_IMAGE, PART_LIGHT, SHADED } from './layout';
import { scratch } from './list';
import * as work from './work';
import { spread } from './work';

export let part: usize = 0;
export let isShaded = false;

/** Nothing may be waiting to be blended. */
export function usePart(address: usize): void {
  part = address;
  isShaded = (load<u32>(part, PART_FLAGS) & SHADED) != 0;
  const light = f32x4.mul(premultiplied(load<u32>(part, PART_LIGHT)), f32x4.splat(256));
  const bits = roundToBits(light);
  v128.store(scratch, light, work.LIGHT);
  v128.store(scratch, v128.shuffle<i16>(bits, bits, 0, 4, 0, 4, 0, 4, 0, 4), work.LIGHT_EVEN);
  v128.store(scratch, v128.shuffle<i16>(bits, bits, 2, 6, 2, 6, 2, 6, 2, 6), work.LIGHT_ODD);
  // Filtering starts half a texel back, and the border is one texel.
  const start: f32 = load<u32>(part, PART_FLAGS) & NEAREST ? 255 : 128;
  store<f32>(scratch, start, work.START);
  const cut = f32x4.mul(v128.load(part, PART_CUT), f32x4.splat(256));
  v128.store(scratch, f32x4.add(cut, f32x4.splat(start)), work.CUT);
  useLook(part);
}

/** A packed colour as four f32s from 0 to 1. */
export function premultiplied(color: u32): v128 {
  const bytes = i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(i32x4.splat(color | 0xff000000)));
  return f32x4.mul(f32x4.convert_i32x4_s(bytes), f32x4.splat(<f32>(color >>> 24) / 65_025));
}

/** @param listed - Four times the number of groups. */
export function placeGroups(listed: usize): void {
  if (hides) listed = dropHidden(listed);
  if (!listed) return;
  if (isShaded) inline.always(placeEach(listed, true));
  else inline.always(placeEach(listed, false));
  if (<i32>placed >= work.BATCH * work.PLACE_SIZE) blendPlaced();
}

/** Takes the groups that are opaque already out of the list, without a branch, and returns what is left of `listed`. */
function dropHidden(listed: usize): usize {
  const block = scratch;
  const stride = load<i32>(block, work.TARGET + 8);
  const pixels = load<usize>(block, work.TARGET + 12);
  let kept = block;
  let group = block;
  do {
    const where = load<u32>(group, work.GROUPS);
    const front = v128.load(pixels + (where >>> 16) * stride + (where & 0xffff) * 4);
    store<u32>(kept, where, work.GROUPS);
    store<i32>(kept, load<i32>(group, work.LENGTHS), work.LENGTHS);
    kept += (areOpaque(front) ^ 1) << 2;
  } while ((group += 4) < block + listed);
  return kept - block;
}

function placeEach(listed: usize, shades: bool): void {
  const block = scratch;
  const image = load<usize>(part, PART_IMAGE);
  const isNearest = (load<u32>(part, PART_FLAGS) & NEAREST) != 0;
  const width = f32x4.splat(<f32>(load<i32>(image, IMAGE_WIDTH) << 8));
  const height = f32x4.splat(<f32>(load<i32>(image, IMAGE_HEIGHT) << 8));
  const strides = i32x4.splat((strideOf(image) << 16) | 4);
  const rounders = v128.load(ROUNDERS);
  const fraction = i16x8.splat(isNearest ? 0 : 255);
  const steepness = f32x4.splat(isNearest ? 1 : 1.0 / 256);
  const lanes = columnsFrom(0);
  const columns = f32x4.add(f32x4.convert_i32x4_s(lanes), spread(work.REFERENCE));
  const stride = load<i32>(block, work.TARGET + 8);
  const pixels = load<usize>(block, work.TARGET + 12);
  const plain = isPlain;
  let place = block + placed + work.PLACES;
  let group = block;
  do {
    const column = <i32>load<u16>(group, work.GROUPS);
    const row = <i32>load<u16>(group, work.GROUPS + 2);
    // From the pixel of reference, not step by step, so that a patch gets the same pixels as a whole frame.
    const x = f32x4.add(f32x4.convert_i32x4_s(i32x4.splat(column)), columns);
    const y = f32x4.add(
      f32x4.convert_i32x4_s(i32x4.splat(row)),
      v128.load32_splat(block, work.REFERENCE + 4),
    );
    const u = inline.always(valueAt(block + work.UV, 8, x, y));
    const v = inline.always(valueAt(block + work.UV + 4, 8, x, y));
    // Clamped, so that no number reads outside the image.
    const fixedU = f32x4.add(clamp(u, width), rounders);
    const fixedV = f32x4.add(clamp(v, height), rounders);
    const cells = v128.shuffle<i16>(i32x4.shr_u(fixedU, 8), i32x4.shl(fixedV, 8), 0, 9, 2, 11, 4, 13, 6, 15);
    v128.store(place, i32x4.dot_i16x8_s(cells, strides), work.PLACE_OFFSETS);
    v128.store(place, v128.and(bothHalves(fixedU), fraction), work.PLACE_PART_X);
    v128.store(place, v128.and(bothHalves(fixedV), fraction), work.PLACE_PART_Y);
    store<usize>(place, pixels + row * stride + column * 4, work.PLACE_PIXELS);

    const inside = i32x4.gt_s(v128.load32_splat(group, work.LENGTHS), lanes);
    if (shades) {
      const across = inline.always(uncut(block + work.CUT, u, steepness));
      const cover = v128.and(
        f32x4.mul(across, inline.always(uncut(block + work.CUT + 4, v, steepness))),
        inside,
      );
      v128.store(place, inline.always(twoChannels(block + work.COLOR, x, y, cover)), work.PLACE_EVEN);
      v128.store(place, inline.always(twoChannels(block + work.COLOR + 4, x, y, cover)), work.PLACE_ODD);
    } else if (plain) {
      v128.store(place, inside, work.PLACE_EVEN);
    } else {
      v128.store(place, v128.and(v128.load(block, work.LIGHT_EVEN), inside), work.PLACE_EVEN);
      v128.store(place, v128.and(v128.load(block, work.LIGHT_ODD), inside), work.PLACE_ODD);
    }
    place += work.PLACE_SIZE;
  } while ((group += 4) < block + listed);
  notePlaced(place - block - work.PLACES);
}

/** @param pitch - The bytes from each of the plane's three numbers to the next. */
function valueAt(plane: usize, pitch: usize, x: v128, y: v128): v128 {
  const inRow = f32x4.add(v128.load32_splat(plane), f32x4.mul(v128.load32_splat(plane + pitch * 2), y));
  return f32x4.add(inRow, f32x4.mul(v128.load32_splat(plane + pitch), x));
}

/** How much is left along one axis. It fades over a texel, as it would into a margin that had not been trimmed. */
function uncut(sides: usize, along: v128, steepness: v128): v128 {
  const room = f32x4.pmin(
    f32x4.sub(along, v128.load32_splat(sides)),
    f32x4.sub(v128.load32_splat(sides, 8), along),
  );
  return clamp(f32x4.add(f32x4.mul(room, steepness), f32x4.splat(0.5)), f32x4.splat(1));
}

/** One channel and the next but one, as 16-bit lanes. */
function twoChannels(plane: usize, x: v128, y: v128, cover: v128): v128 {
  const most = f32x4.splat(256);
  const low = roundToBits(f32x4.mul(clamp(inline.always(valueAt(plane, 16, x, y)), most), cover));
  const high = roundToBits(f32x4.mul(clamp(inline.always(valueAt(plane + 8, 16, x, y)), most), cover));
  return v128.or(i32x4.sub(low, roundToBits(f32x4.splat(0))), i32x4.shl(high, 16));
}
