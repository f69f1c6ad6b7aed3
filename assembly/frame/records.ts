// What a walk writes for each node: a draw record, or just its id for a query.
import * as layout from '../layout';
import { Affine, timesX, timesY } from '../math/affine';
import { Box } from '../math/box';
import { Buffer, BUFFER_SIZE } from '../memory/buffer';
import { extrasOf, hasRareFlag } from '../memory/extras';
import { Node } from '../memory/node';
import { inkOf } from '../space/sleep';
import { storeBox } from './pixel-box';
import { view } from './view';

/** Past this, a record's f32s could overflow. */
export const LARGEST_EXTENT = memory.data<f64>([1e37, 1e37], 16);

export const records = changetype<Buffer>(memory.data(BUFFER_SIZE, 4));

const mapped = changetype<Box>(memory.data(offsetof<Box>(), 16));

/** Whether any of what the node paints lands in view. */
export function isInView(node: Node, flags: i32, world: Affine): bool {
  let corner = world.origin;
  let size = node.size;
  if (flags & layout.HAS_INK) {
    corner = world.mapPoint(inkOf(node).min);
    size = f64x2.sub(inkOf(node).max, inkOf(node).min);
  }
  const across = timesX(world.xAxis, size);
  const up = timesY(world.yAxis, size);
  const zero = f64x2.splat(0);
  const min = f64x2.add(corner, f64x2.add(f64x2.pmin(across, zero), f64x2.pmin(up, zero)));
  const extent = f64x2.add(f64x2.abs(across), f64x2.abs(up));
  const overlaps = v128.and(f64x2.lt(min, view.max), f64x2.gt(f64x2.add(min, extent), view.min));
  return i64x2.all_true(v128.and(overlaps, f64x2.lt(extent, load<v128>(LARGEST_EXTENT))));
}

export function writeDrawRecord(record: usize, node: Node, flags: i32, world: Affine, color: u32): void {
  const size = node.size;
  let across = timesX(world.xAxis, size);
  // Images run downwards.
  let down = f64x2.neg(timesY(world.yAxis, size));
  let corner = f64x2.sub(world.origin, down);
  if (flags & layout.FLIPPED_X) {
    corner = f64x2.add(corner, across);
    across = f64x2.neg(across);
  }
  if (flags & layout.FLIPPED_Y) {
    corner = f64x2.add(corner, down);
    down = f64x2.neg(down);
  }
  const axes = withoutMinusZero(toFloats(across, down));
  const state =
    inline.always(orientationOf(axes)) | (flags & layout.OVERFLOWS) | inline.always(stateOf(flags, color));
  inline.always(writeEnd(record, node, state, color));
  store<v128>(record, axes, layout.RECORD_A);
  store<v128>(record, f32x4.demote_f64x2_zero(corner), layout.RECORD_TX);
  if (flags & layout.FLASHES) {
    store<i32>(record, state | layout.FLASHED, layout.RECORD_STATE);
    store<u32>(record, node.flash, layout.RECORD_FLASH);
  }
}

/** So that equal records have equal bits. */
export function withoutMinusZero(floats: v128): v128 {
  return f32x4.add(floats, f32x4.splat(0));
}

export function orientationOf(axes: v128): i32 {
  const turned = i32x4.bitmask(f32x4.ne(axes, f32x4.splat(0))) & layout.TURNED;
  return select(layout.TURNED, i32x4.bitmask(axes), turned);
}

export function writeCustomRecord(node: Node, flags: i32, world: Affine, color: u32): void {
  const op = layout.OP_CUSTOM | (hasRareFlag(node, layout.COSTLY_TO_CUT) ? layout.PAINTED_ONCE : 0);
  const record = writeOpRecord(node, flags, world, op, color);
  if (flags & layout.HAS_INK) storeBox(record, deviceBoxOf(world, inkOf(node).min, inkOf(node).max));
  else storeBox(record, deviceBoxOf(world, f64x2.splat(0), node.size));
}

/** Writes all but the box, and returns the record's address. */
export function writeOpRecord(node: Node, flags: i32, world: Affine, op: i32, color: u32): usize {
  let state = op | stateOf(flags, color);
  if (flags & layout.CURVED || !world.isUpright) state |= layout.TURNED;
  if (flags & layout.FLASHES) state |= layout.FLASHED | (countFlashChanges(node) << layout.STATE_FLASH_SHIFT);
  const record = records.push(layout.RECORD_SIZE);
  writeEnd(record, node, state, color);
  store<v128>(record, toFloats(world.xAxis, world.yAxis), layout.RECORD_A);
  store<v128>(record, toFloats(world.origin, world.origin), layout.RECORD_TX);
  return record;
}

/** A box in a node's space, as pixel-box.ts has them. */
export function deviceBoxOf(world: Affine, min: v128, max: v128): v128 {
  mapped.setMapped(world, min, max);
  return i32x4.trunc_sat_f32x4_s(f32x4.ceil(toFloats(f64x2.neg(mapped.min), mapped.max)));
}

function countFlashChanges(node: Node): i32 {
  const extras = extrasOf(node);
  if (extras.recordedFlash != node.flash) extras.flashChanges++;
  extras.recordedFlash = node.flash;
  return extras.flashChanges & 127;
}

export function stateOf(flags: i32, color: u32): i32 {
  const blend = (flags & layout.BLEND_BITS) >> (layout.BLEND_SHIFT - layout.STATE_BLEND_SHIFT);
  return (color & layout.OPACITY_BITS) | blend | select(layout.TINTED, 0, ~color << 8);
}

export function writeQueryRecord(node: Node, op: i32, point: v128): void {
  const record = records.push(layout.QUERY_RECORD_SIZE);
  store<i32>(record, node.id);
  store<i32>(record, op, layout.QUERY_OP);
  v128.store_lane<f64>(record + layout.QUERY_X, f32x4.demote_f64x2_zero(point), 0);
}

function writeEnd(record: usize, node: Node, state: i32, color: u32): void {
  store<i32>(record, state, layout.RECORD_STATE);
  store<i32>(record, node.id, layout.RECORD_ID);
  store<u32>(record, color, layout.RECORD_COLOR);
  store<i32>(record, node.stamp, layout.RECORD_STAMP);
}

/** Tells the host where to read. */
export function publish(buffer: Buffer): void {
  store<usize>(layout.RECORDS, buffer.data);
  store<usize>(layout.RECORDS_SIZE, buffer.size);
}

export function toFloats(low: v128, high: v128): v128 {
  return v128.shuffle<f64>(f32x4.demote_f64x2_zero(low), f32x4.demote_f64x2_zero(high), 0, 2);
}
