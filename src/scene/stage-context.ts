import type { Stage } from '../stage/stage.js';
import type { Node } from './node.js';
import { TaskQueue, type Pace, type Queues, type TaskOwner } from '../time/tasks.js';
import type { NodeHandle } from './handle.js';
import { Phases } from './phases.js';
import { paceOf } from './time-scale.js';

/** Numbers steps across all stages, so that a task can move between them. */
let lastStep = 0;

/** What the nodes on one stage share. */
export class StageContext implements Queues {
  readonly stage: Stage;
  /** How many nodes have a time scale of their own. While none has, nothing needs looking up. */
  scaledNodes = 0;
  readonly paceOf = (owner: TaskOwner): Pace | null =>
    this.scaledNodes ? paceOf(owner as NodeHandle) : null;
  readonly actions = new TaskQueue(this.paceOf);
  readonly updates = new TaskQueue(this.paceOf);
  readonly timers = new TaskQueue(this.paceOf);
  /** The nodes that have listeners. */
  readonly listening = new Set<Node>();
  readonly phases = new Phases();
  /** The scenes that an overlay keeps from input. Replaced, never changed. */
  covered: readonly Node[] = [];
  /** The scenes that a transition is sliding, and how far each is from its own place. Replaced when one comes or goes. */
  slides: readonly { scene: Node; x: number; y: number }[] = [];
  nodeCount = 0;
  /** Whether any of them has changed since the stage last built a frame. */
  edited = true;
  /** The number of the latest step. */
  step = -1;

  constructor(stage: Stage) {
    this.stage = stage;
  }

  advance(dt: number): void {
    this.phases.eachStep.run();
    const step = (this.step = lastStep = (lastStep % 0x3fffffff) + 1);
    this.actions.run(dt, step);
    this.updates.run(dt, step);
    this.timers.run(dt, step);
  }

  /** A stage that is paused, or only drawn, must not hold on to removed nodes through their tasks. */
  dropIdleTasks(): void {
    this.actions.dropIdle();
    this.updates.dropIdle();
    this.timers.dropIdle();
  }
}
