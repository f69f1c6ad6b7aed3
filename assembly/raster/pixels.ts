// Arithmetic on a group: four aligned pixels. Colours are worked on as two vectors of 16-bit lanes, `even` for red with
// blue and `odd` for green with alpha. The loops inline all of this, because a call makes engines spill every vector.
import { sprite } from './sprite';

// Engines rebuild a literal vector at every use, in several instructions. A load is one.
const LOW_BYTES = memory.data<u16>([255, 255, 255, 255, 255, 255, 255, 255], 16);
const HALVES = memory.data<u16>([128, 128, 128, 128, 128, 128, 128, 128], 16);
const ALPHA_INDEXES = memory.data<u32>([0x03030303, 0x07070707, 0x0b0b0b0b, 0x0f0f0f0f], 16);
const LANES = memory.data<i32>([0, 1, 2, 3], 16);
const ROUNDERS = memory.data<f32>([8388608, 8388608, 8388608, 8388608], 16);
/** For each group of the strip, all ones in the lanes of the pixels that a hard-edged sprite covers. */
export const COVERAGE = memory.data(32 * 16, 16);

export function evenBytes(pixels: v128): v128 {
  return v128.and(pixels, v128.load(LOW_BYTES));
}

export function oddBytes(pixels: v128): v128 {
  return i16x8.shr_u(pixels, 8);
}

/** Copies the low 16 bits of each pixel's lane to the high ones. */
export function bothHalves(pixels: v128): v128 {
  return v128.shuffle<i16>(pixels, pixels, 0, 0, 2, 2, 4, 4, 6, 6);
}

/** Leaves the nearest integers to small, positive floats in their low 23 bits. */
export function roundToBits(values: v128): v128 {
  return f32x4.add(values, v128.load(ROUNDERS));
}

/** Clamps to 0..limit, in an order that turns NaN into 0. */
export function clamp(values: v128, limit: v128): v128 {
  return f32x4.pmin(f32x4.pmax(f32x4.splat(0), values), limit);
}

/** The groups of a strip that hold any of the columns from `left` up to `right`, which must overlap it. */
export function groupsBetween(left: i32, right: i32, stripX: i32): u32 {
  return (
    (u32.MAX_VALUE << (max(left - stripX, 0) >> 2)) & (u32.MAX_VALUE >>> ~(min(right - 1 - stripX, 127) >> 2))
  );
}

/** Fills COVERAGE for some groups of a strip. */
export function coverColumns(groups: u32, stripX: i32): void {
  const before = i32x4.splat(sprite().left - 1);
  const after = i32x4.splat(sprite().right);
  do {
    const columns = columnsFrom(stripX + (ctz(groups) << 2));
    const inside = v128.and(i32x4.gt_s(columns, before), i32x4.gt_s(after, columns));
    v128.store(COVERAGE + (ctz(groups) << 4), inside);
  } while ((groups &= groups - 1));
}

export function columnsFrom(x: i32): v128 {
  return i32x4.add(i32x4.splat(x), v128.load(LANES));
}

/** Puts under the texels at four addresses. */
export function putNearest(
  at: usize,
  at0: usize,
  at1: usize,
  at2: usize,
  at3: usize,
  coverage: v128,
  soft: bool,
): u32 {
  const pair = v128.load32_lane(at1, v128.load32_zero(at0), 1);
  const texels = v128.load32_lane(at3, v128.load32_lane(at2, pair, 2), 3);
  const even = evenBytes(texels);
  const odd = oddBytes(texels);
  return inline.always(putUnder(at, even, odd, coverage, soft));
}

/** Puts under the texels at four addresses, each mixed with those to its right and below. */
export function putFiltered(
  at: usize,
  at0: usize,
  at1: usize,
  at2: usize,
  at3: usize,
  stride: i32,
  partX: v128,
  partY: v128,
  coverage: v128,
  soft: bool,
): u32 {
  const upper01 = v128.load64_lane(at1, v128.load64_zero(at0), 1);
  const upper23 = v128.load64_lane(at3, v128.load64_zero(at2), 1);
  const lower01 = v128.load64_lane(at1 + stride, v128.load64_zero(at0 + stride), 1);
  const lower23 = v128.load64_lane(at3 + stride, v128.load64_zero(at2 + stride), 1);
  const upperLeft = v128.shuffle<i32>(upper01, upper23, 0, 2, 4, 6);
  const upperRight = v128.shuffle<i32>(upper01, upper23, 1, 3, 5, 7);
  const lowerLeft = v128.shuffle<i32>(lower01, lower23, 0, 2, 4, 6);
  const lowerRight = v128.shuffle<i32>(lower01, lower23, 1, 3, 5, 7);
  return inline.always(
    putMixed(at, upperLeft, upperRight, lowerLeft, lowerRight, partX, partY, coverage, soft),
  );
}

