// Timers, and the update that a node can have each step.
import { callable, finite, notNegative, reject, wholeNumber, type Subject } from '../checks.js';
import { MOST_CALLS_IN_A_STEP, TIME_TOLERANCE } from './action-protocol.js';
import type { ActiveNode } from '../scene/active-node.js';
import { startTask, tasksOf } from '../scene/belongings.js';
import { holdError } from '../callbacks.js';
import type { NodeHandle } from '../scene/handle.js';
import type { StageContext } from '../scene/stage-context.js';
import { Task, type TaskQueue } from './tasks.js';

type TimerCallback = (dt: number) => void;

export class Timer extends Task {
  readonly callback: TimerCallback;
  private readonly interval: number;
  private repeatsLeft: number;
  private wait: number;
  private elapsed = 0;

  constructor(owner: NodeHandle, callback: TimerCallback, interval: number, repeat: number, delay: number) {
    super(owner);
    this.callback = callback;
    this.interval = interval;
    this.repeatsLeft = repeat;
    this.wait = delay || interval;
  }

  queueIn(context: StageContext): TaskQueue {
    return context.timers;
  }

  run(dt: number): void {
    if (
      this.interval &&
      this.repeatsLeft > MOST_CALLS_IN_A_STEP &&
      dt > this.interval * MOST_CALLS_IN_A_STEP
    ) {
      refuseLongStep(this.owner, dt);
    }
    this.elapsed += dt;
    while (this.active && this.elapsed + TIME_TOLERANCE >= this.wait) {
      const { wait } = this;
      this.elapsed = this.interval ? this.elapsed - wait : 0;
      this.wait = this.interval;
      // Ending first lets the last call schedule its own callback again.
      if (this.repeatsLeft-- <= 0) this.end();
      if (wait) this.fire(wait);
      else this.fire(dt);
      if (!this.interval) return;
    }
  }

  private fire(seconds: number): void {
    try {
      this.callback.call(this.owner, seconds);
    } catch (error) {
      holdError(error);
    }
  }
}

export class Update extends Task {
  queueIn(context: StageContext): TaskQueue {
    return context.updates;
  }

  run(dt: number): void {
    (this.owner as ActiveNode).update(dt);
  }
}

export function refuseLongStep(subject: Subject, dt: number): never {
  reject(subject, 'a step', 'under a million of its intervals, in seconds', dt, 'INVALID_NUMBER');
}

export function findTimer(node: NodeHandle, callback: TimerCallback): Timer | undefined {
  return tasksOf(node, Timer).find((timer) => timer.callback === callback);
}

export function schedule(
  node: NodeHandle,
  callback: TimerCallback,
  interval: number,
  repeat: number,
  delay: number,
): void {
  callable(node, 'the callback', callback);
  notNegative(node, 'the interval', interval);
  if (repeat !== Infinity) wholeNumber(node, 'the repeat count', repeat);
  notNegative(node, 'the delay', delay);
  findTimer(node, callback)?.end();
  startTask(new Timer(node, callback, interval < TIME_TOLERANCE ? 0 : interval, repeat, delay));
}

export function scheduleUpdate(node: NodeHandle, priority: number): void {
  finite(node, 'the priority', priority);
  const [present] = tasksOf(node, Update);
  if (present?.priority === priority) return;
  present?.end();
  const update = new Update(node);
  update.priority = priority;
  startTask(update);
}
