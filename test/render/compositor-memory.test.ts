import { createCanvas } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { LayerColor, memoryStats, Node, ParticleSystem, Stage, Texture } from 'zelkova2d';
import { raster } from '../../src/core/raster';
import { kernels } from '../../src/particles/kernels';
import { colorAt } from '../support/pixel-cases';

const MB = 1 << 20;

/** Each group needs a layer of 1 MB, which is kept until the list is composited. */
function stageWithGroups(count) {
  const canvas = createCanvas(1, 1);
  const stage = new Stage({ canvas, width: 512, height: 512, compositor: 'always' });
  const groups = stage.root.addChild(new Node());
  for (let i = 0; i < count; i++)
    groups
      .addChild(new Node().attr({ isolated: true }))
      .addChild(new LayerColor(i % 2 ? 'red' : 'blue', 512, 512));
  stage.render();
  return { canvas, stage, groups };
}

test('any number of layers take bounded memory, which goes with the last stage', () => {
  const { canvas, stage } = stageWithGroups(100);
  expect([colorAt(canvas, 9, 9), stage.stats.unbatched]).toEqual(['red', 0]);
  const { wasmBytes } = memoryStats();
  expect(raster.usedBytes()).toBeLessThan(48 * MB);
  stage.dispose();
  expect(memoryStats().wasmBytes).toBeLessThan(wasmBytes - 30 * MB);
});

test('memory that a stage no longer needs is given up, and its picture stays', () => {
  const { canvas, stage, groups } = stageWithGroups(30);
  groups.destroy();
  const kept = stage.root.addChild(new Node().attr({ cached: true }));
  kept.addChild(new LayerColor('lime', 20, 512));
  expect(raster.usedBytes()).toBeGreaterThan(30 * MB);
  for (let frame = 0; frame < 310; frame++) {
    kept.x = frame % 2;
    stage.render();
  }
  expect(raster.usedBytes()).toBeLessThan(4 * MB);
  expect(colorAt(canvas, 9, 9)).toBe('lime');
  stage.dispose();
});

test("the particles' memory is given up after a great burst", () => {
  const emitter = new ParticleSystem(Texture.from(createCanvas(2, 2)));
  emitter.burst(400_000);
  expect([emitter.particleCount, kernels.usedBytes() > 16 * MB]).toEqual([400_000, true]);
  const small = new ParticleSystem(Texture.from(createCanvas(2, 2)));
  for (let i = 0; i < 700; i++) small.burst(1);
  expect([small.particleCount, kernels.usedBytes() < MB]).toEqual([700, true]);
});
