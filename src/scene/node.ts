import * as layout from '../../assembly/layout.js';
import { core } from '../core/instance.js';
import type { ColorValue } from '../draw/pigment.js';
import type { Stage } from '../stage/stage.js';
import { assignAll } from './attributes.js';
import { childrenOf, noteLook } from './belongings.js';
import { addChild, destroy, removeAllChildren, removeChild } from './edits.js';
import { getInt, getNumber, hasFlag, hasRareFlag, parentOf, setFlag, setRareFlag } from './fields.js';
import { ALWAYS_GROUP, DESTROYED, isRunning } from './life.js';
import { childByName, childByTag, childCount, enumerateChildren, nameOf, setName, setTag } from './lookup.js';
import { reorderChild, setArrival, setGlobalZ, setLocalZ } from './order.js';
import { addressOf } from '../core/parking.js';
import { ActiveNode } from './active-node.js';

/**
 * An element of the scene graph. Subclass it, and override its hooks, to give it behaviour.
 *
 * A node needs no freeing: remove it and forget it, or keep it and add it again.
 * Any edit is allowed inside any hook. A bad call throws a {@link ZelkovaError} and changes nothing.
 */
export class Node extends ActiveNode {
  /** For {@link getChildByName}. Empty at first, and need not be unique. */
  get name(): string {
    return nameOf(this);
  }

  set name(value: string) {
    setName(this, value);
  }

  /** Same as reading {@link name}. */
  getName(): string {
    return nameOf(this);
  }

  /** Same as setting {@link name}. */
  setName(value: string): void {
    setName(this, value);
  }

  /** A 32-bit integer for {@link getChildByTag}. -1, at first, means none. */
  get tag(): number {
    return getInt(this, layout.TAG);
  }

  set tag(value: number) {
    setTag(this, value);
  }

  /** Same as reading {@link tag}. */
  getTag(): number {
    return getInt(this, layout.TAG);
  }

  /** Same as setting {@link tag}. */
  setTag(value: number): void {
    setTag(this, value);
  }

  /**
   * Sets several properties, as in `hero.attr({ x: 40, scale: 2, color: 'gold' })`. Undefined values are passed over.
   * If one is unknown, read-only or refused, it throws and none is changed.
   *
   * @returns This node.
   */
  attr<T extends Node, K extends keyof T>(
    this: T,
    values: { [P in K]?: T[P] | (P extends 'color' ? ColorValue : never) },
  ): T {
    assignAll(this, values);
    return this;
  }

  /** The node that this is a child of, or null. */
  get parent(): Node | null {
    return parentOf(this);
  }

  /** Same as {@link parent}. */
  getParent(): Node | null {
    return parentOf(this);
  }

  /** A frozen snapshot, in stored order: as last sorted, then later additions. It is cached until the next edit. */
  get children(): readonly Node[] {
    return childrenOf(this);
  }

  /** Same as {@link children}. */
  getChildren(): readonly Node[] {
    return childrenOf(this);
  }

  /** The number of children, without making a snapshot. */
  getChildrenCount(): number {
    return childCount(this);
  }

  /**
   * Adds a child, on top of those with the same local z. If this node is running, the child's subtree enters.
   * Throws if the child has a parent already, or is this node or one of its ancestors.
   *
   * @param localZOrder - Replaces the child's local z.
   * @param tagOrName - A number replaces the child's tag, and a string its name.
   * @returns The child.
   */
  addChild<T extends Node>(child: T, localZOrder?: number, tagOrName?: number | string): T {
    addChild(this, child, localZOrder, tagOrName);
    return child;
  }

  /** The first child in stored order with this tag, or null. Throws for -1. */
  getChildByTag(tag: number): Node | null {
    return childByTag(this, tag);
  }

  /** The first child in stored order with exactly this name, or null. Throws for an empty one. */
  getChildByName(name: string): Node | null {
    return childByName(this, name);
  }

  /**
   * Calls back for each descendant that a pattern matches, until the callback returns true.
   *
   * @param pattern - Regular expressions joined by `/`, one per level, each matching a whole name. A leading `//`
   * searches from every depth, and a trailing `/..` searches from this node's parent.
   */
  enumerateChildren(pattern: string, callback: (node: Node) => unknown): void {
    enumerateChildren(this, pattern, callback);
  }

  /**
   * Removes a child, in amortised constant time plus its hooks. Does nothing if it is not a child of this node.
   *
   * @param cleanup - Whether the `cleanup` hook runs over its subtree, ending its timers and actions. True by default.
   */
  removeChild(child: Node, cleanup: boolean = true): void {
    removeChild(this, child, cleanup);
  }

  /** Removes what {@link getChildByTag} finds, if anything. */
  removeChildByTag(tag: number, cleanup: boolean = true): void {
    const child = childByTag(this, tag);
    if (child) this.removeChild(child, cleanup);
  }

  /** Removes what {@link getChildByName} finds, if anything. */
  removeChildByName(name: string, cleanup: boolean = true): void {
    const child = childByName(this, name);
    if (child) this.removeChild(child, cleanup);
  }

  /** Has the parent, if there is one, remove this node. Pass false to keep its timers and actions. */
  removeFromParent(cleanup: boolean = true): void {
    parentOf(this)?.removeChild(this, cleanup);
  }

  /** Same as {@link removeFromParent}. */
  removeFromParentAndCleanup(cleanup: boolean): void {
    parentOf(this)?.removeChild(this, cleanup);
  }

  /** Removes each present child in stored order, without calling {@link removeChild}. */
  removeAllChildren(cleanup: boolean = true): void {
    removeAllChildren(this, cleanup);
  }

