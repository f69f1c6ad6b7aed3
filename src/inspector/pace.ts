/** A job waits this many times as long as it took. */
const REST_PER_WORK = 20;

/** Spaces out a job whose cost grows with the scene, so that it takes about a twentieth of the page's time. */
export class Pace {
  private due = 0;
  private readonly shortestRestMs: number;

  constructor(shortestRestMs: number) {
    this.shortestRestMs = shortestRestMs;
  }

  /** Does the job, if it is due. */
  run(job: () => void): void {
    const start = performance.now();
    if (start < this.due) return;
    job();
    const end = performance.now();
    this.due = end + Math.max(this.shortestRestMs, (end - start) * REST_PER_WORK);
  }

  /** Makes the job due now. */
  hurry(): void {
    this.due = 0;
  }
}
