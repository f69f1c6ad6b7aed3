import { MOST_CALLS_IN_A_STEP, TIME_TOLERANCE } from '../time/action-protocol.js';
import type { StageContext } from '../scene/stage-context.js';
import { refuseLongStep } from '../time/timers.js';

/** Turns the time that passes into steps of game time. */
export class Clock {
  time = 0;
  scale = 1;
  paused = false;
  fixedStep = 0;
  /** Game time that has passed, but is less than a fixed step. */
  private carried = 0;

  /** Throws if advancing by this much would take too many fixed steps. */
  check(seconds: number): void {
    if (this.fixedStep && seconds * this.scale > this.fixedStep * MOST_CALLS_IN_A_STEP)
      refuseLongStep('Stage', seconds);
  }

  advance(context: StageContext, seconds: number): void {
    if (this.paused) return;
    if (!this.fixedStep) return this.tick(context, seconds * this.scale);
    this.carried += seconds * this.scale;
    // A callback may pause the clock, or change the step.
    while (!this.paused && this.fixedStep && this.carried + TIME_TOLERANCE >= this.fixedStep) {
      this.carried -= this.fixedStep;
      this.tick(context, this.fixedStep);
    }
  }

  private tick(context: StageContext, dt: number): void {
    this.time += dt;
    context.advance(dt);
  }
}
