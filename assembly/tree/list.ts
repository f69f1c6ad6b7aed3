import { LIST_ITEMS } from '../layout';
import { Buffer } from '../memory/buffer';
import { Node, nodeAt, NONE } from '../memory/node';

/** Lists longer than this earn indexes; shorter ones are quicker to scan. */
export const WIDE: u32 = 32;

/**
 * A parent's children in stored order. Removal leaves a hole, and holes never outnumber children by much.
 * A node without children has no list. The first two fields are LIST_LENGTH and LIST_COUNT in layout.ts.
 */
@unmanaged
export class List {
  /** Children and holes. */
  length: u32;
  count: u32;
  capacity: u32;
  nextArrival: u32;
  /** No child has a greater local z, so appending at or above it keeps a sorted list sorted. */
  topZ: i32;
  /** How many children are asleep, and where. Both belong to space/. */
  sleepers: u32;
  spatialIndex: usize;
  /** These three belong to lookup.ts. */
  tagIndex: usize;
  nameIndex: usize;
  scanned: u32;
  /** Children that arrived before this are in order among themselves. The rest belongs to order.ts too. */
  sortedArrival: u32;
  /** The length of the list when a sort was put off, or 0. */
  owedLength: u32;
  journalStart: usize;

  @inline
  get journal(): Buffer {
    return changetype<Buffer>(changetype<usize>(this) + offsetof<List>('journalStart'));
  }

  @inline
  get items(): usize {
    return changetype<usize>(this) + LIST_ITEMS;
  }

  @inline
  get byteSize(): usize {
    return LIST_ITEMS + this.capacity * 4;
  }

  @inline
  at(position: u32): Node {
    return nodeAt(this.items + position * 4);
  }

  @inline
  put(position: u32, child: Node): void {
    store<usize>(this.items + position * 4, child.address);
    child.position = position;
  }

  /** The first child at or after a position. */
  from(position: u32): Node {
    for (; position < this.length; position++) {
      if (this.at(position).exists) return this.at(position);
    }
    return NONE;
  }
}

export function listOf(parent: Node): List {
  return changetype<List>(parent.children);
}

/** Steps through `top`'s subtree, parents first, without a stack. The order of siblings is unspecified. */
function nextInTree(node: Node, top: Node): Node {
  if (node.children) return listOf(node).from(0);
  for (; node.address != top.address; node = node.parent) {
    const sibling = listOf(node.parent).from(node.position + 1);
    if (sibling.exists) return sibling;
  }
  return NONE;
}

/** Costs the lesser of `node`'s depth and the size of `top`'s subtree, so no way of building a chain is quadratic. */
export function isWithin(node: Node, top: Node): bool {
  for (let probe = top; node.exists && probe.exists; probe = nextInTree(probe, top)) {
    if (node.address == top.address) return true;
    node = node.parent;
  }
  return false;
}
