// How a camera follows its target along one axis. The path is solved exactly for a target that moves evenly
// through each step, so it is the same at any frame rate.
import { FRACTION } from '../fraction.js';

/** In units. Closer than this, the camera has arrived, and the stage can rest. */
const ARRIVED = 1e-3;

export class Chase {
  position = FRACTION;
  /** Where the camera is heading: the middle of the dead zone, which the target drags along. */
  goal = FRACTION;
  /** Where the target was. */
  target = FRACTION;
  /** Whether the target moved the goal in the last step. */
  isDragged = false;
  /** Half the dead zone. */
  slack = 0;
  /** Seconds in which the camera closes all but 1/e of a gap. */
  smoothing = 0;

  /** Starts afresh from a position. */
  reset(position: number, target: number): void {
    this.position = this.goal = position;
    this.target = target;
    this.advance(target, 0);
  }

  advance(target: number, dt: number): void {
    const { goal: from, slack, smoothing } = this;
    const to = Math.min(Math.max(from, target - slack), target + slack);
    let lag = 0;
    if (smoothing > 0) {
      // The goal rests until the target reaches the dead zone's edge, and moves with it for the rest of the step.
      const moving = to === from ? 0 : (dt * Math.min((to - from) / (target - this.target), 1)) / smoothing;
      const left = moving > 0 ? -Math.expm1(-moving) / moving : 1;
      lag = (from - this.position) * Math.exp(-dt / smoothing) + (to - from) * left;
    }
    this.isDragged = to !== from;
    this.target = target;
    this.goal = to;
    this.position = !this.isDragged && Math.abs(lag) < ARRIVED ? to : to - lag;
  }
}
