// The loops for upright sprites that are scaled or mirrored. Every row reads the same columns of the image, so those
// are worked out once.
import { strideOf } from './image';
import { IMAGE_HEIGHT, IMAGE_TEXELS, IMAGE_WIDTH } from './layout';
import {
  bothHalves,
  clamp,
  columnsFrom,
  COVERAGE,
  coverColumns,
  evenBytes,
  groupsBetween,
  putFiltered,
  putMixed,
  putNearest,
  roundToBits,
} from './pixels';
import { sprite } from './sprite';
import { normalLayer, openGroups, rowSize, stripSize } from './surface';

// For each group of the strip:
/** Where each pixel's texel is in its row, in bytes. If they are close, only the first word is used: the least. */
const OFFSETS = memory.data(32 * 16, 16);
/** If they are close, the swizzle that picks them from one load. */
const PICKS = memory.data(32 * 16, 16);
/** How far each pixel lies past its texel, in 256ths. */
const PARTS = memory.data(32 * 16, 16);

export function drawScaled(filtered: bool): void {
  const close = abs(sprite().a) >= <f32>load<i32>(sprite().image, IMAGE_WIDTH);
  if (close && filtered) inline.always(drawRows(true, true));
  else if (filtered) inline.always(drawRows(true, false));
  else inline.always(drawRows(false, false));
}

/** `close` says that the texels of a group are at most three apart, as they are unless the image is shrunk. */
function drawRows(filtered: bool, close: bool): void {
  const stride = strideOf(sprite().image);
  const height = load<i32>(sprite().image, IMAGE_HEIGHT);
  const vPerY = <f32>(height << 8) / sprite().d;
  const vStart = <f32>(filtered ? 128 : 255);
  const vLimit = f32x4.splat(<f32>(height << 8) + 255);

  for (let stripX = sprite().left & ~127; stripX < sprite().right; stripX += 128) {
    const groups = groupsBetween(sprite().left, sprite().right, stripX);
    coverColumns(groups, stripX);
    mapColumns(groups, stripX, filtered, close);
    const words = openGroups + (stripX >> 7) * stripSize;
    for (let y = sprite().top, bottom = sprite().bottom; y < bottom; y++) {
      let open = load<u32>(words + y * 4);
      if (!(open & groups)) continue;
      const exactV = f32x4.splat((<f32>y + 0.5 - sprite().y) * vPerY + vStart);
      const v = i32x4.extract_lane(roundToBits(clamp(exactV, vLimit)), 0);
      const partY = i16x8.splat(<i16>(v & 255));
      const upper = sprite().image + IMAGE_TEXELS + ((v >> 8) & 0x7fff) * stride;
      const lower = upper + stride;
      const row = normalLayer + y * rowSize + stripX * 4;
      for (let todo = open & groups; todo; todo &= todo - 1) {
        const group = ctz(todo);
        const entry = group << 4;
        const at = row + entry;
        const coverage = v128.load(entry, COVERAGE);
        const partX = v128.load(entry, PARTS);
        const first = load<u32>(entry, OFFSETS);
        if (close) {
          const picks = v128.load(entry, PICKS);
          const upperLeft = i8x16.swizzle(v128.load(upper + first), picks);
          const upperRight = i8x16.swizzle(v128.load(upper + first, 4), picks);
          const lowerLeft = i8x16.swizzle(v128.load(lower + first), picks);
          const lowerRight = i8x16.swizzle(v128.load(lower + first, 4), picks);
          open ^=
            inline.always(
              putMixed(at, upperLeft, upperRight, lowerLeft, lowerRight, partX, partY, coverage, false),
            ) << group;
        } else {
          const at0 = upper + first;
          const at1 = upper + load<u32>(entry + 4, OFFSETS);
          const at2 = upper + load<u32>(entry + 8, OFFSETS);
          const at3 = upper + load<u32>(entry + 12, OFFSETS);
          open ^= filtered
            ? inline.always(putFiltered(at, at0, at1, at2, at3, stride, partX, partY, coverage, false)) <<
              group
            : inline.always(putNearest(at, at0, at1, at2, at3, coverage, false)) << group;
        }
      }
      store<u32>(words + y * 4, open);
    }
  }
}

/** Fills the tables for some groups of a strip. */
function mapColumns(groups: u32, stripX: i32, filtered: bool, close: bool): void {
  const width = <f32>(load<i32>(sprite().image, IMAGE_WIDTH) << 8);
  const uPerX = f32x4.splat(width / sprite().a);
  const origin = f32x4.splat(sprite().x - 0.5);
  // Filtering starts half a texel back, and the border is one texel.
  const start = f32x4.splat(filtered ? 128 : 255);
  const limit = f32x4.splat(width + 255);
  for (; groups; groups &= groups - 1) {
    const entry = ctz(groups) << 4;
    const across = f32x4.sub(f32x4.convert_i32x4_s(columnsFrom(stripX + (entry >> 2))), origin);
    const u = roundToBits(clamp(f32x4.add(f32x4.mul(across, uPerX), start), limit));
    let offsets = i32x4.shl(i32x4.shr_u(i32x4.shl(u, 9), 17), 2);
    if (close) {
      const least = i32x4.min_s(
        v128.shuffle<i32>(offsets, offsets, 0, 0, 0, 0),
        v128.shuffle<i32>(offsets, offsets, 3, 3, 3, 3),
      );
      const apart = i32x4.min_s(i32x4.sub(offsets, least), i32x4.splat(12));
      v128.store(entry, i32x4.add(i32x4.mul(apart, i32x4.splat(0x01010101)), i32x4.splat(0x03020100)), PICKS);
      offsets = least;
    }
    v128.store(entry, offsets, OFFSETS);
    v128.store(entry, evenBytes(bothHalves(u)), PARTS);
  }
}
