// Work that a node has done each step: its actions, its update and its timers.
import { holdError } from '../callbacks.js';
import type { NodeHandle } from '../scene/handle.js';
import type { StageContext } from '../scene/stage-context.js';

let lastSerial = 0;

export abstract class Task {
  readonly owner: NodeHandle;
  /** Tasks run by priority, then in the order they were made. */
  priority = 0;
  readonly serial = ++lastSerial;
  /** Whether it gets its turns: its node is on a stage and not paused, and it has not ended. */
  active = false;
  /** Its entry, which outlives a spell of inactivity until the queue is next tidied. */
  queue: TaskQueue | null = null;
  index = 0;
  /** A task made during a step sits that step out. */
  skippedStep = 0;

  constructor(owner: NodeHandle) {
    this.owner = owner;
  }

  abstract queueIn(context: StageContext): TaskQueue;

  abstract run(dt: number): void;

  end(): void {
    this.queue?.deactivate(this);
    this.owner.$belongings?.tasks?.delete(this);
  }
}

/** Entries never move during a pass, so no edit made in one can skip or repeat another task's turn. */
export class TaskQueue {
  activeCount = 0;
  private readonly entries: Task[] = [];
  private unsorted = false;
  private passing = false;

  activate(task: Task): void {
    if (task.active) return;
    const { entries } = this;
    if (task.queue !== this) {
      // A stage that is never stepped must not hoard ended tasks.
      if (!this.passing && entries.length > this.activeCount * 2 + 64) this.tidy();
      if (entries.length && compare(entries[entries.length - 1]!, task) > 0) this.unsorted = true;
      task.queue = this;
      task.index = entries.push(task) - 1;
    }
    task.active = true;
    this.activeCount++;
  }

  deactivate(task: Task): void {
    if (task.active) this.activeCount--;
    task.active = false;
  }

  run(dt: number, step: number): void {
    const { entries } = this;
    if (this.unsorted || entries.length > this.activeCount) this.tidy();
    this.passing = true;
    for (let index = 0, end = entries.length; index < end; index++) {
      const task = entries[index]!;
      if (!task.active || !this.holds(task, index) || task.skippedStep === step) continue;
      try {
        task.run(dt);
      } catch (error) {
        holdError(error);
      }
    }
    this.passing = false;
  }

  /** False for an entry that a task left behind on moving to another stage. */
  private holds(task: Task, index: number): boolean {
    return task.queue === this && task.index === index;
  }

  private tidy(): void {
    const { entries } = this;
    let kept = 0;
    for (let index = 0; index < entries.length; index++) {
      const task = entries[index]!;
      if (!this.holds(task, index)) continue;
      if (task.active) entries[kept++] = task;
      else task.queue = null;
    }
    entries.length = kept;
    if (this.unsorted) entries.sort(compare);
    this.unsorted = false;
    for (let index = 0; index < kept; index++) entries[index]!.index = index;
  }
}

function compare(a: Task, b: Task): number {
  return a.priority - b.priority || a.serial - b.serial;
}
