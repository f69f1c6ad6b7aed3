// The turns that cameras and maps get: one in each step, after the game's own code has moved things, and one before
// each frame is drawn, even while time stands still.
import { startTask, tasksOf } from '../scene/belongings.js';
import type { Node } from '../scene/node.js';
import type { StageContext } from '../scene/stage-context.js';
import type { Stage } from '../stage/stage.js';
import { Task, type TaskQueue } from '../time/tasks.js';

export interface Following extends Node {
  $follow(dt: number): void;
  /** Puts what it moves where that belongs now. */
  readonly $place: () => void;
}

class Follower extends Task {
  queueIn(context: StageContext): TaskQueue {
    return context.followers;
  }

  run(dt: number): void {
    (this.owner as Following).$follow(dt);
  }
}

export function startFollowing(node: Following, stage: Stage, kind: 'follow' | 'beforeDraw'): void {
  // A level that is added during a step is drawn in that step.
  startTask(new Follower(node)).skippedStep = 0;
  stage.$context.phases[kind].add(node.$place);
}

export function stopFollowing(node: Following, stage: Stage, kind: 'follow' | 'beforeDraw'): void {
  for (const task of tasksOf(node, Follower)) task.end();
  stage.$context.phases[kind].delete(node.$place);
}

/** Device pixels to a stage unit if the stage shows pixel art, and otherwise 0. */
export function pixelDensity({ stage }: Node): number {
  return stage?.pixelArt ? stage.$viewport.scaleX : 0;
}
