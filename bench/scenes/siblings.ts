// zelkova2d alone: each frame does one operation to every child of a node that is off stage.
//
// One small family would fit in a cache that a large one overflows. So every size works through as many nodes, a
// small size as several families.

import { Node } from 'zelkova2d';
import { createRandom } from '../../demo/scenes/random.js';
import type { Kit, Step } from '../page/kit.js';

const SHARED_TAG = 7;

export default function siblings(_: Kit, { nodes, family }: { nodes: number; family: number }): Step {
  const families = Array.from({ length: nodes / family }, () => createFamily(family));
  let frames = 0;
  return () => {
    const turn = frames++ % families[0]!.length;
    for (const operations of families) operations[turn]![1]();
    return families[0]![turn]![0];
  };
}

/** The operations, each with its name, in an order that leaves the family as it began. */
function createFamily(count: number): [string, () => void][] {
  const random = createRandom(1);
  const parent = new Node();
  const names = Array.from({ length: count }, (_, i) => `node ${i}`);
  const nodes = names.map((name) => Object.assign(new Node(), { name, tag: SHARED_TAG }));
  const depths = nodes.map(() => Math.floor(random() * count));
  const shuffled = [...nodes.keys()].sort((a, b) => depths[a]! - depths[b]!).map((i) => nodes[i]!);

  function addAll(): void {
    for (const node of nodes) parent.addChild(node, 0);
  }

  function findEach(): void {
    for (let i = 0; i < count; i++) {
      if (parent.getChildByName(names[i]!) !== nodes[i]) throw new Error(`"${names[i]}" was not found.`);
    }
  }

  function drainByTag(): void {
    for (let i = 0; i < count; i++) parent.removeChildByTag(SHARED_TAG);
    if (parent.getChildrenCount() > 0) throw new Error('Some children were not removed.');
  }

  function shuffleZ(): void {
    for (let i = 0; i < count; i++) nodes[i]!.setLocalZOrder(depths[count - 1 - i]!);
    parent.sortAllChildren();
  }

  return [
    ['add all', addAll],
    ['find each by name', findEach],
    ['drain by a shared tag', drainByTag],
    ['add all', addAll],
    ['shuffle z and sort', shuffleZ],
    ['remove in random order', () => shuffled.forEach((node) => parent.removeChild(node))],
  ];
}
