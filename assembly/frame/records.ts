// What a walk writes for each node: a draw record, or just its id for a query.
import * as layout from '../layout';
import { Affine, timesX, timesY } from '../math/affine';
import { Box } from '../math/box';
import { Buffer, BUFFER_SIZE } from '../memory/buffer';
import { Node } from '../memory/node';
import { inkOf } from '../space/sleep';
import { view } from './view';

/** Past this, a record's f32s could overflow. */
export const LARGEST_EXTENT = memory.data<f64>([1e37, 1e37], 16);

export const records = changetype<Buffer>(memory.data(BUFFER_SIZE, 4));

const inkBox = changetype<Box>(memory.data(offsetof<Box>(), 16));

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

export function writeDrawRecord(node: Node, flags: i32, world: Affine, color: u32): void {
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
  const axes = toFloats(across, down);
  const zero = f32x4.splat(0);
  const turned = i32x4.bitmask(f32x4.ne(axes, zero)) & layout.TURNED;
  const mirrored = i32x4.bitmask(f32x4.lt(axes, zero)) & (layout.MIRRORED_X | layout.MIRRORED_Y);
  const orientation = select(layout.TURNED, mirrored, turned);

  const state = orientation | (flags & layout.OVERFLOWS) | inline.always(stateOf(flags, color));
  const record = inline.always(pushRecord(node, state, color));
  store<v128>(record, axes, layout.RECORD_A);
  store<v128>(record, toFloats(corner, size), layout.RECORD_TX);
}

/** A record for custom painting or for a clip. */
export function writeOpRecord(node: Node, world: Affine, op: i32, color: u32): void {
  const slanted = node.has(layout.CURVED) || !world.isUpright;
  const record = pushRecord(node, op | (slanted ? layout.TURNED : 0) | stateOf(node.flags, color), color);
  store<v128>(record, toFloats(world.xAxis, world.yAxis), layout.RECORD_A);
  store<v128>(record, toFloats(world.origin, world.origin), layout.RECORD_TX);

  if (node.has(layout.HAS_INK)) inkBox.setMapped(world, inkOf(node).min, inkOf(node).max);
  else inkBox.setMapped(world, f64x2.splat(0), node.size);
  const box = i32x4.trunc_sat_f32x4_s(f32x4.ceil(toFloats(f64x2.neg(inkBox.min), inkBox.max)));
  v128.store_lane<i64>(record + layout.RECORD_BOX, i16x8.narrow_i32x4_s(box, box), 0);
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

function pushRecord(node: Node, state: i32, color: u32): usize {
  const record = records.push(layout.RECORD_SIZE);
  store<i32>(record, state, layout.RECORD_STATE);
  store<i32>(record, node.id, layout.RECORD_ID);
  store<u32>(record, color, layout.RECORD_COLOR);
  store<i32>(record, node.stamp, layout.RECORD_STAMP);
  return record;
}

/** Tells the host where to read. */
export function publish(buffer: Buffer): void {
  store<usize>(layout.RECORDS, buffer.data);
  store<usize>(layout.RECORDS_SIZE, buffer.size);
}

export function toFloats(low: v128, high: v128): v128 {
  return v128.shuffle<f64>(f32x4.demote_f64x2_zero(low), f32x4.demote_f64x2_zero(high), 0, 2);
}
