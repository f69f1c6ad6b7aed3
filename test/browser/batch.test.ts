import { describe, expect, test } from 'vitest';
import { CanvasNode, ClippingNode, SpriteBatchNode, SpriteFrame, Texture } from 'zelkova2d';
import imageUrl from '../../demo/art/leaf-gold.png?url&no-inline';
import { createRandom } from '../../demo/scenes/random';
import { referencePixels } from '../raster/reference';
import { colorAt } from '../support/pixel-cases';
import {
  addPile,
  addSprite,
  compare,
  createArt,
  fill,
  paintedCanvas,
  pixelsOf,
  render,
  SIZE,
  square,
} from './batch-scenes';

const at = (canvas, x, y) => colorAt(canvas, x, SIZE.height - y);
const counts = ({ stats }) => [stats.batched, stats.unbatched];

const EDITS = {
  'whole pixels': (sprite) => {
    sprite.setAnchorPoint(0, 0);
    sprite.setPosition(Math.round(sprite.getPositionX()), Math.round(sprite.getPositionY()));
  },
  'between pixels': () => {},
  scaled: (sprite, random) => sprite.setScale(0.3 + random() * 1.5, 0.3 + random() * 1.5),
  flipped: (sprite, random) => {
    sprite.setFlippedX(random() < 0.5);
    sprite.setFlippedY(random() < 0.5);
  },
  turned: (sprite, random) => sprite.setRotation(random() * 360),
  'quarter turns': (sprite, random) => sprite.setRotation(Math.floor(random() * 4) * 90),
  skewed: (sprite, random) => sprite.setSkewX(random() * 80 - 40),
  faded: (sprite, random) => sprite.setOpacity(1 + Math.floor(random() * 255)),
  tinted: (sprite, random) => sprite.setColor(255, Math.floor(random() * 4) * 80, 120),
  additive: (sprite, random) => (sprite.blendMode = random() < 0.2 ? 'add' : 'normal'),
  everything: (sprite, random) => {
    for (const [name, edit] of Object.entries(EDITS))
      if (name !== 'everything' && random() < 0.3) edit(sprite, random);
  },
};

describe.each([{}, { background: '#345' }, { pixelRatio: 2 }, { pixelRatio: 1.5 }, { pixelArt: true }])(
  'a random scene with %o',
  (options) => {
    const art = createArt();
    test.each(Object.keys(EDITS))('looks as it does on the ordinary path: %s', (name) => {
      const result = compare((group) => {
        const random = createRandom(7);
        for (let i = 0; i < 400; i++) {
          const picture = art[Math.floor(random() * art.length)];
          EDITS[name](addSprite(group, picture, random() * SIZE.width, random() * SIZE.height), random);
        }
      }, options);
      expect(result.stats.batched).toBeGreaterThan(380);
      expect(result.stats.unbatched).toBe(0);
      // Firefox's own rounding adds up in a pile of faint sprites. The next test has exact values for those.
      expect(result.difference).toBeLessThanOrEqual(name === 'faded' ? 2.5 : 1.5);
    });
  },
);

test('a pile of faded sprites matches exact arithmetic', () => {
  const ball = createArt()[0] as Texture;
  const { data: pixels } = (ball.source as HTMLCanvasElement).getContext('2d').getImageData(0, 0, 24, 24);
  const random = createRandom(7);
  const sprites = Array.from({ length: 400 }, () => ({
    image: { width: 24, height: 24, pixels },
    matrix: [24, 0, 0, 24, 0, 0].map((value, i) => (i < 4 ? value : Math.floor(random() * 40))),
    color: [255, 255, 255, 1 + Math.floor(random() * 255)],
  }));
  const { canvas, stage } = render(
    (batch) => {
      for (const { matrix, color } of sprites)
        addSprite(batch, ball, matrix[4] + 12, 64 - matrix[5] - 12).setOpacity(color[3]);
    },
    { width: 64, height: 64 },
  );
  const { pixels: exact } = referencePixels(sprites, 64, 64, false);
  const differences = pixelsOf(canvas).map((value, i) => Math.abs(value - exact[i]));
  expect(stage.stats.batched).toBe(400);
  expect(differences.reduce((sum, value) => sum + value) / differences.length).toBeLessThan(1);
  expect(Math.max(...differences)).toBeLessThan(6);
});

test.each([false, true])('nothing bleeds from neighbouring frames, with pixelArt %s', (pixelArt) => {
  const atlas = paintedCanvas(24, 24, (context) => {
    fill(context, 'lime', 0, 0, 24, 24);
    fill(context, 'red', 8, 8, 6, 6);
  });
  const rect = { x: 8, y: 8, width: 6, height: 6 };
  const frames = [false, true].map((rotated) => new SpriteFrame(Texture.from(atlas), rect, { rotated }));
  const random = createRandom(3);
  const { stage, canvas } = render(
    (batch) => {
      for (let i = 0; i < 300; i++) {
        const sprite = addSprite(batch, frames[i % 2], 20 + random() * 200, 20 + random() * 120);
        if (i % 3) sprite.setScale(random() * 6 - 3);
        if (i % 5 < 2) sprite.setRotation(random() * 360);
      }
    },
    { pixelArt },
  );
  const pixels = pixelsOf(canvas);
  expect(counts(stage)).toEqual([300, 0]);
  expect(pixels.some((value, i) => i % 4 === 0 && value === 255)).toBe(true);
  expect(pixels.some((value, i) => i % 4 === 1 && value > 0)).toBe(false);
});

