import { NORMALIZED, TOUCHED, X } from '../../assembly/layout.js';
import { finite, object, reject } from '../checks.js';
import { heap } from '../core/instance.js';
import { addressOf } from '../core/parking.js';
import { checkNode } from './arguments.js';
import { noteEdit, touch } from './fields.js';
import { NodeHandle } from './handle.js';
import type { Node } from './node.js';
import type { StageContext } from './stage-context.js';

const SUBJECT = 'setPositions';

/**
 * Moves many nodes at once, for a game that keeps its positions in a typed array. It makes no garbage.
 * If any node or number is bad, it throws and none is moved.
 *
 * @param positions - An x and a y for each node in turn. Any more are ignored.
 */
export function setPositions(nodes: readonly Node[], positions: ArrayLike<number>): void {
  if (!Array.isArray(nodes)) reject(SUBJECT, 'the nodes', 'an array', nodes);
  const count = nodes.length;
  const { length } = object(SUBJECT, 'the positions', positions);
  if (!(length >= count * 2))
    reject(SUBJECT, 'the length of the positions', `at least ${count * 2}, for an x and a y each`, length);
  if (!areFinite(positions, count * 2) || !prepareMoves(nodes)) return checkAndMove(nodes, positions);
  const { f64 } = heap;
  for (let i = 0; i < count; i++) {
    const index = (nodes[i]!.$at + X) >> 3;
    f64[index] = positions[2 * i]!;
    f64[index + 1] = positions[2 * i + 1]!;
  }
}

function areFinite(numbers: ArrayLike<number>, count: number): boolean {
  for (let i = 0; i < count; i++) if (!Number.isFinite(numbers[i])) return false;
  return true;
}

/**
 * Whether each is a node that only needs its numbers written, as one that moved in the last frame does. It tells
 * their stages of the edit. A node without a slot reads the flags at address 0, which are clear.
 */
function prepareMoves(nodes: readonly Node[]): boolean {
  const { i32 } = heap;
  let stage: StageContext | null = null;
  let differences = 0;
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i]!;
    // Anything with the last node's stage must be a node, so most skip the slower `instanceof`.
    if (!stage || node?.$context !== stage) {
      if (!(node instanceof NodeHandle)) return false;
      stage = node.$context;
      noteEdit(node);
    }
    differences |= i32[node.$at >> 2]! ^ TOUCHED;
  }
  return (differences & (TOUCHED | NORMALIZED)) === 0;
}

function checkAndMove(nodes: readonly Node[], positions: ArrayLike<number>): void {
  for (let i = 0; i < nodes.length; i++) {
    checkNode(SUBJECT, 'each of the nodes', nodes[i]);
    addressOf(nodes[i]!);
  }
  for (let i = 0; i < nodes.length * 2; i++) {
    if (!Number.isFinite(positions[i])) finite(nodes[i >> 1]!, `positions[${i}]`, positions[i]);
  }
  for (let i = 0; i < nodes.length; i++) {
    const index = (touch(nodes[i]!, NORMALIZED) + X) >> 3;
    heap.f64[index] = positions[2 * i]!;
    heap.f64[index + 1] = positions[2 * i + 1]!;
  }
}
