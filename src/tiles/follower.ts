// The turn that cameras and maps get in each step, after the game's own code has moved things.
import { startTask, tasksOf } from '../scene/belongings.js';
import type { Node } from '../scene/node.js';
import type { StageContext } from '../scene/stage-context.js';
import { Task, type TaskQueue } from '../time/tasks.js';

export interface Following extends Node {
  $follow(dt: number): void;
}

/** Priorities. A map's parallax depends on where the camera has gone. */
export const CAMERA_TURN = 1;
export const MAP_TURN = 2;

class Follower extends Task {
  queueIn(context: StageContext): TaskQueue {
    return context.followers;
  }

  run(dt: number): void {
    (this.owner as Following).$follow(dt);
  }
}

export function startFollowing(node: Following, priority: number): void {
  const task = new Follower(node);
  task.priority = priority;
  // A level that is added during a step is drawn in that step.
  startTask(task).skippedStep = 0;
}

export function stopFollowing(node: Following): void {
  for (const task of tasksOf(node, Follower)) task.end();
}

/** Device pixels to a stage unit if the stage shows pixel art, and otherwise 0. */
export function pixelDensity({ stage }: Node): number {
  return stage?.pixelArt ? stage.getViewportRect().width / stage.width : 0;
}
