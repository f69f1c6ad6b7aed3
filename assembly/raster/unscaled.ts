// The sampler for upright sprites at their own size, whose texels are loaded four at a time.
import { COVERAGE } from './blend';
import { spansOf, strideOf } from './image';
import { IMAGE_TEXELS } from './layout';
import { areOpaque, HALVES, isClear, LOW_BYTES, oddBytes, under } from './pixels';
import { sprite } from './sprite';
import { rowSize } from './surface';
import { ENTRIES, listFourRows, OPEN_ROWS, pixelsOfSprite, SAMPLES, WANTED, wordsOfSprite } from './worklist';

// A vector cannot shift each lane by its own amount, so words of groups are looked up a byte at a time.
const LEFTS = memory.data<u32>([0, 0x04040404, 0x08080808, 0x0c0c0c0c], 16);
const RIGHTS = memory.data<u32>([0x02020202, 0x06060606, 0x0a0a0a0a, 0x0e0e0e0e], 16);
const BYTE_STARTS = memory.data<u32>([0x18100800, 0x18100800, 0x18100800, 0x18100800], 16);
const BITS_FROM = memory.data<u8>([255, 254, 252, 248, 240, 224, 192, 128, 0, 0, 0, 0, 0, 0, 0, 0], 16);

const enum Loop {
  Sampling,
  Listed,
  ByRows,
}

// Where pixel (0, 0) lies in the bordered image, in 256ths of a texel.
let u = 0;
let v = 0;

export function startUnscaled(): void {
  u = <i32>nearest(sprite().x * -256) + 256;
  v = <i32>nearest(sprite().y * -256) + 256;
}

/** As `listOpenRows`, but leaves out the groups in which the image is clear. */
export function listShowingRows(words: usize, groups: u32, stripX: i32): usize {
  const rows = sprite().bottom - sprite().top;
  const spans = spansOf(sprite().image) + (sprite().top + (v >> 8)) * 4;
  const firstTexel = stripX + (u >> 8);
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

/**
 * Samples and puts under in one loop, for the commonest sprites of all: those with no colour but an opacity. `end` is
 * that of the entries.
 */
export function drawUnscaled(stripX: i32, end: usize): void {
  if ((u | v) & 255 || sprite().tinted) inline.always(visit(4, Loop.Listed, stripX, ENTRIES, end));
  else inline.always(visit(1, Loop.Listed, stripX, ENTRIES, end));
}

/** The same for a background, whose rows are long and mostly have nothing in front. It needs no entries. */
export function drawWide(stripX: i32, rowsEnd: usize): void {
  if (u & 255 && v & 255) inline.always(visit(4, Loop.ByRows, stripX, OPEN_ROWS, rowsEnd));
  else if ((u | v) & 255 || sprite().tinted) inline.always(visit(2, Loop.ByRows, stripX, OPEN_ROWS, rowsEnd));
  else inline.always(visit(1, Loop.ByRows, stripX, OPEN_ROWS, rowsEnd));
}

export function sampleUnscaled(stripX: i32, entry: usize, end: usize): void {
  if ((u | v) & 255) inline.always(visit(4, Loop.Sampling, stripX, entry, end));
  else inline.always(visit(1, Loop.Sampling, stripX, entry, end));
}

/** Every pixel lies among `taps` texels in the same way. `next` runs through the entries, or the open rows. */
function visit(taps: i32, loop: Loop, stripX: i32, next: usize, end: usize): void {
  const stride = strideOf(sprite().image);
  const texels = sprite().image + IMAGE_TEXELS + (sprite().top + (v >> 8)) * stride + (stripX + (u >> 8)) * 4;
  // The weights add up to the opacity, in 256ths.
  const opacity = loop == Loop.Sampling ? 255 : <i32>i8x16.extract_lane_u(sprite().tint, 3);
  const total = opacity + (opacity >> 7);
  const right = ((u & 255) * total + 128) >> 8;
  const lower = ((v & 255) * (total - right) + 128) >> 8;
  const both = ((v & 255) * right + 128) >> 8;
  const firstWeight = i16x8.splat(<i16>(total - right - lower));
  const secondWeight = i16x8.splat(<i16>(taps == 4 ? right - both : right + lower));
  const lowerWeight = i16x8.splat(<i16>lower);
  const bothWeight = i16x8.splat(<i16>both);
  const toSecond = u & 255 ? 4 : stride;
  const low = v128.load(LOW_BYTES);
  const halves = v128.load(HALVES);
  const words = wordsOfSprite(stripX);
  const pixels = pixelsOfSprite(stripX);
  const pitch = rowSize;
  let sample = SAMPLES;
  do {
    const row = <i32>load<u8>(next + (loop == Loop.ByRows ? 0 : 1));
    const rowOfTexels = texels + row * stride;
    const rowOfPixels = pixels + row * pitch;
    let wanted = loop == Loop.ByRows ? load<u32>(row * 4, WANTED) : 0;
    let closed: u32 = 0;
    do {
      const group = loop == Loop.ByRows ? ctz(wanted) : <i32>load<u8>(next);
      const from = rowOfTexels + (group << 4);
      let mixed = v128.load(from);
      let even = v128.and(mixed, low);
      let odd = oddBytes(mixed);
      if (taps > 1) {
        // As in `mixFour`.
        const second = taps == 4 ? v128.load(from, 4) : v128.load(from + toSecond);
        even = i16x8.add(i16x8.mul(mixed, firstWeight), i16x8.mul(second, secondWeight));
        odd = i16x8.add(i16x8.mul(odd, firstWeight), i16x8.mul(oddBytes(second), secondWeight));
        if (taps == 4) {
          const third = v128.load(from + stride);
          const fourth = v128.load(from + stride, 4);
          even = i16x8.add(even, i16x8.add(i16x8.mul(third, lowerWeight), i16x8.mul(fourth, bothWeight)));
          odd = i16x8.add(odd, i16x8.mul(oddBytes(third), lowerWeight));
          odd = i16x8.add(odd, i16x8.mul(oddBytes(fourth), bothWeight));
        }
        even = oddBytes(i16x8.add(i16x8.sub(even, i16x8.shl(odd, 8)), halves));
        odd = i16x8.add(odd, halves);
        mixed = v128.or(even, v128.andnot(odd, low));
        odd = oddBytes(odd);
      }
      if (loop == Loop.Sampling) {
        v128.store(sample, mixed);
        sample += 16;
      } else {
        const at = rowOfPixels + (group << 4);
        const front = v128.load(at);
        const coverage = v128.load(group << 4, COVERAGE);
        if (loop == Loop.ByRows && isClear(front)) mixed = v128.and(mixed, coverage);
        else mixed = inline.always(under(front, even, odd, coverage, low, halves));
        v128.store(at, mixed);
        closed |= areOpaque(mixed) << group;
      }
    } while (loop == Loop.ByRows && (wanted &= wanted - 1));
    if (loop != Loop.Sampling) store<u32>(words + row * 4, load<u32>(words + row * 4) ^ closed);
  } while ((next += loop == Loop.ByRows ? 1 : 2) < end);
}
