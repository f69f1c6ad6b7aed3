// The two turns that a trail or a skeleton gets while it is on a stage: one in each step, and one before each frame.
import { startTask, tasksOf } from '../scene/belongings.js';
import type { Node } from '../scene/node.js';
import type { StageContext } from '../scene/stage-context.js';
import type { Stage } from '../stage/stage.js';
import { Task, type TaskQueue } from '../time/tasks.js';

interface Pulsed extends Node {
  /** Not while it is paused. `dt` is scaled, and above 0. */
  $advance(dt: number): void;
  /** Once nothing else will move, even while it is paused. */
  $settle(): void;
}

class Step extends Task {
  /** After the game's updates. */
  override priority = Number.MAX_VALUE;

  queueIn(context: StageContext): TaskQueue {
    return context.updates;
  }

  run(dt: number): void {
    if (dt > 0) (this.owner as Pulsed).$advance(dt);
  }
}

export class Pulse {
  private readonly node: Pulsed;
  private readonly settle = (): void => this.node.$settle();

  constructor(node: Pulsed) {
    this.node = node;
  }

  /** Cleanup ends every task, so each stay on a stage has its own. */
  start(stage: Stage): void {
    startTask(new Step(this.node));
    stage.$context.phases.beforeDraw.add(this.settle);
  }

  stop(stage: Stage): void {
    for (const task of tasksOf(this.node, Step)) task.end();
    stage.$context.phases.beforeDraw.delete(this.settle);
  }
}