  /** Same as {@link removeAllChildren}. */
  removeAllChildrenWithCleanup(cleanup: boolean): void {
    removeAllChildren(this, cleanup);
  }

  /**
   * Removes this node with cleanup, and frees its whole subtree at once. Any later use of those nodes throws,
   * except this method and {@link isDestroyed}. It is never required.
   */
  destroy(): void {
    destroy(this);
  }

  /** Whether {@link destroy} has freed this node. */
  isDestroyed(): boolean {
    return (this.$life & DESTROYED) !== 0;
  }

  /**
   * The order among siblings, as a 32-bit integer. Below 0 draws behind the parent.
   * A new value puts the node on top of its equals; an unchanged one does nothing.
   */
  get localZOrder(): number {
    return getInt(this, layout.LOCAL_Z);
  }

  set localZOrder(value: number) {
    setLocalZ(this, value);
  }

  /** Same as reading {@link localZOrder}. */
  getLocalZOrder(): number {
    return getInt(this, layout.LOCAL_Z);
  }

  /** Same as setting {@link localZOrder}. */
  setLocalZOrder(value: number): void {
    setLocalZ(this, value);
  }

  /** Overrides tree order across the whole stage, or the enclosing {@link sortingGroup}. Children do not inherit it. */
  get globalZOrder(): number {
    return getNumber(this, layout.GLOBAL_Z);
  }

  set globalZOrder(value: number) {
    setGlobalZ(this, value);
    noteLook(this);
  }

  /** Same as reading {@link globalZOrder}. */
  getGlobalZOrder(): number {
    return getNumber(this, layout.GLOBAL_Z);
  }

  /** Same as setting {@link globalZOrder}. */
  setGlobalZOrder(value: number): void {
    setGlobalZ(this, value);
    noteLook(this);
  }

  /**
   * When true, the subtree sorts as one item at this node's global z, and ranks only within itself.
   * Isolated nodes, clipping nodes and buttons are always groups.
   */
  get sortingGroup(): boolean {
    return hasFlag(this, layout.ANY_GROUP);
  }

  set sortingGroup(value: boolean) {
    setFlag(this, layout.SORTING_GROUP, value || (this.$life & ALWAYS_GROUP) !== 0);
    noteLook(this);
  }

  /**
   * When true, children of equal local z are drawn from the highest y to the lowest, each with its subtree.
   * It changes draw order only, and sorts only the children in view.
   */
  get ySort(): boolean {
    return hasFlag(this, layout.Y_SORT);
  }

  set ySort(value: boolean) {
    setFlag(this, layout.Y_SORT, value);
  }

  /**
   * Under a parent that has {@link ySort}, or one that joins such a parent, this node's children are sorted among
   * that parent's own: by the sum of local z on the way down, then by their y in its space. A sorting group cannot join.
   */
  get joinsYSort(): boolean {
    return hasRareFlag(this, layout.JOINS_Y_SORT);
  }

  set joinsYSort(value: boolean) {
    setRareFlag(this, layout.JOINS_Y_SORT, value);
  }

  /** Breaks ties in local z, from 0 to 2^31 - 1. It compares only among siblings, and may be renumbered. */
  getOrderOfArrival(): number {
    return getInt(this, layout.ARRIVAL);
  }

  /** See {@link getOrderOfArrival}. */
  setOrderOfArrival(value: number): void {
    setArrival(this, value);
  }

  /** Sets a child's local z and puts it on top of its equals, even if the z is unchanged. */
  reorderChild(child: Node, localZOrder: number): void {
    reorderChild(this, child, localZOrder);
  }

  /** Sorts {@link children} now, as the next frame would. */
  sortAllChildren(): void {
    core.sortChildren(addressOf(this));
  }

  /** Whether the node is on a stage. It turns true after its children enter, and false after its own `onExit`. */
  isRunning(): boolean {
    addressOf(this);
    return isRunning(this);
  }

  /** Hook: the node is joining a stage. Parents get each hook before their children, with or without `super`. */
  onEnter(): void {}

  /** Hook: the subtree has entered, and any scene transition has finished. */
  onEnterTransitionDidFinish(): void {}

  /** Hook: the subtree is about to exit, or a scene transition has started. */
  onExitTransitionDidStart(): void {}

  /** Hook: the node is leaving its stage. It still has its parent. */
  onExit(): void {}

  /** Hook: the node, or an ancestor, is being removed with cleanup. Its timers and actions have ended. */
  cleanup(): void {}

  /** @internal Like `onEnter`, for the library's own nodes: a subclass cannot skip it by forgetting `super`. */
  $entered(_stage: Stage): void {}

  /** @internal */
  $exited(_stage: Stage): void {}

  /** @internal Whether a subclass, the node itself or a patch of this class has replaced any of the above. */
  $hasHooks(): boolean {
    return (
      this.onEnter !== EMPTY.onEnter ||
      this.onEnterTransitionDidFinish !== EMPTY.onEnterTransitionDidFinish ||
      this.onExitTransitionDidStart !== EMPTY.onExitTransitionDidStart ||
      this.onExit !== EMPTY.onExit ||
      this.cleanup !== EMPTY.cleanup ||
      this.$entered !== EMPTY.$entered ||
      this.$exited !== EMPTY.$exited
    );
  }
}

const EMPTY = /* @__PURE__ */ copyHooks();

function copyHooks() {
  const {
    onEnter,
    onEnterTransitionDidFinish,
    onExitTransitionDidStart,
    onExit,
    cleanup,
    $entered,
    $exited,
  } = Node.prototype;
  return {
    onEnter,
    onEnterTransitionDidFinish,
    onExitTransitionDidStart,
    onExit,
    cleanup,
    $entered,
    $exited,
  };
}
