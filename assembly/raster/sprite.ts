// The sprite being drawn: what composite.ts works out once, and the stages read.

@unmanaged
class PlacedSprite {
  /** What its unit square shows, where the image is 1 by 1. These come first, and are set as one vector. */
  windowX: f32;
  windowY: f32;
  windowWidth: f32;
  windowHeight: f32;
  /** Its premultiplied colour, in each of four pixels. */
  tint: v128;
  /** What a flash adds to an opaque texel, likewise. */
  flash: v128;
  /** The f32s left, top, right and bottom of a box that cuts it, with antialiased edges. */
  cut: v128;
  windowed: bool;
  tinted: bool;
  /** Whether its colour is more than an opacity. */
  colored: bool;
  flashed: bool;
  isCut: bool;
  filtered: bool;
  /** Whether its slanted edges are antialiased. */
  soft: bool;
  blend: i32;
  image: usize;
  extras: usize;
  /** The innermost clip, or 0. */
  clip: usize;
  /** The pixels to visit: inside the surface, and not empty. */
  left: i32;
  top: i32;
  right: i32;
  bottom: i32;
  a: f32;
  b: f32;
  c: f32;
  d: f32;
  x: f32;
  y: f32;
}

const STORAGE = memory.data(offsetof<PlacedSprite>(), 16);

/** A function, as only then is the address a constant to the compiler. */
export function sprite(): PlacedSprite {
  return changetype<PlacedSprite>(STORAGE);
}
