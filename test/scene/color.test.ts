import { expect, test } from 'vitest';
import { Node } from 'zelkova2d';
import { HookedNode } from '../support/hooked-node';
import { add, drawOrder, headlessStage } from '../support/trees';

function fade(node: Node, opacity: number) {
  node.opacity = opacity;
  node.setCascadeOpacityEnabled(true);
  return node;
}

test.each([
  [300, 255],
  [-4, 0],
  [127.9, 127],
  [2 ** 32, 255],
])('%d is stored as %i', (given, stored) => {
  const node = new Node();
  node.opacity = given;
  node.setColor(given, 1, given);
  expect(node.getOpacity()).toBe(stored);
  expect(node.getColor()).toEqual({ r: stored, g: 1, b: stored });
});

test('a node that leaves a cascading parent stops inheriting', () => {
  const node = add(fade(new Node(), 100), 'node');
  expect(node.getDisplayedOpacity()).toBe(100);
  node.removeFromParent();
  new Node().addChild(node);
  expect(node.getDisplayedOpacity()).toBe(255);
});

test("turning a node's cascade off frees its children, and keeps what it inherits", () => {
  const middle = fade(add(fade(new Node(), 100), 'middle'), 255);
  const leaf = add(middle, 'leaf');
  middle.setCascadeOpacityEnabled(false);
  expect([middle.getDisplayedOpacity(), leaf.getDisplayedOpacity()]).toEqual([100, 255]);
});

test('onEnter sees the displayed values from before the node was added', () => {
  const seen: number[] = [];
  const node = new HookedNode((hook) => hook === 'onEnter' && seen.push(node.getDisplayedOpacity()));
  fade(headlessStage().root, 100).addChild(node);
  expect([...seen, node.getDisplayedOpacity()]).toEqual([255, 100]);
});

test('a transparent node is still shown', () => {
  const stage = headlessStage();
  add(fade(add(stage.root, 'clear'), 0), 'child');
  expect(drawOrder(stage)).toBe('clear child');
});
