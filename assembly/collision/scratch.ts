// Memory that lasts for one query.
import { allocate, release } from './core';
import { EXCHANGE_LENGTH, WORK } from './layout';

/** A growable run of bytes. Growing moves it, so hold offsets, not addresses. */
@unmanaged
class Scratch {
  data: usize;
  size: usize;
  capacity: usize;

  /** Appends uninitialised bytes, and returns their address. */
  @inline
  push(bytes: usize): usize {
    const size = this.size;
    if (size + bytes > this.capacity) this.grow(size + bytes);
    this.size = size + bytes;
    return this.data + size;
  }

  /** Empties it, and pushes. */
  take(bytes: usize): usize {
    this.size = 0;
    return this.push(bytes);
  }

  swap(other: Scratch): void {
    const mine = load<v128>(changetype<usize>(this));
    store<v128>(changetype<usize>(this), load<v128>(changetype<usize>(other)));
    store<v128>(changetype<usize>(other), mine);
  }

  private grow(bytes: usize): void {
    const capacity = bytes + (bytes >> 1) + 4096;
    const data = allocate(capacity);
    memory.copy(data, this.data, this.size);
    release(this.data, this.capacity);
    this.data = data;
    this.capacity = capacity;
  }
}

// Each takes a whole vector, for `swap`.
export const results = changetype<Scratch>(memory.data(16, 16));
export const candidates = changetype<Scratch>(memory.data(16, 16));
/** For whichever step of a query is running. */
export const spare = changetype<Scratch>(memory.data(16, 16));

export const exchange = memory.data(EXCHANGE_LENGTH * 8, 16);

export function countWork(steps: i32): void {
  store<f64>(exchange, load<f64>(exchange, WORK * 8) + steps, WORK * 8);
}

export function resultsAddress(): usize {
  return results.data;
}

export function exchangeAddress(): usize {
  return exchange;
}

export function addResult(first: u32, second: u32): void {
  store<u64>(results.push(8), ((<u64>first) << 32) | second);
}

const FEW_RESULTS: usize = 48;
const tallies = memory.data(256 * 4, 4);

/** Sorts the results by their first index and then their second, and returns how many there are. */
export function sortResults(): i32 {
  const size = results.size;
  if (size <= FEW_RESULTS * 8) insertionSort(results.data, size);
  else radixSort(results.data, spare.take(size), size);
  return <i32>(size >> 3);
}

function insertionSort(keys: usize, size: usize): void {
  for (let next = keys + 8; next < keys + size; next += 8) {
    const key = load<u64>(next);
    let at = next;
    for (; at > keys && load<u64>(at - 8) > key; at -= 8) store<u64>(at, load<u64>(at - 8));
    store<u64>(at, key);
  }
}

function radixSort(keys: usize, other: usize, size: usize): void {
  let usedBits: u64 = 0;
  for (let at: usize = 0; at < size; at += 8) usedBits |= load<u64>(keys + at);
  let from = keys;
  for (let byte: usize = 0; byte < 8; byte++) {
    if (!((usedBits >> (byte * 8)) & 0xff)) continue;
    const to = from == keys ? other : keys;
    memory.fill(tallies, 0, 256 * 4);
    for (let at = from; at < from + size; at += 8) takeNext(tallies, load<u8>(at + byte));
    talliesToStarts(tallies, 256);
    for (let at = from; at < from + size; at += 8)
      store<u64>(to + takeNext(tallies, load<u8>(at + byte)) * 8, load<u64>(at));
    from = to;
  }
  if (from != keys) memory.copy(keys, from, size);
}

/** Adds one to a bucket's tally, and returns what it was. */
export function takeNext(tallies: usize, bucket: usize): usize {
  const tally = load<usize>(tallies + bucket * 4);
  store<usize>(tallies + bucket * 4, tally + 1);
  return tally;
}

export function talliesToStarts(tallies: usize, buckets: usize): void {
  let start: usize = 0;
  for (let at = tallies; at < tallies + buckets * 4; at += 4) {
    const tally = load<usize>(at);
    store<usize>(at, start);
    start += tally;
  }
}
