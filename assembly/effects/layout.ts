// What the filters' kernels and the host agree on. The shaders that stand in for the kernels read the same values.
// It has to stay valid in both AssemblyScript and TypeScript.

// A kernel fills one image from another, which is taken to be clear beyond its edges.
/** Applies colour matrices in turn, and clamps after each. A clear pixel stays clear. */
export const RECOLOR = 0;
/** The mean of each two pixels along any axis whose SCALE is 2. */
export const HALVE = 1;
/** A weighted mean along the one axis that has a REACH. */
export const SMEAR = 2;
/** Enlarges or shifts, smoothly. */
export const STRETCH = 3;
/** The greatest opacity within an ellipse. */
export const SPREAD = 4;
/** Draws the second input over the first one's silhouette, in one colour. */
export const UNDERLAY = 5;
/** The mean of the pixels whose centres lie in each cell. */
export const AVERAGE = 6;
/** Enlarges, with hard edges. */
export const BLOCKS = 7;

// A kernel's values, which are f32s, by index. Each of these is an x, which a y follows. Lengths are in pixels.
/** Where the output's top left lies in the input. */
export const ORIGIN = 0;
/** How many of the input's pixels lie along one of the output's. */
export const SCALE = 2;
export const INPUT_SIZE = 4;
/** How much further than that it reads. */
export const REACH = 6;
export const SECOND_ORIGIN = 8;
export const SECOND_SIZE = 10;

// The rest depend on the kernel.
export const OWN_VALUES = 12;
/** For RECOLOR. A matrix is five columns of four: the shares of red, green, blue and opacity, and what is added. */
export const MATRIX_COUNT = 12;
export const MATRICES = 16;
export const MATRIX_SIZE = 20;
/** For SMEAR: the share of the middle pixel, then of each pair around it, in whole 256ths. */
export const WEIGHTS = 12;
export const LONGEST_SMEAR = 11;
/** For SPREAD: an x and a y. */
export const RADII = 12;
/** For UNDERLAY: premultiplied channels from 0 to 1, and what the silhouette's opacity is multiplied by. */
export const INK = 12;
export const STRENGTH = 16;

/** A kernel's scratch is this many rows, each of twice the output's width and the slack, in pixels. */
export const SCRATCH_ROWS = 24;
export const ROW_SLACK = 64;
/** After those, SPREAD needs a byte for each pixel that it reads, and this many more in each of two more rows. */
export const PLANE_SLACK = 32;
