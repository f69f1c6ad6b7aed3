// Which nodes an event goes to, and the calling of their handlers.
import { cursors } from '../scene/interactive-node.js';
import { isListening } from '../scene/belongings.js';
import { callHandlers, CAPTURE } from '../scene/listeners.js';
import type { Node } from '../scene/node.js';
import { viewHooks } from '../scene/view-hooks.js';
import type { Stage } from '../stage/stage.js';
import type { NodeEventMap } from './events.js';

/**
 * The nodes that could hear when a press or a hover began.
 * The end goes to them even if they have been paused or have left the stage, so nothing sticks.
 */
export type Audience = Set<Node>;

/** A hit, and the nearest node that listens, from there up. */
export interface Choice {
  target: Node;
  listener: Node;
}

/** What only some deliveries need. */
interface Delivery {
  owed?: Audience | undefined;
  /** Gains each node that has a handler called. */
  heard?: Audience;
  /** Makes the event's `takePress`. Says whether there was a press to take. */
  take?: (node: Node) => boolean;
}

const POINTER_TYPE = /^(pointer|click( |$))/;

export function listens(node: Node, wanted: RegExp): boolean {
  const listeners = isListening(node) && node.$belongings?.listeners;
  if (listeners) for (const type of listeners.byType.keys()) if (wanted.test(type)) return true;
  return false;
}

export function listensToPointers(node: Node): boolean {
  return listens(node, POINTER_TYPE);
}

export function cursorOf(node: Node): string {
  return (isListening(node) && cursors.get(node)) || '';
}

/** Whether it is in a scene that lies under an overlay. */
export function isCovered(node: Node): boolean {
  const covered = node.$context?.covered;
  for (let up: Node | null = node; up && covered?.length; up = up.parent)
    if (covered.includes(up)) return true;
  return false;
}

/** The node, then its ancestors. */
export function pathOf(node: Node | null | undefined): Node[] {
  const path: Node[] = [];
  for (; node && !node.isDestroyed(); node = node.parent) path.push(node);
  return path;
}

/**
 * Chooses among hits, topmost first. A listener found through a descendant gives way to a listener of its own
 * subtree lower down: decoration must not block a button just because the scene listens too.
 */
export function pick(stage: Stage, hits: Node[], wants: (node: Node) => unknown): Choice | undefined {
  let chosen: Choice | undefined;
  for (const target of [...hits, stage.scene ?? stage.root]) {
    if (isCovered(target)) continue;
    const path = pathOf(target);
    const depth = path.findIndex(wants);
    if (depth >= 0 && (!chosen || path.indexOf(chosen.listener) > depth)) {
      chosen = { target, listener: path[depth]! };
    }
    if (target === chosen?.listener) break;
  }
  return chosen;
}

/**
 * Calls capture handlers from the last node to the first, then the others from the first to the last.
 * Says whether one stopped the event. The caller ends the operation that holds their errors.
 */
export function deliver(
  type: keyof NodeEventMap,
  fields: object,
  nodes: Node[],
  delivery: Delivery = {},
): boolean {
  const { owed, heard, take } = delivery;
  const seenBy = viewHooks?.retell(type, fields, nodes);
  let stopped = false;
  const stopPropagation = (): void => void (stopped = true);
  const visit = (node: Node, key: string): void => {
    if (stopped || !(isListening(node) || owed?.has(node))) return;
    callHandlers(node, key, (handler) => {
      const pointerOnly = take && { takePress: () => void (take(node) && stopPropagation()) };
      heard?.add(node);
      handler({
        stopPropagation,
        ...pointerOnly,
        ...fields,
        ...seenBy?.(node),
        type,
        currentTarget: node,
      } as never);
    });
  };
  const captureKey = type + CAPTURE;
  for (let i = nodes.length; i--;) visit(nodes[i]!, captureKey);
  for (const node of nodes) visit(node, type);
  return stopped;
}

/** A disabled widget does, for itself and its descendants. */
export function refusesClicks(node: Node): boolean {
  return (node as { $refusesClicks?: boolean }).$refusesClicks === true;
}
