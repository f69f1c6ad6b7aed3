// What the stages hand on, as offsets in the scratch block. A group is up to four pixels side by side in one triangle.
// Groups are listed, placed and blended in three flat loops: nested ones would spend more on mispredictions.
import { scratch } from './list';

/** Groups wait until there are this many. Up to three more may be listed with the last. */
export const BATCH = 64;
const MOST_LISTED = BATCH + 4;

/** The target's left, top and the bytes in a row, as i32s, and then the address of its first pixel. */
export const TARGET = 16;
/** The triangle's planes. Each is a value at its pixel of reference, and how that changes across and down. */
export const REFERENCE = 32;
/** For u and v, in 256ths of a texel of the image, as two f32s each. */
export const UV = 48;
export const UV_ACROSS = 56;
export const UV_DOWN = 64;
/** An f32 that they have had added, so that they count from where sampling does. It is the same for all of a part. */
export const START = 72;
/** For its premultiplied colour, in 256ths, as four f32s each. */
export const COLOR = 80;
export const COLOR_ACROSS = 96;
export const COLOR_DOWN = 112;

// What is worked out once for each part.
/** Its light colour as a plane has it, and that as 16-bit lanes, for even and odd bytes. */
export const LIGHT = 128;
export const LIGHT_EVEN = 144;
export const LIGHT_ODD = 160;
/** Its cut, in the units of u and v. */
export const CUT = 176;

/** For each listed group, two u16s: its column and row in the target. */
export const GROUPS = 192;
/** For each, an i32: how many pixels of the row's span are left. */
export const LENGTHS = GROUPS + MOST_LISTED * 4;

/** For each placed group: where to sample, by how much to multiply, and where that goes. */
export const PLACES = LENGTHS + MOST_LISTED * 4;
export const PLACE_OFFSETS = 0;
export const PLACE_PART_X = 16;
export const PLACE_PART_Y = 32;
export const PLACE_EVEN = 48;
export const PLACE_ODD = 64;
export const PLACE_PIXELS = 80;
export const PLACE_SIZE = 96;

/** One of a plane's numbers, in all four lanes. */
export function spread(offset: usize): v128 {
  return v128.load32_splat(scratch + offset);
}
