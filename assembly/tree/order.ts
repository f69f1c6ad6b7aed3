// Local order: z, arrival numbers and the lazy sort.
//
// Sorting a wide list is put off, because a frame needs only the children in view to be in order. The sort is
// then "owed", and is paid when something reads stored order. Keys that change meanwhile are journalled, so the
// list still ends up as it would have been had it been sorted on time.
import { DISORDERED, MAY_TIE, SNAPSHOT_VALID, SORTED } from '../layout';
import {
  entries,
  ENTRY_SIZE,
  HIGH_KEY,
  LOW_KEY,
  MIDDLE_KEY,
  pushEntry,
  reserveEntries,
  signedKey,
  sortBy,
  spareBytes,
} from '../math/sort';
import { tally } from '../memory/counters';
import { clearRareFlag, extrasOf, hasRareFlag } from '../memory/extras';
import { Node, nodeAt } from '../memory/node';
import { ensureExtras } from '../memory/slots';
import { List, listOf, WIDE } from './list';
import { dropKeyIndexes, indexKeys } from './lookup';

const LAST_ARRIVAL: u32 = 0x7fffffff;

/** The keys that the child at a position had before a change. */
@unmanaged
class Change {
  position: u32;
  localZ: i32;
  arrival: u32;
}

const CHANGE_SIZE: usize = 12;

/** Adds a child to the sort table, keyed for sortEntriesByLocalOrder. */
export function pushLocalOrderEntry(child: Node): void {
  inline.always(pushEntry(child.address, child.position, child.arrival, signedKey(child.localZ)));
}

/** Equal keys keep their order in the table. */
export function sortEntriesByLocalOrder(): void {
  sortBy(MIDDLE_KEY);
  sortBy(HIGH_KEY);
}

export function sortEntriesByPosition(): void {
  sortBy(LOW_KEY);
}

/** Makes sure that `list.nextArrival` can be given out. */
export function prepareArrival(list: List): void {
  if (list.nextArrival > LAST_ARRIVAL) renumberArrivals(list);
}

export function renewArrival(child: Node, localZ: i32): void {
  const list = listOf(child.parent);
  prepareArrival(list);
  const arrival = list.nextArrival;
  inline.always(changeKeys(list, child, localZ, arrival));
}

export function assignArrival(child: Node, arrival: u32): void {
  ensureExtras(child.parent);
  changeKeys(listOf(child.parent), child, child.localZ, arrival);
  extrasOf(child.parent).rareFlags |= <u16>MAY_TIE;
}

/** Sorts the list if it is flagged, or promises to. */
export function sortChildren(parent: Node): void {
  if (!parent.has(DISORDERED)) return;
  const list = listOf(parent);
  // Reserve the memory now: merely reading the children carries out a postponed sort, and that must not fail.
  reserveEntries(list.length);
  // Equal keys keep stored order, so with ties every sort depends on the one before.
  const mayTie = hasRareFlag(parent, MAY_TIE);
  if (mayTie) payOwedSort(list);
  list.owedLength = list.length;
  list.journal.size = 0;
  parent.clear(DISORDERED | SNAPSHOT_VALID);
  if (mayTie && !hasEqualArrivals(list)) {
    clearRareFlag(parent, MAY_TIE);
    list.sortedArrival = 0;
  }
  if (mayTie || list.count <= WIDE) payOwedSort(list);
}

function hasEqualArrivals(list: List): bool {
  fillEntries(list, list.length);
  sortBy(MIDDLE_KEY);
  for (let entry = entries.data + ENTRY_SIZE; entry < entries.end; entry += ENTRY_SIZE) {
    if (load<u32>(entry, MIDDLE_KEY) == load<u32>(entry - ENTRY_SIZE, MIDDLE_KEY)) return true;
  }
  return false;
}

/** Carries out a sort that a frame put off, and closes the holes. Call it before reading stored order. */
export function payOwedSort(list: List): void {
  const owedLength = list.owedLength;
  if (!owedLength) return;
  swapJournalledKeys(list, true);
  fillEntriesInOrder(list, owedLength);
  swapJournalledKeys(list, false);
  let length: u32 = 0;
  const end = entries.end;
  for (let entry = entries.data; entry < end; entry += ENTRY_SIZE) list.put(length++, nodeAt(entry));
  tally(SORTED, length);
  dropKeyIndexes(list);
  list.length = moveDown(list, owedLength, list.length, length);
  list.owedLength = 0;
  list.journal.size = 0;
}

