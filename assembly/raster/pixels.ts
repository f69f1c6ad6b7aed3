// Arithmetic on a group: four aligned pixels. Colours are worked on as two vectors of 16-bit lanes, `even` for red with
// blue and `odd` for green with alpha. The loops inline all of this, because a call makes engines spill every vector.

// Engines rebuild a literal vector at every use, in several instructions. A load is one. They move nothing out of a
// loop either, so the hottest loops load `low` and `halves` beforehand, and pass them in.
export const LOW_BYTES = memory.data<u16>([255, 255, 255, 255, 255, 255, 255, 255], 16);
export const HALVES = memory.data<u16>([128, 128, 128, 128, 128, 128, 128, 128], 16);
const LANES = memory.data<i32>([0, 1, 2, 3], 16);
export const ROUNDERS = memory.data<f32>([8388608, 8388608, 8388608, 8388608], 16);

export function evenBytes(pixels: v128): v128 {
  return v128.and(pixels, v128.load(LOW_BYTES));
}

export function oddBytes(pixels: v128): v128 {
  return i16x8.shr_u(pixels, 8);
}

/** Each pixel's alpha, in all four of its bytes. */
export function alphasOf(pixels: v128): v128 {
  return v128.shuffle<u8>(pixels, pixels, 3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15);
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

export function columnsFrom(x: i32): v128 {
  return i32x4.add(i32x4.splat(x), v128.load(LANES));
}

/** Rounds channels that are in 256ths, and makes pixels of them. */
export function pack(even: v128, odd: v128): v128 {
  return v128.or(
    oddBytes(i16x8.add(even, v128.load(HALVES))),
    v128.andnot(i16x8.add(odd, v128.load(HALVES)), v128.load(LOW_BYTES)),
  );
}

/** From 255ths to 256ths. */
export function toShare(lanes: v128): v128 {
  return i16x8.add(lanes, i16x8.shr_u(lanes, 7));
}

/** Puts channels under pixels. Only the pixels whose lanes are all ones in `coverage` change. */
export function under(front: v128, even: v128, odd: v128, coverage: v128, low: v128, halves: v128): v128 {
  return inline.always(showThrough(front, oddBytes(v128.andnot(coverage, front)), even, odd, low, halves));
}

/** The same, given how much of each pixel is clear, in the high half of its lane. */
export function showThrough(front: v128, clear: v128, even: v128, odd: v128, low: v128, halves: v128): v128 {
  const share = toShare(v128.shuffle<i16>(clear, clear, 1, 1, 3, 3, 5, 5, 7, 7));
  const evenShown = oddBytes(i16x8.add(i16x8.mul(even, share), halves));
  const oddShown = v128.andnot(i16x8.add(i16x8.mul(odd, share), halves), low);
  return i8x16.add_sat_u(front, v128.or(evenShown, oddShown));
}

/** Not `any_true`, which overwrites its operand in Safari before 17.2 on ARM. */
export function isClear(pixels: v128): bool {
  return i32x4.bitmask(i32x4.eq(pixels, i32x4.splat(0))) == 15;
}

/** 1 if all four pixels are opaque, else 0. */
export function areOpaque(pixels: v128): u32 {
  return (<u32>(i32x4.bitmask(i8x16.eq(pixels, i32x4.splat(-1))) + 1)) >> 4;
}

/** Scales each pixel by the 256ths in both halves of its lane. */
export function scale(pixels: v128, share: v128): v128 {
  return inline.always(pack(i16x8.mul(evenBytes(pixels), share), i16x8.mul(oddBytes(pixels), share)));
}

/** Multiplies bytes that are 255ths, and rounds exactly. */
export function multiply(one: v128, other: v128): v128 {
  const even = i16x8.mul(evenBytes(one), evenBytes(other));
  const odd = i16x8.mul(oddBytes(one), oddBytes(other));
  return inline.always(
    pack(
      i16x8.add(even, oddBytes(i16x8.add(even, v128.load(HALVES)))),
      i16x8.add(odd, oddBytes(i16x8.add(odd, v128.load(HALVES)))),
    ),
  );
}

/** The texels at four addresses. */
export function gather(at0: usize, at1: usize, at2: usize, at3: usize): v128 {
  const pair = v128.load32_lane(at1, v128.load32_zero(at0), 1);
  return v128.load32_lane(at3, v128.load32_lane(at2, pair, 2), 3);
}

/** The texels at four addresses, each mixed with those to its right and below. */
export function gatherMixed(
  at0: usize,
  at1: usize,
  at2: usize,
  at3: usize,
  stride: i32,
  partX: v128,
  partY: v128,
): v128 {
  const upper01 = v128.load64_lane(at1, v128.load64_zero(at0), 1);
  const upper23 = v128.load64_lane(at3, v128.load64_zero(at2), 1);
  const lower01 = v128.load64_lane(at1 + stride, v128.load64_zero(at0 + stride), 1);
  const lower23 = v128.load64_lane(at3 + stride, v128.load64_zero(at2 + stride), 1);
  const upperLeft = v128.shuffle<i32>(upper01, upper23, 0, 2, 4, 6);
  const upperRight = v128.shuffle<i32>(upper01, upper23, 1, 3, 5, 7);
  const lowerLeft = v128.shuffle<i32>(lower01, lower23, 0, 2, 4, 6);
  const lowerRight = v128.shuffle<i32>(lower01, lower23, 1, 3, 5, 7);
  return inline.always(mixFour(upperLeft, upperRight, lowerLeft, lowerRight, partX, partY));
}

/** Mixes four texels for each pixel, `partX` and `partY` 256ths of the way across. */
export function mixFour(
  upperLeft: v128,
  upperRight: v128,
  lowerLeft: v128,
  lowerRight: v128,
  partX: v128,
  partY: v128,
): v128 {
  const both = i16x8.shr_u(i16x8.mul(partX, partY), 8);
  const right = i16x8.sub(partX, both);
  const lower = i16x8.sub(partY, both);
  const rest = i16x8.sub(i16x8.sub(i16x8.splat(256), partX), lower);
  // Whole lanes are mixed unmasked, and the odd bytes' share of that is taken out afterwards.
  let whole = i16x8.add(i16x8.mul(lowerRight, both), i16x8.mul(upperRight, right));
  let odd = i16x8.add(i16x8.mul(oddBytes(lowerRight), both), i16x8.mul(oddBytes(upperRight), right));
  whole = i16x8.add(whole, i16x8.add(i16x8.mul(lowerLeft, lower), i16x8.mul(upperLeft, rest)));
  odd = i16x8.add(
    odd,
    i16x8.add(i16x8.mul(oddBytes(lowerLeft), lower), i16x8.mul(oddBytes(upperLeft), rest)),
  );
  return inline.always(pack(i16x8.sub(whole, i16x8.shl(odd, 8)), odd));
}
