// Upright boxes, sixteen to a group. A box is the f32s left, bottom, -right and -top, so that one minimum joins two, and
// one comparison tests for overlap. Rounding to f32 keeps order, so it never parts boxes that meet.

export const GROUP: u32 = 16;
export const GROUP_BITS: u32 = 4;
export const BOX_SIZE: usize = 16;
const GROUP_SIZE: usize = 256;

/** It meets nothing, and adds nothing to a union. */
export function noBox(): v128 {
  return f32x4.splat(NaN);
}

export function boxBetween(least: v128, most: v128): v128 {
  const lows = f32x4.demote_f64x2_zero(least);
  return v128.shuffle<f64>(lows, f32x4.demote_f64x2_zero(f64x2.neg(most)), 0, 2);
}

export function boxAround(centre: v128, reach: v128): v128 {
  return boxBetween(f64x2.sub(centre, reach), f64x2.add(centre, reach));
}

/** The left and bottom, as f64s. */
export function leastOf(box: v128): v128 {
  return f64x2.promote_low_f32x4(box);
}

export function mostOf(box: v128): v128 {
  return leastOf(probeFor(box));
}

/** Right, top, -left and -bottom: no lane of a box that meets this one is greater. */
export function probeFor(box: v128): v128 {
  return f32x4.neg(v128.shuffle<f64>(box, box, 1, 0));
}

/** A bit for each box of the group that meets the probe's. */
export function meetingIn(group: usize, probe: v128): u32 {
  const low = i16x8.narrow_i32x4_s(
    inline.always(meetingInFour(group, probe)),
    inline.always(meetingInFour(group + 64, probe)),
  );
  const high = i16x8.narrow_i32x4_s(
    inline.always(meetingInFour(group + 128, probe)),
    inline.always(meetingInFour(group + 192, probe)),
  );
  return i8x16.bitmask(i8x16.narrow_i16x8_s(low, high));
}

function meetingInFour(boxes: usize, probe: v128): v128 {
  const low = i16x8.narrow_i32x4_s(
    f32x4.le(load<v128>(boxes), probe),
    f32x4.le(load<v128>(boxes, 16), probe),
  );
  const high = i16x8.narrow_i32x4_s(
    f32x4.le(load<v128>(boxes, 32), probe),
    f32x4.le(load<v128>(boxes, 48), probe),
  );
  return i32x4.eq(i8x16.narrow_i16x8_s(low, high), i32x4.splat(-1));
}

export function unionOf(group: usize): v128 {
  let evens = f32x4.splat(Infinity);
  let odds = evens;
  for (let at = group; at < group + GROUP_SIZE; at += 4 * BOX_SIZE) {
    evens = f32x4.pmin(f32x4.pmin(evens, load<v128>(at)), load<v128>(at, 32));
    odds = f32x4.pmin(f32x4.pmin(odds, load<v128>(at, 16)), load<v128>(at, 48));
  }
  return f32x4.pmin(evens, odds);
}
