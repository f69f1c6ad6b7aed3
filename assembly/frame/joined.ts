// A y-sort that other nodes join: their children are sorted among the sorting parent's own. The sorted nodes are cut
// into runs that share a parent, and each run becomes a level of the walk, with that parent's matrix and colour.
import * as layout from '../layout';
import { Affine, yOf } from '../math/affine';
import { entries, ENTRY_SIZE, HIGH_KEY, setFloatKey, signedKey } from '../math/sort';
import { Buffer, BUFFER_SIZE } from '../memory/buffer';
import { tally } from '../memory/counters';
import { Node, nodeAt } from '../memory/node';
import { boundsOf } from '../space/quadtree';
import { compose, localMatrix } from '../space/transform';
import { inherit, passedDown } from '../tree/color';
import { Level, LEVEL_SIZE, levels, pushLevel, Role, selections } from './level';
import { Purpose } from './purpose';
import { joinsSort, mayBeInView, readyChildren, selectChildren, sortByZThenY } from './view';

/** The sorting parent, or a node that joins it. It starts with the matrix to the sorting parent's space. */
@unmanaged
class Source extends Affine {
  /** An offset into `levels`. */
  level: usize;
  /** The sum of local z from the sorting parent down. */
  z: i32;
}

/** A child of a source or, with no node, the source's own content. */
@unmanaged
class Member {
  node: usize;
  /** An offset into `sources`. */
  source: usize;
  y: f64;
  z: i32;
}

const SOURCE_SIZE: usize = 64;
const MEMBER_SIZE: usize = 24;
const PENDING_SIZE: usize = 8;

const sources = changetype<Buffer>(memory.data(BUFFER_SIZE, 4));
/** In tree order, which breaks ties. */
const members = changetype<Buffer>(memory.data(BUFFER_SIZE, 4));
/** A stack of children still to be listed, each with its source. */
const pending = changetype<Buffer>(memory.data(BUFFER_SIZE, 4));
const matrix = changetype<Affine>(memory.data(offsetof<Affine>(), 16));

/** For the level on top of the stack, whose children are in the sort table in local order. */
export function sortJoined(sorter: Level, purpose: Purpose): void {
  sources.size = members.size = pending.size = 0;
  matrix.setIdentity();
  addSource(sorter, 0, Infinity, purpose);
  while (pending.size) {
    pending.size -= PENDING_SIZE;
    const child = nodeAt(pending.end);
    const from = load<usize>(pending.end, 4);
    const source = sourceAt(from);
    const z = <i32>max<i64>(min<i64>(<i64>source.z + child.localZ, i32.MAX_VALUE), i32.MIN_VALUE);
    const y = yOf(source.mapPoint(child.location));
    if (joinsSort(child) && !child.has(layout.HIDDEN)) join(child, source, z, y, purpose);
    else addMember(child.address, from, z, y);
  }
  sortMembers();
  pushRuns();
}

function join(node: Node, source: Source, z: i32, y: f64, purpose: Purpose): void {
  const parent = levelOf(source);
  compose(matrix, parent, node, node.flags);
  const level = pushLevel(node, matrix, inherit(node, passedDown(parent.node, parent.color)));
  level.role = Role.Joiner;
  level.culled = readyChildren(node, level, purpose);
  selectChildren(node, level, level.culled);
  localMatrix(matrix, node);
  matrix.setProduct(source, matrix);
  addSource(level, z, y, purpose);
  tally(layout.VISITED, 1);
}

/** Takes its matrix from `matrix`, and its children from the sort table. The level is left with nothing to visit. */
function addSource(level: Level, z: i32, y: f64, purpose: Purpose): void {
  const offset = sources.size;
  const source = changetype<Source>(sources.push(SOURCE_SIZE));
  source.set(matrix.xAxis, matrix.yAxis, matrix.origin);
  source.level = changetype<usize>(level) - levels.data;
  source.z = z;
  level.cursor = level.end = 0;
  level.submitted = true;
  if (purpose != Purpose.Draw || level.node.has(layout.PAINTS)) addMember(0, offset, z, y);

  const culls = purpose != Purpose.List && !level.culled;
  for (let entry = entries.end; entry > entries.data;) {
    entry -= ENTRY_SIZE;
    const child = nodeAt(entry);
    if (culls && child.has(layout.ASLEEP) && !mayBeInView(level, boundsOf(child))) {
      tally(layout.VISITED, 1);
      tally(layout.CULLED, 1);
      continue;
    }
    const item = pending.push(PENDING_SIZE);
    store<usize>(item, child.address);
    store<usize>(item, offset, 4);
  }
}

function addMember(node: usize, source: usize, z: i32, y: f64): void {
  const member = changetype<Member>(members.push(MEMBER_SIZE));
  member.node = node;
  member.source = source;
  member.y = y;
  member.z = z;
}

function sortMembers(): void {
  entries.size = 0;
  for (let member = members.data; member < members.end; member += MEMBER_SIZE) {
    const entry = entries.push(ENTRY_SIZE);
    store<usize>(entry, member);
    setFloatKey(entry, -changetype<Member>(member).y);
    store<u32>(entry, signedKey(changetype<Member>(member).z), HIGH_KEY);
  }
  sortByZThenY();
}

/** Front to back, since the walk takes the top level first. */
function pushRuns(): void {
  const start = selections.size;
  selections.push((entries.size / ENTRY_SIZE) * 4);
  let run = changetype<Level>(0);
  let runSource: usize = usize.MAX_VALUE;
  for (let index = entries.size / ENTRY_SIZE; index--;) {
    const member = changetype<Member>(load<usize>(entries.data + index * ENTRY_SIZE));
    const at = start + index * 4;
    if (member.source != runSource || !member.node) run = pushRun(sourceAt(member.source), at + 4);
    store<usize>(selections.data + at, member.node);
    run.cursor = at;
    // A member with no node stands for its source's own content, so its run has still to draw the source itself.
    run.submitted = member.node != 0;
    runSource = member.node ? member.source : usize.MAX_VALUE;
  }
}

function pushRun(source: Source, end: usize): Level {
  levels.reserve(levels.size + LEVEL_SIZE);
  const parent = levelOf(source);
  const run = pushLevel(parent.node, parent, parent.color);
  run.role = Role.Run;
  run.flagMask = parent.flagMask;
  run.selected = run.culled = true;
  run.end = end;
  return run;
}

function sourceAt(offset: usize): Source {
  return changetype<Source>(sources.data + offset);
}

function levelOf(source: Source): Level {
  return changetype<Level>(levels.data + source.level);
}
