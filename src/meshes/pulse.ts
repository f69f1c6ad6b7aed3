// The two turns that a trail or a skeleton gets while it is on a stage: one in each step, and one before each frame.
import { startTask, tasksOf } from '../scene/belongings.js';
import type { Node } from '../scene/node.js';
import type { Stage } from '../stage/stage.js';
import { Simulation, type Simulated } from '../time/simulation.js';

interface Pulsed extends Node, Simulated {
  /** Once nothing else will move, even while it is paused. */
  $settle(): void;
}

export class Pulse {
  private readonly node: Pulsed;
  private readonly phase: 'beforeDraw' | 'trace';
  private readonly settle = (): void => this.node.$settle();

  constructor(node: Pulsed, phase: 'beforeDraw' | 'trace') {
    this.node = node;
    this.phase = phase;
  }

  /** Cleanup ends every task, so each stay on a stage has its own. */
  start(stage: Stage): void {
    startTask(new Simulation(this.node));
    stage.$context.phases[this.phase].add(this.settle);
  }

  stop(stage: Stage): void {
    for (const task of tasksOf(this.node, Simulation)) task.end();
    stage.$context.phases[this.phase].delete(this.settle);
  }
}
