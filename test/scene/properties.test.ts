import { describe, expect, test } from 'vitest';
import { ClippingNode, DrawNode, Node, Path, Sprite, Texture, tintTo } from 'zelkova2d';
import { rectContainsPoint, rectContainsRect, rectIntersectsRect } from 'zelkova2d';
import { parkAll } from '../../src/core/parking';
import { expectCode } from '../support/errors';
import { add, addMany, headlessStage, names } from '../support/trees';

const box = (x: number, y: number, width: number, height: number) => ({ x, y, width, height });

describe('properties', () => {
  test('are twins of the methods', () => {
    const node = Object.assign(new Node(), { width: 4, height: 6, scale: 3, anchorX: 0.25, anchorY: 1 });
    expect([node.getContentSize(), node.getAnchorPoint()]).toEqual([
      { width: 4, height: 6 },
      { x: 0.25, y: 1 },
    ]);
    expect([node.scaleX, node.scaleY]).toEqual([3, 3]);
    node.setContentSize(1, 2);
    node.setAnchorPoint(3, 4);
    node.setScale(5, 6);
    expect([node.width, node.height, node.anchorX, node.anchorY, node.scale]).toEqual([1, 2, 3, 4, 5]);
  });

  test.each(['width', 'height', 'scale', 'anchorX', 'anchorY', 'color'])('%s refuses NaN', (key) => {
    const node = new Node();
    const before = node[key];
    expectCode('INVALID_NUMBER', () => (node[key] = NaN));
    expect(node[key]).toEqual(before);
  });

  test('a new width lays out normalised children', () => {
    const stage = headlessStage();
    const child = add(add(stage.root, 'panel'), 'child');
    child.setNormalizedPosition(0.5, 0.5);
    stage.render();
    child.parent!.width = 80;
    stage.render();
    expect(child.x).toBe(40);
  });

  test.each([
    ['#f80', { r: 255, g: 136, b: 0 }],
    ['rebeccapurple', { r: 102, g: 51, b: 153 }],
    ['hsl(120, 100%, 50%)', { r: 0, g: 255, b: 0 }],
  ])('color takes %s, and reads as channels', (css, channels) => {
    const node = new Node();
    node.color = css;
    expectCode('INVALID_ARGUMENT', () => (node.color = 'not a colour'));
    expect([node.color, node.getColor(), node.opacity]).toEqual([channels, channels, 255]);
    node.setColor(1, 2, 3);
    expect(node.color).toEqual({ r: 1, g: 2, b: 3 });
  });

  test.each([
    ['#f008', 0x88],
    ['#ff0000ff', 255],
    ['rgba(255, 0, 0, 1)', 255],
    ['hsl(0 100% 50% / 0.2)', 51],
    [{ r: 255, g: 0, b: 0, a: 7 }, 7],
    ['red', 100],
  ])('the colour %j leaves an opacity of 100 at %i', (color, opacity) => {
    const stage = headlessStage();
    const [set, tinted] = addMany(stage.root, 2).map((node) => node.attr({ opacity: 100 }));
    set.color = color;
    tinted.runAction(tintTo(1, color));
    stage.step(1);
    for (const node of [set, tinted])
      expect([node.color, node.opacity]).toEqual([{ r: 255, g: 0, b: 0 }, opacity]);
  });

  test("a flash colour's alpha weakens it", () => {
    const node = new Node();
    node.setFlash('#fff3', 0.5);
    expect(node.flashAmount).toBeCloseTo(0.1);
  });

  test.each([144, 1000])('opacity adds up small steps at %i Hz', (rate) => {
    const node = new Node().attr({ opacity: 0 });
    for (let frame = 0; frame < rate; frame++) node.opacity += 127.5 / rate;
    parkAll();
    expect(node.opacity).toBeCloseTo(127.5, 9);
    expect(node.getOpacity()).toBe(127);
  });
});

