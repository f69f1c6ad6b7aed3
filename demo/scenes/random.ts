/** Returns a generator of numbers in [0, 1) that repeats exactly for the same seed. */
export function createRandom(seed: number): () => number {
  let state = seed >>> 0;
  return () => {
    // A 32-bit linear congruential generator. Its weak low bits land far below a pixel.
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}
