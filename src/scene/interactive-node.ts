import { beginOperation, endOperation } from '../callbacks.js';
import { reject } from '../checks.js';
import { addressOf } from '../core/parking.js';
import type { NodeEventMap } from '../input/events.js';
import { checkKeys } from '../option-keys.js';
import type { NodeHandle } from './handle.js';
import { hitAreaOf, useHitArea, type HitArea } from './hit-shape.js';
import { BACKDROP, DESTROYED, UNPICKABLE } from './life.js';
import {
  addListener,
  callHandlers,
  checkOwnType,
  noteHitChange,
  noteHoverUse,
  removeListeners,
} from './listeners.js';
import { VisualNode } from './visual-node.js';

/** For {@link Node.on}. */
export interface ListenerOptions {
  /** Hears the event on its way down, before the node's descendants do. For a key, before every ordinary listener. */
  capture?: boolean;
}

/** Each of a class's own events, and the values that go with it. */
type OwnEvents<E> = Record<keyof E, unknown[]>;

/** Few nodes have one, so it is not a field of every node. */
export const cursors = /* @__PURE__ */ new WeakMap<NodeHandle, string>();

/** The part of {@link Node} that hears input. It hears nothing while it is paused or off stage. */
export abstract class InteractiveNode extends VisualNode {
  /** Whether hit tests and the pointer can find this node. Its children decide for themselves. */
  get pickable(): boolean {
    addressOf(this);
    return !(this.$life & (UNPICKABLE | BACKDROP));
  }

  set pickable(value: boolean) {
    addressOf(this);
    this.$life = (this.$life & ~(UNPICKABLE | BACKDROP)) | (value ? 0 : UNPICKABLE);
    noteHitChange();
  }

  /** The CSS cursor over this node and its descendants, such as `'pointer'`. Empty, at first, leaves it alone. */
  get cursor(): string {
    return cursors.get(this) ?? '';
  }

  set cursor(value: string) {
    if (typeof value !== 'string') reject(this, 'cursor', "a CSS cursor, such as 'pointer'", value);
    cursors.set(this, value);
    noteHoverUse();
  }

  /**
   * Where the node can be hit, in its own space: a rectangle, a `Path` or `opaquePixels()`. The shape is
   * taken when it is set, and may reach outside the content box. Null, at first, means the content box.
   */
  get hitArea(): HitArea | null {
    return hitAreaOf(this);
  }

  set hitArea(value: HitArea | null) {
    useHitArea(this, value);
  }

  /** Listens for an event, and returns a function that stops listening. Cleanup keeps listeners. */
  on<T extends keyof NodeEventMap>(
    type: T,
    handler: (event: NodeEventMap[T]) => void,
    options?: ListenerOptions,
  ): () => void;
  /** Listens for one of the node's own events. See {@link emit}. */
  on<E extends OwnEvents<E>, T extends keyof E>(
    this: { ownEvents: E },
    type: T,
    handler: (...values: E[T]) => void,
  ): () => void;
  on(type: string, handler: (...values: never[]) => void, options: ListenerOptions = {}): () => void {
    const { capture } = checkKeys(this, 'the options', options, ['capture']);
    addListener(this, type, handler, capture);
    return () => {
      if (!(this.$life & DESTROYED)) removeListeners(this, type, handler, capture);
    };
  }

  /** Removes one listener, or all those of a type, in both phases. */
  off<T extends keyof NodeEventMap>(type: T, handler?: (event: NodeEventMap[T]) => void): void;
  off<E extends OwnEvents<E>, T extends keyof E>(
    this: { ownEvents: E },
    type: T,
    handler?: (...values: E[T]) => void,
  ): void;
  off(type: string, handler?: (...values: never[]) => void): void {
    for (const capture of [false, true]) removeListeners(this, type, handler, capture);
  }

  /**
   * Calls this node's listeners for an event of its own, on or off stage. It does not bubble.
   * A class names its events for TypeScript with `declare ownEvents: { died: [score: number] }`.
   */
  emit<E extends OwnEvents<E>, T extends keyof E>(this: { ownEvents: E }, type: T, ...values: E[T]): void;
  emit(type: string, ...values: never[]): void {
    addressOf(this);
    checkOwnType(this, type);
    const mark = beginOperation();
    callHandlers(this, type, (handler) => handler(...values));
    endOperation(mark);
  }
}
