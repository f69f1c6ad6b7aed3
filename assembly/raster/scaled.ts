// The loops for upright sprites that are scaled or mirrored. Every row reads the same columns of the image, so those
// are worked out once.
import { strideOf } from './image';
import { BAND_ROWS, IMAGE_HEIGHT, IMAGE_TEXELS, IMAGE_WIDTH } from './layout';
import {
  bothHalves,
  clamp,
  columnsFrom,
  COVERAGE,
  coverColumns,
  evenBytes,
  putFiltered,
  putMixed,
  putNearest,
  roundToBits,
} from './pixels';
import { sprite } from './sprite';
import { rowSize } from './surface';
import {
  closeGroup,
  ENTRIES,
  groupsOfSprite,
  listGroups,
  listOpenRows,
  OPEN_ROWS,
  pixelsOfSprite,
  WANTED,
  wordsOfSprite,
} from './worklist';

// For each group of the strip:
/** Where each pixel's texel is in its row, in bytes. If they are close, only the first word is used: the least. */
const OFFSETS = memory.data(32 * 16, 16);
/** If they are close, the swizzle that picks them from one load. */
const PICKS = memory.data(32 * 16, 16);
/** How far each pixel lies past its texel, in 256ths. */
const PARTS = memory.data(32 * 16, 16);
/** For each open row, where it lies in the bordered image: 256ths of a texel, in the low 23 bits. */
const HEIGHTS = memory.data(BAND_ROWS * 4, 16);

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
  const firstY = <f32>sprite().top + 0.5 - sprite().y;
  const texels = sprite().image + IMAGE_TEXELS;

  for (let stripX = sprite().left & ~127; stripX < sprite().right; stripX += 128) {
    const groups = groupsOfSprite(stripX);
    const words = wordsOfSprite(stripX);
    const rowsEnd = listOpenRows(words, groups);
    if (rowsEnd == OPEN_ROWS) continue;
    let end = ENTRIES;
    let next = OPEN_ROWS;
    do {
      const row = <i32>load<u8>(next);
      const v = f32x4.splat((firstY + <f32>row) * vPerY + vStart);
      v128.store32_lane(HEIGHTS + row * 4, roundToBits(clamp(v, vLimit)), 0);
      const wanted = load<u32>(row * 4, WANTED);
      end = inline.always(listGroups(end, row, wanted));
    } while (++next < rowsEnd);

    coverColumns(groups, stripX);
    mapColumns(groups, stripX, filtered, close);
    const pitch = rowSize;
    const pixels = pixelsOfSprite(stripX, pitch);
    let entry = ENTRIES;
    do {
      const group = <i32>load<u8>(entry);
      const row = <i32>load<u8>(entry, 1);
      const at = pixels + row * pitch + (group << 4);
      const coverage = v128.load(group << 4, COVERAGE);
      const partX = v128.load(group << 4, PARTS);
      const partY = evenBytes(v128.load16_splat(row * 4, HEIGHTS));
      const source = texels + <i32>load<u16>(row * 4 + 1, HEIGHTS) * stride;
      const at0 = source + load<u32>(group << 4, OFFSETS);
      let opaque: u32;
      if (close) {
        const picks = v128.load(group << 4, PICKS);
        const upperLeft = i8x16.swizzle(v128.load(at0), picks);
        const upperRight = i8x16.swizzle(v128.load(at0, 4), picks);
        const lowerLeft = i8x16.swizzle(v128.load(at0 + stride), picks);
        const lowerRight = i8x16.swizzle(v128.load(at0 + stride, 4), picks);
        opaque = inline.always(
          putMixed(at, upperLeft, upperRight, lowerLeft, lowerRight, partX, partY, coverage, false),
        );
      } else {
        const at1 = source + load<u32>((group << 4) + 4, OFFSETS);
        const at2 = source + load<u32>((group << 4) + 8, OFFSETS);
        const at3 = source + load<u32>((group << 4) + 12, OFFSETS);
        opaque = filtered
          ? inline.always(putFiltered(at, at0, at1, at2, at3, stride, partX, partY, coverage, false))
          : inline.always(putNearest(at, at0, at1, at2, at3, coverage, false));
      }
      inline.always(closeGroup(words, row, group, opaque));
    } while ((entry += 2) < end);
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
  do {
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
  } while ((groups &= groups - 1));
}
