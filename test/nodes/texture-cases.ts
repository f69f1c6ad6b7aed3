// How a texture's pixels reach the screen: its neighbours in an atlas, and its smoothing.
import { describe, expect, test } from 'vitest';
import { NineSliceSprite, Sprite, SpriteFrame, TilingSprite } from 'zelkova2d';
import { box } from './easel';

const BORDERS = { left: 2, right: 2, top: 2, bottom: 2 };

export function defineTextureTests(setUp) {
  describe.each(['never', 'always'])('with the compositor %s', (compositor) => {
    test.each([
      ['sprite', (frame) => new Sprite(frame)],
      ['nine-slice', (frame) => new NineSliceSprite(frame, BORDERS)],
      ['tiling', (frame) => new TilingSprite(frame, 12, 12)],
    ])("a %s shows no pixel of its frame's neighbours", (_, make) => {
      const { add, count, stripes } = setUp({ compositor });
      const node = add(
        make(new SpriteFrame(stripes(['#f00', '#0f0', '#f00'], 8), box(8, 0, 8, 8))),
        50.3,
        50.6,
      );
      for (const [scale, rotation] of [
        [1, 0],
        [5.37, 0],
        [0.7, 0],
        [-3.1, 0],
        [4.2, 31],
      ]) {
        Object.assign(node, { scale, rotation });
        expect(count((_red, green) => green > 0)).toBeGreaterThan(20);
        expect(
          count((red) => red > 0),
          `scale ${scale}`,
        ).toBe(0);
      }
    });

    test.each([false, true])('smooth art and pixel art mix on a stage whose pixelArt is %s', (pixelArt) => {
      const { add, channelsAt, stripes } = setUp({ compositor, pixelArt });
      const [smooth, hard] = [25, 75].map((y) => add(new Sprite(stripes(['#000', '#fff'], 1)), 50, y));
      for (const sprite of [smooth, hard]) sprite.setScale(40);
      smooth.getTexture().smoothing = true;
      hard.getTexture().smoothing = false;
      expect(Math.abs(channelsAt(49, 25)[0] - 124)).toBeLessThan(20);
      expect([channelsAt(49, 75)[0], channelsAt(50, 75)[0]]).toEqual([0, 255]);
      hard.getTexture().smoothing = true;
      expect(channelsAt(49, 75)).toEqual(channelsAt(49, 25));
    });
  });
}
