import { describe, expect, test } from 'vitest';
import { LayerColor, Sprite, Texture } from 'zelkova2d';
import { copyOf } from '../../src/paint/copies';
import { ageCache, CACHE_BUDGET, cacheSize, forgetPixels } from '../../src/paint/pixel-cache';
import { box, distance } from './easel';

function tinted(texture, color, rect?) {
  const sprite = new Sprite(texture, rect);
  sprite.setColor(...color);
  return sprite;
}

function repaint(texture, color) {
  const context = texture.source.getContext('2d');
  context.fillStyle = color;
  context.fillRect(0, 0, 20, 20);
}

export function defineTintTests(setUp, createCanvas) {
  describe('tint', () => {
    test('multiplies, and follows a change of frame or colour', () => {
      const { add, at, stripes } = setUp();
      const sprite = add(tinted(stripes(['#fff', '#808080']), [255, 0, 0], box(0, 0, 20, 20)), 50, 50);
      expect(at(50, 50)).toBe('red');
      sprite.setTextureRect(box(20, 0, 20, 20));
      expect(at(50, 50)).toBe('128,0,0,255');
      sprite.setColor(0, 0, 255);
      expect(at(50, 50)).toBe('0,0,128,255');
      sprite.setColor(255, 255, 255);
      expect(at(50, 50)).toBe('128,128,128,255');
    });

    test('keeps the alpha of soft edges, and gives them no fringe', () => {
      const image = createCanvas(100, 4);
      const context = image.getContext('2d');
      for (let x = 0; x < 100; x++) {
        context.fillStyle = `rgba(40,200,120,${x / 99})`;
        context.fillRect(x, 0, 1, 4);
      }
      const before = context.getImageData(0, 0, 100, 1).data;
      const { add, channelsAt } = setUp();
      const tint = [255, 128, 60];
      add(tinted(Texture.from(image), tint), 50, 50);
      for (let x = 0; x < 100; x++) {
        const [r, g, b, alpha] = channelsAt(x, 50);
        expect(alpha).toBe(before[x * 4 + 3]);
        const shown = [r, g, b].map((channel) => (channel * alpha) / 255);
        const exact = tint.map((channel, i) => (((before[x * 4 + i] * channel) / 255) * alpha) / 255);
        expect(distance(shown, exact), `at ${x}`).toBeLessThanOrEqual(2);
      }
    });

    test('gives each sprite of one texture its own colour, turned or not', () => {
      const { add, at, stripes } = setUp();
      const white = stripes(['#fff']);
      add(tinted(white, [255, 0, 0]), 20, 50);
      add(tinted(white, [0, 255, 0]), 50, 50).rotation = 30;
      add(tinted(white, [0, 0, 255]), 80, 50);
      expect([at(20, 50), at(50, 50), at(80, 50)]).toEqual(['red', 'lime', 'blue']);
    });

    test('follows invalidate, and a live texture', () => {
      const { add, at, stripes } = setUp();
      const texture = stripes(['#fff']);
      add(tinted(texture, [255, 255, 0]), 50, 50);
      expect(at(50, 50)).toBe('yellow');
      repaint(texture, '#f0f');
      texture.invalidate();
      expect(at(50, 50)).toBe('red');
      texture.live = true;
      expect(at(50, 50)).toBe('red');
      repaint(texture, '#0ff');
      expect(at(50, 50)).toBe('lime');
      repaint(texture, '#fff');
      texture.live = false;
      expect(at(50, 50)).toBe('yellow');
    });

    test('a tint that keeps changing reuses canvases, and spares a colour in use', () => {
      const { add, at, stripes } = setUp();
      const texture = stripes(['#fff'], 4);
      const steady = copyOf(texture.$picture, 0xff0000);
      const canvases = new Set();
      for (let rgb = 0; rgb < 10_000; rgb++) {
        canvases.add(copyOf(texture.$picture, rgb));
        if (rgb % 10) continue;
        ageCache();
        expect(copyOf(texture.$picture, 0xff0000) === steady).toBe(true);
      }
      expect(canvases.size).toBeLessThan(100);
      add(tinted(texture, [255, 0, 0]), 50, 50);
      expect(at(50, 50)).toBe('red');
    });

    test('1,500 colours in one frame are all right', () => {
      const { add, pixels, stripes } = setUp();
      const white = stripes(['#fff'], 1);
      const colors = Array.from({ length: 1500 }, (_, i) => [i & 255, i >> 8, 7]);
      colors.forEach((color, i) => add(tinted(white, color), (i % 100) + 0.5, 99.5 - Math.floor(i / 100)));
      const data = pixels();
      expect(colors.map((_, i) => [...data.subarray(i * 4, i * 4 + 3)])).toEqual(colors);
    });

    test('past the budget, what the last frame used stays, and the rest share one canvas', () => {
      const { $picture } = setUp().stripes(['#fff'], 1024);
      forgetPixels();
      const frame = () => {
        ageCache();
        return Array.from({ length: 26 }, (_, rgb) => {
          const copy = copyOf($picture, rgb);
          expect([...copy.getContext('2d').getImageData(9, 9, 1, 1).data]).toEqual([rgb, 0, 0, 255]);
          return copy;
        });
      };
      const [first, second] = [frame(), frame()];
      expect(second.every((copy, i) => copy === first[i])).toBe(true);
      // One of the 23 that fit is the opaque copy, and one canvas serves the four that do not.
      expect(new Set(first).size).toBe(23);
      expect(cacheSize().bytes).toBeLessThanOrEqual(CACHE_BUDGET);
      forgetPixels();
    });

    test('a return to a frame finds its copy', () => {
      const texture = setUp().stripes(['#fff', '#888']);
      const frame = () => new texture.$picture.constructor(texture, box(20, 0, 20, 20));
      expect(copyOf(frame(), 255) === copyOf(frame(), 255)).toBe(true);
    });
  });

  describe('blend modes', () => {
    test.each([
      ['normal', [100, 100, 200]],
      ['add', [255, 200, 200]],
      ['multiply', [78, 39, 0]],
      ['screen', [222, 161, 200]],
    ])('%s, on a sprite and a painted node, and on nothing after them', (mode, expected) => {
      const { add, at, channelsAt, stripes } = setUp({ background: 'rgb(200,100,0)' });
      add(new Sprite(stripes(['rgb(100,100,200)'])), 10, 10).blendMode = mode;
      add(new LayerColor({ r: 100, g: 100, b: 200 }, 20, 20), 30, 0).blendMode = mode;
      add(new Sprite(stripes(['blue'])), 70, 10);
      add(new Sprite(stripes(['blue'])), 70, 70).blendMode = mode;
      expect(distance(expected, channelsAt(10, 10))).toBeLessThanOrEqual(1);
      expect(distance(expected, channelsAt(40, 10))).toBeLessThanOrEqual(1);
      expect([at(70, 10), at(10, 90)]).toEqual(['blue', '200,100,0,255']);
    });

    test('a change of mode alone is redrawn', () => {
      const { add, at, stripes } = setUp({ background: 'red' });
      const sprite = add(new Sprite(stripes(['lime'])), 50, 50);
      expect(at(50, 50)).toBe('lime');
      sprite.blendMode = 'add';
      expect(at(50, 50)).toBe('yellow');
    });
  });

  describe('LayerColor', () => {
    test('fills the stage, or the size given, and follows its colour, opacity and size', () => {
      const { add, at, channelsAt } = setUp();
      add(new LayerColor({ r: 0, g: 0, b: 255 }));
      const panel = add(new LayerColor({ r: 255, g: 0, b: 0 }, 30, 20), 10, 10);
      expect([at(0, 0), at(99, 99), at(39, 29), at(41, 29)]).toEqual(['blue', 'blue', 'red', 'blue']);
      panel.setColor(0, 255, 0);
      expect(at(20, 20)).toBe('lime');
      panel.setContentSize(60, 20);
      expect(at(60, 20)).toBe('lime');
      panel.opacity = 128;
      expect(distance([0, 128, 127], channelsAt(20, 20))).toBeLessThanOrEqual(1);
    });

    test('takes alpha from 0 to 255', () => {
      const { add, channelsAt } = setUp();
      add(new LayerColor({ r: 255, g: 0, b: 0, a: 51 }));
      expect(channelsAt(50, 50)).toEqual([255, 0, 0, 51]);
    });
  });
}
