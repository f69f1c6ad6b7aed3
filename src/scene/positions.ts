import type { Node } from './node.js';

/** Moves many nodes. `positions` has an x and a y for each in turn. */
export function setPositions(nodes: readonly Node[], positions: ArrayLike<number>): void {
  nodes.forEach((node, i) => node.setPosition(positions[2 * i]!, positions[2 * i + 1]!));
}
