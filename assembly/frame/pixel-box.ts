// Boxes of whole pixels, as four i32s: -left, -top, right, bottom. That makes a union one `max`.
import * as layout from '../layout';

export const PUSH_OR_POP = layout.OP_PUSH_CLIP | layout.OP_POP_CLIP;
export const NO_PIXELS = memory.data<i32>([-32768, -32768, -32768, -32768], 16);

/** Antialiasing, filtering and snapping can all reach past an edge. In pixels. */
const MARGIN: f32 = 1.5;

/** The pixels that a record can touch. */
export function boxOf(record: usize): v128 {
  const state = load<i32>(record, layout.RECORD_STATE);
  if (state & layout.ANY_OP) {
    const margin = state & PUSH_OR_POP ? 0 : <i32>ceil(MARGIN);
    return i32x4.add(v128.load16x4_s(record, layout.RECORD_BOX), i32x4.splat(margin));
  }
  if (state & layout.OVERFLOWS) return i32x4.splat(i16.MAX_VALUE);
  const outward = f32x4(-1, -1, 1, 1);
  const across = f32x4.mul(v128.load64_splat(record, layout.RECORD_A), outward);
  const down = f32x4.mul(v128.load64_splat(record, layout.RECORD_C), outward);
  const corner = f32x4.mul(v128.load64_splat(record, layout.RECORD_TX), outward);
  const zero = f32x4.splat(0);
  const box = f32x4.add(corner, f32x4.add(f32x4.pmax(across, zero), f32x4.pmax(down, zero)));
  // A huge sprite's far edge is only as exact as an f32.
  const margin = f32x4.add(f32x4.splat(MARGIN), f32x4.mul(f32x4.abs(corner), f32x4.splat(1e-6)));
  const limit = f32x4.splat(1e9);
  return i32x4.trunc_sat_f32x4_s(
    f32x4.ceil(f32x4.pmax(f32x4.pmin(f32x4.add(box, margin), limit), f32x4.neg(limit))),
  );
}

export function storeBox(record: usize, box: v128): void {
  v128.store_lane<i64>(record + layout.RECORD_BOX, i16x8.narrow_i32x4_s(box, box), 0);
}

export function overlap(one: v128, other: v128): bool {
  return i32x4.all_true(
    i32x4.gt_s(i32x4.add(one, v128.shuffle<i32>(other, other, 2, 3, 0, 1)), i32x4.splat(0)),
  );
}

export function areaOf(box: v128): f64 {
  const width = i32x4.extract_lane(box, 0) + i32x4.extract_lane(box, 2);
  return <f64>width * <f64>(i32x4.extract_lane(box, 1) + i32x4.extract_lane(box, 3));
}
