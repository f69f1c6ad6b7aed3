// Checks the core's invariants, for tests. Each function returns the first broken one, or ''.
// The package's build defines FOR_PACKAGE, which leaves them out.
import * as layout from '../layout';
import { Box } from '../math/box';
import { Chain } from '../memory/chain';
import { Node, NONE } from '../memory/node';
import { boundsOf, Cell, nextCell } from '../space/quadtree';
import { awakeChildrenOf, quadtreeOf } from '../space/sleep';
import { detachedTrees } from '../tree/detached';
import { KeptRun, runOf, WALKED } from '../tree/kept-run';
import { List, listOf } from '../tree/list';
import { isMisplaced, writeKept } from './keeping';
import { isCentred, isUprightLeaf } from './plain-sprites';

const fresh = memory.data(layout.RECORD_SIZE, 16);
const mapped = changetype<Box>(memory.data(offsetof<Box>(), 16));

/** Checks one live node and its child list. */
export function validateNode(node: Node): string {
  if (isDefined(FOR_PACKAGE)) return '';
  if (node.has(layout.ASLEEP) && node.has(layout.TOUCHED)) return 'asleep but touched';
  const isReadyToMove = (node.flags & (layout.TOUCHED | layout.NORMALIZED)) == layout.TOUCHED;
  if (load<i32>(node.place, layout.PLACE_MOVING) && !isReadyToMove) return 'a move would go unnoticed';
  if (node.has(layout.CENTRED_LEAF) && !(isUprightLeaf(node) && isCentred(node))) return 'not a centred leaf';
  if (node.mark && !(node.parent.exists && node.parent.run && runOf(node.parent).records))
    return 'a stray mark';
  if (!node.parent.exists) {
    if (node.has(layout.ASLEEP)) return 'a root is asleep';
    if (node.chain && node.chain != changetype<usize>(detachedTrees)) return 'a root is indexed';
  } else if (listOf(node.parent).at(node.position).address != node.address) {
    return 'not at its position';
  }
  if (!node.children) return node.has(layout.DISORDERED | layout.NEEDS_LAYOUT) ? 'flags for no list' : '';
  let fault = validateList(node, listOf(node));
  if (!fault.length && node.run && runOf(node).records) fault = validateRun(node, runOf(node));
  return fault.length || !listOf(node).spatialIndex ? fault : validateIndex(listOf(node));
}

export function validateDetachedTrees(): string {
  if (isDefined(FOR_PACKAGE)) return '';
  return isSound(detachedTrees) ? '' : 'broken chain of detached trees';
}

function validateList(parent: Node, list: List): string {
  const sorted = !parent.has(layout.DISORDERED) && !list.owedLength;
  let count: u32 = 0;
  let sleepers: u32 = 0;
  let previous = NONE;
  for (let child = list.from(0); child.exists; child = list.from(child.position + 1)) {
    if (child.parent.address != parent.address) return 'a child has another parent';
    if (child.localZ > list.topZ || child.arrival >= list.nextArrival) return 'a key is past its bound';
    if (sorted && previous.exists && comesBefore(child, previous)) return 'unsorted but not flagged';
    if (child.chain && !list.spatialIndex) return 'chained without an index';
    if (++count > list.count) break;
    sleepers += u32(child.has(layout.ASLEEP));
    previous = child;
  }
  if (!count || count != list.count || sleepers != list.sleepers) return 'wrong counts';
  if (list.length > list.capacity || list.length > count * 2) return 'wrong length';
  if (parent.has(layout.ASLEEP) && !parent.has(layout.HIDDEN)) {
    if (sleepers < count || parent.has(layout.DISORDERED | layout.NEEDS_LAYOUT))
      return 'asleep with work to do';
  }
  return '';
}

function validateIndex(list: List): string {
  const awake = awakeChildrenOf(list);
  if (!isSound(awake) || awake.count != list.count - list.sleepers) return 'broken chain of awake children';
  let filed: u32 = 0;
  for (let child = list.from(0); child.exists; child = list.from(child.position + 1)) {
    if (!child.has(layout.ASLEEP) || boundsOf(child).isEmpty) continue;
    if (!child.chain || !changetype<Cell>(child.chain).box.contains(boundsOf(child)))
      return 'outside its cell';
    filed++;
  }
  if (filed != quadtreeOf(list).count) return 'wrong quadtree count';
  for (let cell = quadtreeOf(list); changetype<usize>(cell); cell = nextCell(cell, true)) {
    if (!cell.quadrants && !isSound(cell)) return 'broken leaf';
    if (cell.parent && !changetype<Cell>(cell.parent).box.contains(cell.box))
      return 'a cell is outside its parent';
  }
  return '';
}

/** What a run keeps must be what building it afresh would give, but for what is marked. */
function validateRun(parent: Node, run: KeptRun): string {
  if (run.isSpoiled) return '';
  let members: u32 = 0;
  let previous = NONE;
  let pending = 0;
  for (let index: u32 = 0; index < run.count; index++) pending |= load<u8>(run.marks + index) & ~WALKED;
  for (let index: u32 = 0; index < run.count; index++) {
    const node = run.memberAt(index);
    const marked = load<u8>(run.marks + index);
    if (!(marked & layout.CHANGED)) {
      if (writeKept(run, node, fresh) == ((marked & WALKED) != 0))
        return 'a member is wrongly walked or kept';
      if (!isAlike(fresh, run.recordAt(index))) return 'a kept record is out of date';
    }
    if (!node.exists) continue;
    members++;
    if (node.parent.address != parent.address) return 'a member is not a child';
    if (node.mark != run.marks + index || node.place != run.placeAt(index))
      return 'a member has the wrong mark';
    if (!(marked & ~WALKED) && v128.any_true(v128.xor(node.location, load<v128>(run.positionAt(index)))))
      return 'a kept position is out of date';
    if (
      previous.exists &&
      (run.sortsByY ? !pending && isMisplaced(run, index, false) : comesBefore(node, previous))
    )
      return 'a run is out of order';
    previous = node;
  }
  for (let child = listOf(parent).from(0); child.exists; child = listOf(parent).from(child.position + 1)) {
    if (child.mark) {
      members--;
      continue;
    }
    if (!child.has(layout.ASLEEP)) return 'an awake child is not in the run';
    if (boundsOf(child).isEmpty) continue;
    mapped.setMapped(run.matrixThen, boundsOf(child).min, boundsOf(child).max);
    if (!mapped.misses(run.window)) return "a child in a run's window is not in the run";
  }
  return members ? 'a mark without a member' : '';
}

/** A corner is worked out by way of the position, so its last bits may depend on that. */
function isAlike(one: usize, other: usize): bool {
  for (let word: usize = 0; word < <usize>layout.RECORD_SIZE; word += 4) {
    if (load<i32>(one + word) == load<i32>(other + word)) continue;
    const isCorner = word == layout.RECORD_TX || word == layout.RECORD_TY;
    if (!isCorner || !(abs(load<f32>(one + word) - load<f32>(other + word)) < 1e-3)) return false;
  }
  return true;
}

function comesBefore(a: Node, b: Node): bool {
  return a.localZ < b.localZ || (a.localZ == b.localZ && a.arrival < b.arrival);
}

function isSound(chain: Chain): bool {
  let count: u32 = 0;
  let previous = NONE;
  for (let node = chain.first; node.exists && count <= chain.count; node = node.next) {
    if (node.chain != changetype<usize>(chain) || node.previous.address != previous.address) return false;
    previous = node;
    count++;
  }
  return count == chain.count && chain.last.address == previous.address;
}
