// The sampler for upright sprites that are scaled, mirrored or repeated. Every row reads the same columns of the image,
// so those are worked out once.
import { strideOf } from './image';
import { BAND_ROWS, IMAGE_REPEATS, IMAGE_TEXELS, IMAGE_WIDTH } from './layout';
import {
  bothHalves,
  clamp,
  columnsFrom,
  evenBytes,
  gather,
  gatherMixed,
  mixFour,
  roundToBits,
} from './pixels';
import { sprite } from './sprite';
import { SAMPLES } from './worklist';

// For each group of the strip:
/** Where each pixel's texel is in its row, in bytes. */
const OFFSETS = memory.data(32 * 16, 16);
/** The least of those, and the swizzle that picks all four from one load there, if they are close. */
export const LEAST = memory.data(32 * 16, 16);
export const PICKS = memory.data(32 * 16, 16);
/** How far each pixel lies past its texel, in 256ths. */
export const PARTS = memory.data(32 * 16, 16);
/** For each row, where it lies in the bordered image: 256ths of a texel, in the low 23 bits. */
export const HEIGHTS = memory.data(BAND_ROWS * 4, 16);

/** Whether each group's texels are at most three apart, as they are unless the image is shrunk or starts again. */
export let areClose = false;

/** Fills the tables for some groups of a strip. */
export function mapScaled(groups: u32, stripX: i32): void {
  mapAxis(1, sprite().top, sprite().bottom, sprite().y, sprite().d, HEIGHTS);
  const first = ctz(groups);
  mapAxis(
    0,
    stripX + (first << 2),
    stripX + 128 - (clz(groups) << 2),
    sprite().x,
    sprite().a,
    PARTS + (first << 4),
  );
  let furthest = i32x4.splat(0);
  do {
    const entry = ctz(groups) << 4;
    const u = v128.load(entry, PARTS);
    const offsets = i32x4.shl(i32x4.shr_u(i32x4.shl(u, 9), 17), 2);
    const least = i32x4.min_s(
      v128.shuffle<i32>(offsets, offsets, 0, 0, 0, 0),
      v128.shuffle<i32>(offsets, offsets, 3, 3, 3, 3),
    );
    const apart = i32x4.sub(offsets, least);
    furthest = v128.or(furthest, apart);
    v128.store(entry, i32x4.add(i32x4.mul(apart, i32x4.splat(0x01010101)), i32x4.splat(0x03020100)), PICKS);
    v128.store(entry, least, LEAST);
    v128.store(entry, offsets, OFFSETS);
    v128.store(entry, evenBytes(bothHalves(u)), PARTS);
  } while ((groups &= groups - 1));
  areClose = !v128.any_true(i32x4.shr_u(furthest, 4));
}

/** Writes where each pixel from `first` up to `end` lies along an axis of the bordered image, as HEIGHTS has it. */
function mapAxis(axis: i32, first: i32, end: i32, origin: f32, extent: f32, out: usize): void {
  const texels = <f32>load<i32>(sprite().image + axis * 4, IMAGE_WIDTH);
  const repeats = f32x4.splat(load<f32>(sprite().image + axis * 4, IMAGE_REPEATS));
  const start = axis ? sprite().windowY : sprite().windowX;
  const length = axis ? sprite().windowHeight : sprite().windowWidth;
  // A window that ends on the edge of a tile must not show a line of the next.
  const half: f32 = sprite().filtered ? 0.5 / texels : 0;
  const least = f32x4.splat(floor(min(start, start + length) + half) + half);
  const most = f32x4.splat(ceil(max(start, start + length) - half) - half);
  const perPixel = f32x4.splat(length / extent);
  const size = f32x4.splat(texels * 256);
  // Filtering starts half a texel back, and the border is one texel.
  const border = f32x4.splat(sprite().filtered ? 128 : 255);
  const limit = f32x4.splat(texels * 256 + 255);
  for (; first < end; first += 4, out += 16) {
    const pixels = f32x4.sub(f32x4.convert_i32x4_s(columnsFrom(first)), f32x4.splat(origin - 0.5));
    let along = f32x4.pmin(
      f32x4.pmax(f32x4.add(f32x4.mul(pixels, perPixel), f32x4.splat(start)), least),
      most,
    );
    along = f32x4.sub(along, f32x4.floor(f32x4.mul(along, repeats)));
    v128.store(out, roundToBits(clamp(f32x4.add(f32x4.mul(along, size), border), limit)));
  }
}

export function sampleScaled(entry: usize, end: usize): void {
  if (sprite().filtered) {
    if (areClose) inline.always(sampleWith(true, true, entry, end));
    else inline.always(sampleWith(true, false, entry, end));
  } else if (areClose) inline.always(sampleWith(false, true, entry, end));
  else inline.always(sampleWith(false, false, entry, end));
}

function sampleWith(filtered: bool, close: bool, entry: usize, end: usize): void {
  const stride = strideOf(sprite().image);
  const texels = sprite().image + IMAGE_TEXELS;
  let sample = SAMPLES;
  do {
    const column = (<i32>load<u8>(entry)) << 4;
    const row = (<i32>load<u8>(entry, 1)) << 2;
    const partX = v128.load(column, PARTS);
    const partY = evenBytes(v128.load16_splat(row, HEIGHTS));
    const source = texels + <i32>load<u16>(row + 1, HEIGHTS) * stride;
    let mixed: v128;
    if (close) {
      const at = source + load<u32>(column, LEAST);
      const picks = v128.load(column, PICKS);
      mixed = i8x16.swizzle(v128.load(at), picks);
      if (filtered) {
        const upperRight = i8x16.swizzle(v128.load(at, 4), picks);
        const lowerLeft = i8x16.swizzle(v128.load(at + stride), picks);
        const lowerRight = i8x16.swizzle(v128.load(at + stride, 4), picks);
        mixed = inline.always(mixFour(mixed, upperRight, lowerLeft, lowerRight, partX, partY));
      }
    } else {
      const at0 = source + load<u32>(column, OFFSETS);
      const at1 = source + load<u32>(column, OFFSETS + 4);
      const at2 = source + load<u32>(column, OFFSETS + 8);
      const at3 = source + load<u32>(column, OFFSETS + 12);
      mixed = filtered
        ? inline.always(gatherMixed(at0, at1, at2, at3, stride, partX, partY))
        : inline.always(gather(at0, at1, at2, at3));
    }
    v128.store(sample, mixed);
    sample += 16;
  } while ((entry += 2) < end);
}
