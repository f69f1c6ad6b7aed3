/** How far a batch of steps has come, when more steps can turn up on the way. */
export class Progress {
  value = 1;
  private pending = 0;
  private readonly changed: () => void;

  constructor(changed: () => void) {
    this.changed = changed;
  }

  /** Counts the work as a step until it settles. The first step after a rest starts a new batch. */
  async track<T>(work: Promise<T>): Promise<T> {
    if (this.pending++ === 0) this.set(0);
    try {
      return await work;
    } finally {
      // A share of what is left, not of the whole, so a late step slows the bar and never moves it back.
      const share = (1 - this.value) / this.pending--;
      this.set(this.pending === 0 ? 1 : Math.min(this.value + share, 1 - Number.EPSILON));
    }
  }

  private set(value: number): void {
    this.value = value;
    this.changed();
  }
}
