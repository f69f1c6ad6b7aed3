// The five passes of hooks. Hooks may edit the tree in any way, so a pass works from snapshots of child lists and
// checks, on reaching a node, that it is still there and that its state still calls for the hook.
import { CHILDREN, LIST_COUNT } from '../../assembly/layout.js';
import { readInt } from '../core/instance.js';
import { addressOf } from '../core/parking.js';
import { childrenOf, endTasks, joinStage, leaveStage } from './belongings.js';
import { holdError } from '../callbacks.js';
import { parentOf } from './fields.js';
import * as life from './life.js';
import type { Node } from './node.js';
import { appendChildren } from './occupants.js';
import { changePlainLeaves, type LeafChange } from './plain-leaves.js';

const LONG_LIST = 256;

interface Pass {
  /** Calls the node's hook, if it is due. Says whether the pass goes on to its children. */
  visit(node: Node, parent: Node | null): boolean;
  /** Whether the pass still concerns this node's children, after whatever hooks have done. */
  holds(parent: Node): boolean;
  /** Runs after the children. Returns true to go through them again. */
  leave?(node: Node): boolean;
  plainLeaf: LeafChange;
}

interface Level {
  parent: Node;
  children: readonly Node[];
  next: number;
  departures: number;
}

/** Changes whenever any node leaves its parent. Until it does, a snapshot needs no checking. */
let departures = 0;

export function noteDeparture(): void {
  departures = (departures + 1) & 0x3fffffff;
}

function levelFor(parent: Node): Level {
  const at = addressOf(parent);
  const list = readInt(at + CHILDREN);
  // Copying a child list is slow, and a change of scene makes five passes. So a long one uses the kept `children`.
  const isLong = list !== 0 && readInt(list + LIST_COUNT) > LONG_LIST && !parent.$belongings?.parts;
  return { parent, children: isLong ? childrenOf(parent) : appendChildren([], at), next: 0, departures };
}

function isStillThere(child: Node, level: Level): boolean {
  return level.departures === departures || isChildOf(child, level.parent);
}

/** Visits a node, and says whether it has children to go through. */
function open(node: Node, parent: Node | null, pass: Pass): boolean {
  if (node.$life & life.DESTROYED || !pass.visit(node, parent) || node.$life & life.DESTROYED) return false;
  if (node.$life & life.HAS_HAD_CHILDREN) return true;
  pass.leave?.(node);
  return false;
}

/** Goes through a level's children until it opens one that has children of its own. */
function nextBranch(level: Level, pass: Pass): Node | null {
  const { parent, children } = level;
  while (level.next < children.length && pass.holds(parent)) {
    if (children.length > LONG_LIST && level.departures === departures) {
      level.next = changePlainLeaves(parent, children, level.next, pass.plainLeaf);
      if (level.next === children.length) break;
    }
    const child = children[level.next++]!;
    if (isStillThere(child, level) && open(child, parent, pass) && isStillThere(child, level)) return child;
  }
  return null;
}

function run(top: Node, pass: Pass): void {
  if (!open(top, null, pass)) return;
  const levels = [levelFor(top)];
  for (let level = levels.at(-1); level; level = levels.at(-1)) {
    const branch = nextBranch(level, pass);
    if (branch) {
      levels.push(levelFor(branch));
    } else {
      levels.pop();
      if (pass.leave?.(level.parent)) levels.push(levelFor(level.parent));
    }
  }
}

export function isChildOf(child: Node, parent: Node): boolean {
  return !(child.$life & life.DESTROYED) && parentOf(child) === parent;
}

const sameContext = (leaf: Node) => leaf.$context;

