// When a camera chases its target: in each step, unless the game draws the target between fixed steps. Then it is just
// before each frame, by the game time that the frame shows.
import { FRACTION } from '../fraction.js';
import type { Point } from '../geometry.js';
import type { Node } from '../scene/node.js';
import { paceOf } from '../scene/time-scale.js';

export class ChasePacer {
  private isBetweenSteps = false;
  private movedInStep = false;
  /** The seconds of the steps since the last frame, if they were not chased. */
  private owed = 0;
  /** The stage's `stepFraction` in the last frame. */
  private fraction = FRACTION;
  /** Where the target was last seen. */
  private x = NaN;
  private y = NaN;

  chasesInStep(dt: number, target: Point | null): boolean {
    if (this.hasMoved(target)) this.movedInStep = true;
    if (this.isBetweenSteps) this.owed += dt;
    return !this.isBetweenSteps;
  }

  /** The seconds to chase for now, which may be none. */
  beforeDraw(camera: Node, target: Point | null): number {
    const stage = camera.stage!;
    const wasBetweenSteps = this.isBetweenSteps;
    const mayInterpolate = stage.onBeforeDraw !== null && stage.fixedStep > 0 && target !== null;
    const movedSinceStep = this.hasMoved(target);
    this.isBetweenSteps = mayInterpolate && (movedSinceStep || (wasBetweenSteps && !this.movedInStep));
    this.movedInStep = false;
    if (!this.isBetweenSteps && !wasBetweenSteps) return 0;

    const scale = camera.isPaused() ? 0 : (paceOf(camera)?.scale ?? 1);
    const from = wasBetweenSteps ? this.fraction : 0;
    this.fraction = this.isBetweenSteps ? stage.stepFraction : 0;
    const seconds = this.owed + (this.fraction - from) * stage.fixedStep * scale;
    this.owed = 0;
    return seconds;
  }

  private hasMoved(target: Point | null): boolean {
    if (!target || (target.x === this.x && target.y === this.y)) return false;
    this.x = target.x;
    this.y = target.y;
    return true;
  }
}
