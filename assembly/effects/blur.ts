// A wide blur is a narrow one of a small copy: HALVE a few times, SMEAR each way, then STRETCH.
import { ORIGIN, REACH, SCALE, WEIGHTS } from './layout';
import { fetchRow, heightOf, packSums, rowOf, scratchRow, valueAt, wholeAt, widthOf } from './rows';

/** For each distance from the middle: its weight in all lanes, then the addresses of the two rows that it weighs. */
const TAP_SIZE = 32;

export function halve(input: usize, output: usize, values: usize, scratch: usize): void {
  const across = wholeAt(values, SCALE);
  const down = wholeAt(values, SCALE + 1);
  const left = wholeAt(values, ORIGIN);
  const count = widthOf(output) * across;
  for (let y = 0; y < heightOf(output); y++) {
    const top = wholeAt(values, ORIGIN + 1) + y * down;
    const upper = fetchRow(input, left, top, count, scratch);
    const lower = fetchRow(input, left, top + down - 1, count, scratchRow(scratch, output, 1));
    const row = rowOf(output, y);
    if (across == 1) {
      for (let x = 0; x < count * 4; x += 16)
        v128.store(row + x, i8x16.avgr_u(v128.load(upper + x), v128.load(lower + x)));
      continue;
    }
    for (let x = 0; x < count * 4; x += 32) {
      // A mean rounds up. That of inverted bytes rounds down, so the two errors cancel.
      const first = v128.not(i8x16.avgr_u(v128.load(upper + x), v128.load(lower + x)));
      const second = v128.not(i8x16.avgr_u(v128.load(upper + x, 16), v128.load(lower + x, 16)));
      const evens = v128.shuffle<i32>(first, second, 0, 2, 4, 6);
      const odds = v128.shuffle<i32>(first, second, 1, 3, 5, 7);
      v128.store(row + (x >> 1), v128.not(i8x16.avgr_u(evens, odds)));
    }
  }
}

export function smear(input: usize, output: usize, values: usize, scratch: usize): void {
  const width = widthOf(output);
  const across = wholeAt(values, REACH);
  const reach = across + wholeAt(values, REACH + 1);
  const left = wholeAt(values, ORIGIN);
  const taps = scratch;
  for (let i = 0; i <= reach; i++)
    v128.store(taps + i * TAP_SIZE, i16x8.splat(<i16>wholeAt(values, WEIGHTS + i)));

  for (let y = 0; y < heightOf(output); y++) {
    const top = wholeAt(values, ORIGIN + 1) + y;
    const middle =
      fetchRow(input, left - across, top, width + across * 2, scratchRow(scratch, output, 1)) + across * 4;
    for (let i = 0; i <= reach; i++) {
      let before = middle - i * 4;
      let after = middle + i * 4;
      if (i && !across) {
        before = fetchRow(input, left, top - i, width, scratchRow(scratch, output, i * 2));
        after = fetchRow(input, left, top + i, width, scratchRow(scratch, output, i * 2 + 1));
      }
      store<usize>(taps + i * TAP_SIZE, before, 16);
      store<usize>(taps + i * TAP_SIZE, after, 20);
    }
    weighRows(rowOf(output, y), width * 4, taps, taps + (reach + 1) * TAP_SIZE);
  }
}

function weighRows(row: usize, size: i32, taps: usize, end: usize): void {
  // Less than a half, as the mean of each pair has rounded up.
  const rounding = i16x8.splat(96);
  const lowBytes = i16x8.splat(255);
  for (let x = 0; x < size; x += 32) {
    let whole = i16x8.splat(0);
    let odd = whole;
    let nextWhole = whole;
    let nextOdd = whole;
    for (let tap = taps; tap < end; tap += TAP_SIZE) {
      const weight = v128.load(tap);
      const before = load<usize>(tap, 16) + x;
      const after = load<usize>(tap, 20) + x;
      const mean = i8x16.avgr_u(v128.load(before), v128.load(after));
      const nextMean = i8x16.avgr_u(v128.load(before, 16), v128.load(after, 16));
      whole = i16x8.add(whole, i16x8.mul(mean, weight));
      odd = i16x8.add(odd, i16x8.mul(i16x8.shr_u(mean, 8), weight));
      nextWhole = i16x8.add(nextWhole, i16x8.mul(nextMean, weight));
      nextOdd = i16x8.add(nextOdd, i16x8.mul(i16x8.shr_u(nextMean, 8), weight));
    }
    v128.store(row + x, inline.always(packSums(whole, odd, rounding, lowBytes)));
    v128.store(row + x, inline.always(packSums(nextWhole, nextOdd, rounding, lowBytes)), 16);
  }
}

