import { describe, expect, test, vi } from 'vitest';
import * as z from 'zelkova2d';
import { playing, staged } from './staged';

const at = (x, y) => (node) => node.setPosition(x, y);
const near = (x, y) => ({ x: expect.closeTo(x, 9), y: expect.closeTo(y, 9) });

describe('moves', () => {
  test.each([
    ['moveTo', z.moveTo(2, 30, 40)],
    ['moveTo a point', z.moveTo(2, { x: 30, y: 40 })],
    ['moveBy', z.moveBy(2, 20, 20)],
    ['moveBy a point', z.moveBy(2, { x: 20, y: 20 })],
  ])('%s goes in a straight line, and is then done', (_, action) => {
    const { after, running, node } = playing(action, at(10, 20));
    expect(after(0.5).getPosition()).toEqual({ x: 15, y: 25 });
    expect(running.isDone).toBe(false);
    expect(after(1.5).getPosition()).toEqual({ x: 30, y: 40 });
    expect([running.isDone, node.getNumberOfRunningActions()]).toEqual([true, 0]);
  });

  test('stack with each other and with a position set by hand', () => {
    const { node, after } = playing(z.moveBy(1, 100, 0));
    node.runAction(z.moveBy(2, 10, 50));
    after(0.5).x += 1000;
    expect(after(2).getPosition()).toEqual(near(1110, 50));
  });

  test('jumps are parabolas above the straight line', () => {
    for (const action of [z.jumpBy(4, 40, 8, 100, 2), z.jumpTo(4, 50, 18, 100, 2)]) {
      const { after } = playing(action, at(10, 10));
      expect([0.5, 0.5, 1, 1, 1].map((dt) => after(dt).y)).toEqual([86, 112, 14, 116, 18]);
      expect(after(0).x).toBe(50);
    }
  });

  test('Bézier points are offsets for bezierBy and places for bezierTo, and are copied', () => {
    const points = (shift) =>
      [
        [0, 80],
        [80, 80],
        [80, 0],
      ].map(([x, y]) => ({ x: x + shift, y: y + shift }));
    for (const [make, given] of [
      [z.bezierBy, points(0)],
      [z.bezierTo, points(10)],
    ]) {
      const { after } = playing(make(1, given), at(10, 10));
      given[0].y = given[2].x = NaN;
      expect(after(0.25).getPosition()).toEqual(near(22.5, 55));
      expect(after(0.75).getPosition()).toEqual({ x: 90, y: 10 });
    }
  });

  test('bring a sleeping sprite into view', () => {
    const { stage, canvas } = staged();
    const sprite = new z.Sprite(z.Texture.from({ width: 10, height: 10 } as never));
    sprite.x = 5000;
    stage.root.addChild(sprite);
    for (let frame = 0; frame < 5; frame++) stage.render();
    sprite.runAction(z.moveTo(1, 50, 50));
    stage.step(1);
    stage.render();
    expect(canvas.picture).toHaveLength(1);
  });
});

test('scaleTo sets and scaleBy multiplies', () => {
  const doubled = (node) => node.setScale(2);
  expect(playing(z.scaleTo(2, 4, 0), doubled).after(1)).toMatchObject({ scaleX: 3, scaleY: 1 });
  expect(playing(z.scaleBy(2, 4), doubled).after(1)).toMatchObject({ scaleX: 5, scaleY: 5 });
});

test.each([
  [0, 90, 45],
  [0, 270, 315],
  [350, 10, 0],
  [10, 350, 360],
  [0, 180, 90],
  [0, -180, -90],
  [740, 0, 10],
])('rotateTo from %d to %d takes the short way, through %d', (from, to, halfway) => {
  const { after } = playing(z.rotateTo(2, to), (node) => node.setRotation(from));
  expect(after(1).rotation).toBeCloseTo(halfway, 9);
  expect(after(1).rotation).toBe(to);
});

test('rotateBy makes whole turns and keeps a skew', () => {
  const node = playing(z.rotateBy(2, 720), (target) => target.setRotationSkewY(5)).after(1);
  expect([node.getRotationSkewX(), node.getRotationSkewY()]).toEqual([360, 365]);
});

