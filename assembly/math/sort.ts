// The one sort: stable and linear, over a shared table of entries with three unsigned keys each.
// To sort by several keys, sort by each in turn, the least significant first.
import { Buffer, BUFFER_SIZE } from '../memory/buffer';

export const ENTRY_SIZE: usize = 16;
export const LOW_KEY: usize = 4;
export const MIDDLE_KEY: usize = 8;
export const HIGH_KEY: usize = 12;

const INSERTION_LIMIT: usize = 24;
const HIGH_HALF: u64 = u64.MAX_VALUE << 32;
const WIDEST_DIGIT = 11;

/** Each entry is a value, then its keys. */
export const entries = changetype<Buffer>(memory.data(BUFFER_SIZE, 4));
const spare = changetype<Buffer>(memory.data(BUFFER_SIZE, 4));
const buckets = memory.data(4 << WIDEST_DIGIT, 16);

/** After this, sorting up to `count` entries allocates nothing. */
export function reserveEntries(count: usize): void {
  entries.reserve(count * ENTRY_SIZE);
  spare.reserve(count * ENTRY_SIZE);
}

/** As much scratch space as the reserved entries take. Sorting overwrites it. */
export function spareBytes(): usize {
  return spare.data;
}

export function pushEntry(value: usize, low: u32, middle: u32, high: u32): void {
  const entry = entries.push(ENTRY_SIZE);
  store<usize>(entry, value);
  store<u32>(entry, low, LOW_KEY);
  store<u32>(entry, middle, MIDDLE_KEY);
  store<u32>(entry, high, HIGH_KEY);
}

export function signedKey(value: i32): u32 {
  return (<u32>value) ^ 0x80000000;
}

/** Writes a number across the low and middle keys. -0 equals 0. */
export function setFloatKey(entry: usize, value: f64): void {
  const bits = reinterpret<i64>(value);
  // Negating, not inverting, keeps the low half of a round number zero, which spares its passes.
  store<i64>(entry, bits < 0 ? -bits : bits | i64.MIN_VALUE, LOW_KEY);
}

/** Few numbers share their high half but not their low, so it first tries to put just those right by insertion. */
export function sortByFloatKey(): void {
  sortBy(MIDDLE_KEY);
  if (insertionSort(LOW_KEY, u64.MAX_VALUE, entries.size)) return;
  sortBy(LOW_KEY);
  sortBy(MIDDLE_KEY);
}

export function sortBy(key: usize): void {
  if (entries.size <= INSERTION_LIMIT * ENTRY_SIZE) insertionSort(key - 4, HIGH_HALF, usize.MAX_VALUE);
  else radixSort(key);
}

/** By the bits of `mask` in the eight bytes at `key`. It stops, and returns false, once it has moved `allowed` bytes. */
function insertionSort(key: usize, mask: u64, allowed: usize): bool {
  const start = entries.data;
  const end = entries.end;
  for (let next = start + ENTRY_SIZE; next < end; next += ENTRY_SIZE) {
    const entry = load<v128>(next);
    const rank = load<u64>(next + key) & mask;
    let place = next;
    for (; place > start && (load<u64>(place - ENTRY_SIZE + key) & mask) > rank; place -= ENTRY_SIZE) {
      store<v128>(place, load<v128>(place - ENTRY_SIZE));
    }
    store<v128>(place, entry);
    if (next - place > allowed) return false;
    allowed -= next - place;
  }
  return true;
}

/** Spends passes only on the bits in which the keys differ. */
function radixSort(key: usize): void {
  const end = entries.end;
  const first = load<u32>(entries.data + key);
  let least = first;
  let greatest = first;
  let differing: u32 = 0;
  let descents = 0;
  for (let at = entries.data + key; at < end; at += ENTRY_SIZE) {
    const rank = load<u32>(at);
    descents |= i32(rank < greatest);
    least = min(least, rank);
    greatest = max(greatest, rank);
    differing |= rank ^ first;
  }
  if (!descents) return;

  spare.reserve(entries.size);
  spare.size = entries.size;
  const lowestBit = <i32>ctz(differing);
  const bits = 32 - <i32>clz(greatest - least) - lowestBit;
  const widest = entries.size < 512 * ENTRY_SIZE ? 8 : WIDEST_DIGIT;
  const passes = (bits + widest - 1) / widest;
  const digitBits = (bits + passes - 1) / passes;
  for (let pass = 0; pass < passes; pass++) {
    distribute(key, least, lowestBit + pass * digitBits, (1 << digitBits) - 1);
    entries.swap(spare);
  }
}

function distribute(key: usize, least: u32, shift: u32, mask: u32): void {
  const end = entries.end;
  memory.fill(buckets, 0, (mask + 1) * 4);
  for (let at = entries.data + key; at < end; at += ENTRY_SIZE) {
    const bucket = (((load<u32>(at) - least) >> shift) & mask) * 4;
    store<usize>(bucket, load<usize>(bucket, buckets) + ENTRY_SIZE, buckets);
  }
  let place = spare.data;
  for (let bucket: usize = 0; bucket <= mask * 4; bucket += 4) {
    const size = load<usize>(bucket, buckets);
    store<usize>(bucket, place, buckets);
    place += size;
  }
  for (let entry = entries.data; entry < end; entry += ENTRY_SIZE) {
    const bucket = (((load<u32>(entry + key) - least) >> shift) & mask) * 4;
    const target = load<usize>(bucket, buckets);
    store<v128>(target, load<v128>(entry));
    store<usize>(bucket, target + ENTRY_SIZE, buckets);
  }
}
