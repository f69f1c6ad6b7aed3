// What only some nodes have, and how it follows them on and off a stage.
import { SNAPSHOT_VALID } from '../../assembly/layout.js';
import { addressOf } from '../core/parking.js';
import type { Effect } from './effect.js';
import { hasFlag, writeFlag } from './fields.js';
import type { NodeHandle } from './handle.js';
import { isNotPart, PAUSED } from './life.js';
import type { Listeners } from './listeners.js';
import type { Node } from './node.js';
import { appendChildren } from './occupants.js';
import type { StageContext } from './stage-context.js';
import { TaskList } from '../time/task-list.js';
import type { Pace, Task } from '../time/tasks.js';

export interface Belongings {
  /** The last result of `children`. */
  snapshot: readonly Node[] | null;
  /** How many of the nodes in its child list are parts. */
  parts: number;
  /** Passes its look on to them. It is brought by `addPart`, so other games do not carry it. */
  dressParts: ((owner: NodeHandle) => void) | null;
  tasks: TaskList | null;
  /** Only if its own time scale is not 1. */
  ownPace: (Pace & { own: number }) | null;
  /** How fast its time passes, and when that was worked out. See time-scale.ts. */
  pace: Pace | null;
  paceRevision: number;
  listeners: Listeners | null;
  /** Told when the node joins and leaves a stage, as its entry for screen readers must be. */
  companion: { entered(context: StageContext): void; exited(): void } | null;
  effect: Effect | null;
}

/** Throws if the node is destroyed. */
export function belongingsOf(node: NodeHandle): Belongings {
  if (!node.$parked) addressOf(node);
  return (node.$belongings ??= {
    snapshot: null,
    parts: 0,
    dressParts: null,
    tasks: null,
    ownPace: null,
    pace: null,
    paceRevision: 0,
    listeners: null,
    companion: null,
    effect: null,
  });
}

/** For a change that the node's parts must follow. */
export function noteLook(node: NodeHandle): void {
  node.$belongings?.dressParts?.(node);
}

export function childrenOf(parent: Node): readonly Node[] {
  const belongings = belongingsOf(parent);
  if (!hasFlag(parent, SNAPSHOT_VALID) || !belongings.snapshot) {
    const all = appendChildren([], parent.$at);
    belongings.snapshot = Object.freeze(belongings.parts ? all.filter(isNotPart) : all);
    writeFlag(parent.$at, SNAPSHOT_VALID, true);
  }
  return belongings.snapshot;
}

export function startTask<T extends Task>(task: T): T {
  const owner = task.owner as NodeHandle;
  (belongingsOf(owner).tasks ??= new TaskList()).add(task);
  task.skippedStep = owner.$context?.step ?? 0;
  syncTask(owner, task);
  return task;
}

/** The node's tasks of one class, oldest first. */
export function tasksOf<T extends Task>(node: NodeHandle, kind: new (...args: never[]) => T): T[] {
  return (belongingsOf(node).tasks?.findAll(kind) ?? []) as T[];
}

export function endTasks(node: NodeHandle): void {
  const tasks = node.$belongings?.tasks;
  while (tasks?.oldest) tasks.oldest.end();
}

export function setPaused(node: NodeHandle, paused: boolean): void {
  node.$life = paused ? node.$life | PAUSED : node.$life & ~PAUSED;
  syncTasks(node);
}

/** Whether the node may hear input. */
export function isListening(node: NodeHandle): boolean {
  return node.$context !== null && !(node.$life & PAUSED) && node.$context.paceOf(node)?.scale !== 0;
}

export function joinStage(node: Node, context: StageContext): void {
  node.$context = context;
  context.nodeCount++;
  context.edited = true;
  const belongings = node.$belongings;
  if (belongings) {
    belongings.paceRevision = 0;
    if (belongings.ownPace) context.scaledNodes++;
    syncTasks(node);
    if (belongings.listeners) context.listening.add(node);
    belongings.companion?.entered(context);
    belongings.effect?.noteStage();
  }
  node.$entered(context.stage);
}

export function leaveStage(node: Node): void {
  const context = node.$context!;
  node.$context = null;
  context.nodeCount--;
  context.edited = true;
  const belongings = node.$belongings;
  if (belongings) {
    if (belongings.ownPace) context.scaledNodes--;
    syncTasks(node);
    if (belongings.listeners) context.listening.delete(node);
    belongings.companion?.exited();
    belongings.effect?.noteStage();
  }
  node.$exited(context.stage);
}

function syncTasks(node: NodeHandle): void {
  for (let task = node.$belongings?.tasks?.oldest; task; task = task.newer) syncTask(node, task);
}

function syncTask({ $context, $life }: NodeHandle, task: Task): void {
  if ($context && !($life & PAUSED)) task.queueIn($context).activate(task);
  else task.queue?.deactivate(task);
}
