import { expect, test, vi } from 'vitest';
import { Sprite } from 'zelkova2d';
import { expectCode } from '../support/errors';

test('a texture or a frame from another copy of the library is refused, and the error says so', async () => {
  vi.resetModules();
  const { Texture } = await import('../../src/assets/texture');
  const { SpriteFrame } = await import('../../src/assets/sprite-frame');
  const texture = Texture.from({ width: 4, height: 4 });
  const frame = new SpriteFrame(texture);
  for (const use of [
    () => new Sprite(texture),
    () => new Sprite(frame),
    () => new Sprite().setSpriteFrame(frame),
  ])
    expect(expectCode('INVALID_ARGUMENT', use).message).toContain('another copy');
});
