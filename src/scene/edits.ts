// Adding, removing and destroying: the checks, the change in the core, and the hooks around it.
import * as layout from '../../assembly/layout.js';
import { fail } from '../checks.js';
import { core } from '../core/instance.js';
import { addressOf, bringInSubtree, restoreBoth, vacateSlot } from '../core/parking.js';
import { checkLocalZ, checkNode, checkTag } from './arguments.js';
import { endTasks } from './belongings.js';
import { beginOperation, endOperation } from '../callbacks.js';
import { getInt, hasFlag, noteEdit, parentOf, setFlag } from './fields.js';
import * as life from './life.js';
import { announceExit, cleanUp, enter, exit, finishEntering, isChildOf, noteDeparture } from './lifecycle.js';
import type { Node } from './node.js';
import { appendChildren, subtreeOf } from './occupants.js';
import { trackEdit } from './tracking.js';
import { viewHooks } from './view-hooks.js';

/** While an exit pass runs, a node that has exited may still have running descendants. */
let exitPasses = 0;
/** Nodes that were removed inside their own `onExit`. They leave when the pass that called it ends. */
const postponed: Node[] = [];

export function addChild(parent: Node, child: Node, localZ?: number, label?: number | string): void {
  checkNode(parent, 'the child', child);
  if (localZ !== undefined) checkLocalZ(child, localZ);
  if (label !== undefined && typeof label !== 'string') checkTag(child, label);
  restoreBoth(parent, child);
  checkCanAdopt(parent, child);
  // A hook may draw or test for hits before the rest have entered.
  if (parent.$context) bringInSubtree(child);

  const nameHash = typeof label === 'string' ? core.hashName(label) : layout.NO_NAME;
  core.attach(parent.$at, child.$at, localZ ?? getInt(child, layout.LOCAL_Z));
  parent.$life |= life.HAS_HAD_CHILDREN;
  noteEdit(parent);
  if (child.$life & life.TRACKED) trackEdit(child, parent, true);
  if (typeof label === 'string') {
    core.setKey(child.$at, layout.NAME_HASH, nameHash);
    child.$name = label;
  } else if (label !== undefined) {
    core.setKey(child.$at, layout.TAG, label);
  }

  if (life.isRunning(parent)) enterChild(parent, child);
  else if (life.phaseOf(parent) === life.ENTERING) parent.$life |= life.CHILD_WAITING;
}

export function removeChild(parent: Node, child: Node, cleanup: boolean): void {
  checkNode(parent, 'the child', child);
  addressOf(parent);
  if (parentOf(child) !== parent) return;
  const mark = beginOperation();
  remove(child, cleanup ? life.WANTS_CLEANUP : 0);
  endOperation(mark);
}

export function removeAllChildren(parent: Node, cleanup: boolean): void {
  const mark = beginOperation();
  for (const child of appendChildren([], addressOf(parent))) {
    if (isChildOf(child, parent) && life.isNotPart(child)) remove(child, cleanup ? life.WANTS_CLEANUP : 0);
  }
  endOperation(mark);
}

export function destroy(node: Node): void {
  if (node.$life & life.DESTROYED) return;
  if (node.$life & life.STAGE_ROOT)
    fail('STAGE_ROOT', node, "a stage's root cannot be destroyed. Dispose of the stage.");
  addressOf(node);
  const mark = beginOperation();
  remove(node, life.WANTS_CLEANUP | life.WANTS_DESTROY);
  endOperation(mark);
}

/** The checks that hold whether or not the child has a parent now. */
export function checkCanMove(parent: Node, child: Node): void {
  if (core.isWithin(parent.$at, child.$at)) {
    fail(
      'CYCLE',
      child,
      `adding it to ${parent.$describe()} would put it inside itself. Choose a parent outside it.`,
    );
  }
  if (child.$life & life.STAGE_ROOT)
    fail('STAGE_ROOT', child, "a stage's root cannot be a child. Move its children.");
  viewHooks?.checkMove(parent, child);
}

function checkCanAdopt(parent: Node, child: Node): void {
  checkCanMove(parent, child);
  const present = parentOf(child);
  if (present) {
    const remedy =
      child.$life & life.REMOVING
        ? 'Add it once its removal has finished.'
        : 'Remove it first, or use reparent.';
    fail('HAS_PARENT', child, `it is already a child of ${present.$describe()}. ${remedy}`);
  }
  if (child.$life & life.REMOVING)
    fail('DESTROYED', child, 'it is being destroyed. To use a node again, only remove it.');
}

function enterChild(parent: Node, child: Node): void {
  const mark = beginOperation();
  const cascades = hasFlag(parent, layout.CASCADES_COLOR | layout.CASCADES_OPACITY);
  if (cascades) setFlag(child, layout.CASCADE_PENDING, true);
  enter(child);
  if (parent.$life & life.FINISHED && isChildOf(child, parent)) finishEntering(child);
  if (cascades && !child.isDestroyed()) setFlag(child, layout.CASCADE_PENDING, false);
  endOperation(mark);
}

function remove(node: Node, wishes: number): void {
  const underWay = node.$life & life.REMOVING;
  node.$life |= life.REMOVING | wishes;
  if (underWay) return;
  if (life.phaseOf(node) === life.EXITING) postponed.push(node);
  else carryOutRemoval(node);
}

function carryOutRemoval(node: Node): void {
  if (life.phaseOf(node) !== life.OFF || exitPasses > 0) exitSubtree(node);
  if (node.$life & life.WANTS_CLEANUP) cleanUp(node);
  // A hook may have destroyed an ancestor, and this node with it.
  if (node.$life & life.DESTROYED) return;

  noteDeparture();
  const parent = parentOf(node);
  if (parent) {
    core.detach(node.$at);
    noteEdit(parent);
    if (node.$life & life.TRACKED) trackEdit(node, parent, false);
    if (parent.$belongings) parent.$belongings.snapshot = null;
    if (node.$life & life.PART) parent.$belongings!.parts--;
  }
  if (node.$life & life.WANTS_DESTROY) freeSubtree(node);
  node.$life &= ~(life.REMOVING | life.WANTS_CLEANUP | life.WANTS_DESTROY | life.PART);
}

function exitSubtree(top: Node): void {
  announceExit(top);
  const earlier = postponed.length;
  exitPasses++;
  exit(top);
  exitPasses--;
  if (postponed.length > earlier) postponed.splice(earlier).forEach(carryOutRemoval);
}

function freeSubtree(top: Node): void {
  for (const node of subtreeOf(top)) {
    vacateSlot(node);
    node.$life = life.DESTROYED;
    endTasks(node);
    node.$belongings = null;
  }
}
