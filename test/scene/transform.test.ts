import { describe, expect, test } from 'vitest';
import { Node, Sprite } from 'zelkova2d';
import { expectCode } from '../support/errors';
import { blankTexture, recordingStage } from '../support/recording-canvas';
import { add, headlessStage } from '../support/trees';

function expectNear(actual: object, expected: Record<string, number>) {
  for (const [key, value] of Object.entries(expected)) expect(actual[key], key).toBeCloseTo(value, 9);
}

/** 40 by 20, centred on (100, 50) and turned a quarter clockwise. */
function turnedBox() {
  const node = new Node();
  node.setContentSize(40, 20);
  node.setAnchorPoint(0.5, 0.5);
  node.setPosition(100, 50);
  node.rotation = 90;
  return node;
}

test('the bounding box is in parent space and leaves children out', () => {
  const node = turnedBox();
  add(node, 'child').setContentSize(500, 500);
  const parent = new Node();
  parent.x = 1000;
  parent.addChild(node);
  expectNear(node.getBoundingBox(), { x: 90, y: 30, width: 20, height: 40 });
  node.setScale(-2);
  expectNear(node.getBoundingBox(), { x: 80, y: 10, width: 40, height: 80 });
});

test('points convert both ways, from the corner or from the anchor', () => {
  const node = turnedBox();
  const parent = new Node();
  parent.setScale(2);
  parent.addChild(node);
  expectNear(node.convertToWorldSpace({ x: 0, y: 0 }), { x: 180, y: 140 });
  expectNear(node.convertToNodeSpace({ x: 220, y: 60 }), { x: 40, y: 20 });
  expectNear(node.convertToWorldSpaceAR({ x: 10, y: 0 }), { x: 200, y: 80 });
  expectNear(node.convertToNodeSpaceAR({ x: 200, y: 80 }), { x: 10, y: 0 });
});

test('inverses are never stale', () => {
  const parent = new Node();
  const node = add(parent, 'node');
  expectNear(node.getParentToNodeTransform(), { a: 1, tx: 0 });
  node.x = 10;
  node.scaleX = 2;
  parent.y = 3;
  expectNear(node.getParentToNodeTransform(), { a: 0.5, b: 0, c: 0, d: 1, tx: -5, ty: 0 });
  expectNear(node.getWorldToNodeTransform(), { a: 0.5, b: 0, c: 0, d: 1, tx: -5, ty: -3 });
});

test('a flattened node has no inverse', () => {
  const node = new Node();
  node.scaleX = 0;
  expectCode('SINGULAR_TRANSFORM', () => node.getParentToNodeTransform());
  expectCode('SINGULAR_TRANSFORM', () => add(node, 'child').convertToNodeSpace({ x: 1, y: 1 }));
});

test('setRotation sets both angles even if one already has the value', () => {
  const node = new Node();
  node.setRotationSkewX(30);
  node.setRotation(30);
  expect([node.getRotationSkewX(), node.getRotationSkewY()]).toEqual([30, 30]);
});

test('the additional transform applies first, and null removes it', () => {
  const node = new Node();
  node.setScale(2);
  node.setAdditionalTransform({ a: 1, b: 0, c: 0, d: 3, tx: 5, ty: 0 });
  expectNear(node.getNodeToParentTransform(), { a: 2, d: 6, tx: 10 });
  node.setAdditionalTransform(null);
  expectNear(node.getNodeToParentTransform(), { a: 2, d: 2, tx: 0 });
});

test('small steps far from the origin add up, and are drawn where they belong', () => {
  const { stage, canvas } = recordingStage();
  const sprite = new Sprite(blankTexture(10, 10));
  stage.root.addChild(sprite);
  stage.root.x = -1e9;
  sprite.x = 1e9;
  for (let step = 0; step < 600; step++) sprite.x += 0.03;
  stage.render();
  expect(canvas.picture[0].corners[0]).toBeCloseTo(18 - 5, 3);
});

describe('a normalised position', () => {
  test.each([0, 1e6])("follows the parent's size at each frame, with the parent at x = %i", (x) => {
    const stage = headlessStage();
    const parent = add(stage.root, 'parent');
    parent.x = x;
    parent.setContentSize(100, 40);
    const node = add(parent, 'node');
    node.setNormalizedPosition({ x: 0.5, y: 0.25 });
    expect(node.getPosition()).toEqual({ x: 0, y: 0 });
    for (let frame = 0; frame < 5; frame++) stage.render();
    expect(node.getPosition()).toEqual({ x: 50, y: 10 });
    parent.setContentSize(10, 8);
    stage.render();
    expect(node.getPosition()).toEqual({ x: 5, y: 2 });
  });

  test('follows a new parent, until a plain position is set', () => {
    const stage = headlessStage();
    const node = new Node();
    node.setNormalizedPosition({ x: 1, y: 1 });
    const parent = add(stage.root, 'parent');
    parent.setContentSize(30, 20);
    stage.render();
    parent.addChild(node);
    stage.render();
    expect(node.getPosition()).toEqual({ x: 30, y: 20 });
    node.setPosition(1, 2);
    parent.setContentSize(60, 60);
    stage.render();
    expect(node.getPosition()).toEqual({ x: 1, y: 2 });
  });
});
