// The loops that draw a run of records with one image and state. Each returns the first record after the run,
// which also ends at a sprite so small that it needs a shrunk picture.
// They are kept apart because one loop that served every case took nearly twice as long on upright sprites.
import { heap } from '../../core/instance.js';
import { A, B, C, D, RECORD_WORDS, STAMP, STATE, TX, TY } from '../../core/records.js';
import { NUDGE } from '../../draw/snap.js';
import type { Size } from '../../geometry.js';
import { MOST_TEXELS_A_PIXEL } from '../../paint/shrunk.js';
import type { Target } from './target.js';

export function drawUprightRun(
  { context }: Target,
  image: CanvasImageSource,
  { width, height }: Size,
  record: number,
  end: number,
): number {
  const { i32, f32 } = heap;
  const stamp = i32[record + STAMP];
  const state = i32[record + STATE];
  const first = record;
  do {
    const across = f32[record + A]!;
    const down = f32[record + D]!;
    if (record > first && (across * MOST_TEXELS_A_PIXEL < width || down * MOST_TEXELS_A_PIXEL < height))
      break;
    const x = f32[record + TX]! + (across === width ? 0 : NUDGE);
    const y = f32[record + TY]! + (down === height ? 0 : NUDGE);
    context.drawImage(image, x, y, across, down);
    record += RECORD_WORDS;
  } while (record < end && i32[record + STAMP] === stamp && i32[record + STATE] === state);
  return record;
}

export function drawTurnedRun(
  target: Target,
  image: CanvasImageSource,
  { width, height }: Size,
  record: number,
  end: number,
): number {
  const { context } = target;
  const { i32, f32 } = heap;
  const stamp = i32[record + STAMP];
  const state = i32[record + STATE];
  const first = record;
  const narrowest = (width / MOST_TEXELS_A_PIXEL) ** 2;
  const lowest = (height / MOST_TEXELS_A_PIXEL) ** 2;
  do {
    const isNarrow = f32[record + A]! ** 2 + f32[record + B]! ** 2 < narrowest;
    if (record > first && (isNarrow || f32[record + C]! ** 2 + f32[record + D]! ** 2 < lowest)) break;
    setTransform(target, f32, record);
    context.drawImage(image, 0, 0, 1, 1);
    record += RECORD_WORDS;
  } while (record < end && i32[record + STAMP] === stamp && i32[record + STATE] === state);
  return record;
}

/** From the matrix that a record, or a quad, starts with. */
export function setTransform({ context, x, y }: Target, f32: Float32Array, at: number): void {
  context.setTransform(
    f32[at + A]!,
    f32[at + B]!,
    f32[at + C]!,
    f32[at + D]!,
    f32[at + TX]! - x,
    f32[at + TY]! - y,
  );
}