/** Mixes four texels for each pixel, `partX` and `partY` 256ths of the way across, and puts the result under. */
export function putMixed(
  at: usize,
  upperLeft: v128,
  upperRight: v128,
  lowerLeft: v128,
  lowerRight: v128,
  partX: v128,
  partY: v128,
  coverage: v128,
  soft: bool,
): u32 {
  const both = i16x8.shr_u(i16x8.mul(partX, partY), 8);
  const right = i16x8.sub(partX, both);
  const lower = i16x8.sub(partY, both);
  const rest = i16x8.sub(i16x8.sub(i16x8.splat(256), partX), lower);
  // Whole lanes are mixed unmasked, and the odd bytes' share of that is taken out afterwards.
  let even = i16x8.add(i16x8.mul(lowerRight, both), i16x8.mul(upperRight, right));
  let odd = i16x8.add(i16x8.mul(oddBytes(lowerRight), both), i16x8.mul(oddBytes(upperRight), right));
  even = i16x8.add(even, i16x8.add(i16x8.mul(lowerLeft, lower), i16x8.mul(upperLeft, rest)));
  odd = i16x8.add(
    odd,
    i16x8.add(i16x8.mul(oddBytes(lowerLeft), lower), i16x8.mul(oddBytes(upperLeft), rest)),
  );
  even = oddBytes(i16x8.add(i16x8.sub(even, i16x8.shl(odd, 8)), v128.load(HALVES)));
  odd = oddBytes(i16x8.add(odd, v128.load(HALVES)));
  return inline.always(putUnder(at, even, odd, coverage, soft));
}

/**
 * Tints a group and puts it under the normal layer's pixels at `at`. `coverage` is a mask, or in 32768ths if
 * `soft`. Returns 1 if that made the group opaque.
 */
export function putUnder(at: usize, even: v128, odd: v128, coverage: v128, soft: bool): u32 {
  if (sprite().tinted) {
    const opacity = v128.shuffle<i16>(odd, odd, 1, 1, 3, 3, 5, 5, 7, 7);
    even = i16x8.q15mulr_sat_s(even, sprite().tintEven);
    odd = i16x8.q15mulr_sat_s(odd, sprite().tintOdd);
    if (sprite().flashed) {
      const most = v128.load(LOW_BYTES);
      even = i16x8.min_s(i16x8.add(even, i16x8.q15mulr_sat_s(opacity, sprite().flashEven)), most);
      odd = i16x8.min_s(i16x8.add(odd, i16x8.q15mulr_sat_s(opacity, sprite().flashOdd)), most);
    }
  }
  const front = v128.load(at);
  const alphas = i8x16.swizzle(front, v128.load(ALPHA_INDEXES));
  // How much shows through, in 256ths. Plain multiplication is one instruction on x86, where q15mulr is five.
  const clear = soft ? v128.not(alphas) : v128.andnot(coverage, alphas);
  let share = i16x8.avgr_u(i16x8.shr_u(clear, 7), i16x8.splat(0));
  if (soft) share = i16x8.q15mulr_sat_s(share, coverage);
  const shown = v128.or(
    i16x8.shr_u(i16x8.add(i16x8.mul(even, share), v128.load(HALVES)), 8),
    v128.andnot(i16x8.add(i16x8.mul(odd, share), v128.load(HALVES)), v128.load(LOW_BYTES)),
  );
  const toAdditive = sprite().toAdditive;
  if (toAdditive) {
    const added = v128.load(at + toAdditive);
    v128.store(at + toAdditive, i8x16.add_sat_u(added, shown));
    const toShortfall = sprite().toShortfall;
    if (toShortfall) {
      const shortfall = i8x16.sub_sat_u(alphas, i8x16.add_sat_u(front, added));
      v128.store(at + toShortfall, i8x16.max_u(v128.load(at + toShortfall), shortfall));
    }
    return 0;
  }
  const sum = i8x16.add_sat_u(front, shown);
  v128.store(at, sum);
  return (<u32>(i32x4.bitmask(i8x16.eq(sum, i32x4.splat(-1))) + 1)) >> 4;
}
