// How the choice of path depends on the kind of canvas, which is made up here.
import { createCanvas } from '@napi-rs/canvas';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Sprite, SpriteBatchNode, Stage, Texture } from 'zelkova2d';
import { traitsOf } from '../../src/render/compositor/canvas-traits';

vi.mock('../../src/render/compositor/canvas-traits');

const CANVASES = {
  software: { readable: true, accelerated: false, edges: 0 },
  accelerated: { readable: true, accelerated: true, edges: 0 },
  scrambled: { readable: false, accelerated: false, edges: 0 },
};

function batchedOf(kind, count, side, { inBatch = false, compositor = 'auto' } = {}) {
  vi.mocked(traitsOf).mockClear().mockReturnValue(CANVASES[kind]);
  const stage = new Stage({ canvas: createCanvas(1, 1), width: 100, height: 100, compositor });
  onTestFinished(() => stage.dispose());
  const parent = inBatch ? stage.root.addChild(new SpriteBatchNode()) : stage.root;
  const texture = Texture.from(createCanvas(side, side));
  for (let i = 0; i < count; i++) parent.addChild(new Sprite(texture)).setPosition(30.3 + (i % 40), 50);
  stage.render();
  return stage.stats.batched;
}

test.each([
  ['software', 1000, 40, {}, 1000],
  ['accelerated', 1000, 40, {}, 0],
  ['accelerated', 3000, 8, {}, 3000],
  ['accelerated', 1000, 40, { inBatch: true }, 1000],
  ['accelerated', 10, 40, { compositor: 'always' }, 10],
  ['scrambled', 1000, 40, {}, 0],
  ['scrambled', 1000, 40, { inBatch: true, compositor: 'always' }, 0],
])(
  'on a %s canvas, of %i sprites of side %i with %o, %i are composited',
  (kind, count, side, options, batched) => {
    expect(batchedOf(kind, count, side, options)).toBe(batched);
  },
);

test('a scene with little to gain never has the canvas probed', () => {
  expect(batchedOf('software', 30, 16)).toBe(0);
  expect(traitsOf).not.toHaveBeenCalled();
});