describe('attr', () => {
  test('sets properties in the order given, passes over undefined, and returns the node', () => {
    const node = new Node();
    expect(node.attr({ scale: 2, scaleX: -2, name: 'hero', x: undefined, visible: false })).toBe(node);
    expect([node.scaleX, node.scaleY, node.name, node.x, node.visible]).toEqual([-2, 2, 'hero', 0, false]);
  });

  test.each([
    ['INVALID_ARGUMENT', { colour: 'red' }],
    ['INVALID_ARGUMENT', { parent: null }],
    ['INVALID_ARGUMENT', { addChild: 1 }],
    ['INVALID_ARGUMENT', { $at: 0 }],
    ['INVALID_ARGUMENT', JSON.parse('{ "__proto__": {} }')],
    ['INVALID_ARGUMENT', { blendMode: 'burn' }],
    ['INVALID_NUMBER', { y: NaN }],
    ['INVALID_TAG', { tag: 0.5 }],
  ])('throws %s for %j, and changes nothing', (code, bad) => {
    const parent = new Node();
    const [node] = addMany(parent, 2);
    node.setScale(2, 3);
    expectCode(code, () =>
      node.attr({ x: 5, scale: 9, localZOrder: 4, color: '#f008', name: 'new', ...bad }),
    );
    parent.sortAllChildren();
    expect([node.x, node.scaleY, node.opacity, names(parent.children)]).toEqual([0, 3, 255, 'n0 n1']);
  });
});

describe('getBoundingBoxToWorld', () => {
  test('holds the visible subtree exactly, under turns that cancel', () => {
    const top = add(new Node().attr({ x: 100, scale: 2 }), 'top').attr({ rotation: 45 });
    const middle = add(top, 'middle').attr({ rotation: -45 });
    add(middle, 'near').attr({ width: 10, height: 10 });
    add(middle, 'far').attr({ x: 20, y: -5, width: 10, height: 1 });
    add(middle, 'hidden').attr({ width: 999, height: 999, visible: false });
    const found = top.getBoundingBoxToWorld();
    for (const [key, value] of Object.entries(box(100, -10, 60, 30)))
      expect(found[key]).toBeCloseTo(value, 9);
  });

  test('takes in shapes, and is cut by clips', () => {
    const shape = new DrawNode().drawRect(box(-5, -5, 100, 10), { fill: 'red' });
    expect(shape.getBoundingBoxToWorld()).toEqual(shape.getDrawnBounds());
    const clip = new ClippingNode(new Path().rect(box(0, 0, 20, 20)));
    clip.addChild(shape);
    expect(clip.getBoundingBoxToWorld()).toEqual(box(0, 0, 20, 5));
    clip.inverted = true;
    expect(clip.getBoundingBoxToWorld()).toEqual(shape.getDrawnBounds());
  });

  test('is a point for a node with nothing in it', () => {
    expect(new Node().attr({ x: 3, y: 4 }).getBoundingBoxToWorld()).toEqual(box(3, 4, 0, 0));
  });
});

describe('rectangles', () => {
  test.each([
    [box(2, 2, 3, 3), true, true],
    [box(0, 0, 10, 10), true, true],
    [box(5, 5, -3, -3), true, true],
    [box(10, 10, 5, 5), true, false],
    [box(-5, 4, 20, 1), true, false],
    [box(10.5, 0, 5, 5), false, false],
    [box(0, -1, 5, -5), false, false],
  ])('%j against a square of 10', (other, intersects, contained) => {
    const square = box(0, 0, 10, 10);
    expect([rectIntersectsRect(square, other), rectIntersectsRect(other, square)]).toEqual([
      intersects,
      intersects,
    ]);
    expect(rectContainsRect(square, other)).toBe(contained);
  });

  test('points on an edge are inside', () => {
    const inside = [-0.1, 0, 10, 10.1].map((x) => rectContainsPoint(box(0, 0, 10, 10), { x, y: x }));
    expect(inside).toEqual([false, true, true, false]);
  });

  test('a node or a missing number is refused', () => {
    const square = box(0, 0, 1, 1);
    expect(expectCode('INVALID_ARGUMENT', () => rectIntersectsRect(new Node(), square)).message).toMatch(
      'getBoundingBox',
    );
    expectCode('INVALID_NUMBER', () => rectContainsRect(square, { x: 0, y: 0 }));
    expectCode('INVALID_NUMBER', () => rectContainsPoint(square, null));
  });
});

test('nodes that are asleep, normalised or parked can be moved', () => {
  const stage = headlessStage();
  const texture = Texture.from({ width: 8, height: 8 });
  const nodes = [0, 1].map(() => stage.root.addChild(new Sprite(texture).attr({ x: -99 })));
  nodes[1].setNormalizedPosition(9, 9);
  nodes.push(new Sprite(texture));
  for (let i = 0; i < 3; i++) stage.render();
  for (const x of [1.5, 2.5, 3.5]) {
    if (x === 2.5) parkAll();
    nodes.forEach((node, y) => node.setPosition(x, y));
    stage.render();
    expect(nodes.flatMap((node) => [node.x, node.y])).toEqual([x, 0, x, 1, x, 2]);
    expect([stage.stats.drawn, stage.stats.skipped]).toEqual([2, false]);
  }
});
