// The task that plays one action on one node.
import { notNegative } from '../checks.js';
import { FRACTION } from '../fraction.js';
import { ACTIONS, playhead, TIME_TOLERANCE, type ActionRun, type Motion } from './action-protocol.js';
import { Task, type Queues, type TaskOwner, type TaskQueue } from './tasks.js';

const NOT_STARTED: number[] = [];

export class ActionTask<Target extends TaskOwner, Played extends { readonly $motion: Motion<Target> }>
  extends Task
  implements ActionRun<Target>
{
  readonly action: Played;
  readonly node: Target;
  readonly tag: number;
  isDone = false;
  playsOn = true;
  onStop: ((node: Target) => void) | null = null;
  reachedEnd = false;
  state = NOT_STARTED;
  private readonly motion: Motion<Target>;
  /** Copied, because reading a fraction from objects of many classes would box it. */
  private readonly duration: number = FRACTION;
  private elapsed = FRACTION;
  private rate = FRACTION;
  private outcome: Promise<boolean> | null = null;
  private settle: (() => void) | null = null;

  constructor(node: Target, action: Played, tag: number) {
    super(node);
    this.node = node;
    this.action = action;
    this.tag = tag;
    this.motion = action.$motion;
    this.duration = this.motion.duration;
    this.elapsed = 0;
    this.rate = 1;
  }

  override get keys(): unknown[] {
    return [ACTIONS, this.action, this.tag];
  }

  override hasKey(key: unknown): boolean {
    return key === ACTIONS || key === this.action || key === this.tag;
  }

  get speed(): number {
    return this.rate;
  }

  set speed(value: number) {
    this.rate = notNegative(this.node, "an action's speed", value);
  }

  stop(): void {
    this.playsOn = false;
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

  queueIn(queues: Queues): TaskQueue {
    return queues.actions;
  }

  run(dt: number): void {
    this.elapsed += dt * this.rate;
    const ending = (this.reachedEnd = this.elapsed + TIME_TOLERANCE >= this.duration);
    try {
      if (this.state === NOT_STARTED) startTogether(this);
      playhead.time = ending ? this.duration : this.elapsed;
      this.motion.update(this, 0, ending);
    } catch (error) {
      this.reachedEnd = false;
      this.end();
      throw error;
    }
    if (ending) this.end();
  }

  start(): void {
    // oxlint-disable-next-line unicorn/no-new-array -- Array.from would leave room to grow
    this.state = new Array<number>(this.motion.size).fill(FRACTION);
    this.motion.start(this, 0);
  }

  override end(): void {
    super.end();
    this.isDone = true;
    this.onStop?.(this.node);
    this.onStop = null;
    this.settle?.();
  }
}

/** Actions started together must all see the node as it was before any of them moved it. */
function startTogether(oldest: Task): void {
  for (let task: Task | null = oldest; task; task = task.newer) {
    if (task instanceof ActionTask && task.skippedStep === oldest.skippedStep && task.state === NOT_STARTED)
      task.start();
  }
}
