// Edits that should cost a frame little or nothing.
import { createCanvas } from '@napi-rs/canvas';
import { describe, expect, test, vi } from 'vitest';
import { Label, Node, ParticleSystem, Sprite, Stage, Texture } from 'zelkova2d';
import { validateCore } from '../../src/core/diagnostics';
import { blankTexture } from '../support/recording-canvas';
import { headlessStage } from '../support/trees';

const [still, stride, tall] = [blankTexture(8, 8), blankTexture(8, 8), blankTexture(8, 4000)];

/** A column of sprites, of which ten are in view, after the frames that put the rest to sleep. */
function column(count: number) {
  const stage = headlessStage();
  const sprites = Array.from({ length: count }, (_, i) =>
    stage.root.addChild(new Sprite(still).attr({ x: 50, y: 5 + i * 10 })),
  );
  for (let i = 0; i < 3; i++) stage.render();
  return { stage, sprites };
}

describe('a change that keeps the bounds wakes nothing', () => {
  test.each<[string, (sprite: Sprite) => unknown]>([
    ['a picture of the same size', (sprite) => sprite.setTexture(stride)],
    ['a flip', (sprite) => (sprite.flippedX = true)],
    ['a colour', (sprite) => (sprite.color = '#f00')],
    ['opacity', (sprite) => (sprite.opacity = 99)],
    ['a flash', (sprite) => (sprite.flashAmount = 1)],
    ['global z', (sprite) => (sprite.globalZOrder = -sprite.y)],
  ])('%s', (_, change) => {
    const { stage, sprites } = column(2000);
    sprites.forEach(change);
    stage.render();
    expect([stage.stats.skipped, stage.stats.drawn]).toEqual([false, 10]);
    expect(stage.stats.visited).toBeLessThan(100);
    validateCore();
  });

  test('but particles can fly into view from an emitter that is out of it', () => {
    const stage = headlessStage();
    const options = { seed: 1, rate: 0, lifetime: 9, speed: 100, angle: 0 };
    stage.root.addChild(new ParticleSystem(still, options).attr({ x: -150, y: 50 })).burst(1);
    const drawn = Array.from(
      { length: 8 },
      () => (stage.step(0.1), stage.step(0.1), stage.step(0.1), stage.stats.drawn),
    );
    expect([drawn[0], drawn.at(-1)]).toEqual([0, 1]);
  });

  test('but a picture of another size, or a first picture, can come into view', () => {
    const { stage, sprites } = column(100);
    sprites[0].setTexture(null);
    for (let i = 0; i < 3; i++) stage.render();
    sprites[0].setTexture(still);
    sprites[99].setTexture(tall);
    stage.render();
    expect(stage.stats.drawn).toBe(11);
  });
});

describe('an edit wakes only its own stage', () => {
  test.each<[string, (sprite: Sprite) => unknown]>([
    ['x', (sprite) => sprite.x++],
    ['a position', (sprite) => sprite.setPosition(sprite.x + 1, 5)],
    ['rotation', (sprite) => sprite.rotation++],
    ['opacity', (sprite) => sprite.opacity--],
    ['local z', (sprite) => sprite.localZOrder++],
    ['reorderChild', (sprite) => sprite.parent!.reorderChild(sprite, 0)],
    ['an arrival', (sprite) => sprite.setOrderOfArrival(99)],
    ['an addition', (sprite) => sprite.addChild(new Node())],
    ['a removal', (sprite) => sprite.parent!.children.at(-1)!.removeFromParent()],
  ])('%s', (_, change) => {
    const [edited, other] = [column(5), column(5)];
    const offStage = new Node().addChild(new Sprite(still));
    change(offStage);
    for (let round = 0; round < 2; round++) {
      change(edited.sprites[0]);
      other.stage.render();
      edited.stage.render();
      expect([other.stage.stats.visited, edited.stage.stats.visited > 0]).toEqual([0, true]);
    }
  });
});

test('sparks over a page of text paint it once, and those beside it keep their own patches', () => {
  const canvas = createCanvas(1, 1);
  const stage = new Stage({ canvas, width: 800, height: 400, pixelRatio: 1, compositor: 'never' });
  const page = new Label('words and more words '.repeat(30), { fontSize: 14, maxWidth: 300 });
  stage.root.addChild(page.attr({ x: 150, y: 200 }));
  const dot = Texture.from(createCanvas(4, 4));
  const sparks = Array.from({ length: 25 }, (_, i) =>
    stage.root.addChild(new Sprite(dot).attr({ x: 15 + i * 30, y: 200 })),
  );
  const fillText = vi.spyOn(canvas.getContext('2d'), 'fillText');
  stage.render();
  const inWholeFrame = fillText.mock.calls.length;
  fillText.mockClear();
  for (const spark of sparks) spark.y++;
  stage.render();
  expect(fillText.mock.calls.length).toBeGreaterThan(0);
  expect(fillText.mock.calls.length).toBeLessThanOrEqual(inWholeFrame);
  expect(stage.getRepaintedRects()).toHaveLength(16);
});

test.each<[string, (sprite: Sprite) => unknown]>([
  ['an anchor', (sprite) => (sprite.anchorX = 100)],
  ['a turn', (sprite) => sprite.attr({ scaleY: 50, rotation: 90, x: -100 })],
  ['a child', (sprite) => sprite.addChild(new Sprite(still))],
])('a sprite that frames have taken a short cut for can gain %s', (name, change) => {
  const { stage, sprites } = column(10);
  change(sprites[4]);
  stage.render();
  expect(stage.stats.drawn).toBe({ 'an anchor': 9, 'a turn': 10, 'a child': 11 }[name]);
  validateCore();
});
