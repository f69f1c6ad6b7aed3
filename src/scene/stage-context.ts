import type { Stage } from '../stage/stage.js';
import type { Node } from './node.js';
import { TaskQueue } from '../time/tasks.js';

/** Numbers steps across all stages, so that a task can move between them. */
let lastStep = 0;

/** What the nodes on one stage share. */
export class StageContext {
  readonly stage: Stage;
  readonly actions = new TaskQueue();
  readonly updates = new TaskQueue();
  readonly timers = new TaskQueue();
  /** What has to see where the game's code left things, such as a camera. */
  readonly followers = new TaskQueue();
  /** The nodes that have listeners. */
  readonly listening = new Set<Node>();
  /** Called when the stage changes size. */
  readonly resizers = new Set<() => void>();
  /** The scenes that an overlay keeps from input. Replaced, never changed. */
  covered: readonly Node[] = [];
  /** Called as each step of game time begins. */
  onStep: (() => void) | null = null;
  nodeCount = 0;
  /** Whether any of them has changed since the stage last built a frame. */
  edited = true;
  /** The number of the latest step. */
  step = -1;

  constructor(stage: Stage) {
    this.stage = stage;
  }

  advance(dt: number): void {
    this.onStep?.();
    const step = (this.step = lastStep = (lastStep % 0x3fffffff) + 1);
    this.actions.run(dt, step);
    this.updates.run(dt, step);
    this.timers.run(dt, step);
    this.followers.run(dt, step);
  }
}
