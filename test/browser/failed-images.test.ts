import { expect, onTestFinished, test, vi } from 'vitest';
import { NineSliceSprite, Sprite, Texture, TilingSprite } from 'zelkova2d';
import { easelOn } from '../nodes/easel';

const createCanvas = (width, height) => Object.assign(document.createElement('canvas'), { width, height });

const KINDS = {
  sprites: (texture) => new Sprite(texture),
  'nine-slices': (texture) => new NineSliceSprite(texture, { left: 2, right: 2, top: 2, bottom: 2 }),
  tilings: (texture) => new TilingSprite(texture, 20, 20),
};

test.each(Object.keys(KINDS).flatMap((kind) => ['never', 'always'].map((compositor) => [kind, compositor])))(
  'tinted %s of a closed bitmap draw nothing and are reported once, with the compositor %s',
  async (kind, compositor) => {
    const { stage, add, count, stripes } = easelOn(createCanvas, { compositor });
    const logged = vi.spyOn(console, 'error');
    onTestFinished(() => (logged.mockRestore(), stage.dispose()));
    const bitmap = await createImageBitmap(stripes(['#fff']).source);
    const texture = Texture.from(bitmap);
    for (let i = 0; i < 100; i++) add(KINDS[kind](texture), i, 50).setColor(255, i, 0);
    bitmap.close();
    expect(() => stage.render()).toThrow(expect.objectContaining({ name: 'InvalidStateError' }));
    stage.invalidate();
    expect(count((_r, _g, _b, alpha) => alpha > 0)).toBe(0);
    expect(logged).not.toHaveBeenCalled();
  },
);
