// Copies a node's row out of the core and back. Every word is kept unless it is listed as the slot's own, so a field
// added to the layout cannot be forgotten.
import * as layout from '../../assembly/layout.js';
import { FRACTION } from '../fraction.js';
import type { Address } from './exports.js';
import { core, heap, readInt, writeFloat, writeInt } from './instance.js';

/** Not copied: the slot's links to other slots. Nor are its bounds, which matter only while the node sleeps. */
// prettier-ignore
const LINKS = [
  layout.ID, layout.CHILDREN, layout.PARENT, layout.POSITION, layout.NEXT, layout.PREVIOUS, layout.CHAIN, layout.EXTRAS,
  layout.PLACE, layout.RUN,
];
const BOUNDS_SIZE = 32;

/** Only to make copies smaller: an f64 that is not listed is kept as two words. */
// prettier-ignore
const FLOATS = [
  layout.SCALE_X, layout.SCALE_Y, layout.WIDTH, layout.HEIGHT, layout.ANCHOR_X,
  layout.ANCHOR_Y, layout.ROTATION_X, layout.ROTATION_Y, layout.GLOBAL_Z,
];

const WORDS = Array.from({ length: layout.NODE_SIZE / 4 }, (_, word) => word * 4).filter(
  (field) =>
    !LINKS.includes(field) &&
    !FLOATS.includes(field & ~7) &&
    (field < layout.BOUNDS || field >= layout.BOUNDS + BOUNDS_SIZE),
);

/** Each copy starts from this, so that V8 makes it an array of doubles of the right length at once. */
const BLANK_VALUES = [...WORDS, ...FLOATS, layout.PLACE_X, layout.PLACE_Y].map(() => FRACTION);

/**
 * The words, the floats, the position, then any extras. Extras are copied as words, because two words read as one f64 could be a NaN,
 * whose bits JavaScript may change.
 */
export function copyOut(at: Address): number[] {
  const { i32, f64 } = heap;
  const values = BLANK_VALUES.slice();
  let next = 0;
  for (const field of WORDS) values[next++] = i32[(at + field) >> 2]!;
  for (const field of FLOATS) values[next++] = f64[(at + field) >> 3]!;
  const place = readInt(at + layout.PLACE);
  values[next++] = f64[(place + layout.PLACE_X) >> 3]!;
  values[next++] = f64[(place + layout.PLACE_Y) >> 3]!;
  const extras = readInt(at + layout.EXTRAS);
  if (extras)
    for (let offset = 0; offset < layout.EXTRAS_SIZE; offset += 4) values.push(readInt(extras + offset));
  return values;
}

export function copyIn(at: Address, values: number[]): void {
  let next = 0;
  for (const field of WORDS) writeInt(at + field, values[next++]!);
  for (const field of FLOATS) writeFloat(at + field, values[next++]!);
  const place = readInt(at + layout.PLACE);
  writeFloat(place + layout.PLACE_X, values[next++]!);
  writeFloat(place + layout.PLACE_Y, values[next++]!);
  writeInt(at + layout.FLAGS, readInt(at + layout.FLAGS) & ~layout.CACHE_FLAGS);
  for (let offset = 0; next < values.length; offset += 4)
    writeInt(core.ensureExtras(at) + offset, values[next++]!);
}
