import type { Action } from '../actions/action.js';
import type { Stage } from '../stage/stage.js';
import { setPaused, tasksOf } from './belongings.js';
import type { NodeHandle } from './handle.js';
import { PAUSED } from './life.js';
import type { Node } from './node.js';
import { addressOf, subtreeOf } from '../core/parking.js';
import { ActionTask, runAction, type RunningAction } from '../time/running-action.js';
import { findTimer, schedule, scheduleUpdate, Timer, Update } from '../time/timers.js';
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
    scheduleUpdate(this, priority);
  }

  /** Undoes {@link scheduleUpdate}. */
  unscheduleUpdate(): void {
    for (const update of tasksOf(this, Update)) update.end();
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
    return runAction(this, action, tag);
  }

  /** Stops one run on this node, or every run on it of an action. */
  stopAction(action: RunningAction | Action): void {
    for (const run of tasksOf(this, ActionTask)) if (run === action || run.action === action) run.stop();
  }

  /** Stops the oldest action with this tag, if any. */
  stopActionByTag(tag: number): void {
    this.getActionByTag(tag)?.stop();
  }

  /** Stops every action with this tag. */
  stopAllActionsByTag(tag: number): void {
    for (const run of tasksOf(this, ActionTask)) if (run.tag === tag) run.stop();
  }

  /** Stops this node's actions, leaving it as it is now. */
  stopAllActions(): void {
    for (const run of tasksOf(this, ActionTask)) run.stop();
  }

  /** The oldest unfinished action with this tag, or null. */
  getActionByTag(tag: number): RunningAction | null {
    return tasksOf(this, ActionTask).find((run) => run.tag === tag) ?? null;
  }

  /** Counts unfinished actions, paused ones too. A sequence counts as one. */
  getNumberOfRunningActions(): number {
    return tasksOf(this, ActionTask).length;
  }

  /**
   * Holds the node's actions, timers and listeners, until {@link resume} or until it next enters a stage.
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

function reach(node: NodeHandle, recursive: boolean): NodeHandle[] {
  addressOf(node);
  return recursive ? subtreeOf(node as Node) : [node];
}