test.each([
  ['fadeTo', z.fadeTo(2, 200), 150, 200],
  ['fadeIn', z.fadeIn(2), 178, 255],
  ['fadeOut', z.fadeOut(2), 50, 0],
  ['fadeBy', z.fadeBy(2, -160), 20, 0],
])('%s changes only the opacity', (_, action, halfway, end) => {
  const { after, node } = playing(action, (target) => target.setOpacity(100));
  expect([after(1).opacity, after(1).opacity]).toEqual([halfway, end]);
  expect(node.getColor()).toEqual({ r: 255, g: 255, b: 255 });
});

test('tints change only the colour, and stay in range', () => {
  const grey = (node) => node.setColor(100, 100, 100);
  for (const action of [z.tintTo(2, 0, 200, 100), z.tintTo(2, { r: 0, g: 200, b: 100 })]) {
    expect(playing(action, grey).after(1).getColor()).toEqual({ r: 50, g: 150, b: 100 });
  }
  const node = playing(z.tintBy(1, -500, 500, 7), grey).after(1);
  expect([node.getColor(), node.opacity]).toEqual([{ r: 0, g: 255, b: 107 }, 255]);
});

test.each([true, false])('blink alternates, and restores a visibility of %s', (visible) => {
  const { after } = playing(z.blink(4, 2), (node) => node.setVisible(visible));
  expect([0.5, 1, 1, 1, 1].map((dt) => after(dt).visible)).toEqual([false, true, false, true, visible]);
});

test('instant actions happen in the next step, even one of no time', () => {
  const callback = vi.fn();
  const { after, node } = playing(z.sequence(z.hide(), z.callFunc(callback)));
  expect(node.visible).toBe(true);
  expect(after(0).visible).toBe(false);
  expect(callback.mock.calls.map(([target]) => target === node)).toEqual([true]);
  node.runAction(z.sequence(z.show(), z.removeSelf()));
  expect([after(0).visible, node.getParent()]).toEqual([true, null]);
});

test('tween reports each value, and last the exact end', () => {
  const values = [];
  playing(z.tween(1, 0.7, 0.1, (value) => values.push(value))).steps(5, 0.5);
  expect(values).toEqual([expect.closeTo(0.4, 9), 0.1]);
});

test('follow centres its target within the bounds, and holds still once it is destroyed', () => {
  const { node: layer, add, stage } = staged();
  const hero = add(layer);
  layer.runAction(z.follow(hero, { x: 0, y: 0, width: 1000, height: 60 }));
  const layerAt = (x) => {
    hero.x = x;
    stage.step(1);
    return layer.getPosition();
  };
  expect([20, 500, 990].map(layerAt)).toEqual([0, -400, -800].map((x) => ({ x, y: 20 })));
  layer.stopAllActions();
  layer.runAction(z.follow(hero));
  expect(layerAt(20)).toEqual({ x: 80, y: 50 });
  hero.destroy();
  stage.step(1);
  expect(layer.x).toBe(80);
});

test('one action runs on many nodes at once, each from its own start', () => {
  const action = z.repeat(z.sequence(z.moveBy(1, 10, 0), z.spawn(z.moveBy(1, 0, 10), z.fadeOut(1))), 2);
  const { add, stage } = staged();
  const nodes = [0, 100, 200].map((x) => {
    const node = add();
    node.x = x;
    node.runAction(action);
    stage.step(1);
    return node;
  });
  expect(nodes.map(({ x, y }) => [x, y])).toEqual([
    [20, 10],
    [110, 10],
    [210, 0],
  ]);
});

test('"to" actions end on exactly their values', () => {
  const action = z.spawn(z.moveTo(0.7, 0.1, 0.3), z.scaleTo(0.3, 0.1), z.rotateTo(0.9, 0.3));
  const { node, steps } = playing(action.easing(z.easeElasticOut), (target) => {
    target.setPosition(1e5 / 3, -0.7);
    target.setRotation(1000 / 7);
  });
  steps(54, 1 / 60);
  expect([node.x, node.y, node.scaleX, node.rotation]).toEqual([0.1, 0.3, 0.1, 0.3]);
});
