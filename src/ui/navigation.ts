// Which widget comes next: in tree order for Tab, and by place for arrows.
import { transformRect, type Point, type Rect } from '../geometry.js';
import { rectIntersectsRect } from '../rects.js';
import { pathOf } from '../input/routing.js';
import type { Node } from '../scene/node.js';
import { isShown, type Entry } from './entry.js';

/** How much a step sideways counts against a candidate, compared with one in the direction asked for. */
const SIDEWAYS_COST = 3;

/** Negative if `a` comes first: a parent before its children, and siblings by local z, then as they were added. */
export function compareInTree(a: Node, b: Node): number {
  const [pathA, pathB] = [pathOf(a), pathOf(b)];
  while (pathA.length && pathA.at(-1) === pathB.at(-1)) {
    pathA.pop();
    pathB.pop();
  }
  const [first, second] = [pathA.at(-1), pathB.at(-1)];
  if (!first || !second) return pathA.length - pathB.length;
  return (
    first.getLocalZOrder() - second.getLocalZOrder() || first.getOrderOfArrival() - second.getOrderOfArrival()
  );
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

/** The nearest entry in a direction. A scroll view is gone through to its end before focus leaves it. */
export function nextInDirection(candidates: Entry[], from: Entry, direction: Point): Entry | undefined {
  const start = boxOf(from.node);
  for (let scope = from.group; ; scope = scope.group) {
    let best: Entry | undefined;
    let leastCost = Infinity;
    for (const entry of candidates) {
      if (entry === from || (scope && !entry.isWithin(scope))) continue;
      const cost = costOfMove(start, boxOf(entry.node), direction);
      if (cost < leastCost && !isScrolledAway(entry, scope)) [best, leastCost] = [entry, cost];
    }
    if (best || !scope) return best;
  }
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
