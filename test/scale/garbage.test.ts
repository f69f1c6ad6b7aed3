import { getHeapSpaceStatistics } from 'node:v8';
import { expect, test } from 'vitest';
import { memoryStats, Sprite, Stage } from 'zelkova2d';
import { blankTexture } from '../support/recording-canvas';

const youngBytes = () =>
  getHeapSpaceStatistics().find((space) => space.space_name === 'new_space')!.space_used_size;
const ignore = () => {};

test('steady frames of 5,000 moving sprites allocate nothing that grows with their number', () => {
  const context = { clearRect: ignore, setTransform: ignore, drawImage: ignore };
  const stage = new Stage({ canvas: { width: 200, height: 100, getContext: () => context } as never });
  const texture = blankTexture();
  const sprites = Array.from({ length: 5000 }, () => new Sprite(texture));
  for (const sprite of sprites) stage.root.addChild(sprite);
  const play = (frame) => {
    for (let i = 0; i < sprites.length; i++) sprites[i].setPosition((i + frame) % 200, i % 100);
    stage.render();
  };
  for (let frame = 0; frame < 10; frame++) play(frame);
  const { wasmBytes } = memoryStats();

  // Code that is not yet optimised boxes numbers, so it is the typical frame of the last batch that counts.
  let typical = Infinity;
  for (let batch = 0; batch < 10 && typical >= sprites.length; batch++) {
    const growths = Array.from({ length: 101 }, (_, frame) => {
      const start = youngBytes();
      const middle = youngBytes();
      play(frame);
      // Measuring allocates too. A frame in which the collector ran counts against us.
      const end = youngBytes();
      return end < middle || middle < start ? Infinity : end - middle - (middle - start);
    });
    typical = growths.toSorted((a, b) => a - b)[50];
  }
  expect(stage.stats.drawn).toBe(5000);
  expect(typical, 'bytes a frame').toBeLessThan(sprites.length);
  expect(memoryStats().wasmBytes).toBe(wasmBytes);
});
