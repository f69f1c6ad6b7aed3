// What is kept as a picture must look right in motion, and at rest just as if it had never moved.
import { describe, expect, test } from 'vitest';
import { DrawNode, Label, LayerColor, Node, Path, Sprite, SpriteFrame, Texture } from 'zelkova2d';
import { ENGINE } from '../support/engine.js';
import { expectAlike } from '../support/likeness';
import { box, distance, point } from './easel';

const MAKERS = {
  'a label': () => new Label('Ag', { fontSize: 20, outline: { color: '#f00', width: 2 } }),
  'a shape': () => new DrawNode().drawCircle(point(0, 0), 12, { fill: 'gold', stroke: 'blue', lineWidth: 3 }),
  'a long stroke': () =>
    new DrawNode().drawPath(new Path().moveTo(-400, -300).bezierCurveTo(300, 0, -300, 0, 400, 300), {
      stroke: 'red',
      lineWidth: 4,
    }),
};

export function defineMotionTests(setUp, createCanvas) {
  describe.each(Object.keys(MAKERS))('%s', (name) => {
    const end = { x: 50.3, y: 49.6, scale: 1.7, rotation: 0 };
    const still = () => {
      const easel = setUp();
      easel.add(MAKERS[name]()).attr(end);
      return easel.pixels();
    };
    const arrive = (from) => {
      const easel = setUp();
      const node = easel.add(MAKERS[name]());
      for (let left = 10; left >= 0; left--) {
        for (const key in end) node[key] = end[key] + (from[key] ?? 0) * left;
        easel.stage.step(1 / 60);
      }
      return easel;
    };

    test.each([
      ['slid', { x: 0.37, y: -0.61 }],
      ['zoomed', { scale: -0.07 }],
      ['turned', { rotation: 3 }],
    ])('that has %s is in its place at once, and soon as sharp as if it had not', (_, from) => {
      const expected = still();
      const { stage, pixels } = arrive(from);
      expectAlike(expected, pixels(), 100, { mean: 4, paintedMean: 40, tolerance: 100 });
      for (let frame = 0; frame < 10; frame++) stage.step(1 / 60);
      expect(distance([...pixels()], expected)).toBeLessThanOrEqual(1);
    });

    test('is sharp in each frame that is drawn on demand', () => {
      const { add, pixels } = setUp();
      const node = add(MAKERS[name]());
      for (let left = 5; left > 0; left--) pixels(node.attr({ ...end, scale: end.scale + left / 10 }));
      node.attr(end);
      expect(distance([...pixels()], still())).toBeLessThanOrEqual(1);
    });
  });

  test('overlapping shapes of one node fade as one picture', () => {
    const { add, channelsAt } = setUp();
    add(
      new DrawNode()
        .drawRect(box(0, 0, 60, 60), { fill: 'red' })
        .drawRect(box(30, 30, 60, 60), { fill: 'blue' }),
    ).opacity = 128;
    expect(distance(channelsAt(45, 45), [0, 0, 255, 128])).toBeLessThanOrEqual(1);
  });

  test('a large shape shows no seam between its cells while it slides or zooms', () => {
    const { add, stage, count } = setUp();
    const node = add(new DrawNode().drawRect(box(-400, -400, 800, 800), { fill: 'red' }), 50, 50);
    node.opacity = 128;
    for (let frame = 0; frame < 12; frame++) {
      node.attr(frame < 6 ? { x: node.x + 0.37, y: node.y + 0.37 } : { scale: node.scale * 0.97 });
      stage.step(1 / 60);
      expect(count((r, g, b, a) => Math.abs(a - 128) > 1)).toBe(0);
    }
  });

  test.each([
    ['with their parent', (level, by) => (level.x += by)],
    ['one by one', (level, by) => level.children.forEach((chunk) => (chunk.x += by))],
  ])('cached neighbours that scroll %s never part', (_, scroll) => {
    const { add, stripes, count } = setUp({ pixelArt: true });
    const ground = stripes(['blue'], 32);
    const level = add(new Node());
    for (let i = -4; i < 8; i++) {
      const chunk = level.addChild(new Node().attr({ x: i * 32, cached: true }));
      chunk.addChild(new Sprite(ground)).setPosition(16, 16);
    }
    for (let frame = 0; frame < 120; frame++) {
      scroll(level, frame < 40 ? -1.37 : 1.37);
      expect(
        count((r, g, b, a) => a === 255),
        `frame ${frame}`,
      ).toBe(100 * 32);
    }
  });

  describe('a shrunk picture', () => {
    /** White, with two black columns in every eight, between red neighbours in an atlas. */
    function striped(side = 256) {
      const image = createCanvas(320, 256);
      const context = image.getContext('2d');
      context.fillStyle = 'red';
      context.fillRect(0, 0, 320, 256);
      for (let x = 0; x < side; x++) {
        context.fillStyle = x % 8 < 2 ? 'black' : 'white';
        context.fillRect(27 + x, 0, 1, side);
      }
      return new SpriteFrame(Texture.from(image), box(27, 0, side, side));
    }

    test.each([
      [256, 0],
      [256, 30],
      [64, 0],
      [64, 30],
    ])(
      'of side %i is even as it moves, and takes nothing from its neighbours, at %i degrees',
      (side, rotation) => {
        const { add, channelsAt, count } = setUp();
        const sprite = add(new Sprite(striped(side)), 50, 50).attr({ scale: 1 / 8, rotation });
        for (let step = 0; step < 8; step++) {
          sprite.x += 1 / 8;
          expect(distance(channelsAt(50, 50), [191, 191, 191, 255])).toBeLessThanOrEqual(3);
          expect(count((r, g, b, a) => a > 64 && r > g + 8)).toBe(0);
        }
      },
    );

    test.each([256, 64])(
      'of side %i is filtered among larger sprites of the same picture, and follows its texture',
      (side) => {
        const { add, channelsAt } = setUp();
        const frame = striped(side);
        for (const scale of [1, 1 / 8]) add(new Sprite(frame), 50.3, 50).scale = scale;
        expect(distance(channelsAt(50, 50), [191, 191, 191, 255])).toBeLessThanOrEqual(3);
        frame.texture.source.getContext('2d').fillRect(0, 0, 320, 256);
        frame.texture.invalidate();
        expect(channelsAt(50, 50)).toEqual([255, 255, 255, 255]);
      },
    );

    test('takes no colour from its clear pixels, whatever its size', () => {
      const { add, channelsAt } = setUp();
      const context = createCanvas(45, 45).getContext('2d');
      context.fillStyle = 'white';
      for (let y = 0; y < 45; y += 2) context.fillRect(0, y, 45, 1);
      add(new Sprite(Texture.from(context.canvas)), 50, 50).scale = 1 / 4;
      expect(distance(channelsAt(50, 50), [255, 255, 255, 128])).toBeLessThanOrEqual(10);
    });

    test('stays hard if its pixels are', () => {
      const { add, count } = setUp({ pixelArt: true });
      add(new LayerColor('black', 100, 100));
      add(new Sprite(striped()), 50, 50).scale = 1 / 7;
      expect(count((r) => r === 255)).toBeGreaterThan(500);
      // Firefox's canvas blends neighbours whenever it shrinks. A filtered picture would have no black or white left.
      expect(count((r) => r > 0 && r < 255)).toBeLessThanOrEqual(ENGINE === 'firefox' ? 300 : 0);
    });
  });
}
