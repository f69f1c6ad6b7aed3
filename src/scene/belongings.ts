// What only some nodes have, and how it follows them on and off a stage.
import type { NodeHandle } from './handle.js';
import { PAUSED } from './life.js';
import type { Listeners } from './listeners.js';
import type { Node } from './node.js';
import { addressOf } from '../core/parking.js';
import type { StageContext } from './stage-context.js';
import type { Task } from '../time/tasks.js';

export interface Belongings {
  /** The last result of `children`. */
  snapshot: readonly Node[] | null;
  tasks: Set<Task> | null;
  listeners: Listeners | null;
  /** Told when the node joins and leaves a stage, as its entry for screen readers must be. */
  companion: { entered(context: StageContext): void; exited(): void } | null;
}

/** Throws if the node is destroyed. */
export function belongingsOf(node: NodeHandle): Belongings {
  if (!node.$parked) addressOf(node);
  return (node.$belongings ??= { snapshot: null, tasks: null, listeners: null, companion: null });
}

export function startTask<T extends Task>(task: T): T {
  const { owner } = task;
  (belongingsOf(owner).tasks ??= new Set()).add(task);
  task.skippedStep = owner.$context?.step ?? 0;
  syncTask(task);
  return task;
}

/** The node's tasks of one class, oldest first. */
export function tasksOf<T extends Task>(node: NodeHandle, kind: new (...args: never[]) => T): T[] {
  return [...(belongingsOf(node).tasks ?? [])].filter((task) => task instanceof kind) as T[];
}

export function endTasks(node: NodeHandle): void {
  node.$belongings?.tasks?.forEach(endTask);
}

export function setPaused(node: NodeHandle, paused: boolean): void {
  node.$life = paused ? node.$life | PAUSED : node.$life & ~PAUSED;
  node.$belongings?.tasks?.forEach(syncTask);
}

/** Whether the node may hear input. */
export function isListening(node: NodeHandle): boolean {
  return node.$context !== null && !(node.$life & PAUSED);
}

export function joinStage(node: Node, context: StageContext): void {
  node.$context = context;
  context.nodeCount++;
  context.edited = true;
  node.$belongings?.tasks?.forEach(syncTask);
  if (node.$belongings?.listeners) context.listening.add(node);
  node.$belongings?.companion?.entered(context);
  node.$entered(context.stage);
}

export function leaveStage(node: Node): void {
  const context = node.$context!;
  node.$context = null;
  context.nodeCount--;
  context.edited = true;
  node.$belongings?.tasks?.forEach(syncTask);
  if (node.$belongings?.listeners) context.listening.delete(node);
  node.$belongings?.companion?.exited();
  node.$exited(context.stage);
}

function endTask(task: Task): void {
  task.end();
}

function syncTask(task: Task): void {
  const { $context, $life } = task.owner;
  if ($context && !($life & PAUSED)) task.queueIn($context).activate(task);
  else task.queue?.deactivate(task);
}
