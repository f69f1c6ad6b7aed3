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

export const ADDITIVE = 1;
/** It takes the nearest texel, and snaps to pixels while it is upright. */
export const SHARP = 2;
/** The command before it draws nothing, and its first word is a colour to mix with, by the amount in its high byte. */
export const FLASHED = 4;
/** Its image is one white texel, and its edges are antialiased. */
export const SOLID = 8;
export const IMAGE_FLAGS = 63;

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
/**
 * Four f32s each: an octagon around the texels that are not clear. They are its middle and half its size along u, v,
 * u + v and u - v, in 256ths of a texel from the image's centre.
 */
export const IMAGE_MIDDLES = 16;
export const IMAGE_REACHES = 32;
export const IMAGE_TEXELS = 64;
/** Vector loads run a little past the last texel. */
export const IMAGE_SLACK = 32;

// What `survey` found out about a list of commands: i32s at fixed addresses, below the static data.
/** The box of pixels that they touch. Its left and right are multiples of 4. */
export const BOX_LEFT = 16;
export const BOX_TOP = 20;
export const BOX_RIGHT = 24;
export const BOX_BOTTOM = 28;
/** Which layers they touch. */
export const LAYERS = 32;

export const NORMAL_LAYER = 1;
export const ADDITIVE_LAYER = 2;

// Snapped edges round at just under a half, so that an exact half, which is common, always goes one way. An end rounds
// up slightly sooner than a start, so that where f32 error parts two tiles' shared edge, they overlap instead of
// leaving a gap.
export const SNAP_START = 0.508;
export const SNAP_END = 0.512;
