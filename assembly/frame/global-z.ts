// The global-z pass. Records are written in tree order and cut into runs wherever global z changes. Closing a group
// sorts its items by z and links their runs into one item, so however deep groups nest, each record moves once.
// A tree with no global z is a single run, and nothing moves.
import { SORTED } from '../layout';
import { entries, ENTRY_SIZE, setFloatKey, sortByFloatKey } from '../math/sort';
import { Buffer, BUFFER_SIZE } from '../memory/buffer';
import { tally } from '../memory/counters';
import { records } from './records';

/** Byte offsets into `records`, and the offset into `runs` of the run drawn next. */
@unmanaged
class Run {
  start: usize;
  end: usize;
  next: usize;
}

/** Runs that sort as one. */
@unmanaged
class Item {
  z: f64;
  firstRun: usize;
  lastRun: usize;
}

const RUN_SIZE: usize = 12;
const ITEM_SIZE: usize = 16;

const runs = changetype<Buffer>(memory.data(BUFFER_SIZE, 4));
/** A stack: the items of each open group follow those of the group around it. */
const items = changetype<Buffer>(memory.data(BUFFER_SIZE, 4));
const reordered = changetype<Buffer>(memory.data(BUFFER_SIZE, 4));
let runStart: usize = 0;
let anyMoved = false;

export function startRanking(): void {
  records.size = runs.size = items.size = runStart = 0;
  anyMoved = false;
}

/** Gives the records written since the last cut this z. */
export function cutRun(z: f64): void {
  if (records.size == runStart) return;
  const offset = runs.size;
  const run = changetype<Run>(runs.push(RUN_SIZE));
  run.start = runStart;
  run.end = runStart = records.size;
  const item = changetype<Item>(items.push(ITEM_SIZE));
  item.z = z;
  item.firstRun = item.lastRun = offset;
}

/** Returns the mark to close the group with. */
export function openGroup(): usize {
  cutRun(0);
  return items.size;
}

export function closeGroup(mark: usize, z: f64): void {
  cutRun(0);
  if (items.size == mark) return;
  const group = changetype<Item>(items.data + mark);
  if (items.size > mark + ITEM_SIZE) mergeItems(group);
  group.z = z;
  items.size = mark + ITEM_SIZE;
}

/** Drops a group, and its records from `start` on. */
export function discardGroup(mark: usize, start: usize): void {
  items.size = mark;
  records.size = runStart = start;
}

/** Leaves `records` in draw order. */
export function finishRanking(): void {
  closeGroup(0, 0);
  if (!anyMoved) return;
  reordered.size = 0;
  let target = reordered.push(records.size);
  let offset = changetype<Item>(items.data).firstRun;
  while (target < reordered.end) {
    const run = changetype<Run>(runs.data + offset);
    const end = records.data + run.end;
    for (let source = records.data + run.start; source < end; source += 16, target += 16) {
      store<v128>(target, load<v128>(source));
    }
    offset = run.next;
  }
  records.swap(reordered);
}

/** Merges the items from `group` to the top of the stack into `group`. */
function mergeItems(group: Item): void {
  entries.size = 0;
  for (let item = changetype<usize>(group); item < items.end; item += ITEM_SIZE) {
    const entry = entries.push(ENTRY_SIZE);
    store<usize>(entry, item);
    setFloatKey(entry, changetype<Item>(item).z);
  }
  sortByFloatKey();
  tally(SORTED, <i32>(entries.size / ENTRY_SIZE));

  let previous = changetype<Item>(load<usize>(entries.data));
  const firstRun = previous.firstRun;
  for (let entry = entries.data + ENTRY_SIZE; entry < entries.end; entry += ENTRY_SIZE) {
    const item = changetype<Item>(load<usize>(entry));
    changetype<Run>(runs.data + previous.lastRun).next = item.firstRun;
    if (changetype<usize>(item) < changetype<usize>(previous)) anyMoved = true;
    previous = item;
  }
  group.lastRun = previous.lastRun;
  group.firstRun = firstRun;
}
