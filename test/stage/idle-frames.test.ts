// When a frame is skipped, and the ways to force one.
import { createCanvas } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { Node, Sprite, Stage, Texture } from 'zelkova2d';
import { expectCode } from '../support/errors';
import { colorAt } from '../support/pixel-cases';
import { blankTexture, recordingStage } from '../support/recording-canvas';

const SOURCE = { width: 10, height: 10 };

/** A stage that has drawn one sprite. `paints` says, for each of some frames, whether it touched the canvas. */
function showing(texture = blankTexture()) {
  const { stage, canvas } = recordingStage({ background: 'navy' });
  const sprite = new Sprite(texture);
  stage.root.addChild(sprite);
  stage.render();
  const paints = (frames, change = (_frame) => {}) =>
    Array.from({ length: frames }, (_, frame) => {
      canvas.forgetCalls();
      change(frame);
      stage.render();
      expect(stage.stats.skipped).toBe(canvas.calls.length === 0);
      return canvas.count('drawImage') > 0 || canvas.count('clearRect') > 0;
    });
  return { stage, sprite, paints };
}

test('an idle frame visits and sorts nothing', () => {
  const { stage, paints } = showing();
  expect(paints(2)).toEqual([false, false]);
  expect(stage.stats).toMatchObject({ visited: 0, sorted: 0, drawn: 1 });
});

test('two stages each paint only for their own changes', () => {
  const [busy, idle] = [showing(), showing()];
  for (let frame = 0; frame < 3; frame++) {
    busy.sprite.x++;
    expect([idle.paints(1), busy.paints(1), idle.paints(1)]).toEqual([[false], [true], [false]]);
  }
});

test.each<[string, (node: Node, root: Node) => unknown]>([
  ['detached', () => {}],
  ['off screen', (node, root) => root.addChild(Object.assign(node, { x: 900 }))],
  ['hidden', (node, root) => root.addChild(Object.assign(node, { visible: false }))],
])('changing a node that is %s makes no canvas call', (_, place) => {
  const { stage, paints } = showing();
  const node = new Sprite(blankTexture());
  place(node, stage.root);
  const change = (frame) => {
    node.x++;
    node.rotation = node.localZOrder = frame - 2;
    node.addChild(new Sprite(blankTexture()));
  };
  expect(paints(5, change)).not.toContain(true);
});

test('stage.invalidate forces one frame, of that stage only', () => {
  const [forced, other] = [showing(), showing()];
  forced.stage.invalidate();
  expect([other.paints(1), forced.paints(2)]).toEqual([[false], [true, false]]);
});

test('texture.invalidate forces one frame of every stage that shows it', () => {
  const texture = blankTexture();
  const stages = [showing(texture), showing(texture)];
  texture.invalidate();
  for (const { paints } of stages) expect(paints(2)).toEqual([true, false]);
});

test("texture.invalidate brings a source's new pixels to the canvas", () => {
  const [art, canvas] = [createCanvas(10, 10), createCanvas(10, 10)];
  const fill = (fillStyle) => Object.assign(art.getContext('2d'), { fillStyle }).fillRect(0, 0, 10, 10);
  const [stage, texture] = [new Stage({ canvas }), Texture.from(art)];
  stage.root.addChild(new Sprite(texture));
  const shown = () => {
    stage.render();
    return colorAt(canvas, 2, 7);
  };
  fill('red');
  expect(shown()).toBe('red');
  fill('blue');
  expect(shown()).toBe('red');
  texture.invalidate();
  expect(shown()).toBe('blue');
});

test('a video is live unless told otherwise, and nothing else is', () => {
  const video = { ...SOURCE, videoWidth: 10, videoHeight: 10 };
  const textures = [Texture.from(video), Texture.from(video, { live: false }), Texture.from(SOURCE)];
  expect(textures.map(({ live }) => live)).toEqual([true, false, false]);
});

test('a live texture repaints every frame, but only while it is in view', () => {
  const { sprite, paints } = showing(Texture.from(SOURCE, { live: true }));
  const other = showing();
  expect([paints(3), other.paints(1)]).toEqual([[true, true, true], [false]]);
  sprite.x = 900;
  expect(paints(3)).toEqual([true, false, false]);
  sprite.x = 0;
  expect(paints(2)).toEqual([true, true]);
});

test('live can be switched while the stage is idle', () => {
  const texture = blankTexture();
  const { paints } = showing(texture);
  texture.live = true;
  expect(paints(2)).toEqual([true, true]);
  texture.live = false;
  expect(paints(3).slice(1)).toEqual([false, false]);
});

test('setting live to what it is, every frame, forces none', () => {
  const texture = blankTexture();
  expect(showing(texture).paints(2, () => (texture.live = false))).toEqual([false, false]);
});

test('options that are no object are refused', () => {
  expectCode('INVALID_ARGUMENT', () => Texture.from(SOURCE, true as never));
});
