// Why one node is drawn in front of another, worked out from their keys without sorting anything.
import { HEIGHT, NORMALIZED, NORMALIZED_Y, Y } from '../../assembly/layout.js';
import { fail } from '../checks.js';
import { checkNode } from '../scene/arguments.js';
import { getExtra, getNumber, hasFlag, parentOf } from '../scene/fields.js';
import type { Node } from '../scene/node.js';

/** The rule that put one node in front. `ancestor` means that one is inside the other. */
export type OrderReason =
  'globalZOrder' | 'localZOrder' | 'ySort' | 'orderOfArrival' | 'storedOrder' | 'ancestor';

export interface OrderExplanation {
  front: Node;
  back: Node;
  reason: OrderReason;
  /** The two nodes whose values were compared: `front` and `back` themselves, or ancestors of theirs. */
  decidedBy: [frontSide: Node, backSide: Node];
  /** The nearest node that holds, or is, both. */
  parent: Node;
  /** The reason and a remedy, for a person. It quotes nodes' names, so show it as text. */
  message: string;
}

/** One value for the node that is supposed to be in front, and one for the other. */
type Pair<T> = [front: T, back: T];

/** The rule that decides. `lead` is negative if the supposition was wrong, and `why` is then untrue. */
type Verdict = [reason: OrderReason, lead: number, why: string];

/** Takes the nodes in either order: it supposes that the first is in front, and starts again if it is not. */
export function explainOrder(root: Node, front: Node, back: Node): OrderExplanation {
  const frontPath = pathFrom(root, front);
  const backPath = pathFrom(root, back);
  if (front === back) fail('INVALID_ARGUMENT', front, 'explainOrder needs two different nodes.');
  let fork = 1;
  while (frontPath[fork] === backPath[fork]) fork++;
  const parent = frontPath[fork - 1]!;

  const ranked: Pair<Node> = [rankedBy(frontPath, fork), rankedBy(backPath, fork)];
  // A group's own global z places the group. Among its contents, it ranks at 0.
  const [frontZ, backZ] = ranked.map((node) =>
    node === parent && node.sortingGroup ? 0 : node.globalZOrder,
  );
  const isTie = frontZ === backZ;
  const decidedBy: Pair<Node> = isTie ? [frontPath[fork] ?? parent, backPath[fork] ?? parent] : ranked;
  const names: Pair<string> = [nameOf(decidedBy[0], front), nameOf(decidedBy[1], back)];
  const [reason, lead, why] = isTie
    ? byTree(parent, decidedBy, names)
    : byGlobalZ(frontZ!, backZ!, names, front === parent);
  if (lead < 0) return explainOrder(root, back, front);

  const message = `${front.$describe()} is in front of ${back.$describe()}: ${why}`;
  return { front, back, reason, decidedBy, parent, message };
}

function byGlobalZ(
  frontZ: number,
  backZ: number,
  [frontName, backName]: Pair<string>,
  holdsBack: boolean,
): Verdict {
  const remedy = holdsBack
    ? 'To lift it with its children, set its sortingGroup.'
    : 'Change either globalZOrder; local z cannot outrank it.';
  const why = `${frontName} ranks at global z ${frontZ}, and ${backName} at ${backZ}. ${remedy}`;
  return ['globalZOrder', frontZ - backZ, why];
}

/** Compares two children of the parent, or one of them with the parent itself. */
function byTree(parent: Node, [front, back]: Pair<Node>, [frontName, backName]: Pair<string>): Verdict {
  const frontZ = front.localZOrder;
  const backZ = back.localZOrder;
  if (front === parent || back === parent) {
    const child = front === parent ? back : front;
    const inFront = child.localZOrder < 0 ? parent : child;
    const why = `${child.$describe()} has local z ${child.localZOrder}. A child is behind its parent when that is below 0.`;
    return ['ancestor', inFront === front ? 1 : -1, why];
  }
  if (frontZ !== backZ) {
    const why = `${frontName} has local z ${frontZ}, and ${backName} has ${backZ}. Change either localZOrder to swap them.`;
    return ['localZOrder', frontZ - backZ, why];
  }
  const drop = parent.ySort && nextY(back, parent) - nextY(front, parent);
  if (drop) {
    const why = `${parent.$describe()} sorts by y, and ${frontName} is lower than ${backName}. A higher localZOrder would outrank y.`;
    return ['ySort', drop, why];
  }
  const later = front.getOrderOfArrival() - back.getOrderOfArrival();
  const why = `both have local z ${frontZ}, and ${frontName} ${later ? 'arrived' : 'is listed'} after ${backName}. Raise the localZOrder of ${back.$describe()}, or use global z.`;
  if (later) return ['orderOfArrival', later, why];
  return ['storedOrder', parent.children.indexOf(front) - parent.children.indexOf(back), why];
}

/** Whose global z counts for the last node of the path: its outermost group below the fork, or else its own. */
function rankedBy(path: Node[], fork: number): Node {
  return path.slice(fork).find((node) => node.sortingGroup) ?? path.at(-1)!;
}

function nameOf(side: Node, node: Node): string {
  return side.$describe() + (side === node ? '' : ` (which holds ${node.$describe()})`);
}

/** From the root down to the node. */
function pathFrom(root: Node, node: Node): Node[] {
  checkNode('Stage.explainOrder', 'each argument', node);
  const path = ancestry(node).reverse();
  if (path[0] !== root)
    fail('INVALID_ARGUMENT', node, 'it is not on this stage, so it has no place in its order. Add it first.');
  return path;
}

/** The node, then its ancestors. */
export function ancestry(node: Node): Node[] {
  const path: Node[] = [];
  for (let step: Node | null = node; step; step = parentOf(step)) path.push(step);
  return path;
}

/** Where the next frame will find the node, which for a normalised position is not yet its y. */
function nextY(node: Node, parent: Node): number {
  return hasFlag(node, NORMALIZED)
    ? getExtra(node, NORMALIZED_Y) * getNumber(parent, HEIGHT)
    : getNumber(node, Y);
}
