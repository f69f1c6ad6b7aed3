// Fixed scenes and the demo game must reach known hashes of the core's draw records and of the pixels.
// A change that is meant to alter them updates the hashes with `npm test -- test/render/pinned -u`.
import { createHash } from 'node:crypto';
import { createCanvas } from '@napi-rs/canvas';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zelkova2d';
import * as layout from '../../assembly/layout';
import { heap, readInt } from '../../src/core/instance';
import { startGame } from '../game/player';
import { seededRandom } from '../support/random';

// Fonts differ between machines, so text is a bar whose length follows its characters.
beforeAll(() => {
  const context = Object.getPrototypeOf(createCanvas(1, 1).getContext('2d'));
  vi.spyOn(context, 'measureText').mockImplementation((text) => ({ width: text.length * 8 }));
  vi.spyOn(context, 'strokeText').mockImplementation(function (text, x, y) {
    this.strokeRect(x, y - 8, text.length * 8, 8);
  });
  vi.spyOn(context, 'fillText').mockImplementation(function (text, x, y) {
    this.fillRect(x, y - 8, text.length * 8, 8);
  });
  return () => vi.restoreAllMocks();
});

/** Hashes each frame that it is shown. Slot numbers and stamps depend on what ran before, so they are left out. */
function hasher(canvas) {
  const [records, pixels] = [createHash('sha1'), createHash('sha1')];
  return {
    keepFrame() {
      const start = readInt(layout.RECORDS) / 4;
      for (let at = start; at < start + readInt(layout.RECORDS_SIZE) / 4; at += layout.RECORD_SIZE / 4) {
        records.update(heap.f32.slice(at, at + 6).map((value) => value + 0));
        records.update(Int32Array.of(heap.i32[at + layout.RECORD_COLOR / 4]));
      }
      pixels.update(canvas.data());
    },
    digest: () => ({
      records: records.digest('hex').slice(0, 12),
      pixels: pixels.digest('hex').slice(0, 12),
    }),
  };
}

function art() {
  const image = createCanvas(24, 24);
  const context = image.getContext('2d');
  ['#d33', '#3d3', '#33d', 'rgba(255,255,0,0.5)'].forEach((color, i) => {
    context.fillStyle = color;
    context.fillRect((i % 2) * 12, (i >> 1) * 12, 12, 11);
  });
  return z.Texture.from(image);
}

const square = { x: -15, y: -15, width: 30, height: 30 };
const holding = (parent, child) => parent.addChild(child).parent;

const KINDS = {
  sprites: (texture) => new z.Sprite(texture),
  frames: (texture) => new z.Sprite(new z.SpriteFrame(texture, { x: 6, y: 6, width: 12, height: 12 })),
  labels: () => new z.Label('pinned', { color: '#fc0', outline: { color: '#014', width: 2 } }),
  shapes: () => new z.DrawNode().drawCircle({ x: 0, y: 0 }, 12, { fill: '#0af', stroke: '#fff' }),
  layers: () => new z.LayerColor('#a4f', 20, 14),
  'nine-slices': (texture) =>
    new z.NineSliceSprite(texture, { left: 6, right: 6, top: 6, bottom: 6 }, { width: 50, height: 30 }),
  tilings: (texture) => new z.TilingSprite(texture, 60, 40),
  'canvas nodes': () => new z.CanvasNode({ width: 20, height: 20, draw: (pen) => pen.fillRect(2, 2, 16, 9) }),
  clips: (texture) => holding(new z.ClippingNode({ ...square, width: 20 }), new z.Sprite(texture)),
  particles: (texture) => new z.ParticleSystem(texture, { rate: 20, seed: 3 }),
  batches(texture) {
    const batch = new z.SpriteBatchNode();
    for (let i = 0; i < 60; i++) batch.addChild(new z.Sprite(texture)).setPosition(i / 2, i % 7);
    return batch;
  },
};

const ORDINARY = { compositor: 'never', partialRedraw: false };

/** Twelve nodes of a kind, under various properties. */
function sceneOf(kind, options) {
  const canvas = createCanvas(1, 1);
  const stage = new z.Stage({
    canvas,
    width: 200,
    height: 150,
    pixelRatio: 1,
    background: '#234',
    ...options,
  });
  onTestFinished(() => stage.dispose());
  const random = seededRandom(5);
  const texture = art();
  for (let i = 0; i < 12; i++) {
    const node = stage.root.addChild(KINDS[kind](texture));
    node.setPosition(random.between(0, 200), random.between(0, 150));
    if (i % 2) node.setScale(i % 4 === 1 ? 1.5 : -1, 1.25);
    if (i % 3 === 0) node.runAction(z.rotateBy(1, 100));
    if (i % 4 === 0) node.setColor(255, 128, 64);
    if (i % 5 === 0) node.opacity = 150;
    if (i % 6 === 5) node.blendMode = i < 6 ? 'add' : 'multiply';
  }
  return { stage, random, texture, ...hasher(canvas) };
}

test.each(
  Object.keys(KINDS).flatMap((kind) => [
    [kind, false],
    [kind, true],
  ]),
)('%s, pixelArt %s', (kind, pixelArt) => {
  const { stage, keepFrame, digest } = sceneOf(kind, { ...ORDINARY, pixelArt });
  for (let frame = 0; frame < 4; frame++) {
    stage.invalidate();
    stage.step(frame / 8);
    keepFrame();
  }
  expect(digest()).toMatchSnapshot();
});

test.each(Object.keys(KINDS))('%s among a crowd, by default', (kind) => {
  const { stage, random, texture, keepFrame, digest } = sceneOf(kind, {});
  for (let i = 0; i < 600; i++) {
    const sprite = stage.root.addChild(new z.Sprite(texture), i % 30 ? -1 : 1);
    sprite.setPosition(random.between(0, 200), random.between(0, 150));
  }
  for (let frame = 0; frame < 3; frame++) {
    stage.invalidate();
    stage.step(frame / 8);
    keepFrame();
  }
  expect(stage.stats.batched).toBeGreaterThan(500);
  stage.root.children.at(-1).x += 3;
  stage.render();
  keepFrame();
  // A patch grows to hold these, or cannot cut them at all.
  expect(stage.stats.repainted < 1).toBe(!/canvas nodes|clips|particles|batches/.test(kind));
  expect(digest()).toMatchSnapshot();
});

test.each([
  ['the demo game', ORDINARY],
  ['the demo game, by default', {}],
])('%s', (_, options) => {
  const canvas = createCanvas(1, 1);
  const stage = new z.Stage({ canvas, width: 960, height: 960, pixelRatio: 0.25, ...options });
  const { wait, press, flyLap } = startGame({ seed: 7, stage, dt: 0.1 });
  const { keepFrame, digest } = hasher(canvas);
  wait(1, keepFrame);
  press('Enter');
  flyLap(keepFrame);
  expect(digest()).toMatchSnapshot();
});
