// Finds the pixels of triangles. A triangle has those whose centres it holds, and a centre on an edge goes to the side
// that is right of it or below. Two triangles work out a shared edge from the same numbers, so they meet exactly.
import { strideOf } from '../raster/image';
import { IMAGE_HEIGHT, IMAGE_TEXELS, IMAGE_WIDTH } from '../raster/layout';
import { columnsFrom } from '../raster/pixels';
import { blendPlaced } from './blend';
import { CORNER_COLOR, CORNER_U } from './layout';
import { cornerOf, partOf, scratch, vertexAt } from './list';
import { isShaded, part, placeGroups, premultiplied, usePart } from './place';
import * as work from './work';

/** Planes are measured from a pixel no further out than this, so that f32s are exact enough for a huge triangle. */
const FARTHEST: f64 = 16_384;
/** Adding it to a whole f64 leaves an integer in the low bits. */
const TWO_TO_THE_52ND: f64 = 4_503_599_627_370_496;

/** Clears an image whose top left pixel lies at (left, top), and draws triangles to it, from the last to the first. */
export function drawTriangles(start: usize, end: usize, image: usize, left: i32, top: i32): void {
  const stride = strideOf(image);
  const width = load<i32>(image, IMAGE_WIDTH);
  const height = load<i32>(image, IMAGE_HEIGHT);
  // A group may run three pixels past its row, which is into the border and the next row. It leaves those as they are.
  const pixels = image + IMAGE_TEXELS + stride + 4;
  memory.fill(pixels, 0, stride * height);
  v128.store(scratch, i32x4(left, top, stride, <i32>pixels), work.TARGET);
  let triangle = end - 12;
  usePart(partOf(vertexAt(triangle)));
  do {
    const first = vertexAt(triangle);
    if (partOf(first) != part) {
      blendPlaced();
      usePart(partOf(first));
    }
    drawTriangle(first, vertexAt(triangle + 4), vertexAt(triangle + 8), left, top, width, height);
  } while ((triangle -= 12) >= start);
  blendPlaced();
}

function drawTriangle(a: usize, b: usize, c: usize, left: i32, top: i32, width: i32, height: i32): void {
  // From the top down, without a branch.
  const upper = yOf(b) < yOf(a) ? b : a;
  const lower = a ^ b ^ upper;
  const first = yOf(c) < yOf(upper) ? c : upper;
  const last = yOf(c) < yOf(lower) ? lower : c;
  const middle = a ^ b ^ c ^ first ^ last;
  const start = pointOf(first);
  const bend = pointOf(middle);
  const end = pointOf(last);

  const ys = f64x2.ceil(v128.shuffle<f64>(start, end, 1, 3));
  const rows = inline.always(within(ys, f64x2.splat(top), f64x2.splat(height)));
  let row = i32x4.extract_lane(rows, 0);
  const endRow = i32x4.extract_lane(rows, 1);
  if (row >= endRow || !inline.always(findPlanes(first, middle, last, start, bend, end))) return;

  // Two edges at once, the long one and one other. Each crosses a row at (base + y * across) / down.
  let across = f64x2.sub(v128.shuffle<f64>(end, bend, 0, 2), v128.shuffle<f64>(start, start, 0, 0));
  let down = f64x2.sub(v128.shuffle<f64>(end, bend, 1, 3), v128.shuffle<f64>(start, start, 1, 1));
  let base = inline.always(baseOf(start, start, across, down));
  const bendRow = inline.always(within(f64x2.ceil(bend), f64x2.splat(top), f64x2.splat(height)));
  let halfEnd = i32x4.extract_lane(bendRow, 1);
  const toColumns = f64x2.splat(TWO_TO_THE_52ND - left);
  const leftmost = f64x2.splat(left);
  const rightmost = f64x2.splat(left + width);
  const steps = i32x4.shl(columnsFrom(0), 2);
  const block = scratch;
  let listed: usize = 0;
  do {
    if (row >= halfEnd) {
      across = f64x2.sub(v128.shuffle<f64>(end, end, 0, 0), v128.shuffle<f64>(start, bend, 0, 2));
      down = f64x2.sub(v128.shuffle<f64>(end, end, 1, 1), v128.shuffle<f64>(start, bend, 1, 3));
      base = inline.always(baseOf(start, bend, across, down));
      halfEnd = endRow;
    }
    const crossings = f64x2.ceil(f64x2.div(f64x2.add(base, f64x2.mul(f64x2.splat(row + top), across)), down));
    const ends = f64x2.add(f64x2.pmin(f64x2.pmax(leftmost, crossings), rightmost), toColumns);
    const one = i32x4.extract_lane(ends, 0);
    const other = i32x4.extract_lane(ends, 2);
    let group = min(one, other) | (row << 16);
    let length = abs(one - other);
    do {
      v128.store(block + listed, i32x4.add(i32x4.splat(group), steps), work.GROUPS);
      v128.store(block + listed, i32x4.sub(i32x4.splat(length), steps), work.LENGTHS);
      listed += min(length + 3, 16) & ~3;
      if (<i32>listed >= work.BATCH * 4) {
        placeGroups(listed);
        listed = 0;
      }
      group += 16;
    } while ((length -= 16) > 0);
  } while (++row < endRow);
  if (listed) placeGroups(listed);
}

