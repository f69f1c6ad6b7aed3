// An emitter's block: its settings, then a ring of births. Offsets are in bytes.
// It has to stay valid in both AssemblyScript and TypeScript.

/** The emitter's clock, as an f64. */
export const NOW = 0;
// i32s. Particles are numbered in order of birth, and the numbers wrap around.
export const SEED = 8;
/** A power of two, and at least 4. A particle's place in the ring is its number modulo this. */
export const CAPACITY = 12;
/** The oldest particle that may be alive, and how many have been born from it on. */
export const OLDEST = 16;
export const SPAN = 20;
/** The node's displayed colour, with red in the low byte and opacity in the high one. */
export const NODE_COLOR = 24;
/** An f32: 1 if a particle's rotation is measured from its direction at birth, or else 0. */
export const FACING = 28;

// Ranges: two f32s, the value for a roll of 0 and for a roll of 1. Angles are in turns.
export const LIFETIME = 32;
export const SPEED = 40;
export const ANGLE = 48;
export const SPAWN_X = 56;
export const SPAWN_Y = 64;
export const ROTATION = 72;
export const SPIN = 80;
export const RADIAL = 216;
export const TANGENTIAL = 240;
export const ORBIT_SPEED = 248;

// Courses: the range at birth, then the range at death.
export const SIZE = 88;
/** Three courses: red, green and blue. */
export const CHANNELS = 104;
export const OPACITY = 152;
export const ORBIT_RADIUS = 256;

// f32s.
export const GRAVITY_X = 168;
export const GRAVITY_Y = 172;
/** The picture's trimmed pixels, measured from the pivot with y up, for a particle of size 1. */
export const QUAD_LEFT = 176;
export const QUAD_TOP = 180;
export const QUAD_WIDTH = 184;
export const QUAD_HEIGHT = 188;
/** a, b, c, d, tx and ty, from the node's space to device pixels. */
export const TO_DEVICE = 192;
/** Where measuring answers: left, bottom, right and top. It also moves OLDEST and SPAN past the dead. */
export const BOUNDS = 224;

/** Every time of birth as an f64, then every x of the emission point as an f32, then every y. */
export const RING = 320;
export const BIRTH_SIZE = 16;
