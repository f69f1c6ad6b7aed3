import { Node, NONE } from './node';

/**
 * A list linked through the nodes themselves, so joining one cannot fail. A node is in at most one:
 * the detached trees, its parent's awake children, or a cell of its parent's quadtree.
 */
@unmanaged
export class Chain {
  first!: Node;
  last!: Node;
  count: u32;

  append(node: Node): void {
    node.chain = changetype<usize>(this);
    node.previous = this.last;
    node.next = NONE;
    if (this.last.exists) this.last.next = node;
    else this.first = node;
    this.last = node;
    this.count++;
  }
}

export function unchain(node: Node): void {
  if (!node.chain) return;
  const chain = changetype<Chain>(node.chain);
  const previous = node.previous;
  const next = node.next;
  if (previous.exists) previous.next = next;
  else chain.first = next;
  if (next.exists) next.previous = previous;
  else chain.last = previous;
  chain.count--;
  node.chain = 0;
}
