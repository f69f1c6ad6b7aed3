import { describe, expect, test } from 'vitest';
import { Node, Sprite, Texture } from 'zelkova2d';
import { validateCore } from '../../src/core/diagnostics';
import { expectCode } from '../support/errors';
import { blankTexture } from '../support/recording-canvas';
import { add, headlessStage, names } from '../support/trees';

function buildScene() {
  const stage = headlessStage();
  const hero = add(stage.root, 'hero', 2);
  const sprite = new Sprite(blankTexture());
  stage.root.addChild(sprite, 1, 'sprite');
  const loose = new Node();
  loose.name = 'loose';
  const dead = add(hero, 'dead');
  dead.destroy();
  return { stage, root: stage.root, hero, sprite, loose, leaf: add(add(loose, 'branch'), 'leaf'), dead };
}

function describeNode(node: Node) {
  return [
    [node.name, node.tag, node.localZOrder, node.globalZOrder, node.getOrderOfArrival(), node.isRunning()],
    [node.parent?.name, names(node.children), node.opacity, node.getColor()],
    [node.getNodeToWorldTransform(), node.getAnchorPoint(), node.getContentSize()],
    node instanceof Sprite && node.getTextureRect(),
  ];
}

/** Expects the code, and that the call changed nothing. */
function expectRefusal(code: string, call: (scene) => unknown) {
  const scene = buildScene();
  const state = () => [scene.root, scene.hero, scene.sprite, scene.loose, scene.leaf].map(describeNode);
  const before = state();
  const error = expectCode(code, () => call(scene));
  expect(state()).toEqual(before);
  validateCore();
  return error;
}

const REFUSALS: [string, string, (scene) => unknown][] = [
  ['CYCLE', 'adding a node to itself', ({ loose }) => loose.addChild(loose, 5, 'renamed')],
  ['CYCLE', 'adding an ancestor', ({ leaf, loose }) => leaf.addChild(loose, 5, 9)],
  ['HAS_PARENT', 'a second parent', ({ hero, leaf }) => hero.addChild(leaf, 5, 'renamed')],
  ['HAS_PARENT', 'the same parent again', ({ root, hero }) => root.addChild(hero, 5)],
  ['STAGE_ROOT', 'adding a root', ({ loose, root }) => loose.addChild(root)],
  ['STAGE_ROOT', 'destroying a root', ({ root }) => root.destroy()],
  ['NOT_A_CHILD', 'reordering a stranger', ({ root, leaf }) => root.reorderChild(leaf, 5)],
  ['DESTROYED', 'adding a destroyed node', ({ hero, dead }) => hero.addChild(dead)],
  ['DESTROYED', 'adding to a destroyed node', ({ dead, loose }) => dead.addChild(loose, 5, 'renamed')],
  ['DESTROYED', 'moving a destroyed node', ({ dead }) => (dead.x = 5)],
  ['DESTROYED', 'reading a destroyed node', ({ dead }) => dead.getPosition()],
  ['DESTROYED', 'listing the children of a destroyed node', ({ dead }) => dead.children],
  ['INVALID_TAG', 'looking up tag -1', ({ root }) => root.getChildByTag(-1)],
  ['INVALID_TAG', 'removing by tag -1', ({ root }) => root.removeChildByTag(-1)],
  ['INVALID_TAG', 'a fractional tag', ({ hero }) => (hero.tag = 1.5)],
  ['INVALID_TAG', 'adding with too large a tag', ({ hero, loose }) => hero.addChild(loose, 5, 2 ** 32)],
  ['INVALID_NAME', 'looking up the empty name', ({ root }) => root.getChildByName('')],
  ['INVALID_NAME', 'removing by the empty name', ({ root }) => root.removeChildByName('')],
  ['INVALID_NAME', 'a name that is no string', ({ hero }) => hero.setName(5)],
  ['INVALID_PATTERN', 'a broken pattern', ({ root }) => root.enumerateChildren('nobody/(', () => false)],
  ['INVALID_PATTERN', 'an empty pattern', ({ root }) => root.enumerateChildren('', () => false)],
  ['INVALID_ARGUMENT', 'enumerating with no callback', ({ root }) => root.enumerateChildren('hero')],
  ['INVALID_ARGUMENT', 'a texture that is none', ({ sprite }) => sprite.setTexture('hero.png')],
  ['INVALID_ARGUMENT', 'a texture not awaited', () => new Sprite(Promise.resolve() as never)],
  ['INVALID_ARGUMENT', 'a texture from nothing', () => Texture.from(null as never)],
];

