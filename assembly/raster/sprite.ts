// The sprite being drawn: what composite.ts works out once, and the loops read.

@unmanaged
class PlacedSprite {
  /** Its premultiplied colour in 32768ths: red with blue, and green with alpha. */
  tintEven: v128;
  tintOdd: v128;
  /** What a flash adds to an opaque texel, likewise. */
  flashEven: v128;
  flashOdd: v128;
  tinted: bool;
  flashed: bool;
  /** Whether its edges are antialiased. */
  soft: bool;
  /** From a pixel of the normal layer to the same pixel of the additive one, or 0 if it does not add. */
  toAdditive: usize;
  /** Likewise to its shortfall (see saturation.ts), or 0 if none are kept. */
  toShortfall: usize;
  image: usize;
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
