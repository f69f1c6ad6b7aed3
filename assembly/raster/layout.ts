// What the compositor and the host both read from the compositor's memory. Offsets are in bytes.
// It has to stay valid in both AssemblyScript and TypeScript.

// A command draws one image. Its f32 matrix takes the unit square, measured down from the image's top left, to device
// pixels. Any numbers are safe. A list of commands runs from back to front.
export const COMMAND_SIZE = 32;
export const COMMAND_A = 0;
export const COMMAND_B = 4;
export const COMMAND_C = 8;
export const COMMAND_D = 12;
export const COMMAND_TX = 16;
export const COMMAND_TY = 20;
/** The image's address, plus any of the flags below. */
export const COMMAND_IMAGE = 24;
/** Multiplies the image. Red in the low byte, opacity in the high one; not premultiplied. */
export const COMMAND_COLOR = 28;

/** The number of its blend mode. */
export const BLEND_BITS = 7;
/** It takes the nearest texel, and snaps to pixels while it is upright. */
export const SHARP = 8;
/** Its edges are antialiased even while it is upright, as those of a fill are. */
export const FILLED = 16;
/** The command before it holds its extras. */
export const HAS_EXTRAS = 32;
export const IMAGE_FLAGS = 63;

export const NORMAL = 0;
export const ADD = 1;
export const MULTIPLY = 2;
export const SCREEN = 3;
export const ERASE = 4;

// Extras and clips take the place of a command in the list. Their COMMAND_COLOR is 0, so they draw nothing.
/** A colour to mix with, by the amount in its high byte. */
export const EXTRA_FLASH = 0;
/** How many bytes before the extras its clip lies, or 0. */
export const EXTRA_CLIP = 4;
/** 0, WINDOWED, or the number of a sampler that the host has. */
export const EXTRA_SAMPLER = 8;
/** Four words for the sampler. */
export const EXTRA_VALUES = 12;
/** The values are the f32s x, y, width and height of what the unit square shows, where the image is 1 by 1. */
export const WINDOWED = 1;

/** The f32s left, top, right and bottom, already cut to any outer clip's. */
export const CLIP_BOX = 0;
/** The address of a mask, or 0. */
export const CLIP_MASK = 16;
/** How many bytes before this one the next outer clip lies, or 0. */
export const CLIP_OUTER = 20;

// A mask: five i32s, then a byte of coverage for each pixel of a box. Its left and width are multiples of 4. Its first
// and last rows, and its first and last four columns, stand for all that lies beyond them.
export const MASK_LEFT = 0;
export const MASK_TOP = 4;
export const MASK_WIDTH = 8;
export const MASK_HEIGHT = 12;
/** All ones if what is covered is what to leave out. */
export const MASK_INVERTED = 16;
export const MASK_BYTES = 32;

// How the canvas that the compositor stands in for treats edges, where it differs from Chromium's.
/** It antialiases an upright image that lies between pixels. */
export const SOFTENS_UPRIGHT = 1;
/** It never antialiases an image that is not smoothed. */
export const HARDENS_SHARP = 2;

/** Pixels are composited so many rows at a time, which stay in the processor's cache. */
export const BAND_ROWS = 128;

// An image: a header, then rows of premultiplied RGBA inside a one-texel border that repeats the edge, then a word
// for each of those rows.
export const IMAGE_WIDTH = 0;
export const IMAGE_HEIGHT = 4;
/** Two f32s: 1 if it repeats across, and 1 if it repeats down. The border along such an axis is the far edge. */
export const IMAGE_REPEATS = 8;
/**
 * Four f32s each: an octagon around the texels that are not clear. They are its middle and half its size along u, v,
 * u + v and u - v, in 256ths of a texel from the image's centre.
 */
export const IMAGE_MIDDLES = 16;
export const IMAGE_REACHES = 32;
export const IMAGE_TEXELS = 64;
/** Vector loads run a little past the last texel. */
export const IMAGE_SLACK = 32;

// I32s at fixed addresses, below the static data.
/** The box of pixels being composited, which `survey` finds. Its left and right are multiples of 4. */
export const BOX_LEFT = 16;
export const BOX_TOP = 20;
export const BOX_RIGHT = 24;
export const BOX_BOTTOM = 28;
/** A count that goes up by one for each group of four pixels that is sampled, and wraps around. */
export const SAMPLED_GROUPS = 32;

// Snapped edges round at just under a half, so that an exact half, which is common, always goes one way. An end rounds
// up slightly sooner than a start, so that where f32 error parts two tiles' shared edge, they overlap instead of
// leaving a gap.
export const SNAP_START = 0.508;
export const SNAP_END = 0.512;