test.each(REFUSALS)('%s: %s', (code, _, call) => void expectRefusal(code, call));

describe.each([null, undefined, {}, 'hero', 7])('the non-node %j', (value) => {
  test.each(['addChild', 'removeChild', 'reorderChild'])('is refused by %s', (method) => {
    expectRefusal('NOT_A_NODE', ({ root }) =>
      method === 'reorderChild' ? root[method](value, 1) : root[method](value),
    );
  });
});

describe.each([NaN, Infinity, -Infinity, '3', null])('the non-number %s', (bad) => {
  test.each(['x', 'y', 'rotation', 'scaleX', 'scaleY', 'opacity'])('is refused by %s', (property) => {
    expectRefusal('INVALID_NUMBER', ({ hero }) => (hero[property] = bad));
  });

  // The bad value comes last, to catch a setter that has already stored the good ones.
  test.each<[string, ...unknown[]]>([
    ['setPosition', 1, bad],
    ['setPosition', { x: 1, y: bad }],
    ['setNormalizedPosition', { x: 1, y: bad }],
    ['setAnchorPoint', 1, bad],
    ['setContentSize', 1, bad],
    ['setScale', bad],
    ['setRotationSkewX', bad],
    ['setRotationSkewY', bad],
    ['setSkewX', bad],
    ['setSkewY', bad],
    ['setGlobalZOrder', bad],
    ['setColor', 1, 2, bad],
    ['setAdditionalTransform', { a: 2, b: 0, c: 0, d: 2, tx: 0, ty: bad }],
    ['setTextureRect', { x: 1, y: 1, width: 2, height: bad }],
    ['convertToWorldSpace', { x: 1, y: bad }],
  ])('is refused by %s', (method, ...values) => {
    expectRefusal('INVALID_NUMBER', ({ sprite }) => sprite[method](...values));
  });
});

test.each([0.5, 2 ** 31, -(2 ** 31) - 1, NaN, Infinity, '1'])('the local z %s is refused everywhere', (z) => {
  expectRefusal('INVALID_Z_ORDER', ({ hero }) => (hero.localZOrder = z));
  expectRefusal('INVALID_Z_ORDER', ({ root, hero }) => root.reorderChild(hero, z));
  expectRefusal('INVALID_Z_ORDER', ({ root, loose }) => root.addChild(loose, z, 'renamed'));
});

test.each([-1, 0.5, 2 ** 31, NaN])('the arrival number %s is refused', (arrival) => {
  expectRefusal('INVALID_NUMBER', ({ hero }) => hero.setOrderOfArrival(arrival));
});

test('a message names the node, the value and the remedy', () => {
  const { message, name } = expectRefusal('INVALID_Z_ORDER', ({ hero }) => hero.setLocalZOrder(1.25));
  expect(name).toBe('ZelkovaError');
  for (const part of ['hero', '1.25', 'Math.round']) expect(message).toContain(part);
});

test('a destroyed node cannot reach the node that took its slot', () => {
  const dead = new Node();
  dead.destroy();
  const heir = new Node();
  expectCode('DESTROYED', () => dead.setPosition(1, 2));
  dead.destroy();
  expect(heir.getPosition()).toEqual({ x: 0, y: 0 });
});
