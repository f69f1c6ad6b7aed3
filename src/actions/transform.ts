// Actions that scale or turn a node. Each changes two neighbouring fields of its slot.
import { ROTATION_X, SCALE_X } from '../../assembly/layout.js';
import { finite } from '../checks.js';
import { heap } from '../core/instance.js';
import { addressOf } from '../core/parking.js';
import { touch } from '../scene/fields.js';
import { Action, checkDuration } from './action.js';
import { failToReverse, failToReverseTo, progress, type Motion, type Run } from './motion.js';

type Maker = 'scaleTo' | 'scaleBy' | 'rotateTo' | 'rotateBy';

/** Its state is where the two fields start, then where they end. */
class PairChange implements Motion {
  readonly duration: number;
  readonly size = 4;
  private readonly maker: Maker;
  private readonly field: number;
  private readonly x: number;
  private readonly y: number;

  constructor(maker: Maker, seconds: number, x: number, y: number) {
    this.duration = checkDuration(maker, seconds);
    this.maker = maker;
    this.field = maker === 'scaleTo' || maker === 'scaleBy' ? SCALE_X : ROTATION_X;
    this.x = x;
    this.y = y;
  }

  start({ node, state }: Run, at: number): void {
    const { maker } = this;
    const field = (addressOf(node) + this.field) >> 3;
    for (let axis = 0; axis < 2; axis++) {
      let from = heap.f64[field + axis]!;
      let to = axis ? this.y : this.x;
      if (maker === 'scaleBy') to *= from;
      else if (maker === 'rotateBy') to += from;
      // Go the short way: move the start by whole turns to within 180° of the goal. Exactly 180° keeps its direction.
      else if (maker === 'rotateTo')
        from += 360 * Math.sign(to - from) * Math.ceil(Math.abs(to - from) / 360 - 0.5);
      state[at + axis] = from;
      state[at + 2 + axis] = to;
    }
  }

  update({ node, state }: Run, at: number, ending: boolean): void {
    const t = progress(this.duration);
    const x = ending ? state[at + 2]! : state[at]! + (state[at + 2]! - state[at]!) * t;
    const y = ending ? state[at + 3]! : state[at + 1]! + (state[at + 3]! - state[at + 1]!) * t;
    if (!Number.isFinite(x + y)) finite(node, 'the scale or angle that its action reached', x + y);
    const field = (touch(node) + this.field) >> 3;
    heap.f64[field] = x;
    heap.f64[field + 1] = y;
  }

  reverse(): Motion {
    const { maker, duration, x, y } = this;
    if (maker === 'rotateBy') return rotateBy(duration, -x).$motion;
    if (maker !== 'scaleBy') failToReverseTo(maker);
    if (!x || !y) failToReverse(maker, 'Nothing undoes a factor of 0, so use scaleTo for the way back.');
    return scaleBy(duration, 1 / x, 1 / y).$motion;
  }
}

/** Changes both scales, to the same value unless two are given. */
export function scaleTo(seconds: number, scaleX: number, scaleY: number = scaleX): Action {
  finite('scaleTo', 'scaleX', scaleX);
  finite('scaleTo', 'scaleY', scaleY);
  return new Action(new PairChange('scaleTo', seconds, scaleX, scaleY));
}

/** Multiplies both scales, by the same factor unless two are given. */
export function scaleBy(seconds: number, factorX: number, factorY: number = factorX): Action {
  finite('scaleBy', 'factorX', factorX);
  finite('scaleBy', 'factorY', factorY);
  return new Action(new PairChange('scaleBy', seconds, factorX, factorY));
}

/** Turns to an angle in clockwise degrees, by the shorter way round. For whole turns, use {@link rotateBy}. */
export function rotateTo(seconds: number, degrees: number): Action {
  finite('rotateTo', 'the angle', degrees);
  return new Action(new PairChange('rotateTo', seconds, degrees, degrees));
}

/** Turns by an angle in clockwise degrees. */
export function rotateBy(seconds: number, degrees: number): Action {
  finite('rotateBy', 'the angle', degrees);
  return new Action(new PairChange('rotateBy', seconds, degrees, degrees));
}
