// What the dispatcher asks of a back end, seen through one that only takes notes.
import { expect, onTestFinished, test } from 'vitest';
import * as z from 'zelkova2d';
import { recordingBackend } from '../support/recording-backend';
import { blankTexture } from '../support/recording-canvas';

function setUp() {
  const { calls, canvas, renderer } = recordingBackend();
  const stage = new z.Stage({ canvas, renderer, width: 200, height: 100, pixelRatio: 1 });
  onTestFinished(() => stage.dispose());
  const add = (node, parent = stage.root) => Object.assign(parent.addChild(node), { x: 20, y: 20 });
  const frame = () => {
    calls.length = 0;
    stage.render();
    return calls.slice(2, -2).join(', ');
  };
  return { stage, add, frame, calls };
}

const texture = blankTexture();

test('each kind of node arrives as its kind of content, and sprites as runs', () => {
  const { add, frame } = setUp();
  add(new z.Sprite(texture));
  add(new z.Sprite(texture));
  add(new z.LayerColor('#f00', 5, 5));
  add(new z.NineSliceSprite(texture, { left: 2, right: 2, top: 2, bottom: 2 }));
  add(new z.TilingSprite(texture, 30, 30));
  add(new z.DrawNode().drawCircle({ x: 0, y: 0 }, 4, { fill: '#f00' }));
  add(new z.Sprite(texture), add(new z.ClippingNode({ x: 0, y: 0, width: 30, height: 30 })));
  expect(frame()).toBe('sprites 2, solid, quads 9, tiling, quads 1, push, sprites 1, pop');
});

test('an unchanged frame asks for nothing', () => {
  const { add, frame, calls } = setUp();
  add(new z.Sprite(texture));
  frame();
  frame();
  expect(calls).toEqual([]);
});

test('an isolated group reuses its layer, and a cached one its picture', () => {
  const { add, frame } = setUp();
  const group = add(new z.Node());
  add(new z.Sprite(texture), group);
  group.isolated = true;
  expect(frame()).toBe('createLayer, pushLayer, sprites 1, popLayer, drawLayer');
  group.x++;
  expect(frame()).toBe('pushLayer, sprites 1, popLayer, drawLayer');
  group.cached = true;
  frame();
  group.x += 0.7;
  expect(frame()).toBe('drawLayer');
});

test('scrolling over a large cached group draws each sprite about once', () => {
  const { add, frame } = setUp();
  const group = add(new z.Node());
  for (let i = 0; i < 3000; i++) add(new z.Sprite(texture), group).x = i;
  group.cached = true;
  let drawn = 0;
  for (; group.x > -2800; group.x -= 9.3)
    for (const [, count] of frame().matchAll(/sprites (\d+)/g)) drawn += Number(count);
  expect(drawn).toBeGreaterThan(2900);
  expect(drawn).toBeLessThan(3300);
});

test('a turned nine-slice is put together once', () => {
  const { add, frame } = setUp();
  const panel = add(new z.NineSliceSprite(texture, { left: 2, right: 2, top: 2, bottom: 2 }));
  panel.rotation = 10;
  expect(frame()).toBe('createLayer, pushLayer, quads 9, popLayer, drawLayer');
  panel.rotation = 20;
  expect(frame()).toBe('drawLayer');
});

test('a draw limit closes the groups that it ends in', () => {
  const { stage, add, frame } = setUp();
  const clip = add(new z.ClippingNode({ x: 0, y: 0, width: 30, height: 30 }));
  clip.isolated = true;
  for (let i = 0; i < 3; i++) add(new z.Sprite(texture), clip);
  stage.drawLimit = 2;
  expect(frame()).toBe('createLayer, pushLayer, push, sprites 2, pop, popLayer, drawLayer');
});
