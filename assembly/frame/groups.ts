// The walk's way into and out of a group: its place among global z, and the records that stand for it.
import * as layout from '../layout';
import { Buffer, BUFFER_SIZE } from '../memory/buffer';
import { tally } from '../memory/counters';
import { extrasOf } from '../memory/extras';
import { measureSubtree, settle } from '../space/settle';
import { contents } from '../space/sleep';
import { WHITE } from '../tree/color';
import { closeGroup, cutRun, discardGroup, openGroup } from './global-z';
import { Level } from './level';
import { boxOf, NO_PIXELS, storeBox } from './pixel-box';
import { Purpose } from './purpose';
import { deviceBoxOf, LARGEST_EXTENT, records, writeOpRecord, writeQueryRecord } from './records';
import { mayBeInView, probe } from './view';

/** What an isolated node applies to its whole picture, and so not to its own content. */
export const APPLIED_TO_PICTURE = layout.BLEND_BITS | layout.FLASHES;

/** For each open push, the box around the records after it, as far as `measured`. */
const openBoxes = changetype<Buffer>(memory.data(BUFFER_SIZE, 4));
let measured: usize = 0;

export function startGroups(): void {
  openBoxes.size = 0;
}

export function isInsidePush(): bool {
  return openBoxes.size != 0;
}

/** Says whether the walk goes on inside. A `bare` group is not isolated, since the host is making its picture. */
export function enterGroup(level: Level, purpose: Purpose, bare: bool): bool {
  const node = level.node;
  level.groupMark = openGroup();
  const isolated = purpose == Purpose.Draw && !bare && node.has(layout.ONE_PICTURE);
  if (isolated && !(level.color & layout.OPACITY_BITS)) {
    settle(node);
    return false;
  }
  if (isolated && node.has(layout.CACHES)) {
    writeCached(level);
    return false;
  }
  if (isolated || (node.has(layout.CLIPS) && (purpose == Purpose.Draw || purpose == Purpose.Pick))) {
    level.pushed = true;
    if (purpose == Purpose.Draw) writePush(level, isolated);
    else writeQueryRecord(node, layout.OP_PUSH_CLIP, f64x2.splat(0));
    // The infinite z keeps a push and its pop at the ends of their group.
    cutRun(-Infinity);
  }
  if (isolated) {
    level.color |= layout.OPACITY_BITS;
    level.flagMask = ~APPLIED_TO_PICTURE;
  }
  return true;
}

export function leaveGroup(level: Level, purpose: Purpose): void {
  if (level.pushed) {
    const pushSize = purpose == Purpose.Draw ? layout.RECORD_SIZE : layout.QUERY_RECORD_SIZE;
    const isEmpty = records.size == level.recordsBefore + pushSize;
    cutRun(0);
    if (purpose == Purpose.Draw) writePop(level);
    else writeQueryRecord(level.node, layout.OP_POP_CLIP, level.unmapPoint(load<v128>(probe)));
    if (isEmpty) discardGroup(level.groupMark, level.recordsBefore);
    else cutRun(Infinity);
    // A push and its pop draw nothing themselves.
    if (!isEmpty && purpose == Purpose.Draw) tally(layout.DRAWN, -2);
    measured = records.size;
  }
  closeGroup(level.groupMark, level.node.globalZ);
}

function writeCached(level: Level): void {
  const node = level.node;
  measureSubtree(node);
  const reach = f64x2.add(f64x2.add(f64x2.abs(level.xAxis), f64x2.abs(level.yAxis)), f64x2.abs(level.origin));
  if (!mayBeInView(level, contents) || !i64x2.all_true(f64x2.lt(reach, load<v128>(LARGEST_EXTENT)))) {
    tally(layout.CULLED, 1);
    return;
  }
  const record = writeOpRecord(node, node.flags & ~layout.CURVED, level, layout.OP_CACHED, level.color);
  storeBox(record, deviceBoxOf(level, contents.min, contents.max));
  store<i32>(record, extrasOf(node).pictureStamp, layout.RECORD_STAMP);
}

function writePush(level: Level, isolated: bool): void {
  const node = level.node;
  measureUpToHere();
  store<v128>(openBoxes.push(16), load<v128>(NO_PIXELS));
  const flags = isolated ? node.flags : node.flags & ~APPLIED_TO_PICTURE;
  const op = layout.OP_PUSH_CLIP | (isolated ? layout.ISOLATED : 0);
  // The group's record needs no tint, since the records inside it carry that.
  const record = writeOpRecord(node, flags, level, op, isolated ? level.color | 0xffffff : WHITE);
  measured = records.size;
  const state = load<i32>(record, layout.RECORD_STATE);
  if (flags & layout.CLIPS) {
    store<i32>(record, state | layout.CLIPPED, layout.RECORD_STATE);
  } else {
    // Without a clip it has no outline of its own, so its content may change without damaging all of it.
    store<i32>(record, state & ~layout.TURNED, layout.RECORD_STATE);
    store<i32>(record, 0, layout.RECORD_STAMP);
  }
}

/** A copy of the push, once that has its box. */
function writePop(level: Level): void {
  measureUpToHere();
  openBoxes.size -= 16;
  const box = load<v128>(openBoxes.end);
  if (openBoxes.size) growOpenBox(box);
  const pop = records.push(layout.RECORD_SIZE);
  const push = records.data + level.recordsBefore;
  storeBox(push, box);
  memory.copy(pop, push, layout.RECORD_SIZE);
  const state = load<i32>(push, layout.RECORD_STATE) ^ (layout.OP_PUSH_CLIP | layout.OP_POP_CLIP);
  store<i32>(pop, state, layout.RECORD_STATE);
}

function measureUpToHere(): void {
  if (!openBoxes.size) return;
  let box = load<v128>(NO_PIXELS);
  const end = records.end;
  for (let record = records.data + measured; record < end; record += layout.RECORD_SIZE) {
    box = i32x4.max_s(box, inline.always(boxOf(record)));
  }
  growOpenBox(box);
}

function growOpenBox(box: v128): void {
  const top = openBoxes.end - 16;
  store<v128>(top, i32x4.max_s(load<v128>(top), box));
}
