// A callback that throws must not leave an operation half done, so its error is held until the operation ends.
// Operations nest, and each reports only the errors from its own callbacks.

const held: unknown[] = [];

/** Returns the mark to end the operation with. */
export function beginOperation(): number {
  return held.length;
}

export function holdError(error: unknown): void {
  held.push(error);
}

export function attempt(work: () => void): void {
  try {
    work();
  } catch (error) {
    holdError(error);
  }
}

/** Throws the operation's first error. Only one can be thrown, so any others go to the console. */
export function endOperation(mark: number): void {
  if (held.length === mark) return;
  const [first, ...others] = held.splice(mark);
  for (const other of others) console.error(other);
  throw first;
}