function yOf(vertex: usize): f32 {
  return load<f32>(vertex, 4);
}

/** Two f64s, moved so that the centres of pixels are whole numbers. */
function pointOf(vertex: usize): v128 {
  return f64x2.sub(f64x2.promote_low_f32x4(v128.load64_zero(vertex)), f64x2.splat(0.5));
}

function baseOf(one: v128, other: v128, across: v128, down: v128): v128 {
  const xs = v128.shuffle<f64>(one, other, 0, 2);
  return f64x2.sub(f64x2.mul(xs, down), f64x2.mul(v128.shuffle<f64>(one, other, 1, 3), across));
}

/** Two whole f64s as i32s that count from `start` and are at most `size`. NaN becomes 0. */
function within(values: v128, start: v128, size: v128): v128 {
  const clamped = f64x2.pmin(f64x2.pmax(f64x2.splat(0), f64x2.sub(values, start)), size);
  const bits = f64x2.add(clamped, f64x2.splat(TWO_TO_THE_52ND));
  return v128.shuffle<i32>(bits, bits, 0, 2, 0, 2);
}

/** False if the triangle has no area, or a corner that is not finite. */
function findPlanes(a: usize, b: usize, c: usize, pointA: v128, pointB: v128, pointC: v128): bool {
  const toB = f64x2.sub(pointB, pointA);
  const toC = f64x2.sub(pointC, pointA);
  const products = f64x2.mul(toB, v128.shuffle<f64>(toC, toC, 1, 0));
  const area = f64x2.extract_lane(products, 0) - f64x2.extract_lane(products, 1);
  if (!(abs(area) > 0 && abs(area) < Infinity)) return false;

  // How the shares of B and of C change across and down, and what they are at the pixel of reference.
  const perArea = f64x2.splat(1 / area);
  const across = f64x2.mul(v128.shuffle<f64>(toC, f64x2.neg(toB), 1, 3), perArea);
  const down = f64x2.mul(v128.shuffle<f64>(f64x2.neg(toC), toB, 0, 2), perArea);
  const reference = f64x2.floor(
    f64x2.pmin(f64x2.pmax(f64x2.splat(-FARTHEST), pointA), f64x2.splat(FARTHEST)),
  );
  const away = f64x2.sub(reference, pointA);
  const shares = f64x2.add(
    f64x2.mul(across, v128.shuffle<f64>(away, away, 0, 0)),
    f64x2.mul(down, v128.shuffle<f64>(away, away, 1, 1)),
  );
  const corner = f32x4.convert_i32x4_s(v128.load64_zero(scratch, work.TARGET));
  v128.store(scratch, f32x4.sub(corner, f32x4.demote_f64x2_zero(reference)), work.REFERENCE);

  const sharesThere = f32x4.demote_f64x2_zero(shares);
  const sharesAcross = f32x4.demote_f64x2_zero(across);
  const sharesDown = f32x4.demote_f64x2_zero(down);
  const uvToB = f32x4.sub(uvOf(b), uvOf(a));
  const uvToC = f32x4.sub(uvOf(c), uvOf(a));
  const uv = f32x4.add(uvOf(a), work.spread(work.START));
  v128.store64_lane(scratch, f32x4.add(uv, inline.always(mix(uvToB, uvToC, sharesThere))), 0, work.UV);
  v128.store64_lane(scratch, inline.always(mix(uvToB, uvToC, sharesAcross)), 0, work.UV_ACROSS);
  v128.store64_lane(scratch, inline.always(mix(uvToB, uvToC, sharesDown)), 0, work.UV_DOWN);
  if (!isShaded) return true;

  const color = inline.always(colorOf(a));
  const colorToB = f32x4.sub(inline.always(colorOf(b)), color);
  const colorToC = f32x4.sub(inline.always(colorOf(c)), color);
  v128.store(scratch, f32x4.add(color, inline.always(mix(colorToB, colorToC, sharesThere))), work.COLOR);
  v128.store(scratch, inline.always(mix(colorToB, colorToC, sharesAcross)), work.COLOR_ACROSS);
  v128.store(scratch, inline.always(mix(colorToB, colorToC, sharesDown)), work.COLOR_DOWN);
  return true;
}

function uvOf(vertex: usize): v128 {
  return f32x4.mul(v128.load64_zero(cornerOf(vertex), CORNER_U), f32x4.splat(256));
}

function colorOf(vertex: usize): v128 {
  return f32x4.mul(
    inline.always(premultiplied(load<u32>(cornerOf(vertex), CORNER_COLOR))),
    v128.load(scratch, work.LIGHT),
  );
}

function mix(toB: v128, toC: v128, shares: v128): v128 {
  return f32x4.add(
    f32x4.mul(toB, v128.shuffle<f32>(shares, shares, 0, 0, 0, 0)),
    f32x4.mul(toC, v128.shuffle<f32>(shares, shares, 1, 1, 1, 1)),
  );
}
