// How an explanation refers to nodes, so that two without names can be told apart.
import { parentOf } from '../scene/fields.js';
import type { Node } from '../scene/node.js';
import { pivotOf } from '../scene/placement.js';

export type NameOf = (node: Node) => string;

/** From the plainest to one that no two nodes share. */
const WAYS: readonly NameOf[] = [
  (node) => node.$describe(),
  (node) => {
    const { x, y } = node.convertToWorldSpace(pivotOf(node));
    return `${node.$describe()} at (${Math.round(x)}, ${Math.round(y)})`;
  },
  (node) => {
    let path = '';
    for (let parent = parentOf(node), step = node; parent; step = parent, parent = parentOf(parent))
      path = `.children[${parent.children.indexOf(step)}]${path}`;
    return `${node.$describe()} at root${path}`;
  },
];

/** Gives each node the plainest name that none of the others here would have. */
export function namesFor(mentioned: Node[]): NameOf {
  return (node) => {
    const fits = (way: NameOf): boolean =>
      mentioned.every((other) => other === node || way(other) !== way(node));
    return WAYS.find(fits)!(node);
  };
}
