import { MOST_CALLS_IN_A_STEP, TIME_TOLERANCE } from '../time/action-protocol.js';
import type { StageContext } from '../scene/stage-context.js';
import { refuseLongStep } from '../time/timers.js';

/** In seconds. Browsers round a frame's timestamp, some to a whole millisecond. */
const TIMESTAMP_ERROR = 0.002;

/** Turns the time that passes into steps of game time. */
export class Clock {
  time = 0;
  scale = 1;
  paused = false;
  fixedStep = 0;
  /** Game time that has passed, but is less than a fixed step. */
  private carried = 0;
  /** Game time that evening out has held back, or if below 0, has given early. */
  private owed = 0;

  get stepFraction(): number {
    return this.fixedStep && Math.min(Math.max((this.carried + this.owed) / this.fixedStep, 0), 1);
  }

  /** Throws if advancing by this much would take too many fixed steps. */
  check(seconds: number): void {
    if (this.fixedStep && seconds * this.scale > this.fixedStep * MOST_CALLS_IN_A_STEP)
      refuseLongStep('Stage', seconds);
  }

  /** `measured` says that the seconds are the gap between two timestamps, and so are slightly wrong. */
  advance(context: StageContext, seconds: number, measured: boolean): void {
    if (this.paused) return;
    if (!this.fixedStep) return this.tick(context, seconds * this.scale);
    this.carried += measured ? this.evenOut(seconds * this.scale) : seconds * this.scale;
    // A callback may pause the clock, or change the step.
    while (!this.paused && this.fixedStep && this.carried + TIME_TOLERANCE >= this.fixedStep) {
      this.carried -= this.fixedStep;
      this.tick(context, this.fixedStep);
    }
  }

  /**
   * A frame that all but equals a whole number of steps, or a whole fraction of one, counts as exactly that.
   * Otherwise rounding would give some frames no step and the next two. The difference is kept, so time never drifts.
   */
  private evenOut(seconds: number): number {
    if (!seconds) return 0;
    const due = seconds + this.owed;
    const unit = this.fixedStep / Math.max(1, Math.round(this.fixedStep / seconds));
    const even = Math.round(due / unit) * unit;
    const given = Math.max(0, Math.abs(due - even) <= TIMESTAMP_ERROR * this.scale ? even : due);
    this.owed = due - given;
    return given;
  }

  private tick(context: StageContext, dt: number): void {
    this.time += dt;
    context.advance(dt);
  }
}
