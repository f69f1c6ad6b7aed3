import { expect, test } from 'vitest';
import { LayerColor, Node, Stage } from '../../src/index.js';
import { addPart } from '../../src/scene/parts.js';

function ownerWithPart() {
  const stage = new Stage({ width: 100, height: 100 });
  const owner = stage.root.addChild(new Node());
  const part = addPart(owner, new LayerColor('red', 20, 20), -1);
  const child = owner.addChild(new Node());
  return { stage, owner, part, child };
}

test('a part cannot be listed, counted or found', () => {
  const { stage, owner, part, child } = ownerWithPart();
  const found = [];
  stage.root.enumerateChildren('//.*', (node) => void found.push(node));
  expect(found).toEqual([owner, child]);
  expect([owner.children, owner.getChildrenCount()]).toEqual([[child], 1]);
  expect(stage.getDrawOrder()).toEqual([stage.root, owner, child]);
  part.destroy();
  expect([owner.children, owner.getChildrenCount()]).toEqual([[child], 1]);
});

test('a part stays when the children go, and is drawn and hit as its owner', () => {
  const { stage, owner, part } = ownerWithPart();
  owner.removeAllChildren();
  stage.render();
  expect(stage.getDrawnNodes()).toEqual([owner]);
  expect(stage.hitTest(5, 5)).toBe(owner);
  owner.setContentSize(10, 10);
  expect(stage.getNodesAt(5, 5)).toEqual([owner]);
  part.pickable = false;
  expect(stage.hitTest(15, 15)).toBeNull();
});

test('a part leaves and enters with its owner, however many children that has', () => {
  const { stage, owner, part } = ownerWithPart();
  for (let i = 0; i < 300; i++) owner.addChild(new Node());
  owner.removeFromParent();
  expect(part.isRunning()).toBe(false);
  stage.root.addChild(owner);
  expect(part.isRunning()).toBe(true);
});