describe('what the compositor cannot take is drawn in order', () => {
  const blue = (side) => paintedCanvas(side, side, (context) => fill(context, 'blue', 0, 0, side, side));
  const INTRUDERS = {
    'own-drawing': (batch) =>
      batch.addChild(
        new CanvasNode({ width: 60, height: 60, draw: (pen) => fill(pen, 'blue', 0, 0, 60, 60) }),
      ),
    changing: (batch) => addSprite(batch, Texture.from(blue(300), { live: true }), 40, 40),
    'too-large': (batch) =>
      addSprite(
        batch,
        Texture.from(paintedCanvas(8200, 30, (context) => fill(context, 'blue', 0, 0, 8200, 30))),
        40,
        40,
      ),
  };

  test.each(Object.keys(INTRUDERS))('%s', (name) => {
    const intruders = [];
    const result = compare((batch) => {
      addPile(batch, square('red'), 35, 40);
      intruders.push(INTRUDERS[name](batch));
      addPile(batch, square('lime'), 45, 40);
    });
    expect(counts(result)).toEqual([200, 1]);
    const [{ reason, count, nodes }, ...others] = result.stats.unbatchedItems;
    expect([reason, count, nodes[0] === intruders[0], others.length]).toEqual([name, 1, true, 0]);
    expect(result.difference).toBe(0);
  });

  test('an unreadable image, which spoils no later one', async () => {
    const image = new Image();
    // The test server again, under another origin.
    image.src = `http://other.localhost:${location.port}${imageUrl}`;
    await image.decode();
    const { stage, canvas } = render((batch) => {
      addPile(batch, Texture.from(image), 40, 40);
      addPile(batch, square('red'), 40, 40);
    });
    expect(() => at(canvas, 0, 0)).toThrow(expect.objectContaining({ name: 'SecurityError' }));
    expect(counts(stage)).toEqual([100, 100]);

    // Blend modes over it cannot be helped by reading the canvas back, so each then splits the crowd.
    const mixed = render((batch) => {
      addPile(batch, Texture.from(image), 40, 40);
      for (let i = 0; i < 12; i++)
        for (const sprite of addPile(batch, square('red'), 40, 40))
          sprite.blendMode = i % 2 ? 'screen' : 'normal';
    });
    mixed.stage.invalidate();
    mixed.stage.render();
    expect(counts(mixed.stage)).toEqual([1200, 100]);

    const later = render((batch) => addPile(batch, square('lime'), 40, 40));
    expect([...counts(later.stage), at(later.canvas, 40, 40)]).toEqual([100, 0, 'lime']);
  });
});

test.each([
  ['a few sprites', 5, 1, SIZE],
  ['sprites that fill the canvas', 20, 60, { width: 800, height: 800 }],
  ['sprites spread thinly', 50, 1, { width: 800, height: 800 }],
])('in a batch with no automatic compositor, %s go the ordinary way', (_, count, scale, size) => {
  const texture = square('red');
  const result = compare(
    (batch) => {
      for (let i = 0; i < count; i++)
        addSprite(batch, texture, (i * size.width) / count, (i * size.height) / count).setScale(scale);
    },
    { ...size, compositor: 'never' },
  );
  expect(counts(result)).toEqual([0, count]);
  expect(result.difference).toBe(0);
});

test('a batch keeps its place in the draw order, and leaves no state behind', () => {
  const { canvas, stage } = render((batch, { root }) => {
    addSprite(root, square('red'), 30, 40).setLocalZOrder(-1);
    addPile(batch, square('lime'), 40, 40);
    addPile(batch, square('blue'), 40, 60).forEach((sprite) => (sprite.blendMode = 'add'));
    addSprite(root, square('red'), 50, 40);
  });
  expect(counts(stage)).toEqual([200, 2]);
  expect([25, 35, 45].map((x) => at(canvas, x, 40))).toEqual(['red', 'lime', 'red']);
  expect(at(canvas, 40, 60)).toBe('blue');
});

test('clips apply around a batch and inside one', () => {
  const { canvas, stage } = render((outer) => {
    const clip = new ClippingNode({ x: 0, y: 0, width: 40, height: 100 });
    const inner = new SpriteBatchNode();
    outer.addChild(clip);
    clip.addChild(inner);
    addPile(inner, square('red'), 40, 40);
    addPile(clip, square('blue'), 40, 60);
    addPile(outer, square('lime'), 40, 80);
  });
  expect(stage.stats.batched).toBe(300);
  expect([40, 60, 80].map((y) => `${at(canvas, 35, y)} ${at(canvas, 45, y)}`)).toEqual([
    'red clear',
    'blue clear',
    'lime lime',
  ]);
});

test('its sprites are reordered, culled and hit as any others', () => {
  let pile;
  const { canvas, stage } = render((batch) => {
    addSprite(batch, square('lime'), 40, 40).setLocalZOrder(1);
    pile = addPile(batch, square('red'), 40, 40);
    addPile(batch, square('blue'), -400, 40);
  });
  expect([...counts(stage), at(canvas, 40, 40)]).toEqual([101, 0, 'lime']);
  pile[7].setLocalZOrder(2);
  stage.render();
  expect(at(canvas, 40, 40)).toBe('red');
  expect(stage.hitTest(40, 40)).toBe(pile[7]);
  expect(stage.hitTest(80, 40)).toBeNull();
});

test('an invalidated texture is read again', () => {
  const texture = square('red');
  const { canvas, stage } = render((batch) => addPile(batch, texture, 40, 40));
  fill((texture.source as HTMLCanvasElement).getContext('2d'), 'blue', 0, 0, 16, 16);
  texture.invalidate();
  stage.render();
  expect([...counts(stage), at(canvas, 40, 40)]).toEqual([100, 0, 'blue']);
});
