import { Node, NONE } from './node';

/**
 * A list linked through the nodes themselves, so joining one cannot fail. A node is in at most one:
 * the detached trees, its parent's awake children, or a cell of its parent's quadtree.
 */
@unmanaged
export class Chain {
  // Addresses, because AssemblyScript traps on reading a Node field that is NONE.
  private head: usize;
  private tail: usize;
  count: u32;

  @inline
  get first(): Node {
    return changetype<Node>(this.head);
  }

  @inline
  get last(): Node {
    return changetype<Node>(this.tail);
  }

  /** Makes two nodes neighbours. NONE stands for either end of the chain. */
  @inline
  join(before: Node, after: Node): void {
    if (before.exists) before.next = after;
    else this.head = after.address;
    if (after.exists) after.previous = before;
    else this.tail = before.address;
  }

  append(node: Node): void {
    node.chain = changetype<usize>(this);
    this.join(this.last, node);
    this.join(node, NONE);
    this.count++;
  }
}

export function unchain(node: Node): void {
  if (!node.chain) return;
  const chain = changetype<Chain>(node.chain);
  chain.join(node.previous, node.next);
  chain.count--;
  node.chain = 0;
}
