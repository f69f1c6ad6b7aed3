// A node's event listeners. input/ decides who hears what.
import { holdError } from '../callbacks.js';
import { callable, reject } from '../checks.js';
import { belongingsOf } from './belongings.js';
import type { NodeHandle } from './handle.js';
import { DESTROYED } from './life.js';
import type { Node } from './node.js';

type Handler = (...values: never[]) => void;

export interface Listeners {
  /** How many handlers there are in all. */
  length: number;
  /** No set is empty. Those of the capture phase have CAPTURE after their type. */
  readonly byType: Map<string, Set<Handler>>;
}

export const CAPTURE = ' capture';

const INPUT_TYPES =
  'pointerdown pointermove pointerup pointercancel pointerover pointerout click wheel keydown keyup';
/** Names that can only be meant for input. Taking a wrong one for a node's own event would hide the mistake. */
const LIKE_INPUT =
  /^(pointer|(mouse|touch|key)(down|up|move|over|out|enter|leave|start|end|press)$|(click|tap|wheel)$)/i;

/** Goes up when a node starts to care about hover. At 0 none ever has, so resting pointers need no following. */
export let hoverRevision = 0;

export function noteHoverUse(): void {
  hoverRevision++;
}

/** For a change in what is hit that repaints nothing, which resting pointers would otherwise miss. */
export function noteHitChange(): void {
  if (hoverRevision) hoverRevision++;
}

export function addListener(node: NodeHandle, type: string, handler: Handler, capture?: boolean): void {
  const key = keyOf(node, type, capture);
  callable(node, 'the handler', handler);
  const listeners = (belongingsOf(node).listeners ??= { length: 0, byType: new Map() });
  const handlers = listeners.byType.get(key) ?? new Set();
  if (!handlers.has(handler)) listeners.length++;
  listeners.byType.set(key, handlers.add(handler));
  node.$context?.listening.add(node as Node);
  if (type === 'pointerover' || type === 'pointerout') noteHoverUse();
}

export function removeListeners(node: NodeHandle, type: string, handler?: Handler, capture?: boolean): void {
  const key = keyOf(node, type, capture);
  const belongings = belongingsOf(node);
  const { listeners } = belongings;
  const handlers = listeners?.byType.get(key);
  if (!listeners || !handlers) return;
  listeners.length -= handlers.size;
  if (handler) handlers.delete(handler);
  else handlers.clear();
  listeners.length += handlers.size;
  if (!handlers.size) listeners.byType.delete(key);
  if (listeners.length) return;
  belongings.listeners = null;
  node.$context?.listening.delete(node as Node);
}

/** Passes over handlers that are added or removed meanwhile. The caller ends the operation that holds their errors. */
export function callHandlers(node: NodeHandle, key: string, call: (handler: Handler) => void): void {
  const handlers = node.$belongings?.listeners?.byType.get(key);
  if (!handlers) return;
  for (const handler of Array.from(handlers)) {
    try {
      if (handlers.has(handler) && !(node.$life & DESTROYED)) call(handler);
    } catch (error) {
      holdError(error);
    }
  }
}

export function checkOwnType(node: NodeHandle, type: string): void {
  if (typeof type === 'string' && type && !LIKE_INPUT.test(type)) return;
  reject(node, 'the event type', `a name of your own or, to listen, one of: ${INPUT_TYPES}`, type);
}

function keyOf(node: NodeHandle, type: string, capture: boolean | undefined): string {
  if (!INPUT_TYPES.split(' ').includes(type)) checkOwnType(node, type);
  return capture ? type + CAPTURE : type;
}
