import fc from 'fast-check';
import { expect, test } from 'vitest';
import { moveBy, Node, reparent } from 'zelkova2d';
import { expectCode } from '../support/errors.js';
import { headlessStage } from '../support/trees.js';

const amount = fc.integer({ min: -400, max: 400 });
const scale = fc.constantFrom(1, 1, 0.5, -1, 3, -2.5);
const placed = fc
  .tuple(amount, amount, amount, scale, scale, fc.constantFrom(0, 20), fc.boolean())
  .map(([x, y, rotation, scaleX, scaleY, skew, ignoresAnchor]) => {
    const node = Object.assign(new Node(), { x, y, rotation, scaleX, scaleY });
    node.setContentSize(30, 20);
    node.setAnchorPoint(0.5, 0.25);
    node.setSkewX(skew);
    node.ignoreAnchorPointForPosition(ignoresAnchor);
    return node;
  });

test('keeps the world transform between any two parents', () => {
  const property = fc.property(placed, placed, placed, (from, to, node) => {
    from.addChild(node);
    const before = node.getNodeToWorldTransform();
    reparent(node, to, 4);
    expect([node.parent === to, node.localZOrder]).toEqual([true, 4]);
    for (const [part, value] of Object.entries(node.getNodeToWorldTransform()))
      expect(value).toBeCloseTo(before[part], 6);
  });
  fc.assert(property, { seed: 3, endOnFailure: true });
});

test('keeps a plain rotation plain, and actions running', () => {
  const stage = headlessStage();
  const [pile, card] = [stage.root.addChild(new Node()), stage.root.addChild(new Node())];
  pile.rotation = 30;
  card.rotation = 400;
  card.runAction(moveBy(1, 0, 0));
  reparent(card, pile);
  expect(card.rotation).toBeCloseTo(370);
  expect([card.getRotationSkewY(), stage.counts.actions]).toEqual([card.rotation, 1]);
});

test('a bad move leaves the node where it was', () => {
  const [top, flat] = [new Node(), new Node()];
  const node = top.addChild(new Node());
  flat.scaleX = 0;
  expectCode('CYCLE', () => reparent(node, node.addChild(new Node())));
  expectCode('SINGULAR_TRANSFORM', () => reparent(node, flat));
  expectCode('INVALID_Z_ORDER', () => reparent(node, top, 0.5));
  expectCode('NOT_A_NODE', () => reparent(node, null));
  expect(node.parent).toBe(top);
});

test('hitTest can ignore a dragged subtree', () => {
  const stage = headlessStage();
  const [pile, card] = [stage.root.addChild(new Node()), stage.root.addChild(new Node())];
  const label = card.addChild(new Node());
  for (const node of [pile, card, label]) node.setContentSize(10, 10);
  expect(stage.hitTest(5, 5)).toBe(label);
  expect(stage.hitTest(5, 5, { ignore: card })).toBe(pile);
  expectCode('NOT_A_NODE', () => stage.hitTest(5, 5, { ignore: 'card' }));
});
