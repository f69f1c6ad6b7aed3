import { NORMALIZED, TOUCHED, X, Y } from '../../assembly/layout.js';
import { finite, object, reject } from '../checks.js';
import { heap } from '../core/instance.js';
import { addressOf } from '../core/parking.js';
import { checkNode } from './arguments.js';
import { noteEdit, touch } from './fields.js';
import type { Node } from './node.js';

const SUBJECT = 'setPositions';

/**
 * Moves many nodes at once, for a game that keeps its positions in a typed array. It makes no garbage.
 * If any node or number is bad, it throws and none is moved.
 *
 * @param positions - An x and a y for each node in turn. Any more are ignored.
 */
export function setPositions(nodes: readonly Node[], positions: ArrayLike<number>): void {
  check(nodes, positions);
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i]!;
    let at = node.$at;
    if ((heap.i32[at >> 2]! & (TOUCHED | NORMALIZED)) === TOUCHED) noteEdit(node);
    else at = touch(node, NORMALIZED);
    heap.f64[(at + X) >> 3] = positions[2 * i]!;
    heap.f64[(at + Y) >> 3] = positions[2 * i + 1]!;
  }
}

function check(nodes: readonly Node[], positions: ArrayLike<number>): void {
  if (!Array.isArray(nodes)) reject(SUBJECT, 'the nodes', 'an array', nodes);
  const needed = nodes.length * 2;
  const { length } = object(SUBJECT, 'the positions', positions);
  if (!(length >= needed))
    reject(SUBJECT, 'the length of the positions', `at least ${needed}, for an x and a y each`, length);
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i]!;
    if (!node?.$at) {
      checkNode(SUBJECT, `nodes[${i}]`, node);
      addressOf(node);
    }
  }
  for (let i = 0; i < needed; i++) {
    if (!Number.isFinite(positions[i])) finite(nodes[i >> 1]!, `positions[${i}]`, positions[i]);
  }
}
