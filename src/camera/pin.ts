import { ROTATION_X } from '../../assembly/layout.js';
import { fail, finite, reject } from '../checks.js';
import { heap } from '../core/instance.js';
import { newMatrix } from '../draw/boxes.js';
import type { Point } from '../geometry.js';
import { checkKeys } from '../option-keys.js';
import { checkNode } from '../scene/arguments.js';
import { parentOf, touch } from '../scene/fields.js';
import type { Node } from '../scene/node.js';
import { move, positionOf, settlePosition } from '../scene/placement.js';
import { composeWithin } from '../scene/within.js';
import { ride } from './rider.js';
import { setPinCatcher } from './target.js';

/** For {@link pinTo}. */
export interface PinOptions {
  /** From the target to the node, in the space of the node's parent. With `rotate`, it turns too. */
  offset?: Point;
  /** Whether the node turns with the target. False by default. */
  rotate?: boolean;
}

const SUBJECT = 'pinTo';
const pins = /* @__PURE__ */ new WeakMap<Node, () => void>();
/** Only while the node is on a stage. */
const turns = /* @__PURE__ */ new WeakMap<Node, () => void>();
const own = /* @__PURE__ */ newMatrix();
const theirs = /* @__PURE__ */ newMatrix();

/**
 * Keeps a node at another's position, whatever layers they are in. It moves just before each frame is drawn, after
 * cameras have, and waits while the target is off the stage. A later call for the node takes the place of this one.
 *
 * @returns A function that unpins it.
 */
export function pinTo(node: Node, target: Node, options: PinOptions = {}): () => void {
  checkNode(SUBJECT, 'the node', node);
  checkNode(SUBJECT, 'the target', target);
  const { offset = { x: 0, y: 0 }, rotate = false } = checkKeys(SUBJECT, 'the options', options, [
    'offset',
    'rotate',
  ]);
  const shift = {
    x: finite(SUBJECT, "the offset's x", offset?.x),
    y: finite(SUBJECT, "the offset's y", offset.y),
  };
  if (typeof rotate !== 'boolean') reject(SUBJECT, 'rotate', 'true or false', rotate);
  if (holds(node, target))
    fail('CYCLE', node, 'it cannot be pinned to itself, or to a node that it carries.');
  return keepAt(node, new WeakRef(target), shift, rotate);
}

/** The target is held weakly, so that it can be removed and forgotten. */
function keepAt(node: Node, target: WeakRef<Node>, offset: Point, rotates: boolean): () => void {
  let isTurning = false;
  const turn = (): void => {
    // Two nodes may be pinned to each other.
    if (isTurning) return;
    isTurning = true;
    const leader = target.deref();
    if (leader?.$context === node.$context) catchUp(leader);
    isTurning = false;
    place(node, leader, offset, rotates);
  };
  setPinCatcher(catchUp);
  return ride(node, pins, ({ $context: { phases } }) => {
    phases.beforeDraw.add(turn);
    turns.set(node, turn);
    return () => {
      phases.beforeDraw.delete(turn);
      if (turns.get(node) === turn) turns.delete(node);
    };
  });
}

/** Moves a node, and what carries it, to their pins now, for whatever follows it. */
function catchUp(node: Node | null): void {
  for (; node; node = parentOf(node)) turns.get(node)?.();
}

/** It reads and writes the slots itself, as a fraction that passes through an accessor may be boxed. */
function place(node: Node, target: Node | undefined, offset: Point, rotates: boolean): void {
  if (target?.$context !== node.$context || holds(node, target)) return;
  settlePosition(node);
  settlePosition(target);
  // Going by way of the stage would mix in rounding errors that change whenever a camera moves.
  let shared = parentOf(node);
  while (shared && !holds(shared, parentOf(target))) shared = parentOf(shared);
  composeWithin(shared, parentOf(node), own);
  composeWithin(shared, parentOf(target), theirs);
  const area = own.a * own.d - own.b * own.c;
  const from = positionOf(target);
  const to = positionOf(node);
  const { f64 } = heap;
  const right = theirs.a * f64[from]! + theirs.c * f64[from + 1]! + theirs.tx - own.tx;
  const up = theirs.b * f64[from]! + theirs.d * f64[from + 1]! + theirs.ty - own.ty;
  let angle = 0;
  if (rotates) {
    composeWithin(shared, target, theirs);
    angle = Math.atan2(
      (own.d * theirs.c - own.c * theirs.d) / area,
      (own.a * theirs.d - own.b * theirs.c) / area,
    );
  }
  const x = (own.d * right - own.c * up) / area + offset.x * Math.cos(angle) + offset.y * Math.sin(angle);
  const y = (own.a * up - own.b * right) / area + offset.y * Math.cos(angle) - offset.x * Math.sin(angle);
  if (!Number.isFinite(x + y)) return;
  // Even writing the same values would cost the stage a walk.
  if (f64[to] !== x || f64[to + 1] !== y) {
    move(node);
    heap.f64[to] = x;
    heap.f64[to + 1] = y;
  }
  const degrees = (angle * 180) / Math.PI + 0;
  const rotation = (node.$at + ROTATION_X) >> 3;
  if (!rotates || heap.f64[rotation] === degrees) return;
  touch(node);
  heap.f64[rotation] = heap.f64[rotation + 1] = degrees;
}

function holds(ancestor: Node, node: Node | null): boolean {
  while (node && node !== ancestor) node = parentOf(node);
  return node !== null;
}
