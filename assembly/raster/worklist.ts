// The groups of one strip that a sprite has to visit. Which are open is as good as random, so they are listed without
// branching, and then drawn in flat loops: nested loops spend more on mispredictions than on pixels.
// Hot loops test at the bottom, as V8 otherwise recomputes their invariants in every round.
import { BAND_ROWS } from './layout';
import { groupsBetween } from './pixels';
import { sprite } from './sprite';
import { openGroups, pixels, rowSize, STRIP_SIZE } from './surface';

/** A byte for each row that has an open group. Rows count from the top of the sprite's box. */
export const OPEN_ROWS = memory.data(BAND_ROWS + 4);
/** For each row, a word of the groups that the sprite may show in. */
export const WANTED = memory.data(BAND_ROWS * 4 + 16, 16);
/** Two bytes for each group to visit: its number in the strip, then its row. */
export const ENTRIES = memory.data(BAND_ROWS * 32 * 2 + 16, 16);
/** Groups are sampled so many at a time, and then blended. One loop for both is too long for a processor to overlap. */
export const BATCH = 128;
/** Four pixels of premultiplied RGBA for each entry of a batch. */
export const SAMPLES = memory.data(BATCH * 16, 16);
/** For each byte, the places of its set bits, as eight u16s. */
const SET_BITS = memory.data(256 * 16, 16);

for (let byte = 0; byte < 256; byte++) {
  for (let rest = byte, at = byte * 16; rest; rest &= rest - 1, at += 2) store<u16>(at, ctz(rest), SET_BITS);
}

export function groupsOfSprite(stripX: i32): u32 {
  return groupsBetween(sprite().left, sprite().right, stripX);
}

/** The address of the strip's open bits for the sprite's top row. */
export function wordsOfSprite(stripX: i32): usize {
  return openGroups + (stripX >> 7) * STRIP_SIZE + sprite().top * 4;
}

/** The address of the strip's first pixel in the sprite's top row. */
export function pixelsOfSprite(stripX: i32): usize {
  return pixels + sprite().top * rowSize + stripX * 4;
}

/** Fills WANTED and OPEN_ROWS, and returns the end of that. */
export function listOpenRows(words: usize, groups: u32): usize {
  const rows = sprite().bottom - sprite().top;
  let end = OPEN_ROWS;
  let row = 0;
  do {
    end = inline.always(
      listFourRows(end, row, rows, v128.and(v128.load(words + row * 4), i32x4.splat(groups))),
    );
  } while ((row += 4) < rows);
  return end;
}

/** Adds to OPEN_ROWS at `end` those of four rows that want a group, and are among `rows`. Returns the new end. */
export function listFourRows(end: usize, row: i32, rows: i32, wanted: v128): usize {
  v128.store(row * 4, wanted, WANTED);
  const open = ~i32x4.bitmask(i32x4.eq(wanted, i32x4.splat(0))) & (15 >> max(row + 4 - rows, 0));
  const places = v128.load(open << 4, SET_BITS);
  store<u32>(end, i32x4.extract_lane(i8x16.narrow_i16x8_u(places, places), 0) + row * 0x01010101);
  return end + popcnt(open);
}

/** How many groups the open rows want. */
export function countWanted(rowsEnd: usize): u32 {
  let count: u32 = 0;
  for (let next = OPEN_ROWS; next < rowsEnd; next++)
    count += popcnt(load<u32>(<i32>load<u8>(next) * 4, WANTED));
  return count;
}

/** Fills ENTRIES with all that the open rows want, and returns its end. */
export function listWanted(rowsEnd: usize): usize {
  let end = ENTRIES;
  let next = OPEN_ROWS;
  do {
    const row = <i32>load<u8>(next);
    end = inline.always(listGroups(end, row, load<u32>(row * 4, WANTED)));
  } while (++next < rowsEnd);
  return end;
}

/** Adds the groups of `wanted` to ENTRIES at `end`. Returns the new end. */
function listGroups(end: usize, row: i32, wanted: u32): usize {
  do {
    const group = ctz(wanted) & 31;
    const byte = (wanted >>> group) & 255;
    v128.store(end, i16x8.add(v128.load(byte << 4, SET_BITS), i16x8.splat(<i16>((row << 8) | group))));
    end += popcnt(byte) << 1;
    wanted ^= byte << group;
  } while (wanted);
  return end;
}
