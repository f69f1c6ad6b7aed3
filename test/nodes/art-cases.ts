// Pixel tests of atlas frames, nine-slice and tiling. Where rasterisers may differ, they compare one drawing with
// another on the same canvas, or look only at flat areas.
import { describe, expect, test } from 'vitest';
import { Button, NineSliceSprite, Node, Sprite, TilingSprite } from 'zelkova2d';
import { packed, PACKINGS } from './packings';

const INSETS = { left: 4, right: 4, top: 4, bottom: 4 };
const PANEL = ['bgy', 'gwg', 'ygg'];
const GREEN = ['ggg', 'ggg', 'ggg'];
const LOPSIDED = ['......', '.bgyy.', '.ywg..', '.gbbw.', '......', '......', '......'];
const WHITE = '255,255,255,255';
const size = (width, height) => ({ width, height });

/** The distinct colours of the device pixels within `reach` stage units of the stage's middle. */
function colorsNearMiddle({ stage, canvas }, reach) {
  stage.render();
  const [from, side] = [(50 - reach) * stage.pixelRatio, 2 * reach * stage.pixelRatio].map(Math.round);
  const { data } = canvas.getContext('2d').getImageData(from, from, side, side);
  const colors = new Set();
  for (let i = 0; i < data.length; i += 4) colors.add(data.subarray(i, i + 4).join());
  return [...colors];
}

