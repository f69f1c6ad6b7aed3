// No one kind of node, mixed into a crowd by the hundred, may cost more than half as much again. Work is counted.
import { createCanvas } from '@napi-rs/canvas';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { Node, Sprite, Stage } from 'zelkova2d';
import { SAMPLED_GROUPS } from '../../assembly/raster/layout';
import { createRandom } from '../../demo/scenes/random';
import { rasterHeap } from '../../src/core/raster';
import { galleryOn } from '../support/compositor-gallery';

const VIEW = { width: 1280, height: 720 };
const CALLS = ['drawImage', 'fillRect', 'clearRect', 'fill', 'stroke', 'fillText', 'clip', 'getImageData'];
const { ball, kinds } = galleryOn(createCanvas);

const work = { calls: 0, uploads: 0, uploadedPixels: 0 };

// Every canvas is watched, the library's own included.
beforeAll(() => {
  const context = Object.getPrototypeOf(createCanvas(1, 1).getContext('2d'));
  for (const name of CALLS) {
    const original = context[name];
    vi.spyOn(context, name).mockImplementation(function (...values) {
      work.calls++;
      return original.apply(this, values);
    });
  }
  vi.spyOn(context, 'putImageData').mockImplementation((image, ...values) => {
    work.uploads++;
    work.uploadedPixels += (values[4] ?? image.width) * (values[5] ?? image.height);
  });
  return () => vi.restoreAllMocks();
});

describe.each([false, true])('with pixelArt %s', (pixelArt) => {
  const stage = new Stage({
    canvas: createCanvas(1, 1),
    ...VIEW,
    pixelRatio: 1,
    pixelArt,
    background: '#b8a878',
  });
  const crowd = stage.root.addChild(new Node().attr({ ySort: true }));
  const random = createRandom(5);
  const scatter = (node) =>
    crowd.addChild(node).attr({ x: random() * VIEW.width, y: random() * VIEW.height });
  for (let i = 0; i < 3000; i++) scatter(new Sprite(ball));
  afterAll(() => stage.dispose());

  /** The work of one frame, once the crowd has been moving by fractions of a pixel for a few. */
  function measure() {
    let before;
    for (let frame = 0; frame < 4; frame++) {
      Object.assign(work, { calls: 0, uploads: 0, uploadedPixels: 0 });
      before = rasterHeap.i32[SAMPLED_GROUPS / 4];
      crowd.setPosition(frame * 0.37, frame * 0.21);
      stage.step(1 / 60);
    }
    return { ...work, sampledPixels: (rasterHeap.i32[SAMPLED_GROUPS / 4] - before) * 4 };
  }

  let bare;
  beforeAll(() => void (bare = measure()));

  test('the bare crowd is uploaded once, and most hidden pixels are skipped', () => {
    expect(bare.uploadedPixels).toBe(VIEW.width * VIEW.height);
    expect(bare.calls).toBeLessThanOrEqual(2);
    expect(bare.sampledPixels).toBeGreaterThan(VIEW.width * VIEW.height);
    expect(bare.sampledPixels).toBeLessThan(VIEW.width * VIEW.height * 1.8);
  });

  test.each(Object.keys(kinds))('100 %s', (kind) => {
    const nodes = Array.from({ length: 100 }, () => scatter(kinds[kind]()));
    const { sampledPixels, ...canvasWork } = measure();
    const { batched, unbatched, drawn } = stage.stats;
    for (const node of nodes) node.destroy();
    expect(canvasWork).toEqual({
      calls: bare.calls,
      uploads: bare.uploads,
      uploadedPixels: bare.uploadedPixels,
    });
    expect(sampledPixels).toBeLessThan(bare.sampledPixels * 1.5);
    expect([batched, unbatched]).toEqual([drawn, 0]);
    expect(drawn).toBeGreaterThan(3090);
  });
});
