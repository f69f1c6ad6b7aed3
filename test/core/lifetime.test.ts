// Letting go of trees that are off stage: in bounded slices, and without disturbing those in use.
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { memoryStats, Node, reserveNodes, Scene, Sprite, Stage, Texture } from 'zelkova2d';
import { validateCore } from '../../src/core/diagnostics';
import { parkAll } from '../../src/core/parking';
import { slotCounts } from '../../src/core/tables';
import { collect } from '../support/garbage';
import { seededRandom } from '../support/random';

const LEVEL = 50_000;
/** Steps of housekeeping. Parking a level in one go would count 200,000. */
const SLICE = 6000;
const texture = Texture.from({ width: 8, height: 8 });

let stage;
beforeEach(() => {
  stage = new Stage({ width: 200, height: 100 });
  stage.render();
});
afterEach(() => {
  validateCore();
  stage.dispose();
});

function levelOf(count, picture = texture) {
  const level = new Scene();
  for (let i = 0; i < count; i++) level.addChild(new Sprite(picture)).setPosition(i + 0.5, 1000);
  return level;
}

/** Plays, with bullets coming and going. Returns the most housekeeping that a frame did. */
function play(frames, each = () => {}) {
  const bullets = stage.root.addChild(new Node());
  let worst = 0;
  stage.step(0);
  for (let frame = 0; frame < frames; frame++) {
    stage.step(1 / 60);
    bullets.removeAllChildren();
    for (let i = 0; i < 20; i++) bullets.addChild(new Sprite(texture));
    each();
    worst = Math.max(worst, slotCounts.work);
  }
  bullets.destroy();
  return worst;
}

test('a level built off stage over many frames is left alone', () => {
  const level = new Scene();
  const layer = level.addChild(new Node());
  const worst = play(LEVEL / 200, () => {
    for (let i = 0; i < 200; i++) layer.addChild(new Sprite(texture));
  });
  // Only the bullets are let go.
  expect(worst).toBeLessThan(1000);
  expect(layer.getChildrenCount()).toBe(LEVEL);
});

test('a replaced level is let go in slices, and its slots come back once it is collected', async () => {
  const before = memoryStats().nodes;
  stage.runScene(levelOf(LEVEL));
  const forgotten = new WeakRef(stage.scene.children[7]);
  stage.render();
  stage.replaceScene(new Scene());
  expect(play(300)).toBeLessThan(SLICE);
  await collect();
  expect(forgotten.deref()).toBeUndefined();
  expect(play(40)).toBeLessThan(SLICE);
  expect(memoryStats().nodes - before).toBeLessThan(LEVEL / 10);
});

test.each([1, 250])('reading a removed level every %i frames never stalls', (period) => {
  const level = levelOf(LEVEL);
  const hero = level.children.at(-1)!;
  let frame = 0;
  const worst = play(600, () => {
    if (++frame % period) return;
    const { shelved } = slotCounts;
    expect([hero.x, hero.parent === level]).toEqual([LEVEL - 0.5, true]);
    expect(shelved - slotCounts.shelved).toBeLessThanOrEqual(2);
  });
  expect(worst).toBeLessThan(SLICE);
});

test('memory levels off even if the collector never comes, and a kept level comes back whole', () => {
  const kept = levelOf(2000);
  const before = memoryStats().nodes;
  for (let i = 0; i < 60; i++) {
    stage.runScene(levelOf(5000));
    stage.render();
    expect(memoryStats().nodes - before).toBeLessThan(120_000);
  }
  stage.runScene(kept);
  expect(kept.children.map(({ x }) => x)).toEqual(Array.from({ length: 2000 }, (_, i) => i + 0.5));
});

test('a level that was let go is whole for the first hook that runs as it comes back', () => {
  const level = levelOf(5000);
  const last = level.children.at(-1)!;
  last.setPosition(50, 50);
  play(200);
  expect(slotCounts.shelved).toBeGreaterThan(5000);
  let hit;
  level.onEnter = () => void (hit = stage.hitTest(50, 50));
  stage.runScene(level);
  expect(hit).toBe(last);
});

test('a scene under another stays as it is, and is let go once it is dropped', () => {
  stage.runScene(levelOf(5000));
  stage.pushScene(new Scene());
  const { shelved } = slotCounts;
  play(200);
  expect(slotCounts.shelved).toBeLessThanOrEqual(shelved);
  stage.runScene(new Scene());
  play(200);
  expect(slotCounts.shelved).toBeGreaterThan(5000);
});

test('any edit is safe at any stage of letting go', () => {
  const { below } = seededRandom(5);
  const all = [new Node()];
  const parents = new Map([[all[0], null]]);
  const grow = (parent) => parents.set(all[all.push(parent.addChild(new Node())) - 1], parent);
  for (let i = 0; i < 6000; i++) grow(all[below(Math.min(all.length, i % 2 ? 5 : 600))]);
  const zs = new Map();
  for (let round = 0; round < 150; round++) {
    // From just before it is shelved to well after.
    for (let frame = 178 + below(14); frame > 0; frame--) stage.render();
    const [node, other] = [all[1 + below(all.length - 1)], all[below(5)]];
    if (round % 10 === 0) parkAll();
    if (round % 3 === 0) grow(node);
    else if (round % 3 === 1) zs.set(node, (node.localZOrder = below(9)));
    else if (all.indexOf(node) >= 5) {
      node.removeFromParent(false);
      parents.set(other.addChild(node), other);
    }
    if (round % 5 === 0) validateCore();
  }
  expect(all.filter((node) => node.parent !== parents.get(node))).toEqual([]);
  expect(all.filter((node) => node.localZOrder !== (zs.get(node) ?? 0))).toEqual([]);
  stage.root.addChild(all[0]);
  expect(stage.counts.nodes).toBe(all.length + 1);
});

// Last, since free slots would hide a leak from the tests above.
describe.each([0, 300_000])('with %i slots reserved', (reserved) => {
  test.each([3, 1000])('150 replaced levels of %i sprites are collected', async (size) => {
    reserveNodes(reserved);
    const images = [];
    const show = () => {
      const image = { width: 8, height: 8 };
      images.push(new WeakRef(image));
      stage.replaceScene(levelOf(size, Texture.from(image)));
      stage.step(1 / 60);
    };
    show();
    const kept = stage.scene.children[2];
    for (let i = 1; i < 150; i++) show();
    for (let frame = 0; frame < 600; frame++) stage.step(1 / 60);
    await collect();
    expect(images.flatMap((image, i) => (image.deref() ? [i] : []))).toEqual([0, 149]);
    kept.removeFromParent();
    expect([stage.root.addChild(kept).x, kept.getTexture()!.width]).toEqual([2.5, 8]);
  });
});
