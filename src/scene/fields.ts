// Reading and writing a node's slot. These run for every moving node every frame, and make no core call
// unless the node was asleep.
import {
  ASLEEP,
  CENTRED_LEAF,
  CHANGED,
  EXTRAS,
  FLAGS,
  PARENT,
  PLACE_MARK,
  RARE_FLAGS,
  TOUCHED,
} from '../../assembly/layout.js';
import { finite } from '../checks.js';
import type { Address } from '../core/exports.js';
import { core, heap, readFloat, readInt, writeFloat, writeInt } from '../core/instance.js';
import type { NodeHandle } from './handle.js';
import { TRACKED, WATCHED } from './life.js';
import type { Node } from './node.js';
import { addressOf } from '../core/parking.js';
import { nodeAt } from './occupants.js';
import { logTouch } from './tracking.js';

let watcher: (node: NodeHandle) => void;

/** It hears of each edit to a WATCHED node, except a plain move. The edit may not have been written yet. */
export function watchEdits(callback: (node: NodeHandle) => void): void {
  watcher = callback;
}

/** Tells the node's stage, if it has one, that its next frame may differ. */
export function noteEdit(node: NodeHandle): void {
  if (node.$context !== null) node.$context.edited = true;
  if (node.$life & WATCHED) watcher(node);
}

/** Tells the next frame that the node has changed, clears some flags, and returns its address. */
export function touch(node: NodeHandle, clearing: number = 0): Address {
  const at = node.$at || addressOf(node);
  if (node.$context !== null) node.$context.edited = true;
  if (node.$life & (WATCHED | TRACKED)) {
    noteEdit(node);
    if (node.$life & TRACKED) logTouch(at);
  }
  // Spelt out, because with the waking in a helper, minified builds make garbage here.
  const index = (at + FLAGS) >> 2;
  const flags = heap.i32[index]!;
  heap.i32[index] = (flags & ~(clearing | CENTRED_LEAF)) | TOUCHED;
  const mark = heap.i32[(node.$placeAt + PLACE_MARK) >> 2]!;
  if (mark !== 0) heap.u8[mark]! |= CHANGED;
  if (flags & ASLEEP) core.wake(at);
  return at;
}

/** Like `touch`, for a change that cannot alter the node's bounds. A node that is out of view sleeps through it. */
export function touchLook(node: NodeHandle, clearing: number = 0): Address {
  const at = addressOf(node);
  noteEdit(node);
  const index = (at + FLAGS) >> 2;
  const flags = heap.i32[index]!;
  heap.i32[index] = flags & ~clearing;
  const mark = heap.i32[(node.$placeAt + PLACE_MARK) >> 2]!;
  if (mark !== 0) heap.u8[mark]! |= CHANGED;
  if (flags & ASLEEP) core.noteNewLook(at);
  return at;
}

export function getNumber(node: NodeHandle, field: number): number {
  return readFloat(addressOf(node) + field);
}

export function setNumber(node: NodeHandle, field: number, what: string, value: number): void {
  if (!Number.isFinite(value)) finite(node, what, value);
  const index = (touch(node) + field) >> 3;
  heap.f64[index] = value;
}

/** Sets two neighbouring fields. */
export function setPair(
  node: NodeHandle,
  field: number,
  what: string,
  first: unknown,
  second: unknown,
): void {
  if (!Number.isFinite(first) || !Number.isFinite(second))
    finite(node, what, Number.isFinite(first) ? second : first);
  const index = (touch(node) + field) >> 3;
  heap.f64[index] = first as number;
  heap.f64[index + 1] = second as number;
}

export function getInt(node: NodeHandle, field: number): number {
  return readInt(addressOf(node) + field);
}

export function hasFlag(node: NodeHandle, flag: number): boolean {
  return (getInt(node, FLAGS) & flag) !== 0;
}

export function setFlag(node: NodeHandle, flag: number, on: boolean): void {
  writeFlag(touch(node), flag, on);
}

/** Like `setFlag`, but lets the node sleep on if the flag is that way already. */
export function updateFlag(node: NodeHandle, flag: number, on: boolean): void {
  if (hasFlag(node, flag) !== on) setFlag(node, flag, on);
}

/** For flags that cannot alter the node's bounds. */
export function setLookFlag(node: NodeHandle, flag: number, on: boolean): void {
  writeFlag(touchLook(node), flag, on);
}

/** For flags that no frame depends on, or a node that has been touched already. */
export function writeFlag(at: Address, flag: number, on: boolean): void {
  const flags = readInt(at + FLAGS);
  writeInt(at + FLAGS, on ? flags | flag : flags & ~flag);
}

export function hasRareFlag(node: NodeHandle, flag: number): boolean {
  const extras = getInt(node, EXTRAS);
  return extras !== 0 && (readInt(extras + RARE_FLAGS) & flag) !== 0;
}

export function setRareFlag(node: NodeHandle, flag: number, on: boolean): void {
  if (hasRareFlag(node, flag) === !!on) return;
  const at = core.ensureExtras(node.$at) + RARE_FLAGS;
  writeInt(at, readInt(at) ^ flag);
  touch(node);
}

export function getExtra(node: NodeHandle, field: number): number {
  const extras = getInt(node, EXTRAS);
  return extras && readFloat(extras + field);
}

/** Sets neighbouring extras, and the flag that tells the core to read them. */
export function setExtras(
  node: NodeHandle,
  field: number,
  flag: number,
  what: string,
  values: unknown[],
): void {
  const numbers = values.map((value) => finite(node, what, value));
  const extras = core.ensureExtras(addressOf(node));
  numbers.forEach((value, i) => writeFloat(extras + field + i * 8, value));
  writeFlag(touch(node), flag, true);
}

export function parentOf(node: NodeHandle): Node | null {
  return nodeAt(getInt(node, PARENT));
}
