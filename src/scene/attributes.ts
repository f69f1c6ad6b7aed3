// Setting several of a node's properties as one change.
import { fail, finite, object, show } from '../checks.js';
import { checkLocalZ } from './arguments.js';
import type { NodeHandle } from './handle.js';

/**
 * Setting these has side effects, such as a new order of arrival, that setting them back would not undo. So they are
 * checked first and set last.
 */
const LASTING = ['x', 'y', 'rotation', 'scale', 'scaleX', 'scaleY', 'localZOrder'];

export function assignAll(node: NodeHandle, values: object): void {
  const entries = Object.entries(object(node, 'the properties', values)).filter(
    ([, value]) => value !== undefined,
  );
  for (const [key, value] of entries) {
    if (!isSettable(node, key))
      fail('INVALID_ARGUMENT', node, `it has no property ${show(key)} that can be set.`);
    if (key === 'localZOrder') checkLocalZ(node, value);
    else if (LASTING.includes(key)) finite(node, key, value);
  }

  // A colour can set the opacity too.
  const undo: [key: string, value: unknown][] = [['opacity', Reflect.get(node, 'opacity')]];
  try {
    for (const [key, value] of entries) {
      if (LASTING.includes(key)) continue;
      const before: unknown = Reflect.get(node, key);
      Reflect.set(node, key, value);
      undo.unshift([key, before]);
    }
  } catch (error) {
    for (const [key, value] of undo) Reflect.set(node, key, value);
    throw error;
  }
  for (const [key, value] of entries) if (LASTING.includes(key)) Reflect.set(node, key, value);
}

/** True for a field, or an accessor that has a setter. Methods, and what every object has, do not count. */
function isSettable(node: NodeHandle, key: string): boolean {
  for (let owner: object = node; owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
    const found = Object.getOwnPropertyDescriptor(owner, key);
    if (found) return !key.startsWith('$') && (!!found.set || (owner === node && !!found.writable));
  }
  return false;
}
