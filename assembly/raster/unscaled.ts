// The sampler for upright sprites at their own size, whose texels are loaded four at a time.
import { spansOf, strideOf } from './image';
import { IMAGE_TEXELS } from './layout';
import { mixFour, mixTwo } from './pixels';
import { sprite } from './sprite';
import { listFourRows, OPEN_ROWS, SAMPLES } from './worklist';

// A vector cannot shift each lane by its own amount, so words of groups are looked up a byte at a time.
const LEFTS = memory.data<u32>([0, 0x04040404, 0x08080808, 0x0c0c0c0c], 16);
const RIGHTS = memory.data<u32>([0x02020202, 0x06060606, 0x0a0a0a0a, 0x0e0e0e0e], 16);
const BYTE_STARTS = memory.data<u32>([0x18100800, 0x18100800, 0x18100800, 0x18100800], 16);
const BITS_FROM = memory.data<u8>([255, 254, 252, 248, 240, 224, 192, 128, 0, 0, 0, 0, 0, 0, 0, 0], 16);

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

export function sampleUnscaled(stripX: i32, entry: usize, end: usize): void {
  if (u & 255 && v & 255) inline.always(sampleWith(4, stripX, entry, end));
  else if ((u | v) & 255) inline.always(sampleWith(2, stripX, entry, end));
  else inline.always(sampleWith(1, stripX, entry, end));
}

/** Every pixel lies among `taps` texels in the same way. */
function sampleWith(taps: i32, stripX: i32, entry: usize, end: usize): void {
  const stride = strideOf(sprite().image);
  const texels = sprite().image + IMAGE_TEXELS + (sprite().top + (v >> 8)) * stride + (stripX + (u >> 8)) * 4;
  const partX = i16x8.splat(<i16>(u & 255));
  const partY = i16x8.splat(<i16>(v & 255));
  const toOther = u & 255 ? 4 : stride;
  let sample = SAMPLES;
  do {
    const from = texels + <i32>load<u8>(entry, 1) * stride + ((<i32>load<u8>(entry)) << 4);
    let mixed = v128.load(from);
    if (taps == 2) mixed = inline.always(mixTwo(mixed, v128.load(from + toOther), v128.or(partX, partY)));
    if (taps == 4) {
      const below = from + stride;
      mixed = inline.always(
        mixFour(mixed, v128.load(from, 4), v128.load(below), v128.load(below, 4), partX, partY),
      );
    }
    v128.store(sample, mixed);
    sample += 16;
  } while ((entry += 2) < end);
}
