/** Equal to no stamp, since those are whole numbers. */
export const NO_STAMP: number = 0.5;

let lastStamp = 0;

/** A number that nothing else in use has. It stands for one state of some content, or of a texture's pixels. */
export function nextStamp(): number {
  return (lastStamp = (lastStamp + 1) | 0);
}

/** Stamps wrap around, so they cannot simply be compared. */
export function isLater(stamp: number, than: number): boolean {
  return ((stamp - than) | 0) > 0;
}

/** The latest stamp. Later ones are greater, until they wrap around. */
export function currentStamp(): number {
  return lastStamp;
}
