import { addressOf } from '../core/parking.js';
import type { NodeEventMap } from '../input/events.js';
import { BACKDROP, DESTROYED, UNPICKABLE } from './life.js';
import { addListener, removeListeners } from './listeners.js';
import { VisualNode } from './visual-node.js';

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
  }

  /** Listens for an event, and returns a function that stops listening. Cleanup keeps listeners. */
  on<T extends keyof NodeEventMap>(type: T, handler: (event: NodeEventMap[T]) => void): () => void {
    addListener(this, type, handler);
    return () => {
      if (!(this.$life & DESTROYED)) removeListeners(this, type, handler);
    };
  }

  /** Removes one listener, or all those of a type. */
  off<T extends keyof NodeEventMap>(type: T, handler?: (event: NodeEventMap[T]) => void): void {
    removeListeners(this, type, handler);
  }
}
