/** Where something is, from 0 to `range`, once it has gone `distance` and turned back at each end. */
export function toAndFro(distance: number, range: number): number {
  return range - Math.abs((distance % (2 * range)) - range);
}
