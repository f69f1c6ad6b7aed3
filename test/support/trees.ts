// Short ways to build trees and to read them back as text.
import { Node, Stage } from 'zelkova2d';

export function headlessStage() {
  return new Stage({ width: 200, height: 100 });
}

/** Adds a new, named node. */
export function add(parent: Node, name: string, localZ = 0) {
  const node = new Node();
  parent.addChild(node, localZ, name);
  return node;
}

export function addMany(parent: Node, count: number) {
  return Array.from({ length: count }, (_, i) => add(parent, `n${i}`));
}

export function names(nodes: readonly Node[]) {
  return nodes.map((node) => node.name).join(' ');
}

/** The names of the shown nodes, back to front, without the root. */
export function drawOrder(stage: Stage) {
  return names(stage.getDrawOrder().filter((node) => node !== stage.root));
}
