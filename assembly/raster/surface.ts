// Where sprites are composited: two layers of premultiplied RGBA, and a bit for each group of four pixels that is set
// until the group is opaque. The bits are stored in strips 32 groups wide, a word for each row. The host owns the memory.
import { ADDITIVE_LAYER, BOX_BOTTOM, BOX_LEFT, BOX_RIGHT, BOX_TOP, LAYERS } from './layout';

export let normalLayer: usize = 0;
export let additiveLayer: usize = 0;
export let openGroups: usize = 0;
/** In bytes. */
export let rowSize: i32 = 0;
export let stripSize: i32 = 0;

/** `width` is a multiple of 4. `open` has a word for each row of every 128 columns. `additive` may be 0 if unused. */
export function useSurface(normal: usize, additive: usize, open: usize, width: i32, height: i32): void {
  normalLayer = normal;
  additiveLayer = additive;
  openGroups = open;
  rowSize = width * 4;
  stripSize = height * 4;
}

/** Empties some rows of the surveyed box. */
export function clearRows(top: i32, bottom: i32): void {
  const left = load<i32>(BOX_LEFT);
  const right = load<i32>(BOX_RIGHT);
  const layers = load<i32>(LAYERS);
  for (let y = top; y < bottom; y++) {
    const start = y * rowSize + left * 4;
    memory.fill(normalLayer + start, 0, (right - left) * 4);
    if (layers & ADDITIVE_LAYER) memory.fill(additiveLayer + start, 0, (right - left) * 4);
  }
  for (let strip = left >> 7; strip << 7 < right; strip++)
    memory.fill(openGroups + strip * stripSize + top * 4, 0xff, (bottom - top) * 4);
}

/** Divides alpha out of the surveyed box of a layer, as putImageData wants. */
export function straighten(layer: usize): void {
  const left = load<i32>(BOX_LEFT) * 4;
  const right = load<i32>(BOX_RIGHT) * 4;
  const bottom = load<i32>(BOX_BOTTOM);
  const byte = i32x4.splat(0xff);
  const full = f32x4.splat(255);
  // Adding this leaves a small float's nearest integer in its low bits.
  const rounder = f32x4.splat(8388608);
  for (let y = load<i32>(BOX_TOP); y < bottom; y++) {
    const row = layer + y * rowSize;
    for (let at = row + left, end = row + right; at < end; at += 16) {
      const pixels = v128.load(at);
      const alpha = i32x4.shr_u(pixels, 24);
      // Only 0 and 255 equal their own sign, spread over a byte.
      if (i32x4.all_true(i32x4.eq(i32x4.shr_s(pixels, 24), i32x4.shr_s(pixels, 31)))) continue;
      const scale = f32x4.pmin(full, f32x4.div(full, f32x4.convert_i32x4_s(alpha)));
      const red = f32x4.convert_i32x4_s(v128.and(pixels, byte));
      const green = f32x4.convert_i32x4_s(v128.and(i32x4.shr_u(pixels, 8), byte));
      const blue = f32x4.convert_i32x4_s(v128.and(i32x4.shr_u(pixels, 16), byte));
      const redAlpha = v128.or(
        v128.and(f32x4.add(f32x4.mul(red, scale), rounder), byte),
        i32x4.shl(alpha, 24),
      );
      const greenBlue = v128.or(
        i32x4.shl(f32x4.add(f32x4.mul(green, scale), rounder), 8),
        i32x4.shl(f32x4.add(f32x4.mul(blue, scale), rounder), 16),
      );
      v128.store(at, v128.or(redAlpha, greenBlue));
    }
  }
}
