// The loops for upright sprites at their own size, whose texels are loaded four at a time.
import { spansOf, strideOf } from './image';
import { IMAGE_TEXELS } from './layout';
import { COVERAGE, coverColumns, evenBytes, oddBytes, putMixed, putUnder } from './pixels';
import { sprite } from './sprite';
import { rowSize } from './surface';
import {
  closeGroup,
  ENTRIES,
  groupsOfSprite,
  listFourRows,
  listGroups,
  OPEN_ROWS,
  pixelsOfSprite,
  WANTED,
  wordsOfSprite,
} from './worklist';

// A vector cannot shift each lane by its own amount, so words of groups are looked up a byte at a time.
const LEFTS = memory.data<u32>([0, 0x04040404, 0x08080808, 0x0c0c0c0c], 16);
const RIGHTS = memory.data<u32>([0x02020202, 0x06060606, 0x0a0a0a0a, 0x0e0e0e0e], 16);
const BYTE_STARTS = memory.data<u32>([0x18100800, 0x18100800, 0x18100800, 0x18100800], 16);
const BITS_FROM = memory.data<u8>([255, 254, 252, 248, 240, 224, 192, 128, 0, 0, 0, 0, 0, 0, 0, 0], 16);

/** Texels fall on pixels. */
export function drawCopied(): void {
  inline.always(drawUnscaled(false));
}

/** Texels fall between pixels, all by the same amount. */
export function drawShifted(): void {
  inline.always(drawUnscaled(true));
}

function drawUnscaled(shifted: bool): void {
  const stride = strideOf(sprite().image);
  // Where pixel (0, 0) lies in the bordered image, in 256ths of a texel.
  const u = <i32>nearest(sprite().x * -256) + (shifted ? 256 : 384);
  const v = <i32>nearest(sprite().y * -256) + (shifted ? 256 : 384);
  const partX = i16x8.splat(<i16>(u & 255));
  const partY = i16x8.splat(<i16>(v & 255));
  const firstRow = sprite().top + (v >> 8);
  const spans = spansOf(sprite().image) + firstRow * 4;

  for (let stripX = sprite().left & ~127; stripX < sprite().right; stripX += 128) {
    const groups = groupsOfSprite(stripX);
    const words = wordsOfSprite(stripX);
    const firstTexel = stripX + (u >> 8);
    const rowsEnd = listShowingRows(words, groups, spans, firstTexel);
    if (rowsEnd == OPEN_ROWS) continue;
    let end = ENTRIES;
    let next = OPEN_ROWS;
    do {
      const row = <i32>load<u8>(next);
      end = inline.always(listGroups(end, row, load<u32>(row * 4, WANTED)));
    } while (++next < rowsEnd);

    coverColumns(groups, stripX);
    const texels = sprite().image + IMAGE_TEXELS + firstRow * stride + firstTexel * 4;
    const pitch = rowSize;
    const pixels = pixelsOfSprite(stripX, pitch);
    let entry = ENTRIES;
    do {
      const group = <i32>load<u8>(entry);
      const row = <i32>load<u8>(entry, 1);
      const at = pixels + row * pitch + (group << 4);
      const from = texels + row * stride + (group << 4);
      const coverage = v128.load(group << 4, COVERAGE);
      const upperLeft = v128.load(from);
      let opaque: u32;
      if (shifted) {
        const upperRight = v128.load(from, 4);
        const lowerLeft = v128.load(from + stride);
        const lowerRight = v128.load(from + stride, 4);
        opaque = inline.always(
          putMixed(at, upperLeft, upperRight, lowerLeft, lowerRight, partX, partY, coverage, false),
        );
      } else {
        const even = evenBytes(upperLeft);
        const odd = oddBytes(upperLeft);
        opaque = inline.always(putUnder(at, even, odd, coverage, false));
      }
      inline.always(closeGroup(words, row, group, opaque));
    } while ((entry += 2) < end);
  }
}

/** As `listOpenRows`, but leaves out the groups in which the image is clear. */
function listShowingRows(words: usize, groups: u32, spans: usize, firstTexel: i32): usize {
  const rows = sprite().bottom - sprite().top;
  // A span's left rounds down to a group, and its right up.
  const toColumns = i32x4.splat((-firstTexel & 0xffff) | ((3 - firstTexel) << 16));
  const most = i16x8.splat(32);
  let end = OPEN_ROWS;
  let row = 0;
  do {
    const columns = i16x8.add(v128.load(spans + row * 4), toColumns);
    const ends = i16x8.min_s(i16x8.max_s(i16x8.shr_s(columns, 2), i16x8.splat(0)), most);
    const showing = v128.andnot(
      inline.always(groupsFrom(ends, LEFTS)),
      inline.always(groupsFrom(ends, RIGHTS)),
    );
    const open = v128.and(v128.load(words + row * 4), i32x4.splat(groups));
    end = inline.always(listFourRows(end, row, rows, v128.and(open, showing)));
  } while ((row += 4) < rows);
  return end;
}

/** For each of four rows, the groups from one of its two `ends` on. */
function groupsFrom(ends: v128, which: usize): v128 {
  const first = i8x16.swizzle(ends, v128.load(which));
  return i8x16.swizzle(v128.load(BITS_FROM), i8x16.sub_sat_u(first, v128.load(BYTE_STARTS)));
}
