import { expect, test, vi } from 'vitest';
import { ParticleSystem, Texture } from 'zelkova2d';
import imageUrl from '../../demo/art/leaf-gold.png?url&no-inline';
import { easelOn } from '../nodes/easel';
import { defineParticleTests } from '../nodes/particle-cases';

const createCanvas = (width, height) => Object.assign(document.createElement('canvas'), { width, height });

defineParticleTests(createCanvas);

test('particles of a cross-origin image are drawn the ordinary way', async () => {
  const image = new Image();
  // The test server again, under another origin.
  image.src = `http://other.localhost:${location.port}${imageUrl}`;
  await image.decode();
  const { add, stage, canvas } = easelOn(createCanvas);
  const drawImage = vi.spyOn(canvas.getContext('2d'), 'drawImage');
  add(new ParticleSystem(Texture.from(image), { size: 4 }), 50, 50).burst(500);
  stage.render();
  expect(stage.stats).toMatchObject({ batched: 0, unbatched: 1 });
  expect(stage.stats.unbatchedItems).toMatchObject([{ reason: 'unreadable' }]);
  expect(drawImage).toHaveBeenCalledTimes(500);
  stage.dispose();
});
