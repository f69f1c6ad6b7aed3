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

export function explainOrder(root: Node, a: Node, b: Node): OrderExplanation {
  const pathA = pathFrom(root, a);
  const pathB = pathFrom(root, b);
  if (a === b) fail('INVALID_ARGUMENT', a, 'explainOrder needs two different nodes.');
  let depth = 1;
  while (pathA[depth] === pathB[depth]) depth++;
  const parent = pathA[depth - 1]!;

  /** `lead` is positive if `a` is in front. */
  function decide(
    reason: OrderReason,
    lead: number,
    sideA: Node,
    sideB: Node,
    why: (f: string, b: string) => string,
  ): OrderExplanation {
    const [front, back, frontSide, backSide] = lead > 0 ? [a, b, sideA, sideB] : [b, a, sideB, sideA];
    const through = (side: Node, node: Node): string =>
      side === node ? side.$describe() : `${side.$describe()} (which holds ${node.$describe()})`;
    const message = `${front.$describe()} is in front of ${back.$describe()}: ${why(through(frontSide, front), through(backSide, back))}`;
    return { front, back, reason, decidedBy: [frontSide, backSide], parent, message };
  }

  // Below the nearest group around both, each is ranked by its outermost group, or else by itself.
  const [rankedA, rankedB] = [pathA, pathB].map(
    (path) => path.slice(depth).find((node) => node.sortingGroup) ?? path.at(-1)!,
  ) as [Node, Node];
  const [zA, zB] = [rankedA, rankedB].map((node) =>
    node === parent && node.sortingGroup ? 0 : node.globalZOrder,
  ) as [number, number];
  if (zA !== zB) {
    return decide(
      'globalZOrder',
      zA - zB,
      rankedA,
      rankedB,
      (f, k) =>
        `${f} ranks at global z ${Math.max(zA, zB)}, and ${k} at ${Math.min(zA, zB)}. Change either globalZOrder; local z cannot outrank it.`,
    );
  }

  const sideA = pathA[depth];
  const sideB = pathB[depth];
  if (!sideA || !sideB) {
    const child = (sideA ?? sideB)!;
    const lead = child.localZOrder < 0 === !sideA ? 1 : -1;
    return decide(
      'ancestor',
      lead,
      sideA ?? a,
      sideB ?? b,
      () =>
        `a child is behind its parent only if its localZOrder is below 0, and that of ${child.$describe()} is ${child.localZOrder}.`,
    );
  }
  const localA = sideA.localZOrder;
  const localB = sideB.localZOrder;
  if (localA !== localB) {
    return decide(
      'localZOrder',
      localA - localB,
      sideA,
      sideB,
      (f, k) =>
        `${f} has local z ${Math.max(localA, localB)}, and ${k} has ${Math.min(localA, localB)}. Change either localZOrder to swap them.`,
    );
  }
  const drop = parent.ySort ? nextY(sideB, parent) - nextY(sideA, parent) : 0;
  if (drop) {
    return decide(
      'ySort',
      drop,
      sideA,
      sideB,
      (f, k) =>
        `${parent.$describe()} sorts by y, and ${f} is lower than ${k}. A higher localZOrder would outrank y.`,
    );
  }
  const later = sideA.getOrderOfArrival() - sideB.getOrderOfArrival();
  const lead = later || parent.children.indexOf(sideA) - parent.children.indexOf(sideB);
  return decide(
    later ? 'orderOfArrival' : 'storedOrder',
    lead,
    sideA,
    sideB,
    (f, k) =>
      `both have local z ${localA}, and ${f} ${later ? 'arrived' : 'is listed'} after ${k}. Raise the latter's localZOrder, or call reorderChild on it.`,
  );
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
