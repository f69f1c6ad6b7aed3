// Which nodes an event goes to, and the calling of their handlers.
import { holdError } from '../callbacks.js';
import { listenersOf } from '../scene/listeners.js';
import type { Node } from '../scene/node.js';
import type { Stage } from '../stage/stage.js';
import type { NodeEventMap } from './events.js';

/**
 * Nodes, each with the listeners it had when a press or a hover began.
 * The end goes to those even if the node has been paused or has left the stage, so nothing sticks.
 */
export type Audience = Map<Node, ReturnType<typeof listenersOf>>;

/** A hit, and the nearest node that listens, from there up. */
export interface Choice {
  target: Node;
  listener: Node;
}

export const isPointerType = (type: string): boolean => type === 'click' || type.startsWith('pointer');

export function listens(node: Node, wanted: (type: string) => boolean): boolean {
  return !node.isDestroyed() && listenersOf(node).some(({ type }) => wanted(type));
}

/** The node, then its ancestors. */
export function pathOf(node: Node | null | undefined): Node[] {
  const path: Node[] = [];
  for (; node && !node.isDestroyed(); node = node.parent) path.push(node);
  return path;
}

export function audienceOf(nodes: Node[]): Audience {
  return new Map(nodes.map((node) => [node, node.isDestroyed() ? [] : listenersOf(node)]));
}

/**
 * Chooses among hits, topmost first. A listener found through a descendant gives way to a listener of its own
 * subtree lower down: decoration must not block a button just because the scene listens too.
 */
export function pick(stage: Stage, hits: Node[], wanted: (type: string) => boolean): Choice | undefined {
  let chosen: Choice | undefined;
  for (const target of [...hits, stage.scene ?? stage.root]) {
    const path = pathOf(target);
    const depth = path.findIndex((node) => listens(node, wanted));
    if (depth >= 0 && (!chosen || path.indexOf(chosen.listener) > depth)) {
      chosen = { target, listener: path[depth]! };
    }
    if (target === chosen?.listener) break;
  }
  return chosen;
}

/** Calls each node's handlers until one stops the event. The caller ends the operation that holds their errors. */
export function deliver(type: keyof NodeEventMap, fields: object, nodes: Node[], owed?: Audience): void {
  let stopped = false;
  const stopPropagation = (): void => void (stopped = true);
  for (const node of nodes) {
    if (stopped) return;
    if (node.isDestroyed()) continue;
    const present = listenersOf(node);
    for (const listener of present.length ? present : (owed?.get(node) ?? present)) {
      if (listener.type !== type || listener.removed || node.isDestroyed()) continue;
      try {
        listener.handler({ stopPropagation, ...fields, type, currentTarget: node } as never);
      } catch (error) {
        holdError(error);
      }
    }
  }
}
