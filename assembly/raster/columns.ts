// Draws a plain sprite that is enlarged or mirrored and mostly in view, as half-transparent art is on a dense screen.
// It goes down one column of groups at a time, so each row of the image is stretched and tinted once, and stays in
// registers while rows of pixels are mixed from it and the next.
import { COVERAGE } from './blend';
import { strideOf } from './image';
import { BAND_ROWS, IMAGE_TEXELS } from './layout';
import { areOpaque, evenBytes, HALVES, LOW_BYTES, oddBytes, showThrough, toShare } from './pixels';
import { areClose, HEIGHTS, LEAST, PARTS, PICKS } from './scaled';
import { sprite } from './sprite';
import { rowSize } from './surface';
import { OPEN_ROWS, pixelsOfSprite, WANTED, wordsOfSprite } from './worklist';

/** Starting a column costs about as much as this many of its groups. */
const START_COST = 5;

/** For each group of the strip, a byte for the first row that wants it; and 32 bytes on, one for the last. */
const ENDS = memory.data(64, 16);
/** For each row, the 256ths of it that come from the upper of its two rows of the image, in every lane. */
const UPPER_PARTS = memory.data(BAND_ROWS * 16, 16);

/**
 * Returns how many groups it drew. That includes hidden ones between a column's ends, so it draws none if the general
 * stages, at twice the cost for each of the `count` that are wanted, would be quicker.
 */
export function drawColumns(stripX: i32, rowsEnd: usize, count: u32): u32 {
  if (!sprite().filtered || !areClose || count < 32) return 0;
  findEnds(OPEN_ROWS, rowsEnd, 1, ENDS);
  const groups = findEnds(rowsEnd - 1, OPEN_ROWS - 1, -1, ENDS + 32);
  let spanned: u32 = 0;
  for (let rest = groups; rest; rest &= rest - 1)
    spanned += <u32>load<u8>(ctz(rest), ENDS + 32) - <u32>load<u8>(ctz(rest), ENDS) + 1;
  if (spanned + popcnt(groups) * START_COST > count * 2) return 0;
  for (let row = 0; row < sprite().bottom - sprite().top; row++)
    v128.store(row * 16, i16x8.splat(256 - <i16>load<u8>(row * 4, HEIGHTS)), UPPER_PARTS);
  for (let rest = groups; rest; rest &= rest - 1) drawColumn(stripX, ctz(rest));
  return spanned;
}

/** Notes the row in which each group is first met. Returns all that were. */
function findEnds(next: usize, end: usize, step: i32, out: usize): u32 {
  let met: u32 = 0;
  do {
    const row = <i32>load<u8>(next);
    for (let fresh = load<u32>(row * 4, WANTED) & ~met; fresh; fresh &= fresh - 1)
      store<u8>(out + ctz(fresh), row);
    met |= load<u32>(row * 4, WANTED);
  } while ((next += step) != end);
  return met;
}

function drawColumn(stripX: i32, group: i32): void {
  const low = v128.load(LOW_BYTES);
  const halves = v128.load(HALVES);
  // The 256ths of the left texel and of the right one, with the tint folded in.
  const column = group << 4;
  const evenTint = v128.and(toShare(evenBytes(sprite().tint)), v128.load(column, COVERAGE));
  const oddTint = v128.and(toShare(oddBytes(sprite().tint)), v128.load(column, COVERAGE));
  const evenRight = oddBytes(i16x8.add(i16x8.mul(evenTint, v128.load(column, PARTS)), halves));
  const oddRight = oddBytes(i16x8.add(i16x8.mul(oddTint, v128.load(column, PARTS)), halves));
  const evenLeft = i16x8.sub(evenTint, evenRight);
  const oddLeft = i16x8.sub(oddTint, oddRight);

  const texels = sprite().image + load<u32>(column, LEAST);
  const stride = strideOf(sprite().image);
  const pitch = rowSize;
  const first = <i32>load<u8>(group, ENDS);
  const end = <i32>load<u8>(group, ENDS + 32) * 4 + 4;
  const top = pixelsOfSprite(stripX) + first * pitch + column;
  // The lower of the two stretched rows, in 256ths, and how far each channel falls to it from the upper.
  let lowerRow = -2;
  let evenLower = halves;
  let oddLower = halves;
  let evenFall = halves;
  let oddFall = halves;
  let at = top;
  let row = first * 4;
  do {
    const upperRow = <i32>load<u16>(row + 1, HEIGHTS);
    while (lowerRow != upperRow + 1) {
      lowerRow = upperRow + <i32>(lowerRow == upperRow);
      const picks = v128.load(column, PICKS);
      const left = i8x16.swizzle(v128.load(texels + lowerRow * stride, IMAGE_TEXELS), picks);
      const right = i8x16.swizzle(v128.load(texels + lowerRow * stride, IMAGE_TEXELS + 4), picks);
      const even = i16x8.add(
        i16x8.mul(v128.and(left, low), evenLeft),
        i16x8.mul(v128.and(right, low), evenRight),
      );
      const odd = i16x8.add(i16x8.mul(oddBytes(left), oddLeft), i16x8.mul(oddBytes(right), oddRight));
      const evenStretched = oddBytes(i16x8.add(even, halves));
      const oddStretched = oddBytes(i16x8.add(odd, halves));
      evenFall = i16x8.sub(oddBytes(evenLower), evenStretched);
      oddFall = i16x8.sub(oddBytes(oddLower), oddStretched);
      evenLower = i16x8.shl(evenStretched, 8);
      oddLower = i16x8.shl(oddStretched, 8);
    }
    // Mixing rounds down, which changes nothing where the two rows are alike.
    const part = v128.load(row * 4, UPPER_PARTS);
    const even = oddBytes(i16x8.add(evenLower, i16x8.mul(evenFall, part)));
    const odd = oddBytes(i16x8.add(oddLower, i16x8.mul(oddFall, part)));
    const front = v128.load(at);
    v128.store(at, inline.always(showThrough(front, v128.xor(oddBytes(front), low), even, odd, low, halves)));
    at += pitch;
  } while ((row += 4) < end);

  // Half-transparent art seldom closes a group.
  if (i8x16.extract_lane_u(sprite().tint, 3) < 192) return;
  const words = wordsOfSprite(stripX);
  for (at = top, row = first * 4; row < end; row += 4, at += pitch)
    store<u32>(words + row, load<u32>(words + row) & ~(areOpaque(v128.load(at)) << group));
}
