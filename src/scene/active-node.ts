import type { Action } from '../actions/action.js';
import type { Stage } from '../stage/stage.js';
import { NO_TAG } from '../../assembly/layout.js';
import { callable, finite, isForeign, isInt32, notNegative, reject, wholeNumber } from '../checks.js';
import { addressOf } from '../core/parking.js';
import { ACTIONS } from '../time/action-protocol.js';
import { Task } from '../time/tasks.js';
import { Timer, Update } from '../time/timers.js';
import { belongingsOf, setPaused, startTask, tasksOf } from './belongings.js';
import type { NodeHandle } from './handle.js';
import { PAUSED } from './life.js';
import type { Node } from './node.js';
import { subtreeOf } from './occupants.js';
import type { RunningAction } from './running-action.js';
import { setTimeScale, timeScaleOf } from './time-scale.js';
import { InteractiveNode } from './interactive-node.js';

/**
 * The part of {@link Node} that acts over time. All of it waits while the node is off stage.
 * Each step runs actions, then updates, then timers; what is started during a step begins with the next.
 */
export abstract class ActiveNode extends InteractiveNode {
  /** The stage that the node is on, from the start of `onEnter` to the end of `onExit`. */
  get stage(): Stage | null {
    addressOf(this);
    return this.$context?.stage ?? null;
  }

  /** Has {@link update} called every step. Lower priorities go first, and equal ones in the order scheduled. */
  scheduleUpdate(priority: number = 0): void {
    finite(this, 'the priority', priority);
    const present = findTask(this, Update);
    if (present?.priority === priority) return;
    present?.end();
    const update = new Update(this);
    update.priority = priority;
    startTask(update);
  }

  /** Undoes {@link scheduleUpdate}. */
  unscheduleUpdate(): void {
    findTask(this, Update)?.end();
  }

  /** Hook: `dt` seconds have passed. It is called only after {@link scheduleUpdate}. */
  update(dt: number): void {
    void dt;
  }

  /**
   * Calls back, with the node as `this`, once for each interval that passes. Scheduling a callback again restarts it.
   *
   * @param interval - In seconds. 0, the default, means every step.
   * @param repeat - How many calls follow the first. Infinity by default.
   * @param delay - Seconds until the first call, in place of the first interval.
   */
  schedule(
    callback: (dt: number) => void,
    interval: number = 0,
    repeat: number = Infinity,
    delay: number = 0,
  ): void {
    schedule(this, callback, interval, repeat, delay);
  }

  /** Calls back once, after `delay` seconds. */
  scheduleOnce(callback: (dt: number) => void, delay: number = 0): void {
    schedule(this, callback, 0, 0, delay);
  }

  /** Whether this callback has a call still to come. */
  isScheduled(callback: (dt: number) => void): boolean {
    return findTimer(this, callback) !== undefined;
  }

  /** Ends this callback's timer, if it has one. */
  unschedule(callback: (dt: number) => void): void {
    findTimer(this, callback)?.end();
  }

  /** Ends all the node's timers, and its update. */
  unscheduleAllCallbacks(): void {
    for (const task of [...tasksOf(this, Timer), ...tasksOf(this, Update)]) task.end();
  }

  /**
   * Starts an action. The result can be awaited, sped up or stopped.
   *
   * @param tag - A 32-bit integer to find or stop it by.
   */
  runAction(action: Action, tag?: number): RunningAction {
    if (!action?.$taskFor || isForeign(action))
      reject(this, 'the action', 'the result of a call such as moveBy(1, 10, 0)', action);
    if (tag !== undefined && !isInt32(tag))
      reject(this, "an action's tag", 'a 32-bit integer', tag, 'INVALID_TAG');
    return startTask(action.$taskFor(this as NodeHandle as Node, tag ?? NO_TAG));
  }

  /** Stops one run on this node, or every run on it of an action. */
  stopAction(action: RunningAction | Action): void {
    stopRuns(this, action);
    if (isRun(action) && action.node === (this as NodeHandle)) action.stop();
  }

  /** Stops the oldest action with this tag, if any. */
  stopActionByTag(tag: number): void {
    this.getActionByTag(tag)?.stop();
  }

  /** Stops every action with this tag. */
  stopAllActionsByTag(tag: number): void {
    stopRuns(this, tag);
  }

  /** Stops this node's actions, leaving it as it is now. */
  stopAllActions(): void {
    stopRuns(this, ACTIONS);
  }

  /** The oldest unfinished action with this tag, or null. */
  getActionByTag(tag: number): RunningAction | null {
    const task = findTask(this, tag);
    return isRun(task) ? task : null;
  }

  /** Counts unfinished actions, paused ones too. A sequence counts as one. */
  getNumberOfRunningActions(): number {
    return belongingsOf(this).tasks?.count(ACTIONS) ?? 0;
  }

  /**
   * Multiplies the time of this node and all below it, present and future. 1 at first. At 0 none of their actions,
   * updates, timers or listeners is called, as a pause menu needs. Unlike {@link pause}, it lasts through scene changes.
   */
  get timeScale(): number {
    addressOf(this);
    return timeScaleOf(this);
  }

  set timeScale(value: number) {
    setTimeScale(this, notNegative(this, 'timeScale', value));
  }

  /**
   * Holds the node's actions, timers and listeners, until {@link resume} or until it is next added to a stage.
   * A scene that comes back from under another stays paused.
   *
   * @param recursive - Whether to pause its present descendants too.
   */
  pause(recursive: boolean = false): void {
    for (const node of reach(this, recursive)) setPaused(node, true);
  }

  /** Undoes {@link pause}. */
  resume(recursive: boolean = false): void {
    for (const node of reach(this, recursive)) setPaused(node, false);
  }

  /** Whether {@link pause} is in force. */
  isPaused(): boolean {
    addressOf(this);
    return (this.$life & PAUSED) !== 0;
  }
}

function findTask(node: NodeHandle, key: unknown): Task | undefined {
  return belongingsOf(node).tasks?.find(key);
}

function isRun(value: unknown): value is RunningAction {
  return value instanceof Task && value.hasKey(ACTIONS);
}

function findTimer(node: NodeHandle, callback: unknown): Task | undefined {
  const task = findTask(node, callback);
  return task instanceof Timer ? task : undefined;
}

function stopRuns(node: NodeHandle, key: unknown): void {
  for (const task of belongingsOf(node).tasks?.findAll(key) ?? []) if (isRun(task)) task.stop();
}

function schedule(
  node: NodeHandle,
  callback: (dt: number) => void,
  interval: number,
  repeat: number,
  delay: number,
): void {
  callable(node, 'the callback', callback);
  notNegative(node, 'the interval', interval);
  if (repeat !== Infinity) wholeNumber(node, 'the repeat count', repeat);
  notNegative(node, 'the delay', delay);
  findTimer(node, callback)?.end();
  startTask(new Timer(node, callback, interval, repeat, delay));
}

function reach(node: NodeHandle, recursive: boolean): NodeHandle[] {
  addressOf(node);
  return recursive ? subtreeOf(node as Node) : [node];
}
