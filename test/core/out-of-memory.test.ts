import { afterEach, expect, test } from 'vitest';
import { memoryStats, Node, Sprite } from 'zelkova2d';
import { setMemoryLimit, validateCore } from '../../src/core/diagnostics';
import { expectCode } from '../support/errors';
import { blankTexture, recordingStage } from '../support/recording-canvas';
import { add, headlessStage } from '../support/trees';

afterEach(() => setMemoryLimit(Infinity));

/** Forbids growth, then repeats the call until it fails. Returns how many calls succeeded. */
function exhaust(call: (i: number) => unknown) {
  setMemoryLimit(memoryStats().wasmBytes);
  let done = 0;
  expectCode('OUT_OF_MEMORY', () => {
    for (; done < 1_000_000; done++) call(done);
  });
  setMemoryLimit(Infinity);
  validateCore();
  return done;
}

test('running out while adding leaves the tree whole and usable', () => {
  const stage = headlessStage();
  const added = exhaust((i) => add(stage.root, `n${i}`));
  expect(stage.root.getChildrenCount()).toBe(added);
  add(stage.root, 'later');
  expect(stage.getDrawOrder()).toHaveLength(added + 2);
});

test('running out while giving a leaf its first child changes neither node', () => {
  const { root } = headlessStage();
  const leaves = Array.from({ length: 40_000 }, () => add(root, 'leaf'));
  const added = exhaust((i) => {
    leaves[2 * i].removeFromParent();
    leaves[2 * i + 1].addChild(leaves[2 * i], 5, 'renamed');
  });
  const [child, parent] = leaves.slice(2 * added);
  expect([child.parent, child.localZOrder, child.name, child.isRunning()]).toEqual([null, 0, 'leaf', false]);
  expect(parent.getChildrenCount()).toBe(0);
});

test('running out in a setter keeps the old value', () => {
  const { root } = headlessStage();
  const nodes = Array.from({ length: 40_000 }, () => add(root, 'node'));
  const changed = exhaust((i) => nodes[i].setSkewX(5));
  expect(nodes[changed].getSkewX()).toBe(0);
});

test('a frame that runs out can be drawn once there is room', () => {
  const { stage, canvas } = recordingStage();
  const texture = blankTexture();
  for (let i = 0; i < 50_000; i++)
    stage.root.addChild(Object.assign(new Sprite(texture), { globalZOrder: i % 3 }), -i);
  expect(exhaust(() => stage.render())).toBe(0);
  stage.render();
  expect(canvas.picture).toHaveLength(50_000);
});

test('removing and destroying work when memory is full', () => {
  const { root } = headlessStage();
  const branch = add(root, 'branch');
  exhaust(() => branch.addChild(new Node()));
  setMemoryLimit(memoryStats().wasmBytes);
  branch.destroy();
  expect(add(root, 'later').isRunning()).toBe(true);
  validateCore();
});
