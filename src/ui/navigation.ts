// Which widget comes next: in tree order for Tab, and by place for arrows.
import { ARRIVAL, LOCAL_Z } from '../../assembly/layout.js';
import { transformRect, type Point, type Rect } from '../geometry.js';
import { rectIntersectsRect } from '../rects.js';
import { pathOf } from '../input/routing.js';
import { getInt, parentOf } from '../scene/fields.js';
import { isNotPart } from '../scene/life.js';
import type { Node } from '../scene/node.js';
import { entryOf, isShown, type Entry } from './entry.js';
import { forEachRowNearView } from './rows-near-view.js';

/** How much a step sideways counts against a candidate, compared with one in the direction asked for. */
const SIDEWAYS_COST = 3;

/** In a scroll view with more widgets than this, focus compares only the rows that could be next. */
const LONG_LIST = 50;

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

/** As {@link nextInOrder}, among a scroll view's widgets: one or none. It costs only the nodes that it passes. */
export function nextRow(list: Entry, from: Entry | undefined, way: 1 | -1): Entry[] {
  const content = list.behavior.scrolled!;
  const isInside = from && from !== list && from.isWithin(list);
  let node: Node | undefined = isInside
    ? stepInTree(from.node, content, way)
    : way > 0
      ? content
      : lastUnder(content);
  for (; node; node = stepInTree(node, content, way)) {
    const entry = entryOf(node);
    if (entry?.takesFocus && isShown(node)) return [entry];
  }
  return [];
}

/** The next node under `top` in tree order, or the one before. */
function stepInTree(node: Node, top: Node, way: 1 | -1): Node | undefined {
  if (way < 0) {
    if (node === top) return undefined;
    const before = siblingOf(node, way);
    return before ? lastUnder(before) : parentOf(node)!;
  }
  let next: Node | undefined = shownChildren(node)[0];
  for (; !next && node !== top; node = parentOf(node)!) next = siblingOf(node, way);
  return next;
}

function lastUnder(node: Node): Node {
  for (let last; (last = shownChildren(node).at(-1));) node = last;
  return node;
}

function shownChildren(node: Node): readonly Node[] {
  if (!node.visible || !node.getChildrenCount()) return [];
  node.sortAllChildren();
  return node.children;
}

function siblingOf(node: Node, way: 1 | -1): Node | undefined {
  const siblings = shownChildren(parentOf(node)!);
  let [low, high] = [0, siblings.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (compareInTree(siblings[middle]!, node) < 0) low = middle + 1;
    else high = middle;
  }
  return siblings[way > 0 && !isNotPart(node) ? low : low + way];
}

/** A scroll view's widgets that can take focus and are in sight. */
export function rowsInView(list: Entry): Entry[] {
  return rowsNearView(list).filter((row) => !isScrolledAway(row, list.group));
}

function rowsNearView(list: Entry): Entry[] {
  const near: Entry[] = [];
  forEachRowNearView(list, (row) => near.push(row));
  return reachable(near, null);
}

/**
 * The nearest entry in a direction. A scroll view is gone through to its end before focus leaves it.
 * `everywhere` is asked only if the rows near the view will not do, since a list may have thousands.
 */
export function nextInDirection(
  everywhere: (chooseRows: ChooseRows) => Entry[],
  from: Entry,
  direction: Point,
): Entry | undefined {
  let next = from.group && nearest(rowsNearView(from.group), from, direction, from.group);
  const mayLieAhead = (list: Entry): boolean => from.isWithin(list) && list.behavior.canScroll!(direction);
  const candidates = next ? [] : everywhere((list) => (mayLieAhead(list) ? undefined : rowsNearView(list)));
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

/**
 * If a widget has gone from sight, only a sibling in a layout, a list or a dialog takes over, so that closing a menu
 * does not focus the game's own buttons.
 */
export function nearestSibling({ parent, x, y }: Place, isStillShown: boolean): Entry | undefined {
  const distanceTo = ({ node }: Entry): number => Math.hypot(node.x - x, node.y - y);
  let best: Entry | undefined;
  for (const child of parent?.$context ? parent.children : []) {
    const entry = entryOf(child);
    if (!isStillShown && !entry?.group && !('layOut' in parent!)) continue;
    if (entry?.takesFocus && isShown(child) && (!best || distanceTo(entry) < distanceTo(best))) best = entry;
  }
  return best;
}

/** Picks the few rows of a long list that are worth comparing, or gives nothing if they all are. */
export type ChooseRows = (list: Entry) => Entry[] | undefined;

/** The entries among these, and inside them, that focus can go to. */
export function reachable(
  entries: Iterable<Entry>,
  screen: Rect | null,
  chooseRows?: ChooseRows,
  found: Entry[] = [],
): Entry[] {
  for (const entry of entries) {
    if (!isShown(entry.node)) continue;
    const isDialog = entry.behavior.cancel;
    if (screen && !isDialog && !rectIntersectsRect(boxOf(entry.node), screen)) continue;
    if (entry.takesFocus) found.push(entry);
    const rows = entry.behavior.scrolled && entry.members!.size > LONG_LIST && chooseRows?.(entry);
    if (rows) found.push(...rows);
    // What is inside a scroll view can be brought on screen.
    else if (entry.members) reachable(entry.members, isDialog ? screen : null, chooseRows, found);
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
export function isScrolledAway({ node, group }: Entry, scope: Entry | undefined): boolean {
  for (; group && group !== scope; group = group.group) {
    if (group.behavior.reveal && !rectIntersectsRect(boxOf(node), boxOf(group.node))) return true;
  }
  return false;
}

function boxOf(node: Node): Rect {
  return transformRect(node.getNodeToWorldTransform(), { x: 0, y: 0, ...node.getContentSize() });
}
