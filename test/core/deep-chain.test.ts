import { expect, test } from 'vitest';
import { Node, Sprite } from 'zelkova2d';
import { validateCore } from '../../src/core/diagnostics';
import { parkAll } from '../../src/core/parking';
import { HookedNode } from '../support/hooked-node';
import { blankTexture, recordingStage } from '../support/recording-canvas';

const DEPTH = 100_000;

const builds = {
  'downwards on stage': (root, chain) => chain.forEach((node, i) => (chain[i - 1] ?? root).addChild(node)),
  'downwards, then added'(root, chain) {
    for (let i = 1; i < chain.length; i++) chain[i - 1].addChild(chain[i]);
    root.addChild(chain[0]);
  },
  'upwards, then added'(root, chain) {
    for (let i = chain.length - 1; i >= 0; i--) (chain[i - 1] ?? root).addChild(chain[i]);
  },
};

test.each(Object.keys(builds))('a chain 100,000 deep, built %s, draws and is removed', (build) => {
  const { stage, canvas } = recordingStage();
  const calls = {
    onEnter: 0,
    onEnterTransitionDidFinish: 0,
    onExitTransitionDidStart: 0,
    onExit: 0,
    cleanup: 0,
  };
  const count = (hook) => calls[hook]++;
  const links: Node[] = Array.from({ length: DEPTH }, () => new HookedNode(count));
  for (const link of links) {
    link.x = 1 / 1024;
    link.setCascadeOpacityEnabled(true);
  }
  const leaf = new Sprite(blankTexture());
  leaf.name = 'leaf';
  builds[build](stage.root, [...links, leaf]);

  links[0].opacity = 51;
  stage.render();
  expect(canvas.picture).toHaveLength(1);
  expect(canvas.picture[0].alpha).toBeCloseTo(0.2);
  expect(stage.getDrawOrder()).toHaveLength(DEPTH + 2);
  expect(leaf.getNodeToWorldTransform().tx).toBe(DEPTH / 1024 - 5);
  expect(leaf.getDisplayedOpacity()).toBe(51);
  const found: string[] = [];
  stage.root.enumerateChildren('//leaf', (node) => void found.push(node.name));
  expect(found).toEqual(['leaf']);
  validateCore();

  links[0].removeFromParent();
  expect(Object.values(calls)).toEqual([DEPTH, DEPTH, DEPTH, DEPTH, DEPTH]);
  parkAll();
  expect(leaf.getDisplayedOpacity()).toBe(51);
  links[0].destroy();
  expect(leaf.isDestroyed()).toBe(true);
  validateCore();
});

test('sorting groups nest 100,000 deep', () => {
  const { stage } = recordingStage();
  const chain = Array.from({ length: DEPTH }, () =>
    Object.assign(new Node(), { sortingGroup: true, globalZOrder: -1 }),
  );
  builds['upwards, then added'](stage.root, chain);
  stage.render();
  const order = stage.getDrawOrder();
  expect(chain.every((node, i) => order[DEPTH - 1 - i] === node)).toBe(true);
});
