// Pixelating: AVERAGE makes a pixel of each cell, and BLOCKS a cell of each pixel.
import { ORIGIN, SCALE } from './layout';
import { heightOf, rowOf, valueAt, widthOf } from './rows';

export function average(input: usize, output: usize, values: usize, edges: usize): void {
  for (let x = 0; x <= widthOf(output); x++) store<i32>(edges + x * 4, edgeOf(values, 0, x));
  for (let y = 0; y < heightOf(output); y++) {
    const top = edgeOf(values, 1, y);
    const bottom = edgeOf(values, 1, y + 1);
    for (let x = 0; x < widthOf(output); x++) {
      const left = load<i32>(edges + x * 4);
      const right = load<i32>(edges + x * 4, 4);
      let sum = i32x4.splat(0);
      for (let line = max(top, 0); line < min(bottom, heightOf(input)); line++) {
        const from = rowOf(input, line);
        for (let column = max(left, 0), end = min(right, widthOf(input)); column < end; column++)
          sum = i32x4.add(
            sum,
            i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(from + column * 4))),
          );
      }
      const share = f32x4.splat(1 / max<f32>(<f32>(right - left) * <f32>(bottom - top), 1));
      const mean = i32x4.trunc_sat_f32x4_s(f32x4.nearest(f32x4.mul(f32x4.convert_i32x4_s(sum), share)));
      const halves = i16x8.narrow_i32x4_u(mean, mean);
      v128.store32_lane(rowOf(output, y) + x * 4, i8x16.narrow_i16x8_u(halves, halves), 0);
    }
  }
}

export function blocks(input: usize, output: usize, values: usize): void {
  for (let y = 0; y < heightOf(output); y++) {
    const row = rowOf(output, y);
    const line = cellOf(values, 1, y);
    if (y && line == cellOf(values, 1, y - 1)) {
      memory.copy(row, rowOf(output, y - 1), widthOf(output) * 4);
      continue;
    }
    for (let x = 0; x < widthOf(output); x++) {
      const column = cellOf(values, 0, x);
      const isInside = <u32>line < <u32>heightOf(input) && <u32>column < <u32>widthOf(input);
      store<u32>(row + x * 4, isInside ? load<u32>(rowOf(input, line) + column * 4) : 0);
    }
  }
}

/** The first of the input's pixels in a cell. */
function edgeOf(values: usize, axis: i32, cell: i32): i32 {
  return <i32>ceil(<f32>cell * valueAt(values, SCALE + axis) + valueAt(values, ORIGIN + axis) - 0.5);
}

function cellOf(values: usize, axis: i32, pixel: i32): i32 {
  return <i32>floor((<f32>pixel + 0.5) * valueAt(values, SCALE + axis) + valueAt(values, ORIGIN + axis));
}
