// How a camera turns with its target.
import { Chase } from './chase.js';

export class Heading {
  readonly chase = new Chase();

  constructor(smoothing: number) {
    this.chase.smoothing = smoothing;
    this.chase.position = NaN;
  }

  /** From a rotation towards the target's, the short way round. Unless it `glides`, a new chase starts at the target. */
  follow(rotation: number, target: number, dt: number, glides: boolean): number {
    const { chase } = this;
    if (chase.position !== rotation) {
      const goal = nearest(target, rotation);
      chase.reset(glides ? rotation : goal, goal);
    }
    const goal = nearest(target, chase.target);
    chase.position = nearest(chase.position, goal);
    chase.advance(goal, dt);
    return chase.position;
  }
}

/** The angle, moved by whole turns to within half a turn of another. */
function nearest(angle: number, other: number): number {
  return angle + 360 * Math.round((other - angle) / 360);
}
