// Work that lasts while some node is on a stage. It rides on that node as a part, so it is forgotten with the node.
import { Node } from '../scene/node.js';
import { addPart } from '../scene/parts.js';
import type { Stage } from '../stage/stage.js';

/** Starts the work, and returns what ends it. */
type Join = (stage: Stage) => () => void;

class Rider extends Node {
  $join!: Join;
  private $leave: (() => void) | undefined;

  override $entered(stage: Stage): void {
    this.$leave = this.$join(stage);
  }

  override $exited(): void {
    this.$leave?.();
    this.$leave = undefined;
  }
}

/** Replaces what the node had in `riders`, and returns a function that ends the work for good. */
export function ride(node: Node, riders: WeakMap<Node, () => void>, join: Join): () => void {
  const rider = new Rider();
  rider.$join = join;
  addPart(node, rider);
  const stop = (): void => {
    if (!rider.isDestroyed()) rider.destroy();
  };
  riders.get(node)?.();
  riders.set(node, stop);
  return stop;
}