/** `cleared` is what a node forgets as it enters. */
const entering = (cleared: number): Pass => ({
  visit(node, parent) {
    if (life.phaseOf(node) !== life.OFF || node.$life & life.REMOVING) return false;
    node.$life &= ~cleared;
    life.setPhase(node, life.ENTERING);
    try {
      joinStage(node, (parent ?? parentOf(node)!).$context!);
      node.onEnter();
    } catch (error) {
      holdError(error);
    }
    node.$life &= ~life.CHILD_WAITING;
    return life.phaseOf(node) === life.ENTERING;
  },
  holds: (parent) => life.phaseOf(parent) === life.ENTERING,
  leave(node) {
    if (life.phaseOf(node) !== life.ENTERING) return false;
    const again = (node.$life & life.CHILD_WAITING) !== 0;
    node.$life &= ~life.CHILD_WAITING;
    if (!again) life.setPhase(node, life.RUNNING);
    return again;
  },
  plainLeaf: {
    checked: life.PHASE,
    expected: life.OFF,
    cleared: cleared | life.CHILD_WAITING,
    raised: life.RUNNING,
    contextAfter: (_, parent) => parent.$context,
  },
});

const LAST_VISIT = life.FINISHING | life.FINISHED | life.ANNOUNCED | life.STACKED;
const ENTER = entering(LAST_VISIT | life.PAUSED);
const RETURN = entering(LAST_VISIT);

const FINISH_ENTERING: Pass = {
  visit(node) {
    if (
      life.phaseOf(node) !== life.RUNNING ||
      node.$life & (life.FINISHING | life.FINISHED | life.IN_TRANSITION)
    )
      return false;
    node.$life |= life.FINISHING;
    try {
      node.onEnterTransitionDidFinish();
    } catch (error) {
      holdError(error);
    }
    // Entering again, inside the hook, clears the bit.
    if (node.$life & life.FINISHING) node.$life ^= life.FINISHING | life.FINISHED;
    return true;
  },
  holds: (parent) => (parent.$life & life.FINISHED) !== 0,
  plainLeaf: {
    checked: life.PHASE | life.FINISHING | life.FINISHED | life.IN_TRANSITION,
    expected: life.RUNNING,
    cleared: 0,
    raised: life.FINISHED,
    contextAfter: sameContext,
  },
};

const ANNOUNCE_EXIT: Pass = {
  visit(node) {
    const due = isEntered(node) && !(node.$life & life.ANNOUNCED);
    node.$life |= life.ANNOUNCED;
    try {
      if (due) node.onExitTransitionDidStart();
    } catch (error) {
      holdError(error);
    }
    return true;
  },
  holds: (parent) => (parent.$life & life.ANNOUNCED) !== 0,
  plainLeaf: { checked: 0, expected: 0, cleared: 0, raised: life.ANNOUNCED, contextAfter: sameContext },
};

const EXIT: Pass = {
  visit(node) {
    if (isEntered(node)) {
      life.setPhase(node, life.EXITING);
      try {
        node.onExit();
      } catch (error) {
        holdError(error);
      }
    }
    if (life.phaseOf(node) === life.EXITING) {
      life.setPhase(node, life.OFF);
      leaveStage(node);
    }
    return true;
  },
  holds: (parent) => life.phaseOf(parent) === life.OFF,
  plainLeaf: {
    checked: life.PHASE,
    expected: life.RUNNING,
    cleared: life.PHASE,
    raised: life.OFF,
    contextAfter: () => null,
  },
};

const CLEAN_UP: Pass = {
  visit(node) {
    if (node.$life & life.IN_CLEANUP) return true;
    node.$life |= life.IN_CLEANUP;
    endTasks(node);
    try {
      node.cleanup();
    } catch (error) {
      holdError(error);
    }
    node.$life &= ~life.IN_CLEANUP;
    return true;
  },
  holds: (parent) => life.phaseOf(parent) === life.OFF,
  plainLeaf: { checked: 0, expected: 0, cleared: 0, raised: 0, contextAfter: sameContext },
};

function isEntered(node: Node): boolean {
  return life.phaseOf(node) === life.ENTERING || life.phaseOf(node) === life.RUNNING;
}

export function enter(top: Node): void {
  run(top, top.$life & life.STACKED ? RETURN : ENTER);
}

export function finishEntering(top: Node): void {
  run(top, FINISH_ENTERING);
}

export function announceExit(top: Node): void {
  run(top, ANNOUNCE_EXIT);
}

export function exit(top: Node): void {
  run(top, EXIT);
}

export function cleanUp(top: Node): void {
  run(top, CLEAN_UP);
}
