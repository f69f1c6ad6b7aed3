// Follows nodes into and out of the spaces of sets. Every ancestor of a TRACKED node is TRACKED too, so an edit to any
// other node costs nothing here. A set holds only the nodes in its space, and nothing but the game holds a set.
import { CHILDREN } from '../../assembly/layout.js';
import { addressOf } from '../core/parking.js';
import { getInt, parentOf } from '../scene/fields.js';
import { TRACKED } from '../scene/life.js';
import type { Node } from '../scene/node.js';
import { appendChildren } from '../scene/occupants.js';
import { setEditTracker } from '../scene/tracking.js';

export interface SpaceWatcher {
  /** Is told of each TRACKED node that comes into the space or goes out of it. */
  noteCrossing(node: Node, isInside: boolean): void;
}

const watchers = /* @__PURE__ */ new WeakMap<Node, WeakRef<SpaceWatcher>[]>();

export function watchSpace(space: Node, watcher: SpaceWatcher): void {
  setEditTracker(noteEdit);
  const living = watchers.get(space)?.filter((other) => other.deref()) ?? [];
  watchers.set(space, [...living, new WeakRef(watcher)]);
}

export function track(node: Node | null): void {
  for (; node && !(node.$life & TRACKED); node = parentOf(node)) node.$life |= TRACKED;
}

/** Parents come before their children. */
export function trackedSubtree(top: Node): Node[] {
  const found = [top];
  for (const node of found) {
    if (!getInt(node, CHILDREN)) continue;
    for (const child of appendChildren([], addressOf(node))) if (child.$life & TRACKED) found.push(child);
  }
  return found;
}

function noteEdit(child: Node, parent: Node, joined: boolean): void {
  track(parent);
  let crossing: Node[] | undefined;
  for (let space: Node | null = parent; space; space = parentOf(space)) {
    const references = watchers.get(space);
    if (!references) continue;
    crossing ??= trackedSubtree(child);
    for (const reference of references) {
      const watcher = reference.deref();
      if (watcher) for (const node of crossing) watcher.noteCrossing(node, joined);
    }
  }
}
