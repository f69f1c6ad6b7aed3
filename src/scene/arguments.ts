// Checks for the arguments of tree operations.
import { isInt32, reject, show, fail } from '../checks.js';
import { NodeHandle } from './handle.js';

export function checkNode(subject: NodeHandle | string, what: string, value: unknown): void {
  if (!(value instanceof NodeHandle)) reject(subject, what, 'a Node', value, 'NOT_A_NODE');
}

export function checkLocalZ(node: NodeHandle, z: unknown): void {
  if (isInt32(z)) return;
  const remedy =
    Math.abs(Number(z)) >= 2 ** 31
      ? 'Keep it between -2,147,483,648 and 2,147,483,647.'
      : 'Round it with Math.round, or set ySort on the parent to order children by y.';
  fail('INVALID_Z_ORDER', node, `local z must be a 32-bit integer, but is ${show(z)}. ${remedy}`);
}

export function checkTag(node: NodeHandle, tag: unknown): void {
  if (!isInt32(tag)) reject(node, 'a tag', 'a 32-bit integer', tag, 'INVALID_TAG');
}

export function checkName(node: NodeHandle, name: unknown): void {
  if (typeof name !== 'string') reject(node, 'a name', 'a string', name, 'INVALID_NAME');
}
