// A node's event listeners. input/ decides who hears what.
import { callable, reject } from '../checks.js';
import type { NodeEventMap } from '../input/events.js';
import { belongingsOf } from './belongings.js';
import type { NodeHandle } from './handle.js';
import { PAUSED } from './life.js';
import type { Node } from './node.js';

export interface Listener {
  readonly type: keyof NodeEventMap;
  readonly handler: (event: never) => void;
  /** Tells a dispatch that is under way to pass it over. */
  removed: boolean;
}

export type Listeners = readonly Listener[];

const TYPES =
  'pointerdown pointermove pointerup pointercancel pointerover pointerout click wheel keydown keyup';
const NONE: readonly Listener[] = [];

/** Empty while the node is paused or off stage. */
export function listenersOf(node: NodeHandle): readonly Listener[] {
  return (node.$context && !(node.$life & PAUSED) && node.$belongings?.listeners) || NONE;
}

export function addListener(node: NodeHandle, type: keyof NodeEventMap, handler: Listener['handler']): void {
  checkType(node, type);
  callable(node, 'the handler', handler);
  const present = belongingsOf(node).listeners ?? NONE;
  if (present.some((listener) => listener.type === type && listener.handler === handler)) return;
  store(node, [...present, { type, handler, removed: false }]);
}

export function removeListeners(
  node: NodeHandle,
  type: keyof NodeEventMap,
  handler?: Listener['handler'],
): void {
  checkType(node, type);
  const present = belongingsOf(node).listeners ?? NONE;
  for (const listener of present)
    listener.removed = listener.type === type && (!handler || listener.handler === handler);
  store(
    node,
    present.filter((listener) => !listener.removed),
  );
}

function store(node: NodeHandle, listeners: readonly Listener[]): void {
  node.$belongings!.listeners = listeners.length ? listeners : null;
  node.$context?.listening[listeners.length ? 'add' : 'delete'](node as Node);
}

function checkType(node: NodeHandle, type: unknown): void {
  if (typeof type === 'string' && TYPES.split(' ').includes(type)) return;
  reject(node, 'the event type', `one of: ${TYPES}`, type);
}
