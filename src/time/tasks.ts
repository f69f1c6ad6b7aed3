// Work that a node has done each step, such as its actions, its update and its timers, and the queues that run it.
import { holdError } from '../callbacks.js';

/** A node, as far as time is concerned. */
export interface TaskOwner {
  $describe(): string;
}

/** How fast time passes in a part of the tree. */
export interface Pace {
  scale: number;
  /** The latest step, scaled. It starts as null so that V8 keeps it boxed, and need not box it for each task. */
  dt: number | null;
  /** The step that `dt` is for. */
  step: number;
}

/** A stage's queues, in the order that a step runs them. */
export interface Queues {
  readonly actions: TaskQueue;
  readonly updates: TaskQueue;
  readonly timers: TaskQueue;
}

let lastSerial = 0;

export abstract class Task {
  readonly owner: TaskOwner;
  /** Tasks run by priority, then in the order they were made. */
  priority = 0;
  readonly serial = ++lastSerial;
  /** Whether it gets its turns: its node is on a stage and not paused, and it has not ended. */
  active = false;
  /** Where it is queued. An inactive task keeps its place until the queue is next tidied. */
  queue: TaskQueue | null = null;
  index = 0;
  /** A task made during a step sits that step out. */
  skippedStep = 0;
  /** The list of its owner's tasks, and its neighbours in that list. All null once it has ended. */
  list: { remove(task: Task): void } | null = null;
  older: Task | null = null;
  newer: Task | null = null;

  constructor(owner: TaskOwner) {
    this.owner = owner;
  }

  abstract queueIn(queues: Queues): TaskQueue;

  abstract run(dt: number): void;

  /** What its list finds it by. None of these may change. */
  get keys(): unknown[] {
    return [this.constructor];
  }

  /** Whether `keys` has this one, without making the array. */
  hasKey(key: unknown): boolean {
    return key === this.constructor;
  }

  end(): void {
    this.queue?.deactivate(this);
    this.list?.remove(this);
  }
}

/** Entries never move during a pass, so no edit made in one can skip or repeat another task's turn. */
export class TaskQueue {
  activeCount = 0;
  /** Null where time passes as it does for the stage. */
  readonly paceOf: (owner: TaskOwner) => Pace | null;
  private readonly entries: Task[] = [];
  private unsorted = false;
  /** The entry whose turn it is, or -1 outside a pass. */
  private turn = -1;

  constructor(paceOf: (owner: TaskOwner) => Pace | null) {
    this.paceOf = paceOf;
  }

  /** The node whose task is running now, if any. */
  get runner(): TaskOwner | undefined {
    return this.turn < 0 ? undefined : this.entries[this.turn]!.owner;
  }

  activate(task: Task): void {
    if (task.active) return;
    const { entries } = this;
    if (task.queue !== this) {
      // A stage that is never stepped must not hoard ended tasks.
      if (entries.length > this.activeCount * 2 + 64) this.dropIdle();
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
    if (this.unsorted) this.tidy();
    else this.dropIdle();
    for (let index = 0, end = entries.length; index < end; index++) {
      const task = entries[index]!;
      if (!task.active || !this.holds(task, index) || task.skippedStep === step) continue;
      this.turn = index;
      try {
        const pace = this.paceOf(task.owner);
        if (!pace) task.run(dt);
        else if (pace.scale) task.run(scaledStep(pace, dt, step));
      } catch (error) {
        holdError(error);
      }
    }
    this.turn = -1;
  }

  /** Lets go of the tasks that get no turns, as each holds its node. */
  dropIdle(): void {
    if (this.turn < 0 && this.entries.length > this.activeCount) this.tidy();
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

function scaledStep(pace: Pace, dt: number, step: number): number {
  if (pace.step !== step) {
    pace.step = step;
    pace.dt = dt * pace.scale;
  }
  return pace.dt!;
}

function compare(a: Task, b: Task): number {
  return a.priority - b.priority || a.serial - b.serial;
}
