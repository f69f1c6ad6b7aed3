import { Task, type Queues, type TaskOwner, type TaskQueue } from './tasks.js';

export interface Simulated extends TaskOwner {
  /** Not while it is paused. `dt` is scaled, and above 0. */
  $advance(dt: number): void;
}

/** The turn that an emitter, a trail or a skeleton gets in each step. */
export class Simulation extends Task {
  /** After the game's updates, which may move what it starts from. */
  override priority = Number.MAX_VALUE;

  queueIn(queues: Queues): TaskQueue {
    return queues.updates;
  }

  run(dt: number): void {
    if (dt > 0) (this.owner as Simulated).$advance(dt);
  }
}
