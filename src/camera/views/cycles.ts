// Refuses any edit that would make a view show itself, directly or by way of other views.
import { fail } from '../../checks.js';
import { core } from '../../core/instance.js';
import { parentOf } from '../../scene/fields.js';
import { HAS_HAD_CHILDREN } from '../../scene/life.js';
import type { Node } from '../../scene/node.js';
import type { View } from './view.js';

type Sight = Pick<View, '$source' | '$excluded'>;
type Climb = (node: Node) => Node | null;

const made = /* @__PURE__ */ new Set<WeakRef<View>>();

export function noteNewView(view: View): void {
  for (const ref of made) if (ref.deref()?.isDestroyed() !== false) made.delete(ref);
  made.add(view.$ref);
}

/** A parked view is left out, as reading it would bring it back. If it closes a circle, drawing finds that. */
export function viewsInUse(): View[] {
  return [...made].flatMap((ref) => ref.deref() ?? []).filter((view) => view.$at);
}

export function checkMove(parent: Node, child: Node): void {
  // A view's camera is a child to the core.
  if (!(child.$life & HAS_HAD_CHILDREN)) return;
  for (const ref of made) {
    const view = ref.deref();
    if (view?.$at && core.isWithin(view.$at, child.$at))
      checkSight(view, view, (node) => (node === child ? parent : parentOf(node)));
  }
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
  const remedy = 'Keep it outside its source, or put it in its own exclude list before adding it there.';
  fail('CYCLE', view, `it would show itself. ${remedy}`);
}

/** Whether a node is in the source, and not left out. */
export function sees({ $source, $excluded }: Sight, node: Node | null, climb: Climb = parentOf): boolean {
  for (; node && node !== $source; node = climb(node))
    for (let i = 0; i < $excluded.length; i++) if ($excluded[i]!.deref() === node) return false;
  return node !== null;
}
