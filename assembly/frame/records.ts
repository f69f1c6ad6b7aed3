// What a walk writes for each node: a draw record, or just its id for a query.
import * as layout from '../layout';
import { Affine, timesX, timesY } from '../math/affine';
import { Box } from '../math/box';
import { Buffer, BUFFER_SIZE } from '../memory/buffer';
import { Node } from '../memory/node';
import { inkOf } from '../space/sleep';
import { view } from './view';

/** Past this, a record's f32s could overflow. */
const LARGEST_EXTENT = 1e37;

export const records = changetype<Buffer>(memory.data(BUFFER_SIZE, 4));

const extent = changetype<Box>(memory.data(offsetof<Box>(), 16));

/** Whether any of what the node paints lands in view. */
export function isInView(node: Node, world: Affine): bool {
  if (node.has(layout.HAS_INK)) extent.setMapped(world, inkOf(node).min, inkOf(node).max);
  else extent.setMapped(world, f64x2.splat(0), node.size);
  const min = extent.min;
  const max = extent.max;
  const overlaps = v128.and(f64x2.lt(min, view.max), f64x2.gt(max, view.min));
  return i64x2.all_true(v128.and(overlaps, f64x2.lt(f64x2.sub(max, min), f64x2.splat(LARGEST_EXTENT))));
}

export function writeDrawRecord(node: Node, world: Affine, op: i32, color: u32): void {
  const size = node.size;
  let xAxis = world.xAxis;
  let yAxis = world.yAxis;
  let origin = world.origin;
  if (node.has(layout.FLIPPED_X)) {
    origin = f64x2.add(origin, timesX(xAxis, size));
    xAxis = f64x2.neg(xAxis);
  }
  // Images run downwards, so it is the unflipped node that turns over.
  if (!node.has(layout.FLIPPED_Y)) {
    origin = f64x2.add(origin, timesY(yAxis, size));
    yAxis = f64x2.neg(yAxis);
  }
  const record = records.push(layout.RECORD_SIZE);
  store<v128>(record, toFloats(xAxis, yAxis), layout.RECORD_A);
  store<v128>(record, toFloats(origin, size), layout.RECORD_TX);
  store<i32>(record, node.id, layout.RECORD_ID);
  store<i32>(record, op, layout.RECORD_OP);
  store<u32>(record, color, layout.RECORD_COLOR);
  store<i32>(record, node.stamp, layout.RECORD_STAMP);
}

export function writeQueryRecord(node: Node): void {
  store<i32>(records.push(layout.QUERY_RECORD_SIZE), node.id);
}

/** Tells the host where to read. */
export function publish(buffer: Buffer): void {
  store<usize>(layout.RECORDS, buffer.data);
  store<usize>(layout.RECORDS_SIZE, buffer.size);
}

function toFloats(low: v128, high: v128): v128 {
  return v128.shuffle<f64>(f32x4.demote_f64x2_zero(low), f32x4.demote_f64x2_zero(high), 0, 2);
}
