// Small edits in a very wide layer, and large ones that could all land in one frame.
import { afterEach, assert, expect, test } from 'vitest';
import { Node, Sprite, Stage } from 'zelkova2d';
import { SORTED } from '../../assembly/layout';
import { validateCore } from '../../src/core/diagnostics';
import { readInt } from '../../src/core/instance';
import { seededRandom } from '../support/random';
import { blankTexture } from '../support/recording-canvas';

const SIDE = 100;
const texture = blankTexture(8, 8);
let stage: Stage;

afterEach(() => {
  validateCore();
  stage.root.children[0].destroy();
  stage.dispose();
});

/** A square of sleeping sprites ten units apart, with its corner at the stage's. A hundred are in view. */
function field() {
  stage = new Stage({ width: 100, height: 100 });
  const layer = stage.root.addChild(new Node());
  const sprites = Array.from({ length: SIDE * SIDE }, (_, i) => {
    const sprite = layer.addChild(new Sprite(texture));
    sprite.setPosition(5 + (i % SIDE) * 10, 5 + Math.floor(i / SIDE) * 10);
    return sprite;
  });
  const frame = () => {
    layer.y = layer.y ? 0 : 0.25;
    stage.render();
    return stage.stats;
  };
  for (let i = 0; i < 3; i++) frame();
  return { layer, sprites, frame };
}

test('sleepers that were all woken go back to sleep over several frames', () => {
  const { sprites, frame } = field();
  for (const sprite of sprites) sprite.x += 0.5;
  const visits = Array.from({ length: 6 }, () => frame().visited);
  expect(visits[2], 'after the first frame that they are still').toBeGreaterThan(5000);
  expect(visits[5]).toBeLessThan(300);
  expect(stage.stats.drawn).toBe(100);
});

test('a layer that is zoomed out is read in order, and goes back to its index', () => {
  const { layer, frame } = field();
  layer.scale = 1 / 8;
  expect(frame()).toMatchObject({ sorted: 0, drawn: 81 * 81, culled: SIDE * SIDE - 81 * 81 });
  layer.scale = 1;
  expect(frame().visited).toBeLessThan(300);
});

test('long, thin nodes are culled by the index', () => {
  const { sprites, frame } = field();
  sprites.forEach((sprite, i) => {
    sprite.setPosition(0, (i - 3000) * 10 + 5);
    sprite.width = 1e6;
  });
  for (let i = 0; i < 6; i++) frame();
  sprites[0].parent!.x = 1;
  sprites[0].parent!.y = -20_000;
  stage.render();
  expect(stage.stats.drawn).toBe(10);
  expect(stage.stats.visited).toBeLessThan(200);
});

test('moving one normalised child leaves the others asleep, and resizing the parent moves them all', () => {
  const { layer, sprites, frame } = field();
  layer.setContentSize(1000, 1000);
  for (const sprite of sprites) sprite.setNormalizedPosition(sprite.x / 1000, sprite.y / 1000);
  for (let i = 0; i < 6; i++) frame();
  sprites[9999].setNormalizedPosition(0.05, 0.05);
  expect(frame().visited).toBeLessThan(300);
  expect([sprites[9999].x, stage.stats.drawn]).toEqual([50, 101]);
  layer.width = 2000;
  frame();
  expect(sprites[5050].x).toBeCloseTo(1010);
});

test('an arrival set by hand does not make every later sort a whole one', () => {
  const { sprites, frame } = field();
  sprites[0].setOrderOfArrival(1e6);
  frame();
  sprites[1].localZOrder = 1;
  expect(frame().sorted).toBeLessThan(300);
});

test('closing holes sorts nothing, and keeps the order that is owed and the keys', () => {
  const { layer, sprites, frame } = field();
  const { below } = seededRandom(1);
  const kept = sprites.filter((_, i) => i % 10 === 3);
  kept.forEach((sprite, i) => sprite.attr({ localZOrder: 1 + below(50), tag: i }));
  const expected = kept.toSorted((a, b) => a.localZOrder - b.localZOrder);
  frame();
  // These come after the sort, so stored order must not show them yet.
  for (const sprite of sprites.slice(0, 500)) sprite.localZOrder = -below(50) - 1;
  for (let i = 0; i < 10; i++) layer.getChildByTag(-5);

  const sorted = readInt(SORTED);
  for (const sprite of sprites) if (sprite.tag < 0) sprite.removeFromParent();
  assert(kept.every((sprite, i) => layer.getChildByTag(i) === sprite));
  expect(readInt(SORTED)).toBe(sorted);
  expect(layer.children.map((child) => child.tag)).toEqual(expected.map((sprite) => sprite.tag));
});
