// The kernels that work on each pixel by itself.
import { INK, MATRICES, MATRIX_COUNT, MATRIX_SIZE, ORIGIN, SECOND_ORIGIN, STRENGTH } from './layout';
import { fetchRow, heightOf, packSums, rowOf, scratchRow, valueAt, wholeAt, widthOf } from './rows';

export function recolor(input: usize, output: usize, values: usize, scratch: usize): void {
  const width = widthOf(output);
  const first = values + MATRICES * 4;
  const end = first + wholeAt(values, MATRIX_COUNT) * MATRIX_SIZE * 4;
  const byte = i32x4.splat(255);
  const one = f32x4.splat(1);
  for (let y = 0; y < heightOf(output); y++) {
    const from = fetchRow(input, wholeAt(values, ORIGIN), wholeAt(values, ORIGIN + 1) + y, width, scratch);
    const row = rowOf(output, y);
    for (let x = 0; x < width * 4; x += 16) {
      const pixels = v128.load(from + x);
      const alphas = i32x4.shr_u(pixels, 24);
      if (i32x4.all_true(i32x4.eq(alphas, i32x4.splat(0)))) {
        v128.store(row + x, alphas);
        continue;
      }
      let a = f32x4.convert_i32x4_s(alphas);
      const share = f32x4.div(one, f32x4.pmax(a, one));
      let r = f32x4.mul(f32x4.convert_i32x4_s(v128.and(pixels, byte)), share);
      let g = f32x4.mul(f32x4.convert_i32x4_s(v128.and(i32x4.shr_u(pixels, 8), byte)), share);
      let b = f32x4.mul(f32x4.convert_i32x4_s(v128.and(i32x4.shr_u(pixels, 16), byte)), share);
      a = f32x4.mul(a, f32x4.splat(1 / <f32>255));
      for (let matrix = first; matrix < end; matrix += MATRIX_SIZE * 4) {
        const red = inline.always(applyRow(matrix, r, g, b, a, one));
        const green = inline.always(applyRow(matrix + 4, r, g, b, a, one));
        const blue = inline.always(applyRow(matrix + 8, r, g, b, a, one));
        a = inline.always(applyRow(matrix + 12, r, g, b, a, one));
        r = red;
        g = green;
        b = blue;
      }
      a = v128.and(f32x4.mul(a, f32x4.splat(255)), i32x4.gt_s(alphas, i32x4.splat(0)));
      const redGreen = v128.or(
        v128.and(rounded(f32x4.mul(r, a)), byte),
        i32x4.shl(rounded(f32x4.mul(g, a)), 8),
      );
      const blueAlpha = v128.or(i32x4.shl(rounded(f32x4.mul(b, a)), 16), i32x4.shl(rounded(a), 24));
      v128.store(row + x, v128.or(redGreen, blueAlpha));
    }
  }
}

export function underlay(input: usize, second: usize, output: usize, values: usize, scratch: usize): void {
  const width = widthOf(output);
  let color = 0;
  for (let channel = 0; channel < 4; channel++)
    color |= (<i32>nearest(valueAt(values, INK + channel) * 255)) << (channel * 8);
  const ink = i32x4.splat(color);
  const oddInk = i16x8.shr_u(ink, 8);
  // To 256ths, once it has been multiplied by what the second input lets through.
  const most = f32x4.splat(256 / <f32>255);
  const strength = f32x4.mul(most, f32x4.splat(valueAt(values, STRENGTH) / 255));
  const rounding = i16x8.splat(128);
  const lowBytes = i16x8.splat(255);
  const spare = scratchRow(scratch, output, 1);
  for (let y = 0; y < heightOf(output); y++) {
    const below = fetchRow(input, wholeAt(values, ORIGIN), wholeAt(values, ORIGIN + 1) + y, width, scratch);
    const above = fetchRow(
      second,
      wholeAt(values, SECOND_ORIGIN),
      wholeAt(values, SECOND_ORIGIN + 1) + y,
      width,
      spare,
    );
    const row = rowOf(output, y);
    for (let x = 0; x < width * 4; x += 16) {
      const pixels = v128.load(above + x);
      const cover = f32x4.mul(f32x4.convert_i32x4_s(i32x4.shr_u(v128.load(below + x), 24)), strength);
      const open = f32x4.convert_i32x4_s(i32x4.shr_u(v128.not(pixels), 24));
      const low = rounded(f32x4.mul(f32x4.pmin(cover, most), open));
      const share = v128.shuffle<i16>(low, low, 0, 0, 2, 2, 4, 4, 6, 6);
      const inked = inline.always(
        packSums(i16x8.mul(ink, share), i16x8.mul(oddInk, share), rounding, lowBytes),
      );
      v128.store(row + x, i8x16.add_sat_u(pixels, inked));
    }
  }
}

function applyRow(row: usize, r: v128, g: v128, b: v128, a: v128, one: v128): v128 {
  const first = f32x4.add(f32x4.mul(r, v128.load32_splat(row)), f32x4.mul(g, v128.load32_splat(row, 16)));
  const second = f32x4.add(
    f32x4.mul(b, v128.load32_splat(row, 32)),
    f32x4.mul(a, v128.load32_splat(row, 48)),
  );
  const sum = f32x4.add(f32x4.add(first, second), v128.load32_splat(row, 64));
  // In this order, NaN becomes 0.
  return f32x4.pmin(f32x4.pmax(f32x4.splat(0), sum), one);
}

/** Leaves the nearest whole numbers in the low 23 bits. The bits above those are lost in a shift of 8 or more. */
function rounded(floats: v128): v128 {
  return f32x4.add(floats, f32x4.splat(8388608));
}
