// A list of triangles, as the host writes it and as the kernel and the shaders read it. Offsets are in bytes.
// It has to stay valid in both AssemblyScript and TypeScript. A triangle is three u32 indices of vertices.

// A vertex is a point in one array, and a corner in another, which changes far less often.
/** Two f32s, in device pixels. */
export const POINT_SIZE = 8;
export const CORNER_SIZE = 16;
/** Two f32s, in texels from the top left of the upright picture. */
export const CORNER_U = 0;
/** Red in the low byte, opacity in the high one; not premultiplied. */
export const CORNER_COLOR = 8;
/** The number of its part. The corners of a triangle all have the same. */
export const CORNER_PART = 12;

// A part is what some triangles share.
export const PART_SIZE = 64;
/** The f32s left, top, right and bottom, in texels. Beyond them the picture is clear. */
export const PART_CUT = 0;
/** Packed as a vertex's colour is. White texels take the first, and black ones the second, which has no opacity. */
export const PART_LIGHT = 16;
export const PART_DARK = 20;
/** Its blend mode, as a command has it, plus the flags below. */
export const PART_FLAGS = 24;
/** For the kernel: the address of its image. */
export const PART_IMAGE = 28;
/** For the shaders: the f32 width and height of the picture, and then the matrix from it to its texture. */
export const PART_SOURCE = 32;

/** It takes the nearest texel. */
export const NEAREST = 8;
/** Its vertices have colours, or it has a cut. */
export const SHADED = 16;

/** The kernel's working memory. It starts with the i32s left, top, right and bottom, which `measure` finds. */
export const SCRATCH_SIZE = 16_384;

// For skinning.ts. A bone is the f32s a, b, c, d, tx and ty, and a vertex is one or more pulls.
export const BONE_SIZE = 24;
export const PULL_SIZE = 16;
/** Two f32s, in the bone's space. */
export const PULL_X = 0;
export const PULL_WEIGHT = 8;
/** Twice the bone's number, plus 1 if it is the vertex's last pull. */
export const PULL_BONE = 12;
