// The one reader of the core's draw records. A record is named by the index of its first word in the core's memory.
import * as layout from '../../assembly/layout.js';
import type { AffineTransform, Rect } from '../geometry.js';
import { heap, readInt } from './instance.js';

// A record's words, for the loops that read thousands of them straight from a view.
export const RECORD_WORDS = layout.RECORD_SIZE / 4;
export const A = layout.RECORD_A / 4;
export const B = layout.RECORD_B / 4;
export const C = layout.RECORD_C / 4;
export const D = layout.RECORD_D / 4;
export const TX = layout.RECORD_TX / 4;
export const TY = layout.RECORD_TY / 4;
export const STATE = layout.RECORD_STATE / 4;
export const ID = layout.RECORD_ID / 4;
export const COLOR = layout.RECORD_COLOR / 4;
export const STAMP = layout.RECORD_STAMP / 4;

/** The state bits of the two records around a group. */
export const BRACKETS = layout.OP_PUSH_CLIP | layout.OP_POP_CLIP;
/** A record with none of these state bits is a sprite's. */
export const OPS = layout.ANY_OP;

/** The start of what the core has last published: records, or patches. */
export function firstRecord(): number {
  return readInt(layout.RECORDS) >> 2;
}

export function endOfRecords(): number {
  return (readInt(layout.RECORDS) + readInt(layout.RECORDS_SIZE)) >> 2;
}

export function stateOf(record: number): number {
  return heap.i32[record + STATE]!;
}

export function idOf(record: number): number {
  return heap.i32[record + ID]!;
}

export function colorOf(record: number): number {
  return heap.i32[record + COLOR]!;
}

export function stampOf(record: number): number {
  return heap.i32[record + STAMP]!;
}

/** For a sprite's record: a packed colour to mix it with, by the amount in the high byte. 0 if there is none. */
export function flashOf(record: number): number {
  return stateOf(record) & layout.FLASHED ? heap.i32[record + layout.RECORD_FLASH / 4]! : 0;
}

export function blendIn(state: number): number {
  return (state >> layout.STATE_BLEND_SHIFT) & 7;
}

export function readMatrix(record: number, matrix: AffineTransform): void {
  const { f32 } = heap;
  matrix.a = f32[record + A]!;
  matrix.b = f32[record + B]!;
  matrix.c = f32[record + C]!;
  matrix.d = f32[record + D]!;
  matrix.tx = f32[record + TX]!;
  matrix.ty = f32[record + TY]!;
}

/** The pixels that a record with an op can touch. Only a bracket's box includes antialiasing. */
export function readBox(record: number, box: Rect): Rect {
  const near = heap.i32[record + layout.RECORD_BOX / 4]!;
  const far = heap.i32[record + layout.RECORD_BOX / 4 + 1]!;
  box.x = 0 - ((near << 16) >> 16);
  box.y = 0 - (near >> 16);
  box.width = ((far << 16) >> 16) - box.x;
  box.height = (far >> 16) - box.y;
  return box;
}

/** The pop that matches a push, or `end` if the list stops short of it. */
export function popAfter(record: number, end: number): number {
  for (let open = 0; record < end; record += RECORD_WORDS) {
    if (stateOf(record) & layout.OP_PUSH_CLIP) open++;
    else if (stateOf(record) & layout.OP_POP_CLIP && --open === 0) break;
  }
  return record;
}

/** Makes a record of the last frame differ from the next frame's, so that its pixels are painted again. */
export function spoil(record: number): void {
  heap.i32[record + STAMP] = ~stampOf(record);
}

export function readPatchArea(patch: number, area: Rect): Rect {
  const { i32 } = heap;
  area.x = i32[patch]!;
  area.y = i32[patch + 1]!;
  area.width = i32[patch + 2]! - area.x;
  area.height = i32[patch + 3]! - area.y;
  return area;
}

export function firstRecordOfPatch(patch: number): number {
  return patch + layout.PATCH_HEADER_SIZE / 4;
}

/** Where its records end, and the next patch begins. */
export function endOfPatch(patch: number): number {
  return firstRecordOfPatch(patch) + (heap.i32[patch + layout.PATCH_SIZE / 4]! >> 2);
}
