// The loops for upright sprites at their own size, whose texels are loaded four at a time.
import { spansOf, strideOf } from './image';
import { IMAGE_TEXELS } from './layout';
import { COVERAGE, coverColumns, evenBytes, groupsBetween, oddBytes, putMixed, putUnder } from './pixels';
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
  wordsOfSprite,
} from './worklist';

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
    const rowsEnd = listOpenRows(words, groups);
    if (rowsEnd == OPEN_ROWS) continue;
    const firstTexel = stripX + (u >> 8);
    let end = ENTRIES;
    let next = OPEN_ROWS;
    do {
      const row = <i32>load<u8>(next);
      const left = <i32>load<i16>(spans + row * 4) - firstTexel;
      const right = <i32>load<i16>(spans + row * 4, 2) - firstTexel;
      // A span that misses the strip gives arbitrary groups. Those are clear, so visiting them only costs time.
      const wanted = load<u32>(words + row * 4) & groups & inline.always(groupsBetween(left, right, 0));
      end = inline.always(listGroups(end, row, wanted, groups));
    } while (++next < rowsEnd);
    if (end == ENTRIES) continue;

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
