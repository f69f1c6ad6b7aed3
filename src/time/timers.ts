// Timers, and the update that a node can have each step.
import { holdError } from '../callbacks.js';
import { reject, type Subject } from '../checks.js';
import { FRACTION } from '../fraction.js';
import { MOST_CALLS_IN_A_STEP, TIME_TOLERANCE } from './action-protocol.js';
import { Task, type Queues, type TaskOwner, type TaskQueue } from './tasks.js';

type TimerCallback = (dt: number) => void;

export class Timer extends Task {
  readonly callback: TimerCallback;
  private readonly interval: number = FRACTION;
  private repeatsLeft = FRACTION;
  private wait = FRACTION;
  private elapsed = FRACTION;

  constructor(owner: TaskOwner, callback: TimerCallback, interval: number, repeat: number, delay: number) {
    super(owner);
    this.callback = callback;
    this.elapsed = 0;
    this.interval = interval < TIME_TOLERANCE ? 0 : interval;
    this.repeatsLeft = repeat;
    this.wait = delay || this.interval;
  }

  override get keys(): unknown[] {
    return [Timer, this.callback];
  }

  override hasKey(key: unknown): boolean {
    return key === Timer || key === this.callback;
  }

  queueIn(queues: Queues): TaskQueue {
    return queues.timers;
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
      // The callback may have frozen the node.
      if (!this.interval || this.queue?.paceOf(this.owner)?.scale === 0) return;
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
  declare readonly owner: TaskOwner & { update(dt: number): void };

  queueIn(queues: Queues): TaskQueue {
    return queues.updates;
  }

  run(dt: number): void {
    this.owner.update(dt);
  }
}

export function refuseLongStep(subject: Subject, dt: number): never {
  reject(subject, 'a step', 'under a million of its intervals, in seconds', dt, 'INVALID_NUMBER');
}
