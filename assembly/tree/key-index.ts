// Finds the first position in a child list that holds a key (a tag, or a name's hash).
// A hash table gives each key a skew heap of positions. Nothing is taken out when a child leaves, moves or
// changes its key: an entry that has gone stale is dropped once it reaches the top of its heap.
import { allocateZeroed, release } from '../memory/heap';
import { Node, NONE } from '../memory/node';
import { List } from './list';

@unmanaged
class Entry {
  left: usize;
  right: usize;
  position: u32;
}

@unmanaged
class Bucket {
  heap: usize;
  key: i32;
  used: bool;
}

const HEADER_SIZE: usize = 16;
const ENTRY_SIZE: usize = 12;
const BUCKET_SIZE: usize = 12;

@unmanaged
export class KeyIndex {
  private byteSize: usize;
  private bucketBits: u32;
  private nextEntry: usize;
  /** The offset of the key within a node. */
  private field: usize;

  static create(capacity: u32, field: usize): KeyIndex {
    const bucketBits = 32 - clz(capacity + (capacity >> 2));
    const tableSize = HEADER_SIZE + (BUCKET_SIZE << bucketBits);
    const byteSize = tableSize + capacity * ENTRY_SIZE;
    const index = changetype<KeyIndex>(allocateZeroed(byteSize));
    index.byteSize = byteSize;
    index.bucketBits = bucketBits;
    index.nextEntry = changetype<usize>(index) + tableSize;
    index.field = field;
    return index;
  }

  free(): void {
    release(changetype<usize>(this), this.byteSize);
  }

  /** False when the index is full. */
  add(key: i32, position: u32): bool {
    const entry = this.nextEntry;
    if (entry == changetype<usize>(this) + this.byteSize) return false;
    this.nextEntry += ENTRY_SIZE;
    changetype<Entry>(entry).position = position;
    const bucket = this.bucketFor(key);
    bucket.used = true;
    bucket.key = key;
    bucket.heap = merge(bucket.heap, entry);
    return true;
  }

  first(list: List, key: i32): Node {
    const bucket = this.bucketFor(key);
    while (bucket.heap) {
      const top = changetype<Entry>(bucket.heap);
      const child = top.position < list.length ? list.at(top.position) : NONE;
      if (child.exists && load<i32>(child.address + this.field) == key) return child;
      bucket.heap = merge(top.left, top.right);
    }
    return NONE;
  }

  /** Whether another child has the key of the one that `first` has just returned. */
  hasSecond(list: List, first: Node): bool {
    const key = load<i32>(first.address + this.field);
    const bucket = this.bucketFor(key);
    const top = changetype<Entry>(bucket.heap);
    // A child that has had the key twice has two entries.
    let second = first;
    while (second.address == first.address) {
      const entry = changetype<Entry>(bucket.heap);
      bucket.heap = merge(entry.left, entry.right);
      second = this.first(list, key);
    }
    top.left = bucket.heap;
    top.right = 0;
    bucket.heap = changetype<usize>(top);
    return second.exists;
  }

  private bucketFor(key: i32): Bucket {
    const table = changetype<usize>(this) + HEADER_SIZE;
    const mask: u32 = (1 << this.bucketBits) - 1;
    let slot = (<u32>key * 0x9e3779b1) >> (32 - this.bucketBits);
    let bucket = changetype<Bucket>(table + slot * BUCKET_SIZE);
    while (bucket.used && bucket.key != key) {
      slot = (slot + 1) & mask;
      bucket = changetype<Bucket>(table + slot * BUCKET_SIZE);
    }
    return bucket;
  }
}

const mergeRoot = memory.data(4, 4);

function merge(one: usize, other: usize): usize {
  let link = mergeRoot;
  while (one && other) {
    const oneIsFirst = changetype<Entry>(one).position <= changetype<Entry>(other).position;
    const top = changetype<Entry>(oneIsFirst ? one : other);
    other = oneIsFirst ? other : one;
    store<usize>(link, changetype<usize>(top));
    one = top.right;
    top.right = top.left;
    link = changetype<usize>(top) + offsetof<Entry>('left');
  }
  store<usize>(link, one | other);
  return load<usize>(mergeRoot);
}
