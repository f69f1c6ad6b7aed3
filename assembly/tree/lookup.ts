// Lookup by tag or by name. `field` is TAG or NAME_HASH. Names are only hashed here; the host compares them.
import { NAME_HASH, NO_NAME, NO_TAG, TAG } from '../layout';
import { Node, NONE } from '../memory/node';
import { KeyIndex } from './key-index';
import { List, listOf, WIDE } from './list';

/** FNV-1a. */
export function hashName(name: string): i32 {
  if (!name.length) return NO_NAME;
  let hash: u32 = 0x811c9dc5;
  for (let i = 0; i < name.length; i++) hash = (hash ^ name.charCodeAt(i)) * 0x01000193;
  return hash == NO_NAME ? 1 : hash;
}

export function setKey(node: Node, field: usize, key: i32): void {
  if (keyOf(node, field) == key) return;
  store<i32>(node.address + field, key);
  if (node.parent.exists) indexKey(listOf(node.parent), node, field);
}

export function indexKeys(list: List, child: Node): void {
  indexKey(list, child, TAG);
  indexKey(list, child, NAME_HASH);
}

/** Call this when the order changes. */
export function dropKeyIndexes(list: List): void {
  dropIndex(list, TAG);
  dropIndex(list, NAME_HASH);
}

export function firstWithKey(list: List, field: usize, key: i32): Node {
  // An index is built only once scanning has cost as much, so one lookup between sorts stays a scan.
  if (!load<usize>(indexLink(list, field)) && list.count > WIDE && list.scanned > list.length * 4) {
    buildIndex(list, field);
  }
  const index = load<usize>(indexLink(list, field));
  if (index) return changetype<KeyIndex>(index).first(list, key);
  const child = scanForKey(list, field, key, 0);
  if (list.count > WIDE) list.scanned += child.exists ? child.position : list.length;
  return child;
}

/** Whether another child has the key of the one that `firstWithKey` has just returned. */
export function isKeyShared(list: List, field: usize, first: Node): bool {
  const index = load<usize>(indexLink(list, field));
  if (index) return changetype<KeyIndex>(index).hasSecond(list, first);
  list.scanned += list.length - first.position;
  return scanForKey(list, field, keyOf(first, field), first.position + 1).exists;
}

export function scanForKey(list: List, field: usize, key: i32, from: u32): Node {
  for (let position = from; position < list.length; position++) {
    const child = list.at(position);
    if (child.exists && keyOf(child, field) == key) return child;
  }
  return NONE;
}

function keyOf(node: Node, field: usize): i32 {
  return load<i32>(node.address + field);
}

function indexLink(list: List, field: usize): usize {
  return changetype<usize>(list) + (field == TAG ? offsetof<List>('tagIndex') : offsetof<List>('nameIndex'));
}

function buildIndex(list: List, field: usize): void {
  const index = KeyIndex.create(list.count + (list.count >> 1), field);
  store<usize>(indexLink(list, field), changetype<usize>(index));
  // Back to front, each new entry is the top of its heap at once.
  for (let position = <i32>list.length - 1; position >= 0; position--) {
    const child = list.at(position);
    if (child.exists) indexKey(list, child, field);
  }
}

function indexKey(list: List, child: Node, field: usize): void {
  const index = load<usize>(indexLink(list, field));
  if (!index) return;
  const key = keyOf(child, field);
  if (key == (field == TAG ? NO_TAG : NO_NAME)) return;
  if (!changetype<KeyIndex>(index).add(key, child.position)) dropIndex(list, field);
}

function dropIndex(list: List, field: usize): void {
  const link = indexLink(list, field);
  if (load<usize>(link)) changetype<KeyIndex>(load<usize>(link)).free();
  store<usize>(link, 0);
  list.scanned = 0;
}
