// Actions that play another several times, or at another speed.
import { fail, positive, wholeNumber } from '../checks.js';
import { MOST_CALLS_IN_A_STEP, playhead, TIME_TOLERANCE, type ActionRun } from '../time/action-protocol.js';
import type { Node } from '../scene/node.js';
import { Action, checkAction } from './action.js';
import { isCutShort, type Player } from './player.js';
import { delayTime } from './tween.js';

class RepeatPlayer implements Player {
  private round = 0;
  private readonly inner: Player;
  private readonly period: number;
  private readonly rounds: number;

  constructor(action: Action, rounds: number) {
    this.inner = action.$createPlayer();
    this.period = action.duration;
    this.rounds = rounds;
  }

  start(node: Node): void {
    this.round = 0;
    this.inner.start(node);
  }

  update(run: ActionRun, ending: boolean): void {
    const { time } = playhead;
    const { inner, period, rounds } = this;
    const roundsDue = (time + TIME_TOLERANCE) / period;
    if (rounds === Infinity && roundsDue - this.round > MOST_CALLS_IN_A_STEP) failToKeepUp(run.node);
    // The last round waits for the repeat's own end, so that an easing can overshoot and come back.
    while (ending || (this.round + 1 < rounds && this.round + 1 <= roundsDue)) {
      inner.update(run, true);
      if (++this.round === rounds || isCutShort(run)) return;
      inner.start(run.node);
    }
    playhead.time = this.round > 0 ? Math.max(time - this.round * period, 0) : time;
    inner.update(run, false);
  }
}

function failToKeepUp(node: Node): never {
  fail(
    'INVALID_NUMBER',
    node,
    `repeatForever would play over ${MOST_CALLS_IN_A_STEP} rounds in one step. Take shorter steps, or repeat a longer action.`,
  );
}

function checkRepeatable(maker: string, action: Action): void {
  if (checkAction(maker, 'the action', action).duration === Infinity) {
    fail('INVALID_ARGUMENT', maker, 'the action never ends, so it cannot repeat. Run it as it is.');
  }
}

/** Runs an action a whole number of times, each from where the last left the node. */
export function repeat(action: Action, times: number): Action {
  checkRepeatable('repeat', action);
  if (wholeNumber('repeat', 'the number of times', times) === 0) return delayTime(0);
  return new Action(
    action.duration * times,
    () => new RepeatPlayer(action, times),
    () => repeat(action.reverse(), times),
  );
}

/** Runs an action again and again until it is stopped. The action must take some time. */
export function repeatForever(action: Action): Action {
  checkRepeatable('repeatForever', action);
  if (action.duration === 0) {
    fail(
      'INVALID_ARGUMENT',
      'repeatForever',
      'the action takes no time. Add a delayTime, or use node.schedule to run every step.',
    );
  }
  return new Action(
    Infinity,
    () => new RepeatPlayer(action, Infinity),
    () => repeatForever(action.reverse()),
  );
}

class SpeedPlayer implements Player {
  private readonly inner: Player;
  private readonly factor: number;

  constructor(action: Action, factor: number) {
    this.inner = action.$createPlayer();
    this.factor = factor;
  }

  start(node: Node): void {
    this.inner.start(node);
  }

  update(run: ActionRun, ending: boolean): void {
    playhead.time *= this.factor;
    this.inner.update(run, ending);
  }
}

/** Runs an action `factor` times as fast. To change pace on the way, set `speed` on what `runAction` returns. */
export function speed(action: Action, factor: number): Action {
  checkAction('speed', 'the action', action);
  positive('speed', 'the factor', factor);
  return new Action(
    action.duration / factor,
    () => new SpeedPlayer(action, factor),
    () => speed(action.reverse(), factor),
  );
}
