import { describe, expect, test } from 'vitest';
import { Sprite, type Node } from 'zelkova2d';
import { blankTexture, drawnLabels, recordingStage } from '../support/recording-canvas';
import { add, addMany, drawOrder, headlessStage, names } from '../support/trees';

function addAt(parent: Node, name: string, globalZ: number) {
  const node = add(parent, name);
  node.globalZOrder = globalZ;
  return node;
}

describe('arrival', () => {
  test('setting it reorders at the next sort, and a later child still draws later', () => {
    const stage = headlessStage();
    const [first] = addMany(stage.root, 2);
    stage.render();
    first.setOrderOfArrival(1000);
    expect(first.getOrderOfArrival()).toBe(1000);
    expect(names(stage.root.children)).toBe('n0 n1');
    add(stage.root, 'late');
    expect(drawOrder(stage)).toBe('n1 n0 late');
  });

  test.each([3, 100])('stored order stands among %i children whose keys are all equal', (count) => {
    const stage = headlessStage();
    const children = addMany(stage.root, count).toReversed();
    for (const child of children) stage.root.reorderChild(child, 0);
    stage.render();
    for (const child of children) child.setOrderOfArrival(5);
    expect(drawOrder(stage)).toBe(names(children));
  });

  test.each([2 ** 31 - 2, 2 ** 31 - 1])('the counter does not wrap after %i', (arrival) => {
    const stage = headlessStage();
    const first = add(stage.root, 'first');
    add(stage.root, 'high').setOrderOfArrival(arrival);
    addMany(stage.root, 3);
    stage.root.reorderChild(first, 0);
    expect(names(stage.root.children)).toBe('first high n0 n1 n2');
    expect(drawOrder(stage)).toBe('high n0 n1 n2 first');
  });
});

describe('lazy sorting', () => {
  test.each([2, 100])('a frame sorts a list of %i that is off screen', (count) => {
    const stage = headlessStage();
    const far = add(stage.root, 'far');
    far.x = 1e6;
    const children = addMany(far, count);
    for (let frame = 0; frame < 5; frame++) stage.render();
    children[0].localZOrder = 1;
    expect(far.children[0]).toBe(children[0]);
    stage.render();
    children[1].localZOrder = 2;
    expect(names(far.children)).toBe(names([...children.slice(1), children[0]]));
  });

  test('shuffling z costs one sort a frame, and work in proportion to the siblings', () => {
    const [small, large] = [1600, 16_000].map((count) => {
      const { stage } = recordingStage();
      const texture = blankTexture();
      for (let i = 0; i < count; i++) stage.root.addChild(new Sprite(texture));
      stage.render();
      stage.root.children.forEach((child, i) => (child.localZOrder = (i * 7919) % count));
      stage.render();
      const { sorted, visited } = stage.stats;
      expect(sorted).toBeGreaterThan(0);
      expect(sorted).toBeLessThanOrEqual(count);
      expect(stage.root.children.every((child, i) => child.localZOrder === i)).toBe(true);
      return sorted + visited;
    });
    expect(large).toBeLessThan(20 * small);
  });
});

describe('global z', () => {
  test('is a double, in which -0 equals 0', () => {
    const stage = headlessStage();
    const values = { e: 1 + 2 ** -50, d: 1, b: 0, c: -0, a: -Number.MIN_VALUE };
    for (const [name, z] of Object.entries(values)) addAt(stage.root, name, z);
    expect(drawOrder(stage)).toBe('a b c d e');
  });

  test('applies to the root too', () => {
    const stage = headlessStage();
    add(stage.root, 'child');
    stage.root.name = 'root';
    stage.root.globalZOrder = 1;
    expect(names(stage.getDrawOrder())).toBe('child root');
  });

  test('ties do not flicker while other nodes come and go', () => {
    const { stage, canvas } = recordingStage();
    const addSprite = (label, z) => {
      const sprite = new Sprite(blankTexture(10, 10, label));
      sprite.globalZOrder = z;
      stage.root.addChild(sprite);
      return sprite;
    };
    const tied = Array.from({ length: 100 }, (_, i) => i);
    for (const label of tied) addSprite(label, 5);
    const visitors: Node[] = [];
    for (let frame = 0; frame < 300; frame++) {
      visitors.push(addSprite('visitor', frame % 8));
      if (frame % 3 > 0) visitors.splice((frame * 7) % visitors.length, 1)[0].removeFromParent();
      stage.render();
      expect(drawnLabels(canvas).filter((label) => label !== 'visitor')).toEqual(tied);
    }
  });

  test('interleaves the children of two containers, which still move with them', () => {
    const stage = headlessStage();
    const [p, q] = [add(stage.root, 'P'), add(stage.root, 'Q')];
    const leaves = [addAt(p, 'a', 1), addAt(q, 'b', 2), addAt(p, 'c', 3), addAt(q, 'd', 4)];
    p.x = 10;
    expect(drawOrder(stage)).toBe('P Q a b c d');
    expect(leaves.map((leaf) => leaf.getNodeToWorldTransform().tx)).toEqual([10, 0, 10, 0]);
  });
});

describe('sortingGroup', () => {
  test('lifts a panel with its label', () => {
    const stage = headlessStage();
    const panel = addAt(stage.root, 'panel', 10);
    add(panel, 'label');
    addAt(stage.root, 'enemy', 5);
    expect(drawOrder(stage)).toBe('label enemy panel');
    panel.sortingGroup = true;
    expect(drawOrder(stage)).toBe('enemy panel label');
    panel.sortingGroup = false;
    expect(drawOrder(stage)).toBe('label enemy panel');
  });

  test('ranks descendants among themselves, with its own node as 0, at any depth', () => {
    const stage = headlessStage();
    const outer = addAt(stage.root, 'outer', 1);
    const inner = addAt(outer, 'inner', -1);
    outer.sortingGroup = inner.sortingGroup = true;
    addAt(inner, 'innerHigh', 99);
    addAt(inner, 'innerLow', -99);
    addAt(outer, 'outerHigh', 0.5);
    addAt(stage.root, 'front', 2);
    addAt(stage.root, 'back', 0);
    expect(drawOrder(stage)).toBe('back innerLow inner innerHigh outer outerHigh front');
  });
});
