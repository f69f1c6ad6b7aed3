// Draws a plain, enlarged sprite that is mostly in view, as half-transparent art is on a dense screen. Each row of the
// image is stretched and tinted once, and each row of pixels then only mixes two of those.
import { COVERAGE } from './blend';
import { strideOf } from './image';
import { IMAGE_TEXELS } from './layout';
import { areOpaque, evenBytes, HALVES, LOW_BYTES, oddBytes, toShare, under } from './pixels';
import { areClose, HEIGHTS, LEAST, PARTS, PICKS } from './scaled';
import { sprite } from './sprite';
import { rowSize } from './surface';
import { OPEN_ROWS, pixelsOfSprite, WANTED, wordsOfSprite } from './worklist';

/** Below this many groups to a row, the loops spend more on mispredictions than they save. */
const LEAST_GROUPS: u32 = 6;

// Tables with a vector for each group of the strip.
const TABLE = 32 * 16;
/** The 256ths of the left texel and of the right one, tint included: for the even channels, then for the odd. */
const WEIGHTS = memory.data(4 * TABLE, 16);
/** Two stretched rows, each as its even channels and its odd. A row of the image takes the one of its parity. */
const STRETCHED = memory.data(4 * TABLE, 16);
/** For each of the two, which row of the image it is, and which of its groups are there. */
const HELD = memory.data(16, 16);

export function suitsRows(groups: u32, rowsEnd: usize): bool {
  return sprite().filtered && areClose && groups >= (rowsEnd - OPEN_ROWS) * LEAST_GROUPS;
}

export function drawRows(groups: u32, stripX: i32, rowsEnd: usize): void {
  weighColumns(groups);
  v128.store(HELD, i32x4.splat(-1));
  const words = wordsOfSprite(stripX);
  const pixels = pixelsOfSprite(stripX);
  const low = v128.load(LOW_BYTES);
  const halves = v128.load(HALVES);
  const all = v128.or(low, i16x8.shl(low, 8));
  let next = OPEN_ROWS;
  do {
    const row = <i32>load<u8>(next);
    let wanted = load<u32>(row * 4, WANTED);
    if (!wanted) continue;
    const upper = <i32>load<u16>(row * 4 + 1, HEIGHTS);
    for (let source = upper; source < upper + 2; source++)
      inline.always(stretch(source, wanted, low, halves));
    const part = <i32>load<u8>(row * 4, HEIGHTS);
    const secondPart = i16x8.splat(<i16>(upper & 1 ? 256 - part : part));
    const firstPart = i16x8.sub(i16x8.add(halves, halves), secondPart);
    const first = pixels + row * rowSize;
    let most = i32x4.splat(0);
    let rest = wanted;
    do {
      const column = ctz(rest) << 4;
      const even = inline.always(
        mix(v128.load(column, STRETCHED), v128.load(column, STRETCHED + 2 * TABLE), firstPart, secondPart),
      );
      const odd = inline.always(
        mix(
          v128.load(column, STRETCHED + TABLE),
          v128.load(column, STRETCHED + 3 * TABLE),
          firstPart,
          secondPart,
        ),
      );
      const sum = inline.always(under(v128.load(first + column), even, odd, all, low, halves));
      v128.store(first + column, sum);
      most = i8x16.max_u(most, sum);
    } while ((rest &= rest - 1));
    // Half-transparent art seldom closes a group, so that is looked into afterwards.
    if (!areOpaque(most)) continue;
    let open = load<u32>(words + row * 4);
    do open ^= areOpaque(v128.load(first + (ctz(wanted) << 4))) << ctz(wanted);
    while ((wanted &= wanted - 1));
    store<u32>(words + row * 4, open);
  } while (++next < rowsEnd);
}

/** It rounds down, which changes nothing where the two are alike. */
function mix(first: v128, second: v128, firstPart: v128, secondPart: v128): v128 {
  return oddBytes(i16x8.add(i16x8.mul(first, firstPart), i16x8.mul(second, secondPart)));
}

function weighColumns(groups: u32): void {
  const evenTint = toShare(evenBytes(sprite().tint));
  const oddTint = toShare(oddBytes(sprite().tint));
  do {
    const column = ctz(groups) << 4;
    const part = v128.load(column, PARTS);
    const even = v128.and(evenTint, v128.load(column, COVERAGE));
    const odd = v128.and(oddTint, v128.load(column, COVERAGE));
    const evenRight = oddBytes(i16x8.add(i16x8.mul(even, part), v128.load(HALVES)));
    const oddRight = oddBytes(i16x8.add(i16x8.mul(odd, part), v128.load(HALVES)));
    v128.store(column, i16x8.sub(even, evenRight), WEIGHTS);
    v128.store(column, evenRight, WEIGHTS + TABLE);
    v128.store(column, i16x8.sub(odd, oddRight), WEIGHTS + 2 * TABLE);
    v128.store(column, oddRight, WEIGHTS + 3 * TABLE);
  } while ((groups &= groups - 1));
}

/** Makes sure that some groups of a row of the bordered image are in STRETCHED. */
function stretch(source: i32, wanted: u32, low: v128, halves: v128): void {
  const held = (source & 1) << 3;
  const there = load<i32>(held, HELD) == source ? load<u32>(held, HELD + 4) : 0;
  store<i32>(held, source, HELD);
  store<u32>(held, there | wanted, HELD + 4);
  const texels = sprite().image + source * strideOf(sprite().image);
  const out = (source & 1) * 2 * TABLE;
  for (let missing = wanted & ~there; missing; missing &= missing - 1) {
    const column = ctz(missing) << 4;
    const at = texels + load<u32>(column, LEAST);
    const picks = v128.load(column, PICKS);
    const left = i8x16.swizzle(v128.load(at, IMAGE_TEXELS), picks);
    const right = i8x16.swizzle(v128.load(at, IMAGE_TEXELS + 4), picks);
    const even = i16x8.add(
      i16x8.mul(v128.and(left, low), v128.load(column, WEIGHTS)),
      i16x8.mul(v128.and(right, low), v128.load(column, WEIGHTS + TABLE)),
    );
    const odd = i16x8.add(
      i16x8.mul(oddBytes(left), v128.load(column, WEIGHTS + 2 * TABLE)),
      i16x8.mul(oddBytes(right), v128.load(column, WEIGHTS + 3 * TABLE)),
    );
    v128.store(out + column, oddBytes(i16x8.add(even, halves)), STRETCHED);
    v128.store(out + column, oddBytes(i16x8.add(odd, halves)), STRETCHED + TABLE);
  }
}
