// How zelkova2d's tree edits grow with the number of siblings.

import { Node } from 'zelkova2d';
import { createRandom } from '../../demo/scenes/random.js';
import { nextTask, time } from './timing.js';

const SHARED_TAG = 7;
const REPEATS = 11;

/** The timed operations by name, in the order in which they must run, and `destroy`. */
type Family = { operations: Record<string, Operation>; destroy(): void };
type Operation = { prepare?(): void; run(): void };

/**
 * The milliseconds of each operation on `few` siblings and on `many`, for every repeat, by the operation's name.
 *
 * One small family would fit in a cache that the large one overflows. So both sizes work through `many` nodes, the
 * small size as several families, and they take turns at each operation.
 */
export async function measureSiblings(few: number, many: number): Promise<Record<string, number[][]>> {
  const times: Record<string, number[][]> = {};
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    await nextTask();
    const sizes = [few, many].map((count) => Array.from({ length: many / count }, () => createFamily(count)));
    for (const name of Object.keys(sizes[0]![0]!.operations)) {
      times[name] ??= [[], []];
      for (const size of repeat % 2 === 0 ? [0, 1] : [1, 0])
        times[name][size]!.push(timeEach(sizes[size]!, name));
    }
    for (const family of sizes.flat()) family.destroy();
  }
  return times;
}

/** The mean milliseconds that the operation takes in one family. */
function timeEach(families: Family[], name: string): number {
  const operations = families.map((family) => family.operations[name]!);
  for (const operation of operations) operation.prepare?.();
  return time(() => operations.forEach((operation) => operation.run())) / families.length;
}

function createFamily(count: number): Family {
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

  return {
    operations: {
      'add all': { run: addAll },
      'find each by name': { run: findEach },
      'drain by a shared tag': { run: drainByTag },
      'shuffle z and sort': { prepare: addAll, run: shuffleZ },
      'remove in random order': { run: removeShuffled },
    },
    destroy: () => [parent, ...nodes].forEach((node) => node.destroy()),
  };
}

function shuffle<T>(items: readonly T[], random: () => number): T[] {
  const result = [...items];
  for (let i = result.length - 1; i > 0; i--) {
    const other = Math.floor(random() * (i + 1));
    [result[i], result[other]] = [result[other]!, result[i]!];
  }
  return result;
}
