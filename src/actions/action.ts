import { fail, notNegative, reject, THIS_COPY } from '../checks.js';
import type { Node } from '../scene/node.js';
import { playhead } from '../time/action-protocol.js';
import { ActionTask } from '../time/action-task.js';
import { cell, curveOf, mirrored, type Curve, type Easing } from './curve.js';
import { depthAround, type Motion, type Run } from './motion.js';

/**
 * A change over time, made by a function such as `moveBy` or `sequence` and started with `node.runAction`.
 * It never changes, so one action can run on any number of nodes at once, and needs no cloning.
 */
export class Action {
  /** In seconds: 0 for an instant action, and Infinity for one that never ends. */
  readonly duration: number;
  /** @internal */
  readonly $motion: Motion;

  /** @internal */
  constructor(motion: Motion) {
    this.duration = motion.duration;
    this.$motion = motion;
    Object.freeze(this);
  }

  /** @internal */
  get $copy(): object {
    return THIS_COPY;
  }

  /** @internal */
  $taskFor(node: Node, tag: number): ActionTask<Node, Action> {
    return new ActionTask<Node, Action>(node, this, tag);
  }

  /** The action that plays this one backwards. Throws NOT_REVERSIBLE if any part is a "to" action, such as `moveTo`. */
  reverse(): Action {
    const reversed = this.$motion.reverse();
    return reversed === this.$motion ? this : new Action(reversed);
  }

  /**
   * This action with its pace shaped by an easing, such as `easeSineOut`. It takes as long, and always lands on the
   * same final values. Throws if the action never ends.
   */
  easing(easing: Easing): Action {
    if (typeof easing !== 'function')
      reject('easing', 'the easing', 'a function, such as easeSineIn with no ()', easing);
    if (this.duration === Infinity) {
      fail('INVALID_ARGUMENT', 'easing', 'the action never ends. Ease the action that is repeated instead.');
    }
    return new Action(new Eased(this.$motion, curveOf(easing)));
  }
}

export function motionOf(maker: string, what: string, value: Action): Motion {
  if (typeof value === 'function') {
    const remedy = 'Call it, as in removeSelf(), or wrap a callback of your own in callFunc.';
    fail('INVALID_ARGUMENT', maker, `${what} must be an action, but is a function. ${remedy}`);
  }
  if (!(value instanceof Action)) reject(maker, what, 'an action, such as moveBy(1, 10, 0) or show()', value);
  return value.$motion;
}

export function checkDuration(maker: string, seconds: number): number {
  return notNegative(maker, 'the duration', seconds);
}

class Eased implements Motion {
  readonly duration: number;
  readonly size: number;
  readonly depth: number;
  private readonly inner: Motion;
  private readonly curve: Curve;

  constructor(inner: Motion, curve: Curve) {
    this.duration = inner.duration;
    this.size = inner.size;
    this.depth = depthAround('easing', [inner]);
    this.inner = inner;
    this.curve = curve;
  }

  start(run: Run, at: number): void {
    this.inner.start(run, at);
  }

  update(run: Run, at: number, ending: boolean): void {
    const t = playhead.time / this.duration;
    // An outer easing can overshoot, and curves are only defined from 0 to 1.
    if (!ending && t > 0 && t < 1) {
      cell.t = t;
      this.curve();
      playhead.time = cell.t * this.duration;
    }
    this.inner.update(run, at, ending);
  }

  reverse(): Motion {
    return new Eased(this.inner.reverse(), mirrored(this.curve));
  }
}
