// How zelkova2d's tree edits grow with the number of siblings.

import { Node } from 'zelkova2d';
import { createRandom } from '../../demo/scenes/random.js';
import { nextTask, time } from './timing.js';

const SHARED_TAG = 7;
/** Every count gets this many nodes' worth of repeats, so a small one is as warm as a large one. */
const NODES_IN_ALL = 500_000;

/** The best milliseconds of each operation on `count` siblings, by its name. */
export async function measureSiblings(count: number): Promise<Record<string, number>> {
  const best: Record<string, number> = {};
  for (let done = 0; done < NODES_IN_ALL; done += count) {
    await nextTask();
    for (const [name, ms] of Object.entries(timeOperations(count))) {
      best[name] = Math.min(ms, best[name] ?? Infinity);
    }
  }
  return best;
}

function timeOperations(count: number): Record<string, number> {
  const random = createRandom(1);
  const parent = new Node();
  const names = Array.from({ length: count }, (_, i) => `node ${i}`);
  const nodes = names.map((name) => Object.assign(new Node(), { name, tag: SHARED_TAG }));
  const depths = nodes.map(() => Math.floor(random() * count));
  const shuffled = shuffle(nodes, random);

  function addAll(): void {
    for (const node of nodes) parent.addChild(node);
    expectChildren(count);
  }

  function findEach(): void {
    for (let i = 0; i < count; i++) {
      if (parent.getChildByName(names[i]!) !== nodes[i]) throw new Error(`"${names[i]}" was not found.`);
    }
  }

  function shuffleZ(): void {
    for (let i = 0; i < count; i++) nodes[i]!.setLocalZOrder(depths[i]!);
    parent.sortAllChildren();
  }

  function drainByTag(): void {
    for (let i = 0; i < count; i++) parent.removeChildByTag(SHARED_TAG);
    expectChildren(0);
  }

  function removeShuffled(): void {
    for (const node of shuffled) parent.removeChild(node);
    expectChildren(0);
  }

  function expectChildren(expected: number): void {
    const actual = parent.getChildrenCount();
    if (actual !== expected) throw new Error(`Expected ${expected} children, not ${actual}.`);
  }

  const times: Record<string, number> = {};
  times['add all'] = time(addAll);
  times['find each by name'] = time(findEach);
  times['drain by a shared tag'] = time(drainByTag);
  addAll();
  times['shuffle z and sort'] = time(shuffleZ);
  times['remove in random order'] = time(removeShuffled);

  for (const node of [parent, ...nodes]) node.destroy();
  return times;
}

function shuffle<T>(items: readonly T[], random: () => number): T[] {
  const result = [...items];
  for (let i = result.length - 1; i > 0; i--) {
    const other = Math.floor(random() * (i + 1));
    [result[i], result[other]] = [result[other]!, result[i]!];
  }
  return result;
}
