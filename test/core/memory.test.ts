import { expect, test } from 'vitest';
import { memoryStats, Node, Sprite } from 'zelkova2d';
import { validateCore } from '../../src/core/diagnostics';
import { blankTexture, drawnLabels, recordingStage } from '../support/recording-canvas';
import { add, headlessStage, names } from '../support/trees';

test('forgetting 200 named nodes a frame leaves memory flat, and a kept node usable', () => {
  const { stage, canvas } = recordingStage();
  const kept = new Sprite(blankTexture(10, 10, 'kept'));
  kept.setPosition(12.5, 7);
  kept.setSkewX(10);
  add(kept, 'high', 2);
  const low = add(kept, 'low', 1);
  stage.root.addChild(kept, 3, 'kept');
  const transform = low.getNodeToWorldTransform();
  kept.removeFromParent();

  let warmBytes = 0;
  for (let frame = 0; frame < 10_000; frame++) {
    for (let i = 0; i < 200; i++) add(stage.root, `spark ${frame} ${i}`);
    stage.render();
    stage.root.removeAllChildren();
    if (frame === 500) warmBytes = memoryStats().wasmBytes;
  }
  expect(memoryStats().wasmBytes).toBe(warmBytes);

  stage.root.addChild(kept);
  expect(stage.root.getChildByName('kept')).toBe(kept);
  expect([kept.localZOrder, names(kept.children)]).toEqual([3, 'high low']);
  expect(low.getNodeToWorldTransform()).toEqual(transform);
  stage.render();
  expect([drawnLabels(canvas), names(kept.children)]).toEqual([['kept'], 'low high']);
  validateCore();
});

test.each([
  ['never added', () => add(new Node(), 'child').setSkewX(5)],
  ['destroyed', () => add(new Node(), 'child').parent!.destroy()],
  ['on a disposed stage', () => disposeWithChild()],
])('nodes that are %s leave memory flat', (_, churn) => {
  const stage = headlessStage();
  const play = (frames) => {
    for (let frame = 0; frame < frames; frame++) {
      for (let i = 0; i < 100; i++) churn();
      stage.render();
    }
    return memoryStats().wasmBytes;
  };
  const warmBytes = play(50);
  expect(play(400)).toBe(warmBytes);
});

function disposeWithChild() {
  const stage = headlessStage();
  add(stage.root, 'child');
  stage.dispose();
}

test('destroy frees the slots of a subtree at once', () => {
  const { root } = headlessStage();
  const branch = add(root, 'branch');
  add(branch, 'leaf');
  const { nodes } = memoryStats();
  branch.destroy();
  expect(memoryStats().nodes).toBe(nodes - 2);
});

test('nothing holds on to a forgotten node once it is parked', async () => {
  const { stage } = recordingStage();
  const forgotten = (() => {
    const sprite = new Sprite(blankTexture());
    stage.root.addChild(sprite, 0, 'sprite');
    add(sprite, 'child');
    stage.render();
    expect(stage.root.children).toHaveLength(1);
    sprite.removeFromParent();
    return new WeakRef(sprite);
  })();
  for (let frame = 0; frame < 181; frame++) stage.render();
  // A WeakRef keeps its target until the current task ends.
  await new Promise((resolve) => setTimeout(resolve));
  globalThis.gc!();
  expect(forgotten.deref()).toBeUndefined();
  expect(stage.root.children).toHaveLength(0);
});

test('1,000 frames of 5,000 moving sprites do not grow memory', () => {
  const stage = headlessStage();
  const texture = blankTexture();
  const sprites = Array.from({ length: 5000 }, () => new Sprite(texture));
  for (const sprite of sprites) stage.root.addChild(sprite);
  let warmBytes = 0;
  for (let frame = 0; frame < 1010; frame++) {
    sprites.forEach((sprite, i) => sprite.setPosition((i + frame) % 200, i % 100));
    stage.render();
    if (frame === 9) warmBytes = memoryStats().wasmBytes;
  }
  expect(stage.stats.drawn).toBe(5000);
  expect(memoryStats().wasmBytes).toBe(warmBytes);
});

// Last, because it leaves many free slots, which would hide a leak from the tests above.
test('memory levels off even in a program that never draws', () => {
  const forget = (count) => {
    for (let i = 0; i < count; i++) new Node().x = i;
  };
  forget(400_000);
  const { wasmBytes } = memoryStats();
  forget(400_000);
  expect(memoryStats().wasmBytes).toBe(wasmBytes);
});
