// The loops that draw a run of records with one picture and state. Each returns the first record after the run.
// They are kept apart because one loop that served every case took nearly twice as long on upright sprites.
import * as layout from '../../../assembly/layout.js';
import { heap } from '../../core/instance.js';
import type { Drawable } from './tint.js';

/** Upright sprites that show all of their source. */
export function drawWhole(
  context: CanvasRenderingContext2D,
  picture: Drawable,
  record: number,
  end: number,
): number {
  const { source } = picture;
  const { i32, f32 } = heap;
  do {
    context.drawImage(
      source,
      f32[record + layout.RECORD_TX / 4]!,
      f32[record + layout.RECORD_TY / 4]!,
      f32[record + layout.RECORD_A / 4]!,
      f32[record + layout.RECORD_D / 4]!,
    );
    record += layout.RECORD_SIZE / 4;
  } while (record < end && isLikePrevious(i32, record));
  return record;
}

/** Upright sprites that show part of their source. */
export function drawPart(
  context: CanvasRenderingContext2D,
  picture: Drawable,
  record: number,
  end: number,
): number {
  const { source, x, y, width, height } = picture;
  const { i32, f32 } = heap;
  do {
    context.drawImage(
      source,
      x,
      y,
      width,
      height,
      f32[record + layout.RECORD_TX / 4]!,
      f32[record + layout.RECORD_TY / 4]!,
      f32[record + layout.RECORD_A / 4]!,
      f32[record + layout.RECORD_D / 4]!,
    );
    record += layout.RECORD_SIZE / 4;
  } while (record < end && isLikePrevious(i32, record));
  return record;
}

export function drawTurned(
  context: CanvasRenderingContext2D,
  picture: Drawable,
  record: number,
  end: number,
): number {
  const { source, whole, x, y, width, height } = picture;
  const { i32, f32 } = heap;
  do {
    setTransform(context, f32, record);
    if (whole) context.drawImage(source, 0, 0, 1, 1);
    else context.drawImage(source, x, y, width, height, 0, 0, 1, 1);
    record += layout.RECORD_SIZE / 4;
  } while (record < end && isLikePrevious(i32, record));
  return record;
}

export function setTransform(context: CanvasRenderingContext2D, f32: Float32Array, record: number): void {
  context.setTransform(
    f32[record + layout.RECORD_A / 4]!,
    f32[record + layout.RECORD_B / 4]!,
    f32[record + layout.RECORD_C / 4]!,
    f32[record + layout.RECORD_D / 4]!,
    f32[record + layout.RECORD_TX / 4]!,
    f32[record + layout.RECORD_TY / 4]!,
  );
}

function isLikePrevious(i32: Int32Array, record: number): boolean {
  const previous = record - layout.RECORD_SIZE / 4;
  return (
    i32[record + layout.RECORD_STAMP / 4] === i32[previous + layout.RECORD_STAMP / 4] &&
    i32[record + layout.RECORD_STATE / 4] === i32[previous + layout.RECORD_STATE / 4]
  );
}