/** Each row of the input is widened once, and each row of the output mixes two of those. */
export function stretch(input: usize, output: usize, values: usize, scratch: usize): void {
  const size = widthOf(output) * 4;
  const offsets = scratchRow(scratch, output, 1);
  const parts = scratchRow(scratch, output, 2);
  const left = <i32>floor(placeOf(values, 0, 0));
  let count = 0;
  for (let x = 0; x < size + 16; x += 4) {
    const place = placeOf(values, 0, x >> 2);
    count = <i32>floor(place) - left + 2;
    store<i32>(offsets + x, (count - 2) * 4);
    store<i32>(parts + x, partOf(place) * 0x10001);
  }

  let upper = scratchRow(scratch, output, 3);
  let lower = scratchRow(scratch, output, 4);
  let lowerY = <i32>floor(placeOf(values, 1, 0)) - 1;
  const rounding = i16x8.splat(128);
  const lowBytes = i16x8.splat(255);
  for (let y = 0; y < heightOf(output); y++) {
    const place = placeOf(values, 1, y);
    while (lowerY <= <i32>floor(place)) {
      const spare = upper;
      upper = lower;
      lower = spare;
      widen(fetchRow(input, left, ++lowerY, count, scratch), lower, size, offsets, parts);
    }
    const row = rowOf(output, y);
    const part = i16x8.splat(<i16>partOf(place));
    const rest = i16x8.sub(i16x8.splat(256), part);
    for (let x = 0; x < size; x += 16)
      v128.store(
        row + x,
        inline.always(mix(v128.load(upper + x), v128.load(lower + x), rest, part, rounding, lowBytes)),
      );
  }
}

function widen(from: usize, to: usize, size: i32, offsets: usize, parts: usize): void {
  const rounding = i16x8.splat(128);
  const lowBytes = i16x8.splat(255);
  const all = i16x8.splat(256);
  for (let x = 0; x < size; x += 16) {
    const at = offsets + x;
    const first = v128.load64_lane(from + load<usize>(at, 4), v128.load64_zero(from + load<usize>(at)), 1);
    const second = v128.load64_lane(
      from + load<usize>(at, 12),
      v128.load64_zero(from + load<usize>(at, 8)),
      1,
    );
    const lefts = v128.shuffle<i32>(first, second, 0, 2, 4, 6);
    const rights = v128.shuffle<i32>(first, second, 1, 3, 5, 7);
    const part = v128.load(parts + x);
    v128.store(to + x, inline.always(mix(lefts, rights, i16x8.sub(all, part), part, rounding, lowBytes)));
  }
}

function mix(one: v128, other: v128, rest: v128, part: v128, rounding: v128, lowBytes: v128): v128 {
  const whole = i16x8.add(i16x8.mul(one, rest), i16x8.mul(other, part));
  const odd = i16x8.add(i16x8.mul(i16x8.shr_u(one, 8), rest), i16x8.mul(i16x8.shr_u(other, 8), part));
  return inline.always(packSums(whole, odd, rounding, lowBytes));
}

/** Where the centre of an output pixel lies among the centres of the input's. */
function placeOf(values: usize, axis: i32, pixel: i32): f64 {
  return (<f64>pixel + 0.5) * valueAt(values, SCALE + axis) + valueAt(values, ORIGIN + axis) - 0.5;
}

function partOf(place: f64): i32 {
  return <i32>nearest((place - floor(place)) * 256);
}