/** It does not carry out a postponed sort, nor touch the children before the first hole. */
export function closeHoles(list: List): void {
  // The journal names children by position. While they move, it names them by address.
  const journal = list.journal;
  let kept = journal.data;
  for (let change = journal.data; change < journal.end; change += CHANGE_SIZE) {
    const child = list.at(changetype<Change>(change).position);
    if (!child.exists) continue;
    memory.copy(kept, change, CHANGE_SIZE);
    changetype<Change>(kept).position = child.address;
    kept += CHANGE_SIZE;
  }
  const owedLength = moveDown(list, 0, list.owedLength, 0);
  list.length = moveDown(list, list.owedLength, list.length, owedLength);
  list.owedLength = owedLength;
  journal.size = owedLength ? kept - journal.data : 0;
  for (let change = journal.data; change < kept; change += CHANGE_SIZE) {
    changetype<Change>(change).position = nodeAt(change).position;
  }
}

/** Packs the children between two positions together from `target` on. Returns where they then end. */
function moveDown(list: List, from: u32, to: u32, target: u32): u32 {
  for (; from < to; from++) {
    const child = list.at(from);
    if (!child.exists) continue;
    if (from != target) {
      list.put(target, child);
      indexKeys(list, child);
    }
    target++;
  }
  return target;
}

/** Fills the sort table from the start of a list. */
export function fillEntries(list: List, length: u32): void {
  entries.size = 0;
  for (let position: u32 = 0; position < length; position++) {
    const child = list.at(position);
    if (child.exists) inline.always(pushLocalOrderEntry(child));
  }
}

/** Like fillEntries, but in local order. Only the entries' children mean anything afterwards. */
function fillEntriesInOrder(list: List, length: u32): void {
  const firstNew = list.sortedArrival;
  const newCount = list.nextArrival - firstNew;
  // Children that were added since the sort was put off have no room in the table.
  if (newCount > length * 2 || hasRareFlag(list.from(0).parent, MAY_TIE)) {
    fillEntries(list, length);
    sortBy(MIDDLE_KEY);
    list.sortedArrival = entries.size ? load<u32>(entries.end - ENTRY_SIZE, MIDDLE_KEY) + 1 : 0;
    sortBy(HIGH_KEY);
    return;
  }

  // The new arrival numbers are dense and distinct, so each can go straight to its place in a table.
  const table = spareBytes();
  memory.fill(table, 0, newCount * 8);
  let entry = entries.data;
  for (let position: u32 = 0; position < length; position++) {
    const child = list.at(position);
    if (!child.exists) continue;
    // With no branch on what a row holds, the waits for many rows overlap. An old child goes straight to its entry.
    const isOld = child.arrival < firstNew;
    const target = select(entry, table + (child.arrival - firstNew) * 8, isOld);
    store<usize>(target, child.address);
    store<u32>(target, signedKey(child.localZ), LOW_KEY);
    entry += usize(isOld) * ENTRY_SIZE;
  }
  let sortedArrival = firstNew;
  for (let index: u32 = 0; index < newCount; index++) {
    if (!load<usize>(table + index * 8)) continue;
    store<u64>(entry, load<u64>(table + index * 8));
    entry += ENTRY_SIZE;
    sortedArrival = firstNew + index + 1;
  }
  entries.size = entry - entries.data;
  list.sortedArrival = sortedArrival;
  sortBy(LOW_KEY);
}

function changeKeys(list: List, child: Node, localZ: i32, arrival: u32): void {
  if (list.owedLength) journalKeys(list, child);
  child.localZ = localZ;
  child.arrival = arrival;
  list.topZ = max(list.topZ, localZ);
  list.nextArrival = max(list.nextArrival, arrival + 1);
  child.parent.raise(DISORDERED);
}

function journalKeys(list: List, child: Node): void {
  if (list.journal.size >= list.count * CHANGE_SIZE) {
    payOwedSort(list);
    return;
  }
  const change = changetype<Change>(list.journal.push(CHANGE_SIZE));
  change.position = child.position;
  change.localZ = child.localZ;
  change.arrival = child.arrival;
}

/** Backwards, this undoes the journalled changes; forwards, it then redoes them. */
function swapJournalledKeys(list: List, backwards: bool): void {
  const journal = list.journal;
  for (let offset: usize = 0; offset < journal.size; offset += CHANGE_SIZE) {
    const change = changetype<Change>(backwards ? journal.end - CHANGE_SIZE - offset : journal.data + offset);
    const child = list.at(change.position);
    if (!child.exists) continue;
    const localZ = child.localZ;
    const arrival = child.arrival;
    child.localZ = change.localZ;
    child.arrival = change.arrival;
    change.localZ = localZ;
    change.arrival = arrival;
  }
}

/** Numbers arrivals from 1 again, keeping their order and their ties. */
function renumberArrivals(list: List): void {
  reserveEntries(list.count);
  payOwedSort(list);
  fillEntries(list, list.length);
  sortBy(MIDDLE_KEY);
  let rank: u32 = 0;
  let previous: u32 = u32.MAX_VALUE;
  for (let entry = entries.data; entry < entries.end; entry += ENTRY_SIZE) {
    const child = nodeAt(entry);
    if (child.arrival != previous) rank++;
    previous = child.arrival;
    child.arrival = rank;
  }
  list.nextArrival = rank + 1;
  list.sortedArrival = 0;
}
