import { expect, test } from 'vitest';
import { follow, moveBy, Scene, slideTransition, spawn } from 'zelkova2d';
import { staged } from './staged';

function expectOnStageAt(node, x, y) {
  const seen = node.parent.convertToWorldSpace(node.getPosition());
  expect(seen).toEqual({ x: expect.closeTo(x, 9), y: expect.closeTo(y, 9) });
}

test.each([
  ['a plain layer', () => {}],
  ['a scaled layer', ({ layer }) => layer.setScale(2.5, 0.5)],
  ['a turned layer with an anchor', ({ layer }) => layer.attr({ rotation: 30, width: 90, anchorX: 0.5 })],
  ['a vehicle', ({ vehicle }) => vehicle.attr({ x: 500, scale: 3, rotation: 90 })],
  ['a zoomed parent', ({ zoom }) => zoom.attr({ x: 7, scale: 2, rotation: -15 })],
])('a hero that moves in update is mid-stage in every frame, in %s', (_, arrange) => {
  const { stage, node: zoom, add } = staged();
  const layer = add(zoom);
  const vehicle = add(layer);
  const hero = add(vehicle);
  arrange({ zoom, layer, vehicle });
  layer.runAction(spawn(follow(hero), moveBy(0, 0, 0)));
  hero.schedule((dt) => hero.setPosition(hero.x + 300 * dt, hero.y - 40 * dt));
  for (const dt of [1 / 60, 1 / 30, 1 / 144]) {
    stage.step(dt);
    expectOnStageAt(hero, 100, 50);
  }
});

test('bounds hold in a scaled layer, and a stopped follow leaves the layer alone', () => {
  const { stage, node: layer, add } = staged();
  const hero = add(layer);
  layer.setScale(2);
  const run = layer.runAction(follow(hero, { x: 0, y: 0, width: 1000, height: 1000 }));
  hero.setPosition(10, 990);
  stage.step(0.1);
  expectOnStageAt(hero, 20, 80);
  run.stop();
  hero.x = 500;
  stage.step(0.1);
  expectOnStageAt(hero, 1000, 80);
});

test('following does not undo a transition', () => {
  const { stage, add } = staged();
  const level = new Scene();
  const hero = add(add(level));
  hero.parent!.runAction(follow(hero));
  stage.runScene(level, slideTransition(1));
  stage.step(0.5);
  stage.step(0);
  expectOnStageAt(hero, 150, 50);
});

test('it does not lag behind a hero that is placed just before drawing', () => {
  const { stage, node: layer, add } = staged();
  const hero = add(layer);
  layer.runAction(follow(hero));
  stage.onBeforeDraw = () => (hero.x += 30);
  stage.step(0.1);
  expectOnStageAt(hero, 100, 50);
});
