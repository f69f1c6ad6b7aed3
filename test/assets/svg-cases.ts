import { describe, expect, test } from 'vitest';
import { Loader, NineSliceSprite, Sprite, SpriteFrame, Texture } from 'zelkova2d';
import { box } from '../nodes/easel';

/** Red and blue halves, with a gap between them that only a denser copy can show. */
const ART = '<path fill="red" d="M0 0h9.5v10H0z"/><path fill="blue" d="M10 0h10v10H10z"/>';
const svg = (attributes, before = '') =>
  `data:image/svg+xml,${encodeURIComponent(`${before}<svg xmlns="http://www.w3.org/2000/svg" ${attributes}>${ART}</svg>`)}`;

export function defineSvgTests(setUp) {
  describe('an SVG', () => {
    test.each([
      ['viewBox="0 0 20 10"', ''],
      ['width="20" height="10"', ''],
      [`width = '100%' stroke-width="3" height="100%" viewBox="0,0,20,10"`, ''],
      ['width="20px" viewBox="0 0 20 10" height="10px"', '<?xml version="1.0"?><!-- é <svg width="1"> -->'],
    ])('with %s has its own size, and is sharp at twice that', async (attributes, before) => {
      const { add, at, count } = setUp();
      const texture = await Texture.load(svg(attributes, before));
      const sprite = add(new Sprite(texture), 50, 50);
      sprite.setScale(2);
      expect([texture.width, texture.height, sprite.width, sprite.height]).toEqual([20, 10, 20, 10]);
      expect([at(48, 50), at(49, 50), at(50, 50)]).toEqual(['red', 'clear', 'blue']);
      expect(count((r, g, b, alpha) => alpha === 255)).toBe(39 * 20);
    });

    test('is cut in its own units, by rectangles, frames and slices', async () => {
      const { add, at } = setUp();
      const texture = await new Loader().texture(svg('viewBox="0 0 20 10"'));
      const half = add(new Sprite(texture, box(10, 0, 10, 10)), 10, 10);
      expect([half.getTexture() === texture, half.getTextureRect()]).toEqual([true, box(10, 0, 10, 10)]);
      const insets = { left: 12, right: 2, top: 2, bottom: 2 };
      add(new NineSliceSprite(new SpriteFrame(texture), insets, { width: 80, height: 10 }), 50, 50);
      expect([at(6, 10), at(17, 50), at(22, 50), at(88, 50)]).toEqual(['blue', 'red', 'blue', 'blue']);
    });

    test('with an empty viewBox is refused by name', async () => {
      await expect(Texture.load(svg('viewBox="0 0 0 0"'))).rejects.toThrow('viewBox has no size');
    });
  });
}
