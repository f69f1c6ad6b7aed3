import { expect, test } from 'vitest';
import { Node, Sprite } from 'zelkova2d';
import { blankTexture } from '../support/recording-canvas';
import { add, headlessStage, names } from '../support/trees';

const INITIAL = {
  getParent: null,
  getChildren: [],
  getChildrenCount: 0,
  isRunning: false,
  isVisible: true,
  isDestroyed: false,
  getTag: -1,
  getName: '',
  getLocalZOrder: 0,
  getGlobalZOrder: 0,
  getOrderOfArrival: 0,
  getPosition: { x: 0, y: 0 },
  getAnchorPoint: { x: 0, y: 0 },
  getContentSize: { width: 0, height: 0 },
  getRotation: 0,
  getSkewX: 0,
  getSkewY: 0,
  getScaleX: 1,
  getScaleY: 1,
  isIgnoreAnchorPointForPosition: false,
  getOpacity: 255,
  getColor: { r: 255, g: 255, b: 255 },
  isCascadeOpacityEnabled: false,
  isCascadeColorEnabled: false,
};

test.each(Object.entries(INITIAL))('a new node answers %s with %j, even in a used slot', (getter, value) => {
  const used = add(new Node(), 'used', 4);
  Object.assign(used, {
    x: 1,
    y: 2,
    rotation: 3,
    scaleX: 4,
    opacity: 5,
    visible: false,
    tag: 6,
    globalZOrder: 7,
  });
  used.setSkewX(8);
  used.setCascadeColorEnabled(true);
  used.destroy();
  expect(new Node()[getter]()).toEqual(value);
});

test.each([
  ['x', 'getPositionX', 'setPositionX', 0.1, 1e15 + 1],
  ['y', 'getPositionY', 'setPositionY', 0.1, -3],
  ['rotation', 'getRotation', 'setRotation', 725.5, -1],
  ['scaleX', 'getScaleX', 'setScaleX', -2, 0],
  ['scaleY', 'getScaleY', 'setScaleY', -2, 0],
  ['opacity', 'getOpacity', 'setOpacity', 0, 7],
  ['visible', 'isVisible', 'setVisible', false, true],
  ['name', 'getName', 'setName', '木 🌳', ''],
  ['tag', 'getTag', 'setTag', 0, -1],
  ['localZOrder', 'getLocalZOrder', 'setLocalZOrder', 2 ** 31 - 1, -(2 ** 31)],
  ['globalZOrder', 'getGlobalZOrder', 'setGlobalZOrder', 0.1, -1e300],
])('%s is the twin of %s and %s', (property, getter, setter, first, second) => {
  const node = new Node();
  node[property] = first;
  expect(node[getter]()).toBe(first);
  node[setter](second);
  expect(node[property]).toBe(second);

  // Overriding one does not intercept the other.
  class Methods extends Node {}
  Object.assign(Methods.prototype, { [getter]: expect.unreachable, [setter]: expect.unreachable });
  const methods = new Methods();
  methods[property] = first;
  expect(methods[property]).toBe(first);

  class Accessors extends Node {}
  Object.defineProperty(Accessors.prototype, property, { get: expect.unreachable, set: expect.unreachable });
  const accessors = new Accessors();
  accessors[setter](first);
  expect(accessors[getter]()).toBe(first);
});

test('setters take an object as well as its numbers, and keep no reference to it', () => {
  const node = new Node();
  const point = { x: 1, y: 2 };
  node.setPosition(point);
  node.setAnchorPoint(point);
  node.setContentSize({ width: 3, height: 4 });
  node.setColor({ r: 5, g: 6, b: 7 });
  point.x = 99;
  expect(node.getPosition()).toEqual({ x: 1, y: 2 });
  expect(node.getAnchorPoint()).toEqual({ x: 1, y: 2 });
  expect(node.getContentSize()).toEqual({ width: 3, height: 4 });
  expect(node.getColor()).toEqual({ r: 5, g: 6, b: 7 });
});

test('children are a read-only snapshot, cached until the next edit', () => {
  const parent = new Node();
  add(parent, 'a');
  const snapshot = parent.children;
  expect(parent.getChildren()).toBe(snapshot);
  expect(() => (snapshot as Node[]).pop()).toThrow(TypeError);
  add(parent, 'b');
  expect(names(snapshot)).toBe('a');
  expect(names(parent.children)).toBe('a b');
});

test('children can be removed in a loop over them', () => {
  const { root } = headlessStage();
  for (const name of 'abc') add(root, name);
  for (const child of root.children) child.removeFromParent();
  expect(root.getChildrenCount()).toBe(0);
});

test('a sprite is anchored at its centre and takes the size of what it shows', () => {
  const texture = blankTexture(30, 20);
  const sprite = new Sprite(texture);
  expect(sprite.getAnchorPoint()).toEqual({ x: 0.5, y: 0.5 });
  expect(sprite.getTexture()).toBe(texture);
  expect(sprite.getTextureRect()).toEqual({ x: 0, y: 0, width: 30, height: 20 });
  expect(sprite.getContentSize()).toEqual({ width: 30, height: 20 });
  sprite.setTextureRect({ x: 1, y: 2, width: 3, height: 4 });
  expect(sprite.getContentSize()).toEqual({ width: 3, height: 4 });
  sprite.setTexture(blankTexture(7, 8));
  expect(sprite.getContentSize()).toEqual({ width: 7, height: 8 });
  expect(new Sprite().getTexture()).toBeNull();
});

test('flipping a sprite leaves its transform alone', () => {
  const sprite = new Sprite(blankTexture());
  const before = sprite.getNodeToParentTransform();
  sprite.flippedX = true;
  sprite.setFlippedY(true);
  expect([sprite.isFlippedX(), sprite.flippedY]).toEqual([true, true]);
  expect(sprite.getNodeToParentTransform()).toEqual(before);
});
