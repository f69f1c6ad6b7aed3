// Cuts a list into runs, each of which is drawn to an image of its own. A run's box is kept snug, so that a long rope
// costs by its ink.
import { BLEND_BITS } from '../raster/layout';
import { PART_FLAGS } from './layout';
import { partOf, scratch, vertexAt } from './list';

/** A run's box may be this many times those of its triangles together, plus a number of pixels. */
const MOST_SLACK: f32 = 2;
const SPARE_PIXELS: f32 = 4096;
/** A run is sparse if its box is this many times its ink, where each triangle counts for some pixels more. */
const MOST_CLEAR: f32 = 4;
const TRIANGLE_PIXELS: f32 = 256;

/** Finds the box of the run that starts at a triangle, within some limits, and returns where the run ends. */
export function measure(triangle: usize, end: usize, left: i32, top: i32, right: i32, bottom: i32): usize {
  // A box is left, top, -right and -bottom, so that one operation joins two of them, or cuts one to another.
  const limits = f32x4.convert_i32x4_s(i32x4(left, top, -right, -bottom));
  const blend = blendOf(vertexAt(triangle));
  let box = f32x4.convert_i32x4_s(i32x4(right, bottom, -left, -top));
  let allowed = SPARE_PIXELS;
  let isEmpty = true;
  do {
    const first = vertexAt(triangle);
    if (blendOf(first) != blend) break;
    const corners = f32x4.pmin(
      inline.always(boxOf(first)),
      f32x4.pmin(inline.always(boxOf(vertexAt(triangle + 4))), inline.always(boxOf(vertexAt(triangle + 8)))),
    );
    // This keeps its first operand if the second is NaN.
    const own = f32x4.pmax(limits, corners);
    const area = inline.always(areaOf(own));
    if (!(area > 0)) continue;
    const joined = f32x4.pmin(box, own);
    allowed += area * MOST_SLACK;
    if (!isEmpty && inline.always(areaOf(joined)) > allowed) break;
    box = joined;
    isEmpty = false;
  } while ((triangle += 12) < end);
  v128.store(scratch, i32x4.mul(i32x4.trunc_sat_f32x4_s(f32x4.floor(box)), i32x4(1, 1, -1, -1)));
  return triangle;
}

function blendOf(vertex: usize): u32 {
  return load<u32>(partOf(vertex), PART_FLAGS) & BLEND_BITS;
}

function boxOf(vertex: usize): v128 {
  const point = v128.load64_zero(vertex);
  return v128.shuffle<f32>(point, f32x4.neg(point), 0, 1, 4, 5);
}

function areaOf(box: v128): f32 {
  const sums = f32x4.add(box, v128.shuffle<f32>(box, box, 2, 3, 0, 1));
  const sides = f32x4.pmin(f32x4.splat(0), sums);
  return f32x4.extract_lane(sides, 0) * f32x4.extract_lane(sides, 1);
}

/** Whether a run that has just been measured leaves nearly all of its box clear, as a long, slanting beam does. */
export function isSparse(triangle: usize, end: usize): bool {
  const width = <f32>(load<i32>(scratch, 8) - load<i32>(scratch));
  const height = <f32>(load<i32>(scratch, 12) - load<i32>(scratch, 4));
  let allowed = width * height - 4 * SPARE_PIXELS;
  for (; triangle < end && allowed > 0; triangle += 12) {
    const a = v128.load64_zero(vertexAt(triangle));
    const toB = f32x4.sub(v128.load64_zero(vertexAt(triangle + 4)), a);
    const toC = f32x4.sub(v128.load64_zero(vertexAt(triangle + 8)), a);
    const products = f32x4.mul(toB, v128.shuffle<f32>(toC, toC, 1, 0, 2, 3));
    const area = abs(f32x4.extract_lane(products, 0) - f32x4.extract_lane(products, 1)) * 0.5;
    // Only so much of its length can lie in the box.
    const reach = f32x4.pmax(f32x4.abs(toB), f32x4.abs(toC));
    const share = min<f32>(
      (width + height) / (f32x4.extract_lane(reach, 0) + f32x4.extract_lane(reach, 1) + 1),
      1,
    );
    allowed -= area * share * MOST_CLEAR + TRIANGLE_PIXELS;
  }
  return allowed > 0;
}

/** Sets the box to some rows, and to those of some columns that a run reaches in them. */
export function narrow(triangle: usize, end: usize, left: i32, top: i32, right: i32, bottom: i32): void {
  let least: f64 = right;
  let most: f64 = left;
  for (; triangle < end; triangle += 12) {
    for (let corner = 0; corner < 12; corner += 4) {
      const from = vertexAt(triangle + corner);
      const to = vertexAt(triangle + ((corner + 4) % 12));
      const x = <f64>load<f32>(from);
      const y = <f64>load<f32>(from, 4);
      const toY = <f64>load<f32>(to, 4);
      const upper = max(min(y, toY), <f64>top);
      const lower = min(max(y, toY), <f64>bottom);
      if (!(upper < lower)) continue;
      const slope = (<f64>load<f32>(to) - x) / (toY - y);
      const one = x + (upper - y) * slope;
      const other = x + (lower - y) * slope;
      // These are false for NaN.
      if (min(one, other) < least) least = min(one, other);
      if (max(one, other) > most) most = max(one, other);
    }
  }
  v128.store(
    scratch,
    i32x4(<i32>floor(max(least, <f64>left)), top, <i32>ceil(min(most, <f64>right)), bottom),
  );
}