export function defineArtTests(setUp, createCanvas) {
  const frameOf = (rows, options?) => packed(createCanvas, rows, options);
  const cornered = (node) => (node.setAnchorPoint(0, 0), node);

  describe('every packing of a picture has the same pixels, size and hit area', () => {
    const makers = {
      Sprite: (frame) => new Sprite(frame),
      NineSliceSprite: (frame) =>
        new NineSliceSprite(frame, { left: 8, right: 12, top: 8, bottom: 16 }, size(40, 44)),
      TilingSprite: (frame) => new TilingSprite(frame, 40, 44),
    };
    const poses = [
      {},
      { flippedX: true },
      { flippedY: true, anchor: [0, 0] },
      { flippedX: true, flippedY: true, anchor: [0.25, 1] },
      { rotation: 90, anchor: [1, 0.25] },
      { flippedX: true, color: [255, 128, 0] },
    ];

    function observe(node, { anchor = [0.5, 0.5], color = [255, 255, 255], ...properties }) {
      const { add, pixels, stage } = setUp();
      Object.assign(add(node, 50, 50), properties).setAnchorPoint(...anchor);
      node.setColor(...color);
      const hits = Array.from({ length: 625 }, (_, i) => {
        return +(stage.hitTest((i % 25) * 4 + 0.5, Math.floor(i / 25) * 4 + 0.5) === node);
      });
      return { pixels: [...pixels()], box: node.getBoundingBox(), hits: hits.join('') };
    }

    describe.each(Object.keys(makers))('in a %s', (kind) => {
      test.each(poses)('%j', (pose) => {
        const [plain, ...others] = PACKINGS.map((how) => observe(makers[kind](frameOf(LOPSIDED, how)), pose));
        expect(plain.hits).toContain('1');
        expect(plain.pixels).toContain(255);
        for (const { pixels, box, hits } of others) {
          expect({ box, hits }).toEqual({ box: plain.box, hits: plain.hits });
          expect(pixels.filter((value, i) => Math.abs(value - plain.pixels[i]) > 1).length).toBe(0);
        }
      });
    });
  });

  describe.each([1, 1.5, 2])('green among red, on magenta, at pixel ratio %d', (pixelRatio) => {
    describe.each([1, 1.1, 1.37])('and zoom %d, stays pure green', (zoom) => {
      function colorsOf(node, options) {
        const easel = setUp({ pixelRatio, background: 'magenta', ...options });
        easel.add(node, 50.3, 49.6).setScale(zoom);
        return colorsNearMiddle(easel, 24);
      }

      test('as a map of sprites in pixel art', () => {
        const map = new Node();
        const frames = PACKINGS.map((how) => frameOf(GREEN, how));
        for (let i = 0; i < 49; i++) {
          const tile = map.addChild(new Sprite(frames[i % 4]));
          tile.setPosition(((i % 7) - 3) * 12, (Math.floor(i / 7) - 3) * 12);
          tile.flippedX = i % 3 === 0;
          tile.flippedY = i % 5 === 0;
        }
        expect(colorsOf(map, { pixelArt: true })).toEqual(['0,255,0,255']);
      });

      test('as nine slices or tiling, smoothed or not, upright or turned', () => {
        for (const pixelArt of [false, true]) {
          for (const rotation of [0, 31]) {
            const panel = new NineSliceSprite(
              frameOf(GREEN, { cell: 20 }),
              { left: 25, right: 25, top: 25, bottom: 25 },
              size(77.7, 75.2),
            );
            const tiling = new TilingSprite(frameOf(GREEN), 77.7, 75.2);
            tiling.setTileOffset(0.4, -3.3);
            for (const node of [panel, tiling]) {
              node.rotation = rotation;
              const label = `${node.constructor.name} ${pixelArt} ${rotation}`;
              expect(colorsOf(node, { pixelArt }), label).toEqual(['0,255,0,255']);
            }
          }
        }
      });
    });
  });

  describe('NineSliceSprite', () => {
    const panelOf = (options?) =>
      cornered(new NineSliceSprite(frameOf(PANEL, options), INSETS, size(80, 60)));
    const corners = (at) => [at(1, 58), at(78, 58), at(1, 1), at(78, 1)].join(' ');

    test.each([1, 2])('keeps its corners and stretches the rest, with art at scale %d', (scale) => {
      const { add, at, count, painted } = setUp();
      add(panelOf({ scale }));
      expect(corners(at)).toBe('blue yellow yellow lime');
      expect(painted()).toEqual({ left: 0, bottom: 0, right: 80, top: 60 });
      expect(count((r, g, b) => b === 255 && !r && !g)).toBe(4 * 4);
      // No border smears into the middle, although it is stretched eighteen times.
      expect(count((r, g, b) => r + g + b === 3 * 255)).toBe(72 * 52);
    });

    test('follows its size, flips, colour and frame', () => {
      const { add, at, painted } = setUp();
      const panel = add(panelOf());
      expect(at(40, 30)).toBe(WHITE);
      panel.flippedX = true;
      expect(corners(at)).toBe('yellow blue lime yellow');
      panel.flippedY = true;
      expect(corners(at)).toBe('lime yellow yellow blue');
      panel.setColor(255, 0, 0);
      expect([at(40, 30), at(1, 1)]).toEqual(['red', 'red']);
      panel.setContentSize(30, 90);
      expect(painted()).toEqual({ left: 0, bottom: 0, right: 30, top: 90 });
      panel.setSpriteFrame(frameOf(GREEN));
      expect(at(15, 80)).toBe('0,0,0,255');
    });

    test('shrinks its borders in a box too small for them', () => {
      const { add, at, painted } = setUp();
      add(panelOf()).setContentSize(4, 60);
      expect([at(0, 58), at(3, 58), painted().right]).toEqual(['blue', 'yellow', 4]);
    });

    test('is evenly translucent, and follows changes, while turned', () => {
      const easel = setUp();
      const frame = frameOf(GREEN, { cell: 20 });
      const panel = easel.add(
        new NineSliceSprite(frame, { left: 25, right: 25, top: 25, bottom: 25 }, size(75, 75)),
        50,
        50,
      );
      Object.assign(panel, { rotation: 20, opacity: 128 });
      expect(colorsNearMiddle(easel, 24)).toHaveLength(1);
      panel.opacity = 255;
      frame.texture.source.getContext('2d').fillStyle = 'white';
      frame.texture.source.getContext('2d').fillRect(0, 0, 60, 60);
      frame.texture.invalidate();
      expect(easel.at(50, 50)).toBe(WHITE);
      panel.setColor(0, 0, 255);
      expect(easel.at(50, 50)).toBe('blue');
    });

    test.each([0, 90])('has a sharp corner when a million units wide and turned by %d', (rotation) => {
      const { add, at } = setUp();
      const panel = add(panelOf(), 50, 50);
      panel.setContentSize(1e6, 1e6);
      panel.rotation = rotation;
      const y = (up) => (rotation ? 49 - up : 50 + up);
      expect([at(52, y(2)), at(70, y(2)), at(70, y(20)), at(45, y(2))]).toEqual([
        'yellow',
        'lime',
        WHITE,
        'clear',
      ]);
    });
  });

  describe('TilingSprite', () => {
    const checks = (options?) => frameOf(['by', 'g.'], { cell: 10, ...options });
    const tileAt = (at, x, y) =>
      [at(x + 5, y + 15), at(x + 15, y + 15), at(x + 5, y + 5), at(x + 15, y + 5)].join(' ');

    test.each([1, 2])('repeats from its bottom left, with art at scale %d', (scale) => {
      const { add, at, painted } = setUp();
      const tiling = add(cornered(new TilingSprite(checks({ scale }), 70, 55)));
      expect([tileAt(at, 0, 0), tileAt(at, 40, 20)]).toEqual(Array(2).fill('blue yellow lime clear'));
      expect(painted()).toEqual({ left: 0, bottom: 0, right: 70, top: 55 });
      tiling.setContentSize(90, 80);
      expect(painted()).toEqual({ left: 0, bottom: 0, right: 90, top: 80 });
    });

    test.each([false, true])(
      'one tile high, its bottom does not bleed into its top, with pixelArt %s',
      (pixelArt) => {
        for (const flippedY of [false, true]) {
          const { add, at, painted } = setUp({ pixelArt });
          const hills = add(cornered(new TilingSprite(frameOf(['..', 'gg'], { cell: 2 }), 9, 4)));
          hills.attr({ scale: 10, y: 20, flippedY }).setTileOffset(0.7, 0);
          const { bottom, top } = painted();
          expect([flippedY ? bottom >= 35 : top <= 45, at(50, flippedY ? 59 : 20)]).toEqual([true, 'lime']);
        }
      },
    );

    test('follows its offset, tile scale, flips, colour and frame', () => {
      const { add, at } = setUp();
      const tiling = add(cornered(new TilingSprite(checks(), 80, 80)));
      expect(tileAt(at, 0, 0)).toBe('blue yellow lime clear');
      tiling.setTileOffset(2e12 + 7, -2e12 + 6);
      expect(tileAt(at, 7, 6)).toBe('blue yellow lime clear');
      expect([at(9, 8), at(15, 14)]).toEqual(['lime', 'lime']);
      tiling.setTileOffset(0, 0);
      tiling.flippedX = true;
      expect(tileAt(at, 0, 0)).toBe('yellow blue clear lime');
      tiling.flippedX = false;
      tiling.setTileScale(2, 1);
      expect(tileAt(at, 0, 0)).toBe('blue blue lime lime');
      tiling.setColor(255, 0, 0);
      expect(at(30, 15)).toBe('red');
      tiling.setSpriteFrame(frameOf(['w']));
      expect(at(30, 5)).toBe('red');
    });

    test('is in step, far from its own origin, when a million units wide', () => {
      const { add, at } = setUp();
      add(new TilingSprite(checks(), 1e6, 1e6));
      expect(tileAt(at, 40, 40)).toBe('blue yellow lime clear');
    });

    test('is not blurred in pixel art', () => {
      const easel = setUp({ pixelArt: true });
      easel.add(new TilingSprite(frameOf(['by', 'yb'], { cell: 1 }), 80, 80), 50.3, 50.3).setTileScale(3.3);
      expect(colorsNearMiddle(easel, 30).toSorted()).toEqual(['0,0,255,255', '255,255,0,255']);
    });
  });

  test('a button takes sprite frames as its faces, and their untrimmed size', () => {
    const { add, at } = setUp();
    const normal = frameOf(['....', '.gg.', '.gg.', '....'], { trimmed: true, rotated: true, scale: 2 });
    const button = add(new Button({ normal, disabled: frameOf(['bb', 'bb']) }), 50, 50);
    expect([button.getContentSize(), at(50, 50), at(56, 50)]).toEqual([size(16, 16), 'lime', 'clear']);
    button.enabled = false;
    expect([at(50, 50), at(55, 50)]).toEqual(['blue', 'blue']);
  });
}
