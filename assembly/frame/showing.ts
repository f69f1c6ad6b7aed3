// From a kept run to the draw list. Its records are projected to device pixels, unless the back end keeps a copy of the
// run: then one record stands for a whole stretch of it.
import * as layout from '../layout';
import { combine } from '../math/affine';
import { tally } from '../memory/counters';
import { KeptRun, runOf, WALKED } from '../tree/kept-run';
import { listOf } from '../tree/list';
import { isInsidePush } from './groups';
import { Level } from './level';
import { orientationOf, publish, records, toFloats, withoutMinusZero } from './records';
import { view } from './view';

/** A shorter stretch is not worth a draw call of its own. */
const FEWEST_HANDED_OVER: u32 = 512;
const ORIENTATION = layout.TURNED | layout.MIRRORED_X | layout.MIRRORED_Y;

export function startShowing(level: Level): void {
  const run = runOf(level.node);
  run.cursor = run.unseen = 0;
  run.matrix.set(level.xAxis, level.yAxis, level.origin);
  level.cursor = level.end = 0;
  level.showsRun = true;
  level.selected = level.culled = false;
}

/** Shows the members up to the next that is WALKED, and points the level at that one. False if there is none. */
export function showStretch(level: Level, handsOver: bool): bool {
  const run = runOf(level.node);
  const first = run.cursor;
  const end = nextWalked(run, first);
  // A push needs the box around what follows it, which only projecting finds.
  if (handsOver && end - first >= FEWEST_HANDED_OVER && !isInsidePush()) handOver(level, first, end);
  else run.unseen += project(run, first, end);

  run.cursor = end + 1;
  level.cursor = run.recordAt(end) + layout.KEPT_NODE;
  level.end = level.cursor + 4;
  if (end < run.count) return true;
  tally(layout.CULLED, run.unseen + listOf(level.node).count - run.count);
  // Members that have left the view should fall asleep, which only a visit does for them.
  if (run.unseen > run.count - run.count / 4) run.isSpoiled = true;
  return false;
}

/** Writes the records of the members in view, as the general walk would. Returns how many it left out. */
function project(run: KeptRun, first: u32, end: u32): u32 {
  records.reserve(records.size + (end - first) * layout.RECORD_SIZE);
  const xAxis = run.matrix.xAxis;
  const yAxis = run.matrix.yAxis;
  const origin = run.matrix.origin;
  const xAxisTwice = toFloats(xAxis, xAxis);
  const yAxisTwice = toFloats(yAxis, yAxis);
  const limits = toFloats(view.max, view.min);
  const zero = f32x4.splat(0);
  const stop = run.recordAt(end);
  const hasCopies = run.positions != 0;
  let place = run.places + first * 4;
  let copy = run.positions + first * 16;
  let record = records.end;

  for (let kept = run.recordAt(first); kept < stop; kept += layout.RECORD_SIZE, place += 4, copy += 16) {
    const state = load<i32>(kept, layout.RECORD_STATE);
    const own = load<v128>(kept, layout.RECORD_A);
    const axes = withoutMinusZero(
      f32x4.add(
        f32x4.mul(xAxisTwice, v128.shuffle<f32>(own, own, 0, 0, 2, 2)),
        f32x4.mul(yAxisTwice, v128.shuffle<f32>(own, own, 1, 1, 3, 3)),
      ),
    );
    const offset = f64x2.promote_low_f32x4(v128.load64_zero(kept, layout.RECORD_TX));
    const point = f64x2.add(load<v128>(select(copy, load<usize>(place), hasCopies)), offset);
    const corner = f32x4.demote_f64x2_zero(f64x2.add(combine(xAxis, yAxis, point), origin));

    // Left, top, right and bottom. In view, only the first two are under their limits.
    const lows = f32x4.pmin(axes, zero);
    const highs = f32x4.pmax(axes, zero);
    const reach = f32x4.add(v128.shuffle<f64>(lows, highs, 0, 2), v128.shuffle<f64>(lows, highs, 1, 3));
    const sides = f32x4.add(v128.shuffle<f64>(corner, corner, 0, 0), reach);
    const isInView = i32x4.bitmask(f32x4.lt(sides, limits)) == 0b0011;

    store<v128>(record, axes, layout.RECORD_A);
    store<v128>(record, corner, layout.RECORD_TX);
    store<u32>(record, load<u32>(kept, layout.RECORD_FLASH), layout.RECORD_FLASH);
    store<v128>(record, load<v128>(kept, layout.RECORD_STATE), layout.RECORD_STATE);
    store<i32>(record, (state & ~ORIENTATION) | inline.always(orientationOf(axes)), layout.RECORD_STATE);
    // The next overwrites one that is empty or out of view. A branch would often be mispredicted.
    record += usize(i32(isInView) & i32(state != 0)) * layout.RECORD_SIZE;
  }
  const written = <u32>(record - records.end) / layout.RECORD_SIZE;
  records.size = record - records.data;
  return end - first - written;
}

/** Publishes the records that a STRETCH record of the last frame stands for, as far as they are in a canvas. */
export function projectStretch(run: KeptRun, first: u32, end: u32, width: f64, height: f64): void {
  view.min = f64x2.splat(0);
  view.max = f64x2(width, height);
  records.size = 0;
  if (changetype<usize>(run)) project(run, first, end);
  publish(records);
}

function handOver(level: Level, first: u32, end: u32): void {
  const run = runOf(level.node);
  const record = records.push(layout.RECORD_SIZE);
  store<v128>(record, toFloats(level.xAxis, level.yAxis), layout.RECORD_A);
  store<v128>(record, f32x4.demote_f64x2_zero(level.mapPoint(run.origin)), layout.RECORD_TX);
  store<u32>(record, first, layout.RECORD_FIRST);
  store<u32>(record, end, layout.RECORD_END);
  store<v128>(record, i32x4(layout.STRETCH, level.node.id, 0, run.version), layout.RECORD_STATE);
  tally(layout.DRAWN, end - first - 1);
}

function nextWalked(run: KeptRun, index: u32): u32 {
  for (; index < run.count; index += 16) {
    const walked = i8x16.bitmask(i8x16.eq(load<v128>(run.marks + index), i8x16.splat(WALKED)));
    if (walked) return min(index + ctz(walked), run.count);
  }
  return run.count;
}
