// An outline's silhouette. An ellipse is a stack of columns, which grow taller towards its middle. So one row of column
// maxima, made taller step by step, serves them all, and the cost follows the radius and not the area.
import { ORIGIN, PLANE_SLACK, RADII, REACH, SCRATCH_ROWS } from './layout';
import { fetchRow, heightOf, rowOf, scratchRow, valueAt, wholeAt, widthOf } from './rows';

export function spread(input: usize, output: usize, values: usize, scratch: usize): void {
  const width = widthOf(output);
  const reachX = wholeAt(values, REACH);
  const reachY = wholeAt(values, REACH + 1);
  const span = width + reachX * 2;
  const pitch = span + PLANE_SLACK;
  const columns = scratchRow(scratch, output, SCRATCH_ROWS);
  const best = columns + pitch;
  const plane = best + pitch;
  for (let y = 0; y < heightOf(output) + reachY * 2; y++) {
    const top = wholeAt(values, ORIGIN + 1) - reachY + y;
    copyAlphas(
      fetchRow(input, wholeAt(values, ORIGIN) - reachX, top, span, scratch),
      plane + y * pitch,
      span,
    );
  }

  for (let y = 0; y < heightOf(output); y++) {
    const middle = plane + (y + reachY) * pitch;
    memory.fill(columns, 0, pitch * 2);
    // How many rows each way `columns` has taken in.
    let taken = 0;
    for (let dx = reachX; dx >= 0; dx--) {
      for (let dy = taken; dy <= reachY; dy++) {
        const cover = coverAt(values, dx, dy);
        if (cover <= 0) break;
        const upper = middle - dy * pitch;
        const lower = middle + dy * pitch;
        if (cover >= 255) {
          raise(columns, upper, lower, span, 255);
          taken++;
        } else {
          raise(best, upper + reachX - dx, upper + reachX + dx, width, cover);
          raise(best, lower + reachX - dx, lower + reachX + dx, width, cover);
        }
      }
      if (taken) raise(best, columns + reachX - dx, columns + reachX + dx, width, 255);
    }
    const row = rowOf(output, y);
    for (let x = 0; x < width; x += 4) {
      const alphas = i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(best + x)));
      v128.store(row + x * 4, i32x4.shl(alphas, 24));
    }
  }
}

/** In 255ths, and not clamped. It falls to nothing over the pixel beyond the ellipse. */
function coverAt(values: usize, dx: i32, dy: i32): i32 {
  const radiusX = valueAt(values, RADII);
  const radiusY = valueAt(values, RADII + 1);
  const x = <f32>dx / radiusX;
  const y = <f32>dy / radiusY;
  const inside = (<f32>1 - sqrt<f32>(x * x + y * y)) * min<f32>(radiusX, radiusY);
  return <i32>nearest<f32>((inside + 1) * 255);
}

/** Raises bytes to the greater of two others, but no higher than `most`. */
function raise(to: usize, one: usize, other: usize, count: i32, most: i32): void {
  const limit = i8x16.splat(<i8>most);
  for (let x = 0; x < count; x += 16) {
    const greater = i8x16.min_u(i8x16.max_u(v128.load(one + x), v128.load(other + x)), limit);
    v128.store(to + x, i8x16.max_u(v128.load(to + x), greater));
  }
}

function copyAlphas(from: usize, to: usize, count: i32): void {
  for (let x = 0; x < count; x += 8) {
    const at = from + x * 4;
    const alphas = i16x8.narrow_i32x4_u(i32x4.shr_u(v128.load(at), 24), i32x4.shr_u(v128.load(at, 16), 24));
    v128.store64_lane(to + x, i8x16.narrow_i16x8_u(alphas, alphas), 0);
  }
}
