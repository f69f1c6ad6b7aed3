/** Adds to one of the shared counters in layout.ts. */
export function tally(counter: usize, amount: i32): void {
  store<i32>(counter, load<i32>(counter) + amount);
}
