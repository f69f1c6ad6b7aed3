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

const WORDS = Array.from({ length: layout.NODE_SIZE / 4 }, (_, word) => word * 4).filter(
  (field) =>
    !LINKS.includes(field) &&
    field !== layout.ARRIVAL &&
    (field < layout.BOUNDS || field >= layout.BOUNDS + BOUNDS_SIZE),
);

/** What a row held. Nodes that leave together tend to differ only in these three, so they share the rest. */
export interface RowCopy {
  readonly x: number;
  readonly y: number;
  readonly arrival: number;
  /** The words, then any extras. */
  readonly rest: readonly number[];
}

/** Of the last row that was copied, without its extras. It starts with fractions, so that V8 makes copies hold doubles. */
let lastRest = WORDS.map(() => FRACTION);

export function copyOut(at: Address): RowCopy {
  const { i32, f64 } = heap;
  const position = i32[(at + layout.PLACE) >> 2]! >> 3;
  const extras = i32[(at + layout.EXTRAS) >> 2]!;
  let rest = lastRest;
  for (let i = 0; i < rest.length; i++) {
    const value = i32[(at + WORDS[i]!) >> 2]!;
    if (value === rest[i]) continue;
    if (rest === lastRest) rest = rest.slice();
    rest[i] = value;
  }
  lastRest = rest;
  if (extras) {
    rest = rest.slice();
    for (let offset = 0; offset < layout.EXTRAS_SIZE; offset += 4) rest.push(readInt(extras + offset));
  }
  return { x: f64[position]!, y: f64[position + 1]!, arrival: i32[(at + layout.ARRIVAL) >> 2]!, rest };
}

export function copyIn(at: Address, { x, y, arrival, rest }: RowCopy): void {
  const place = readInt(at + layout.PLACE);
  writeFloat(place + layout.PLACE_X, x);
  writeFloat(place + layout.PLACE_Y, y);
  writeInt(at + layout.ARRIVAL, arrival);
  let next = 0;
  for (const field of WORDS) writeInt(at + field, rest[next++]!);
  writeInt(at + layout.FLAGS, readInt(at + layout.FLAGS) & ~layout.CACHE_FLAGS);
  for (let offset = 0; next < rest.length; offset += 4)
    writeInt(core.ensureExtras(at) + offset, rest[next++]!);
}
