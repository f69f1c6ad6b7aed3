// The last stage, which blends a batch of samples with the surface. Commands come from front to back, so a normal one
// goes under what is there. Any other mode needs what lies behind, which is still to come. So its samples wait on a
// stack, with the pixels in front of them, and the surface starts afresh there. At the end of the band the stack is
// undone from back to front, which is exact for every mode, over any ground.
import { allocate, release } from '../memory/heap';
import { ADD, BLEND_BITS, ERASE, MULTIPLY } from './layout';
import { alphasOf, areOpaque, columnsFrom, HALVES, LOW_BYTES, multiply, oddBytes, under } from './pixels';
import { sprite } from './sprite';
import { notes, rowSize } from './surface';
import { BATCH, pixelsOfSprite, SAMPLES, wordsOfSprite } from './worklist';

/** For each group of the strip, all ones in the lanes of the pixels that lie in the sprite's box. */
export const COVERAGE = memory.data(32 * 16, 16);

const WAITING_FRONT = 0;
const WAITING_SAMPLES = 16;
/** The group's address, plus the blend mode. */
const WAITING_PLACE = 32;
const WAITING_SIZE = 36;

let stack: usize = 0;
let capacity: usize = 0;
/** In bytes. */
export let waiting: usize = 0;

/** Fills COVERAGE for some groups of a strip. */
export function coverColumns(groups: u32, stripX: i32): void {
  const before = i32x4.splat(sprite().left - 1);
  const after = i32x4.splat(sprite().right);
  do {
    const columns = columnsFrom(stripX + (ctz(groups) << 2));
    const inside = v128.and(i32x4.gt_s(columns, before), i32x4.gt_s(after, columns));
    v128.store(COVERAGE + (ctz(groups) << 4), inside);
  } while ((groups &= groups - 1));
}

/** Closes the groups that this makes opaque. */
export function putUnder(stripX: i32, entry: usize, end: usize): void {
  const words = wordsOfSprite(stripX);
  const pixels = pixelsOfSprite(stripX);
  const pitch = rowSize;
  const low = v128.load(LOW_BYTES);
  const halves = v128.load(HALVES);
  let sample = SAMPLES;
  do {
    const group = <i32>load<u8>(entry);
    const row = <i32>load<u8>(entry, 1);
    const at = pixels + row * pitch + (group << 4);
    const samples = v128.load(sample);
    const coverage = v128.load(group << 4, COVERAGE);
    const sum = inline.always(
      under(v128.load(at), v128.and(samples, low), oddBytes(samples), coverage, low, halves),
    );
    v128.store(at, sum);
    store<u32>(words + row * 4, load<u32>(words + row * 4) ^ (areOpaque(sum) << group));
    sample += 16;
  } while ((entry += 2) < end);
}

export function putAside(stripX: i32, entry: usize, end: usize): void {
  if (waiting + BATCH * WAITING_SIZE > capacity) growStack();
  const pixels = pixelsOfSprite(stripX);
  const blend = sprite().blend;
  const first = stack;
  let size = waiting;
  let sample = SAMPLES;
  do {
    const column = (<i32>load<u8>(entry)) << 4;
    const at = pixels + <i32>load<u8>(entry, 1) * rowSize + column;
    const samples = v128.and(v128.load(sample), v128.load(column, COVERAGE));
    // A group's note says where it last waited. It may be left from another band, so it is checked.
    const note = notes + (at >> 2);
    const last = load<u32>(note);
    if (
      blend == ADD &&
      last < size &&
      load<u32>(first + last, WAITING_PLACE) == at + ADD &&
      !v128.any_true(v128.load(at))
    ) {
      // Light with nothing between adds up in any order, so a cloud of particles waits as one.
      v128.store(
        first + last,
        i8x16.add_sat_u(v128.load(first + last, WAITING_SAMPLES), samples),
        WAITING_SAMPLES,
      );
    } else {
      v128.store(first + size, v128.load(at), WAITING_FRONT);
      v128.store(first + size, samples, WAITING_SAMPLES);
      store<u32>(first + size, at + blend, WAITING_PLACE);
      store<u32>(note, size);
      v128.store(at, i32x4.splat(0));
      size += WAITING_SIZE;
    }
    sample += 16;
  } while ((entry += 2) < end);
  waiting = size;
}

function growStack(): void {
  const size = max<usize>(capacity * 2, 1 << 16);
  const larger = allocate(size);
  memory.copy(larger, stack, waiting);
  release(stack, capacity);
  stack = larger;
  capacity = size;
}

export function forgetWaiting(): void {
  waiting = 0;
}

/** Blends all that waits. Says whether any of it erased, which can leave a closed group short of opaque. */
export function blendWaiting(): bool {
  const low = v128.load(LOW_BYTES);
  const halves = v128.load(HALVES);
  let modes = 0;
  for (let item = stack + waiting; item > stack;) {
    item -= WAITING_SIZE;
    const blend = load<u32>(item, WAITING_PLACE) & BLEND_BITS;
    const at = load<u32>(item, WAITING_PLACE) - blend;
    let source = v128.load(item, WAITING_SAMPLES);
    let behind = v128.load(at);
    if (blend != ADD) {
      const clear = v128.not(alphasOf(source));
      const kept =
        blend == MULTIPLY ? i8x16.add_sat_u(clear, source) : blend == ERASE ? clear : v128.not(source);
      if (blend == MULTIPLY) source = inline.always(multiply(source, v128.not(alphasOf(behind))));
      else if (blend == ERASE) source = i32x4.splat(0);
      behind = inline.always(multiply(behind, kept));
      modes |= blend;
    }
    const front = v128.load(item, WAITING_FRONT);
    const blended = i8x16.add_sat_u(source, behind);
    v128.store(
      at,
      inline.always(under(front, v128.and(blended, low), oddBytes(blended), i32x4.splat(-1), low, halves)),
    );
  }
  return (modes & ERASE) != 0;
}
