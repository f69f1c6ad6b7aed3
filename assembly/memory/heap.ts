// The core's allocator. Blocks are multiples of a cache line and have no header: the owner knows the size.
// Small blocks are recycled by size. Large ones return to an address-ordered list, where neighbours merge.
// Memory grows by a sixteenth; the standard allocator doubles it, and traps when it cannot.
import { memoryGrew, outOfMemory } from './host';

const LINE: usize = 64;
const LARGEST_SMALL: usize = 4096;
const PAGE_BITS: usize = 16;

@unmanaged
class Gap {
  next: usize;
  size: usize;
}

const smallBlocks = memory.data(<i32>(LARGEST_SMALL / LINE + 1) * 4, 4);
/** An empty gap that heads the list. */
const gaps = changetype<Gap>(memory.data(8, 4));
let usedPages = <u32>(__heap_base >> PAGE_BITS) + 1;
let pageLimit: u32 = u32.MAX_VALUE;
let detachOnAllocate = false;

export function setPageLimit(pages: u32): void {
  pageLimit = pages;
}

/** A test mode: any allocation behaves as if it had grown memory. */
export function setDetachOnAllocate(on: bool): void {
  detachOnAllocate = on;
}

export function roundToLine(size: usize): usize {
  return (size + LINE - 1) & ~(LINE - 1);
}

export function allocate(bytes: usize): usize {
  const size = roundToLine(bytes);
  if (detachOnAllocate) addPages(0);
  if (size <= LARGEST_SMALL) {
    const head = smallBlocks + (size / LINE) * 4;
    const block = load<usize>(head);
    if (block) {
      store<usize>(head, load<usize>(block));
      return block;
    }
  }
  const block = takeFromGap(size, 0);
  if (block) return block;
  growBy(size);
  return takeFromGap(size, 0);
}

export function allocateZeroed(bytes: usize): usize {
  const block = allocate(bytes);
  memory.fill(block, 0, bytes);
  return block;
}

export function release(block: usize, bytes: usize): void {
  if (!block) return;
  const size = roundToLine(bytes);
  if (size > LARGEST_SMALL) {
    addGap(block, size);
    return;
  }
  const head = smallBlocks + (size / LINE) * 4;
  store<usize>(block, load<usize>(head));
  store<usize>(head, block);
}

/** Makes sure that this much is free in one piece. */
export function reserveHeap(bytes: usize): void {
  if (bytes) release(allocate(bytes), bytes);
}

/** Grows a block, in place where there is room after it. Both sizes are whole lines. */
export function enlarge(block: usize, size: usize, newSize: usize): usize {
  if (size > LARGEST_SMALL) {
    const end = block + size;
    if (takeFromGap(newSize - size, end)) return block;
    if (isFreeToTop(end)) {
      growBy(newSize - size);
      return takeFromGap(newSize - size, end) - size;
    }
  }
  const moved = allocate(newSize);
  memory.copy(moved, block, size);
  release(block, size);
  return moved;
}

/** The memory in use, or once used. A module may start with more, which the system leaves unmapped until touched. */
export function usedBytes(): usize {
  return (<usize>usedPages) << PAGE_BITS;
}

function isFreeToTop(address: usize): bool {
  let gap = gaps;
  while (gap.next) gap = changetype<Gap>(gap.next);
  return address == usedBytes() || (changetype<usize>(gap) == address && address + gap.size == usedBytes());
}

/** Takes the start of the first gap that fits, or of the one at `address` if that is given. 0 if none. */
function takeFromGap(size: usize, address: usize): usize {
  for (let before = gaps; before.next; before = changetype<Gap>(before.next)) {
    const block = before.next;
    const gap = changetype<Gap>(block);
    if (gap.size < size || (address && block != address)) continue;
    if (gap.size == size) {
      before.next = gap.next;
    } else {
      const rest = changetype<Gap>(block + size);
      rest.next = gap.next;
      rest.size = gap.size - size;
      before.next = block + size;
    }
    return block;
  }
  return 0;
}

function addGap(block: usize, size: usize): void {
  let before = gaps;
  while (before.next && before.next < block) before = changetype<Gap>(before.next);
  const gap = changetype<Gap>(block);
  gap.next = before.next;
  gap.size = size;
  before.next = block;
  mergeWithNext(gap);
  mergeWithNext(before);
}

function mergeWithNext(gap: Gap): void {
  if (changetype<usize>(gap) + gap.size != gap.next) return;
  const next = changetype<Gap>(gap.next);
  gap.size += next.size;
  gap.next = next.next;
}

function growBy(size: usize): void {
  const needed = <u32>(size >> PAGE_BITS) + 1;
  if (!addPages(max(needed, usedPages >> 4)) && !addPages(needed)) outOfMemory();
}

function addPages(pages: u32): bool {
  const start = usedBytes();
  const missing = <i32>(usedPages + pages) - memory.size();
  const grows = missing > 0 || detachOnAllocate;
  if (usedPages + pages > pageLimit || (grows && memory.grow(max(missing, 0)) < 0)) return false;
  usedPages += pages;
  if (pages) addGap(start, (<usize>pages) << PAGE_BITS);
  if (grows) memoryGrew();
  return true;
}
