import { fail, notNegative, reject } from '../checks.js';
import { playhead, type ActionRun, type Runner } from '../time/action-protocol.js';
import type { Node } from '../scene/node.js';
import { cell, curveOf, mirrored, type Curve, type Easing } from './curve.js';
import type { Player } from './player.js';

/**
 * A change over time, made by a function such as `moveBy` or `sequence` and started with `node.runAction`.
 * It never changes, so one action can run on any number of nodes at once, and needs no cloning.
 */
export class Action {
  /** In seconds: 0 for an instant action, and Infinity for one that never ends. */
  readonly duration: number;
  /** @internal */
  readonly $createPlayer: () => Player;
  readonly #reverse: () => Action;

  /** @internal */
  constructor(duration: number, createPlayer: () => Player, reverse: () => Action) {
    this.duration = duration;
    this.$createPlayer = createPlayer;
    this.#reverse = reverse;
    Object.freeze(this);
  }

  /** The action that plays this one backwards. Throws NOT_REVERSIBLE if any part is a "to" action, such as `moveTo`. */
  reverse(): Action {
    return this.#reverse();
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
    return eased(this, curveOf(easing));
  }

  /** @internal */
  $start(node: Node): Runner {
    const player = this.$createPlayer();
    player.start(node);
    return player;
  }
}

export function checkAction(maker: string, what: string, value: Action): Action {
  if (typeof value === 'function') {
    const remedy = 'Call it, as in removeSelf(), or wrap a callback of your own in callFunc.';
    fail('INVALID_ARGUMENT', maker, `${what} must be an action, but is a function. ${remedy}`);
  }
  if (!(value instanceof Action)) reject(maker, what, 'an action, such as moveBy(1, 10, 0) or show()', value);
  return value;
}

export function checkDuration(maker: string, seconds: number): number {
  return notNegative(maker, 'the duration', seconds);
}

/** The `reverse` of an action that has none. */
export function irreversible(maker: string, remedy: string): () => never {
  return () => fail('NOT_REVERSIBLE', maker, `it cannot be reversed. ${remedy}`);
}

function eased(action: Action, curve: Curve): Action {
  return new Action(
    action.duration,
    () => new EasedPlayer(action, curve),
    () => eased(action.reverse(), mirrored(curve)),
  );
}

class EasedPlayer implements Player {
  private readonly inner: Player;
  private readonly seconds: number;
  private readonly curve: Curve;

  constructor(action: Action, curve: Curve) {
    this.inner = action.$createPlayer();
    this.seconds = action.duration;
    this.curve = curve;
  }

  start(node: Node): void {
    this.inner.start(node);
  }

  update(run: ActionRun, ending: boolean): void {
    const t = playhead.time / this.seconds;
    // An outer easing can overshoot, and curves are only defined from 0 to 1.
    if (!ending && t > 0 && t < 1) {
      cell.t = t;
      this.curve();
      playhead.time = cell.t * this.seconds;
    }
    this.inner.update(run, ending);
  }
}
