// Why one node is drawn in front of another, worked out from their keys without sorting anything.
import { fail } from '../checks.js';
import { checkNode } from '../scene/arguments.js';
import { parentOf } from '../scene/fields.js';
import type { Node } from '../scene/node.js';
import { ownerOf } from '../scene/parts.js';
import { namesFor, type NameOf } from './explain-names.js';
import { sortKeysOf, type SortKey } from './explain-y-sort.js';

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

/**
 * The rule that decides. `lead` is how far in front the first is in z, or a half if z does not decide. It is negative
 * if the supposition was wrong, and `why` is then untrue.
 */
type Verdict = [reason: OrderReason, lead: number, decidedBy: Pair<Node>, why: (name: NameOf) => string];

/** A y-sorted tile layer or a cut skeleton has no one place in the order, so it names the part that matters to the other node. */
type Parted = Node & { $partFacing?(other: Node): Node | undefined };

/** Takes the nodes in either order: it supposes that the first is in front, and starts again if it is not. */
export function explainOrder(root: Node, front: Parted, back: Parted): OrderExplanation {
  for (const node of [front, back]) checkOnStage(root, node);
  if (front === back) fail('INVALID_ARGUMENT', front, 'explainOrder needs two different nodes.');
  const drawn = [front.$partFacing?.(back) ?? front, back.$partFacing?.(front) ?? back];
  const paths = drawn.map((node) => ancestry(node).reverse()) as Pair<Node[]>;
  let fork = 1;
  while (paths[0][fork] === paths[1][fork]) fork++;
  const parent = paths[0][fork - 1]!;

  const [reason, lead, sides, why] =
    byGlobalZ(paths, fork) ??
    byYSort(sortKeysOf(paths[0], fork), sortKeysOf(paths[1], fork)) ??
    byTree(parent, [paths[0][fork] ?? parent, paths[1][fork] ?? parent]);
  if (lead < 0) return explainOrder(root, back, front);

  const decidedBy = sides.map(ownerOf) as Pair<Node>;
  const name = namesFor([...drawn, ...decidedBy]);
  const holders = drawn.flatMap((node, side) =>
    ownerOf(node) === decidedBy[side] ? [] : `${name(decidedBy[side]!)} holds ${name(node)}`,
  );
  const preface = holders.length ? `${holders.join(' and ')}, so ancestors decide: ` : '';
  // Raising an ancestor would raise the other with it.
  const lowers = ancestry(decidedBy[0]).includes(decidedBy[1]);
  const moved = decidedBy[+!lowers]!;
  const key = reason === 'globalZOrder' ? reason : 'localZOrder';
  const z = moved[key] + (Math.floor(lead) + 1) * (lowers ? -1 : 1);
  const message = `${name(drawn[0]!)} is in front of ${name(drawn[1]!)}: ${preface}${why(name)} To swap them, set the ${key} of ${name(moved)} to ${z}.`;
  return { front, back, reason, decidedBy, parent: ownerOf(parent), message };
}

function byGlobalZ(paths: Pair<Node[]>, fork: number): Verdict | undefined {
  const parent = paths[0][fork - 1]!;
  const [front, back] = [rankedBy(paths[0], fork), rankedBy(paths[1], fork)];
  // A group's own global z places the group. Among its contents, it ranks at 0.
  const zOf = (node: Node): number => (node === parent && node.sortingGroup ? 0 : node.globalZOrder);
  if (zOf(front) === zOf(back)) return undefined;
  const groupingHelps =
    front === parent && zOf(back) >= 0 && paths[1].slice(fork).every((node) => node.localZOrder >= 0);
  const why = (name: NameOf): string =>
    `${name(front)} ranks at global z ${zOf(front)}, and ${name(back)} at ${zOf(back)}.${groupingHelps ? ' To lift it with its children, set its sortingGroup.' : ''}`;
  return ['globalZOrder', zOf(front) - zOf(back), [front, back], why];
}

/** Whose global z counts for the last node of the path: its outermost group below the fork, or else its own. */
function rankedBy(path: Node[], fork: number): Node {
  return path.slice(fork).find((node) => node.sortingGroup) ?? path.at(-1)!;
}

function byYSort(front: SortKey | undefined, back: SortKey | undefined): Verdict | undefined {
  if (!front || !back) return undefined;
  const { sorter } = front;
  const pair: Pair<Node> = [front.node, back.node];
  const isJoined = pair.some((node) => node !== sorter && parentOf(node) !== sorter);
  const counting = isJoined ? ', counting the nodes that join the y-sort' : '';
  if (pair.includes(sorter)) return byAncestor(sorter, pair, front.z + back.z, counting);
  if (front.z !== back.z) return byLocalZ(pair, front.z, back.z, counting);
  if (front.y !== back.y) {
    const why = (name: NameOf): string =>
      `${name(sorter)} sorts by y, and ${name(front.node)} is lower than ${name(back.node)}.`;
    return ['ySort', half(back.y - front.y), pair, why];
  }
  if (!ancestry(front.node).includes(back.node) && !ancestry(back.node).includes(front.node))
    return undefined;
  const why = (name: NameOf): string =>
    `${name(back.node)} joins a y-sort, and goes behind what it holds at the same local z and y.`;
  return ['ancestor', half(ancestry(front.node).length - ancestry(back.node).length), pair, why];
}

/** Compares two children of the parent, or one of them with the parent itself. */
function byTree(parent: Node, pair: Pair<Node>): Verdict {
  const [front, back] = pair;
  if (pair.includes(parent))
    return byAncestor(parent, pair, (front === parent ? back : front).localZOrder, '');
  const z = front.localZOrder;
  if (z !== back.localZOrder) return byLocalZ(pair, z, back.localZOrder, '');
  const later = front.getOrderOfArrival() - back.getOrderOfArrival();
  const why = (name: NameOf): string =>
    `${name(front)} and ${name(back)} both have local z ${z}, and ${name(front)} ${later ? 'arrived' : 'is listed'} later.`;
  if (later) return ['orderOfArrival', half(later), pair, why];
  return ['storedOrder', half(parent.children.indexOf(front) - parent.children.indexOf(back)), pair, why];
}

function byAncestor(parent: Node, pair: Pair<Node>, childZ: number, counting: string): Verdict {
  const child = pair[0] === parent ? pair[1] : pair[0];
  const why = (name: NameOf): string =>
    `${name(child)} has local z ${childZ}${counting}. A child is behind its parent when that is below 0.`;
  return ['ancestor', (childZ + 0.5) * (child === pair[0] ? 1 : -1), pair, why];
}

function byLocalZ(pair: Pair<Node>, frontZ: number, backZ: number, counting: string): Verdict {
  const why = (name: NameOf): string =>
    `${name(pair[0])} has local z ${frontZ}, and ${name(pair[1])} has ${backZ}${counting}.`;
  return ['localZOrder', frontZ - backZ, pair, why];
}

function half(lead: number): number {
  return Math.sign(lead) / 2;
}

function checkOnStage(root: Node, node: Node): void {
  checkNode('Stage.explainOrder', 'each argument', node);
  if (ancestry(node).at(-1) !== root)
    fail('INVALID_ARGUMENT', node, 'it is not on this stage, so it has no place in its order. Add it first.');
}

/** The node, then its ancestors. */
export function ancestry(node: Node): Node[] {
  const path: Node[] = [];
  for (let step: Node | null = node; step; step = parentOf(step)) path.push(step);
  return path;
}
