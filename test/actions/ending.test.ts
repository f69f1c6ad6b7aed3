// Actions that are cut short.
import { expect, test, vi } from 'vitest';
import { animate, blink, callFunc, repeatForever, sequence, spawn, Sprite, Texture } from 'zelkova2d';
import { staged } from './staged';

test.each([
  ['removes the node', (node) => node.removeFromParent(), 1],
  ['removes its parent', (node) => node.parent.removeFromParent(), 1],
  ['stops the action', (node) => node.stopAllActions(), 0],
  ['destroys the node', (node) => node.destroy(), 0],
])('after a callback that %s, the next is called as in cocos', (_, first, calls) => {
  for (const together of [sequence, spawn]) {
    const { stage, node, add } = staged();
    const next = vi.fn();
    add(node).runAction(together(callFunc(first), callFunc(next)));
    stage.step(0.1);
    stage.step(0.1);
    expect(next).toHaveBeenCalledTimes(calls);
  }
});

test.each([
  ['stopped', (node) => node.stopAllActions()],
  ['removed', (node) => node.removeFromParent()],
])('a blink that is %s in any phase ends as it began', (_, end) => {
  for (const visible of [true, false]) {
    for (const seconds of [0.1, 0.7, 1.1]) {
      const { stage, node } = staged();
      node.attr({ visible }).runAction(repeatForever(blink(1, 1)));
      stage.step(seconds);
      end(node);
      expect(node.visible).toBe(visible);
    }
  }
});

test('a blink that starts in the dark of another does not end hidden', () => {
  const { stage, node } = staged();
  node.runAction(blink(1, 1));
  stage.step(0.1);
  node.runAction(blink(1, 1));
  for (let i = 0; i < 12; i++) stage.step(0.1);
  expect(node.visible).toBe(true);
});

test('animate shows textures', () => {
  const { stage } = staged();
  const textures = [4, 6].map((side) => Texture.from({ width: side, height: side }));
  const sprite = stage.root.addChild(new Sprite());
  sprite.runAction(animate(textures, 1));
  stage.step(1.5);
  expect([sprite.getTexture() === textures[1], sprite.width]).toEqual([true, 6]);
});
