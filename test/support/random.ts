/** A seeded source of random choices, for scenes too large to be worth shrinking. */
export function seededRandom(seed: number) {
  let state = Math.imul(seed, 0x9e3779b1);
  const fraction = () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) >>> 0) / 2 ** 32;
  };
  const below = (limit: number) => Math.floor(fraction() * limit);
  return {
    below,
    between: (low: number, high: number) => low + fraction() * (high - low),
    chance: (probability: number) => fraction() < probability,
    pick: <T>(items: readonly T[]) => items[below(items.length)],
  };
}
