// Orders boxes along a Hilbert curve, so that any run of them is compact. It lays a grid over their centres and counts
// them into its cells. A crowded cell gets a grid of its own, so a far outlier does not blur the rest together.
import { BOX_SIZE, GROUP, probeFor } from './boxes';
import { allocate } from './core';
import { countWork, spare, takeNext, talliesToStarts } from './scratch';

const SIDE_BITS: u32 = 7;
const SIDE: u32 = 1 << SIDE_BITS;
const CELLS: u32 = SIDE * SIDE;

/** For each cell of the finest grid, row by row, a u16 of how far along the curve it is. Then a tally for each. */
let places: usize = 0;

function drawCurve(): void {
  places = allocate(CELLS * 6);
  for (let cell: u32 = 0; cell < CELLS; cell++) {
    let x = cell & (SIDE - 1);
    let y = cell >> SIDE_BITS;
    let along: u32 = 0;
    for (let half = SIDE >> 1; half; half >>= 1) {
      const isRight = (x & half) != 0;
      const isUp = (y & half) != 0;
      along = (along << 2) | (isRight ? 3 - <u32>isUp : <u32>isUp);
      if (isUp) continue;
      // In the two lower quarters, the curve is mirrored in a diagonal.
      const oldX = x;
      x = isRight ? ~y : y;
      y = isRight ? ~oldX : oldX;
    }
    store<u16>(places + cell * 2, along);
  }
}

/** Each box has a u32 owner, which goes with it. */
export function sortAlongCurve(boxes: usize, owners: usize, count: u32): void {
  if (!places) drawCurve();
  const copies = spare.take(count * (BOX_SIZE + 8));
  sortRun(boxes, owners, copies + count * (BOX_SIZE + 4), copies, count);
}

/** Half of the centre, in the first two lanes. Halving keeps the difference of any two finite. */
function centreOf(box: v128): v128 {
  const quarter = f32x4.splat(0.25);
  const centre = f32x4.add(f32x4.mul(box, quarter), f32x4.mul(probeFor(box), quarter));
  // This turns an infinity into NaN, which is left out of the grid's bounds.
  return f32x4.add(centre, f32x4.sub(centre, centre));
}

/** Each call spans at most a quarter of its caller's width, so the range of an f32 bounds the depth. */
function sortRun(boxes: usize, owners: usize, cells: usize, copies: usize, count: u32): void {
  let least = f32x4.splat(Infinity);
  let most = f32x4.neg(least);
  for (let i: u32 = 0; i < count; i++) {
    const centre = centreOf(load<v128>(boxes + i * BOX_SIZE));
    least = f32x4.pmin(least, centre);
    most = f32x4.pmax(most, centre);
  }
  const size = f32x4.sub(most, least);
  const width = max(f32x4.extract_lane(size, 0), f32x4.extract_lane(size, 1));
  countWork(count);
  if (!(width > 1e-30)) return;

  // About as many cells as boxes. A coarser curve is the high bits of the finest.
  const coarseness = 2 * (SIDE_BITS - min(SIDE_BITS, (33 - clz(count)) >> 1));
  const tallies = places + CELLS * 2;
  const scale = f32x4.splat(<f32>SIDE / width);
  const last = f32x4.splat(<f32>(SIDE - 1));
  memory.fill(tallies, 0, (CELLS >> coarseness) * 4);
  for (let i: u32 = 0; i < count; i++) {
    const offset = f32x4.mul(f32x4.sub(centreOf(load<v128>(boxes + i * BOX_SIZE)), least), scale);
    const xy = i32x4.trunc_sat_f32x4_s(f32x4.pmin(last, offset));
    const fine = (i32x4.extract_lane(xy, 1) << SIDE_BITS) + i32x4.extract_lane(xy, 0);
    const cell = (<u32>load<u16>(places + fine * 2)) >> coarseness;
    store<u16>(cells + i * 4, cell);
    takeNext(tallies, cell);
  }
  talliesToStarts(tallies, CELLS >> coarseness);

  // A box's two u16s in `cells` are its cell before and after the move.
  const copiedOwners = copies + count * BOX_SIZE;
  memory.copy(copies, boxes, count * BOX_SIZE);
  memory.copy(copiedOwners, owners, count * 4);
  for (let i: u32 = 0; i < count; i++) {
    const cell = load<u16>(cells + i * 4);
    const to = takeNext(tallies, cell);
    store<v128>(boxes + to * BOX_SIZE, load<v128>(copies + i * BOX_SIZE));
    store<u32>(owners + to * 4, load<u32>(copiedOwners + i * 4));
    store<u16>(cells + to * 4, cell, 2);
  }

  for (let start: u32 = 0; start + GROUP < count;) {
    const cell = load<u16>(cells + start * 4, 2);
    let end = start + 1;
    if (load<u16>(cells + (start + GROUP) * 4, 2) == cell) {
      while (end < count && load<u16>(cells + end * 4, 2) == cell) end++;
      sortRun(boxes + start * BOX_SIZE, owners + start * 4, cells + start * 4, copies, end - start);
    }
    start = end;
  }
}
