// Actions that play another several times, or at another speed.
import { fail, positive, wholeNumber } from '../checks.js';
import { MOST_CALLS_IN_A_STEP, playhead, TIME_TOLERANCE } from '../time/action-protocol.js';
import type { Node } from '../scene/node.js';
import { Action, motionOf } from './action.js';
import { delay, depthAround, isCutShort, type Motion, type Run } from './motion.js';

/** Its state is the number of rounds played, then that of what it repeats. */
class Repeat implements Motion {
  readonly duration: number;
  readonly size: number;
  readonly depth: number;
  private readonly inner: Motion;
  private readonly period: number;
  private readonly rounds: number;

  constructor(inner: Motion, rounds: number) {
    this.duration = inner.duration * rounds;
    this.size = 1 + inner.size;
    this.depth = depthAround('repeat', [inner]);
    this.inner = inner;
    this.period = inner.duration;
    this.rounds = rounds;
  }

  start(run: Run, at: number): void {
    run.state[at] = 0;
    this.inner.start(run, at + 1);
  }

  update(run: Run, at: number, ending: boolean): void {
    const { time } = playhead;
    const { inner, period, rounds } = this;
    const { state } = run;
    const wasDone = run.isDone;
    let round = state[at]!;
    const roundsDue = (time + TIME_TOLERANCE) / period;
    if (rounds === Infinity && roundsDue - round > MOST_CALLS_IN_A_STEP) failToKeepUp(run.node);
    // The last round waits for the repeat's own end, so that an easing can overshoot and come back.
    while (ending || (round + 1 < rounds && round + 1 <= roundsDue)) {
      inner.update(run, at + 1, true);
      state[at] = ++round;
      if (round === rounds) return;
      if (wasDone ? isCutShort(run) : run.isDone) {
        // A node that was removed in one round gets no other.
        run.playsOn = false;
        run.reachedEnd = false;
        return;
      }
      inner.start(run, at + 1);
    }
    playhead.time = round > 0 ? Math.max(time - round * period, 0) : time;
    inner.update(run, at + 1, false);
  }

  reverse(): Motion {
    return new Repeat(this.inner.reverse(), this.rounds);
  }
}

function failToKeepUp(node: Node): never {
  fail(
    'INVALID_NUMBER',
    node,
    `repeatForever would play over ${MOST_CALLS_IN_A_STEP} rounds in one step. Take shorter steps, or repeat a longer action.`,
  );
}

function repeatable(maker: string, action: Action): Motion {
  const motion = motionOf(maker, 'the action', action);
  if (motion.duration === Infinity)
    fail('INVALID_ARGUMENT', maker, 'the action never ends, so it cannot repeat. Run it as it is.');
  return motion;
}

/** Runs an action a whole number of times, each from where the last left the node. */
export function repeat(action: Action, times: number): Action {
  const motion = repeatable('repeat', action);
  wholeNumber('repeat', 'the number of times', times);
  return new Action(times ? new Repeat(motion, times) : delay(0));
}

/** Runs an action again and again until it is stopped. The action must take some time. */
export function repeatForever(action: Action): Action {
  const motion = repeatable('repeatForever', action);
  if (motion.duration === 0) {
    fail(
      'INVALID_ARGUMENT',
      'repeatForever',
      'the action takes no time. Add a delayTime, or use node.schedule to run every step.',
    );
  }
  return new Action(new Repeat(motion, Infinity));
}

class Speed implements Motion {
  readonly duration: number;
  readonly size: number;
  readonly depth: number;
  private readonly inner: Motion;
  private readonly factor: number;

  constructor(inner: Motion, factor: number) {
    this.duration = inner.duration / factor;
    this.size = inner.size;
    this.depth = depthAround('speed', [inner]);
    this.inner = inner;
    this.factor = factor;
  }

  start(run: Run, at: number): void {
    this.inner.start(run, at);
  }

  update(run: Run, at: number, ending: boolean): void {
    playhead.time *= this.factor;
    this.inner.update(run, at, ending);
  }

  reverse(): Motion {
    return new Speed(this.inner.reverse(), this.factor);
  }
}

/** Runs an action `factor` times as fast. To change pace on the way, set `speed` on what `runAction` returns. */
export function speed(action: Action, factor: number): Action {
  return new Action(
    new Speed(motionOf('speed', 'the action', action), positive('speed', 'the factor', factor)),
  );
}
