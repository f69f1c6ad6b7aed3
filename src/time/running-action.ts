import type { Action } from '../actions/action.js';
import { isInt32, notNegative, reject } from '../checks.js';
import { NO_TAG } from '../../assembly/layout.js';
import { playhead, TIME_TOLERANCE, type ActionRun, type Runner } from './action-protocol.js';
import { startTask } from '../scene/belongings.js';
import type { NodeHandle } from '../scene/handle.js';
import type { Node } from '../scene/node.js';
import type { StageContext } from '../scene/stage-context.js';
import { Task, type TaskQueue } from './tasks.js';

/** One action on one node. Awaiting it gives true when it finishes, or false if it is stopped. It never rejects. */
export interface RunningAction extends PromiseLike<boolean> {
  /** What is being played. */
  readonly action: Action;
  /** What it is played on. */
  readonly node: Node;
  /** As given to `runAction`, or -1. */
  readonly tag: number;
  /** Whether it has finished or been stopped. */
  readonly isDone: boolean;
  /** Multiplies its time. 1 at first; 0 holds it. */
  speed: number;
  /** Leaves the node as it is now. Does nothing if it is done. */
  stop(): void;
}

export class ActionTask extends Task implements RunningAction, ActionRun {
  readonly action: Action;
  readonly node: Node;
  readonly tag: number;
  isDone = false;
  /** Copied, because reading a fraction from objects of many classes would box it. */
  private readonly duration: number;
  private elapsed = 0;
  private rate = 1;
  private runner: Runner | null = null;
  reachedEnd = false;
  private outcome: Promise<boolean> | null = null;
  private settle: (() => void) | null = null;

  constructor(node: Node, action: Action, tag: number) {
    super(node);
    this.node = node;
    this.action = action;
    this.tag = tag;
    this.duration = action.duration;
  }

  get speed(): number {
    return this.rate;
  }

  set speed(value: number) {
    this.rate = notNegative(this.node, "an action's speed", value);
  }

  stop(): void {
    this.end();
  }

  // oxlint-disable-next-line unicorn/no-thenable -- being awaited is its purpose
  then<A = boolean, B = never>(
    onDone?: ((finished: boolean) => A | PromiseLike<A>) | null,
    onError?: ((reason: unknown) => B | PromiseLike<B>) | null,
  ): Promise<A | B> {
    this.outcome ??= this.isDone
      ? Promise.resolve(this.reachedEnd)
      : new Promise<void>((resolve) => (this.settle = resolve)).then(() => this.reachedEnd);
    return this.outcome.then(onDone, onError);
  }

  queueIn(context: StageContext): TaskQueue {
    return context.actions;
  }

  run(dt: number): void {
    this.elapsed += dt * this.rate;
    const ending = (this.reachedEnd = this.elapsed + TIME_TOLERANCE >= this.duration);
    try {
      if (!this.runner) this.node.$belongings!.tasks!.forEach(this.startIfAsOld, this);
      playhead.time = ending ? this.duration : this.elapsed;
      this.runner!.update(this, ending);
    } catch (error) {
      this.reachedEnd = false;
      this.end();
      throw error;
    }
    if (ending) this.end();
  }

  /** Actions started together must all see the node as it was before any of them moved it. */
  private startIfAsOld(task: Task): void {
    if (task instanceof ActionTask && task.skippedStep === this.skippedStep)
      task.runner ??= task.action.$start(task.node);
  }

  override end(): void {
    super.end();
    this.isDone = true;
    this.settle?.();
  }
}

export function runAction(node: NodeHandle, action: Action, tag: number = NO_TAG): RunningAction {
  if (typeof action?.$start !== 'function')
    reject(node, 'the action', 'the result of a call such as moveBy(1, 10, 0)', action);
  if (!isInt32(tag)) reject(node, "an action's tag", 'a 32-bit integer', tag, 'INVALID_TAG');
  return startTask(new ActionTask(node as Node, action, tag));
}
