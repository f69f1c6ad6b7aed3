// Refuses any edit that would make a view show itself, directly or by way of other views.
import { CHILDREN, LIST_COUNT } from '../../../assembly/layout.js';
import { fail } from '../../checks.js';
import { core, readInt } from '../../core/instance.js';
import { getInt, parentOf } from '../../scene/fields.js';
import { HAS_HAD_CHILDREN } from '../../scene/life.js';
import type { Node } from '../../scene/node.js';
import { appendChildren } from '../../scene/occupants.js';
import type { View } from './view.js';

type Sight = Pick<View, '$source' | '$excluded'>;
type Climb = (node: Node) => Node | null;

const made = /* @__PURE__ */ new Set<WeakRef<View>>();
let nextSweep = 0;

export function noteNewView(view: View): void {
  made.add(view.$ref);
  if (made.size < nextSweep) return;
  for (const ref of made) if (ref.deref()?.isDestroyed() !== false) made.delete(ref);
  nextSweep = made.size * 2;
}

/** A parked view is left out, as reading it would bring it back. If it closes a circle, drawing finds that. */
export function viewsInUse(): View[] {
  return [...made].flatMap((ref) => ref.deref() ?? []).filter((view) => view.$at);
}

export function checkMove(parent: Node, child: Node): void {
  // A view's camera is a child to the core.
  if (!(child.$life & HAS_HAD_CHILDREN)) return;
  for (const view of viewsWithin(child))
    checkSight(view, view, (node) => (node === child ? parent : parentOf(node)));
}

/** It goes through the subtree or through all views, whichever is the shorter. */
function viewsWithin(top: Node): View[] {
  const subtree = [top];
  for (const node of subtree) {
    const list = getInt(node, CHILDREN);
    if (list && subtree.length + readInt(list + LIST_COUNT) > made.size)
      return viewsInUse().filter((view) => core.isWithin(view.$at, top.$at));
    appendChildren(subtree, node.$at);
  }
  return subtree.filter(isView);
}

/** `instanceof` would need an import of the class, which imports this file. */
export function isView(node: Node): node is View {
  return '$picture' in node && '$camera' in node;
}

/** Throws if the view would show itself, given this source, these exclusions and these parents. */
export function checkSight(view: View, sight: Sight, climb: Climb = parentOf): void {
  const others = viewsInUse().filter((other) => other !== view);
  const seen = new Set([sight]);
  for (const looker of seen) {
    if (sees(looker, view, climb)) refuseCycle(view);
    for (const other of others) if (sees(looker, other, climb)) seen.add(other);
  }
}

export function refuseCycle(view: View): never {
  const remedy =
    'Keep it outside its source, or first put it in the exclude list of each view of that source, its own too.';
  fail('CYCLE', view, `it would show itself. ${remedy}`);
}

/** Whether a node is in the source, and not left out. */
export function sees({ $source, $excluded }: Sight, node: Node | null, climb: Climb = parentOf): boolean {
  for (; node && node !== $source; node = climb(node))
    for (let i = 0; i < $excluded.length; i++) if ($excluded[i]!.deref() === node) return false;
  return node !== null;
}
