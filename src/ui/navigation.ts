// Which widget comes next: in tree order for Tab, and by place for arrows.
import { ARRIVAL, LOCAL_Z } from '../../assembly/layout.js';
import { transformRect, type Point, type Rect } from '../geometry.js';
import { rectIntersectsRect } from '../rects.js';
import { pathOf } from '../input/routing.js';
import { getInt, parentOf } from '../scene/fields.js';
import type { Node } from '../scene/node.js';
import { entryOf, isShown, type Entry } from './entry.js';
import { forEachRowNearView } from './rows-near-view.js';

/** How much a step sideways counts against a candidate, compared with one in the direction asked for. */
const SIDEWAYS_COST = 3;

/** Negative if `a` comes first: a parent before its children, and siblings by local z, then as they were added. */
export function compareInTree(a: Node, b: Node): number {
  const deeper = depthOf(a) - depthOf(b);
  for (let i = 0; i < deeper; i++) a = parentOf(a)!;
  for (let i = 0; i > deeper; i--) b = parentOf(b)!;
  if (a === b) return deeper;
  while (parentOf(a) !== parentOf(b)) [a, b] = [parentOf(a)!, parentOf(b)!];
  return getInt(a, LOCAL_Z) - getInt(b, LOCAL_Z) || getInt(a, ARRIVAL) - getInt(b, ARRIVAL);
}

function depthOf(node: Node): number {
  let depth = 0;
  for (let up = parentOf(node); up; up = parentOf(up)) depth++;
  return depth;
}

/** The entry after `from`, or before it if `way` is -1. With no `from`, the first or the last. */
export function nextInOrder(candidates: Entry[], from: Entry | undefined, way: 1 | -1): Entry | undefined {
  const follows = (a: Entry, b: Entry): boolean => compareInTree(a.node, b.node) * way > 0;
  let next: Entry | undefined;
  for (const entry of candidates) {
    if ((!from || follows(entry, from)) && (!next || follows(next, entry))) next = entry;
  }
  return next;
}

/**
 * The nearest entry in a direction. A scroll view is gone through to its end before focus leaves it.
 * `everywhere` is asked only if the rows near the view will not do, since a list may have thousands.
 */
export function nextInDirection(everywhere: () => Entry[], from: Entry, direction: Point): Entry | undefined {
  const near: Entry[] = [];
  if (from.group) forEachRowNearView(from.group, (row) => near.push(row));
  let next = nearest(reachable(near, null), from, direction, from.group);
  const candidates = next ? [] : everywhere();
  for (let scope = from.group; scope && !next; scope = scope.group)
    next = nearest(candidates, from, direction, scope);
  return next ?? nearest(candidates, from, direction, undefined);
}

function nearest(
  candidates: Entry[],
  from: Entry,
  direction: Point,
  scope: Entry | undefined,
): Entry | undefined {
  const start = boxOf(from.node);
  let best: Entry | undefined;
  let leastCost = Infinity;
  for (const entry of candidates) {
    if (entry === from || (scope && !entry.isWithin(scope))) continue;
    const cost = costOfMove(start, boxOf(entry.node), direction);
    if (cost < leastCost && !isScrolledAway(entry, scope)) [best, leastCost] = [entry, cost];
  }
  return best;
}

/** A position in a parent, and the running scene if that is around it. */
export interface Place extends Point {
  readonly parent: Node | null;
  readonly scene: Node | undefined;
}

export function placeOf(node: Node, scene: Node | null): Place {
  return { ...node.getPosition(), parent: parentOf(node), scene: pathOf(node).find((up) => up === scene) };
}

/** Only a sibling takes over from a widget that has gone, so that closing a menu does not focus the game's own buttons. */
export function nearestSibling({ parent, x, y }: Place): Entry | undefined {
  const distanceTo = ({ node }: Entry): number => Math.hypot(node.x - x, node.y - y);
  let best: Entry | undefined;
  for (const child of parent?.$context ? parent.children : []) {
    const entry = entryOf(child);
    if (entry?.takesFocus && isShown(child) && (!best || distanceTo(entry) < distanceTo(best))) best = entry;
  }
  return best;
}

/** The entries among these, and inside them, that focus can go to. */
export function reachable(entries: Iterable<Entry>, screen: Rect | null, found: Entry[] = []): Entry[] {
  for (const entry of entries) {
    if (!isShown(entry.node)) continue;
    const isDialog = entry.behavior.cancel;
    if (screen && !isDialog && !rectIntersectsRect(boxOf(entry.node), screen)) continue;
    if (entry.takesFocus) found.push(entry);
    // What is inside a scroll view can be brought on screen.
    if (entry.members) reachable(entry.members, isDialog ? screen : null, found);
  }
  return found;
}

function costOfMove(from: Rect, to: Rect, direction: Point): number {
  const toX = to.x + to.width / 2 - from.x - from.width / 2;
  const toY = to.y + to.height / 2 - from.y - from.height / 2;
  const gapX = Math.abs(toX) - (from.width + to.width) / 2;
  const gapY = Math.abs(toY) - (from.height + to.height) / 2;
  const ahead = toX * direction.x + toY * direction.y;
  const [gapAhead, gapAside, aside] = direction.x ? [gapX, gapY, toY] : [gapY, gapX, toX];
  // Widgets in one column may differ in width, and are not to the left or right of each other.
  if (ahead <= 0 || (gapAhead < 0 && gapAhead < gapAside)) return Infinity;
  return gapAhead + SIDEWAYS_COST * Math.max(gapAside, 0) + Math.abs(aside) / 100;
}

/** Whether a scroll view below `scope` hides it. */
function isScrolledAway({ node, group }: Entry, scope: Entry | undefined): boolean {
  for (; group && group !== scope; group = group.group) {
    if (group.behavior.reveal && !rectIntersectsRect(boxOf(node), boxOf(group.node))) return true;
  }
  return false;
}

function boxOf(node: Node): Rect {
  return transformRect(node.getNodeToWorldTransform(), { x: 0, y: 0, ...node.getContentSize() });
}
