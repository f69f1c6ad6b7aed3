// How an explanation refers to nodes, so that two without names can be told apart.
import type { Node } from '../scene/node.js';
import { ownerOf } from '../scene/parts.js';
import { pivotOf } from '../scene/placement.js';

export type NameOf = (node: Node) => string;

const plainly: NameOf = (node) => node.$describe();

const byPlace: NameOf = (node) => {
  const { x, y } = node.convertToWorldSpace(pivotOf(node));
  return `${plainly(node)} at (${Math.round(x)}, ${Math.round(y)})`;
};

const byIndex: NameOf = (node) =>
  `${plainly(node)} at index ${ownerOf(node).parent?.children.indexOf(ownerOf(node))}`;

/** Gives each node the plainest name that none of the others here would have. */
export function namesFor(mentioned: Node[]): NameOf {
  return (node) => {
    const fits = (way: NameOf): boolean =>
      mentioned.every((other) => other === node || way(other) !== way(node));
    return ([plainly, byPlace].find(fits) ?? byIndex)(node);
  };
}
