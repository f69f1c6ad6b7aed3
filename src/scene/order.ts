// The three keys of draw order.
import { GLOBAL_Z, HAS_GLOBAL_Z, LOCAL_Z } from '../../assembly/layout.js';
import { fail, finite, wholeNumber } from '../checks.js';
import { core, heap, writeFloat } from '../core/instance.js';
import { checkLocalZ, checkNode } from './arguments.js';
import { noteEdit, parentOf, setLookFlag } from './fields.js';
import type { Node } from './node.js';
import { addressOf } from '../core/parking.js';

export function setLocalZ(node: Node, z: number): void {
  if (typeof z !== 'number' || (z | 0) !== z) checkLocalZ(node, z);
  const at = node.$at || addressOf(node);
  if (heap.i32[(at + LOCAL_Z) >> 2] === z) return;
  core.reorder(at, z);
  noteEdit(node);
}

export function reorderChild(parent: Node, child: Node, z: number): void {
  checkNode(parent, 'the child', child);
  checkLocalZ(child, z);
  addressOf(parent);
  if (parentOf(child) !== parent) {
    fail(
      'NOT_A_CHILD',
      child,
      `it is not a child of ${parent.$describe()}. Add it first, or use setLocalZOrder.`,
    );
  }
  core.reorder(child.$at, z);
  noteEdit(child);
}

export function setGlobalZ(node: Node, z: number): void {
  finite(node, 'global z', z);
  setLookFlag(node, HAS_GLOBAL_Z, z !== 0);
  writeFloat(node.$at + GLOBAL_Z, z);
}

export function setArrival(node: Node, arrival: number): void {
  wholeNumber(node, 'the order of arrival', arrival);
  core.setArrival(addressOf(node), arrival);
  noteEdit(node);
}
