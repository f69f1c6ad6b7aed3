import { createCanvas } from '@napi-rs/canvas';
import { expect, onTestFinished, test, vi } from 'vitest';
import { gridAtlas, Sprite, Stage, Texture } from 'zelkova2d';
import * as platform from '../../src/platform';

vi.mock('../../src/platform', { spy: true });

test('a zoom that shrinks hundreds of small frames makes no canvas, and reads each frame once', () => {
  const options = { width: 320, height: 320, pixelRatio: 1, compositor: 'always' };
  const stage = new Stage({ canvas: createCanvas(1, 1), ...options });
  onTestFinished(() => stage.dispose());
  const sheet = createCanvas(256, 256).getContext('2d');
  sheet.fillRect(0, 0, 256, 256);
  const atlas = gridAtlas(Texture.from(sheet.canvas), { frameWidth: 16, frameHeight: 16 });
  for (let i = 0; i < 256; i++)
    stage.root.addChild(new Sprite(atlas.getFrame(i))).setPosition(20 * (i % 16), 20 * (i >> 4));
  stage.render();

  vi.mocked(platform.createCanvas).mockClear();
  const reads = vi.spyOn(Object.getPrototypeOf(sheet), 'getImageData');
  onTestFinished(() => reads.mockRestore());
  for (stage.root.scale of [0.5, 0.25, 0.125]) {
    stage.render();
    expect(stage.stats.batched).toBe(256);
  }
  expect(reads).toHaveBeenCalledTimes(256);
  expect(platform.createCanvas).not.toHaveBeenCalled();
});
