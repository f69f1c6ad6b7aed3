// The compositor against the ordinary path, node by node, and the seams that either could leave.
import { describe, expect, onTestFinished, test } from 'vitest';
import * as z from 'zelkova2d';
import { galleryOn } from './compositor-gallery.js';
import { ENGINE } from './engine.js';
import { expectAlike, unlikenesses } from './likeness.js';
import { pixelsOf } from './random-game.js';

const CELL = 40;
/** A canvas may place an antialiased edge only to a quarter of a pixel, and so be off by an eighth. */
const LIMITS = { tolerance: 32 };
const COLUMNS = 8;
const SIZE = { width: CELL * COLUMNS, height: CELL * 6 };

export function compositorLikeness(createCanvas) {
  const { kinds, paint } = galleryOn(createCanvas);
  const flat = (color, side = 8) =>
    paint(side, side, (pen) => ((pen.fillStyle = color), pen.fillRect(0, 0, side, side)));

  function open(options) {
    const canvas = createCanvas(1, 1);
    const stage = new z.Stage({ canvas, ...SIZE, pixelRatio: 1, ...options });
    onTestFinished(() => stage.dispose());
    return { stage, canvas, look: () => (stage.render(), pixelsOf(canvas)) };
  }

  /** Each node lies over a stripe, which leaves part of its cell clear. */
  function gallery({ rotation = 0, behindDrawing = false, ...options }) {
    const { stage, canvas, look } = open(options);
    const world = stage.root.addChild(new z.Node().attr({ rotation }));
    for (let y = 6; y < SIZE.height; y += CELL)
      world.addChild(new z.LayerColor('#b96', SIZE.width, 18)).y = y;
    if (behindDrawing)
      world.addChild(new z.CanvasNode({ height: 99, draw: (pen) => pen.fillRect(30, 0, 9, 90) }));
    const nodes = Object.values(kinds).map((make, i) =>
      world
        .addChild(make())
        .attr({ x: ((i % COLUMNS) + 0.5) * CELL + 0.25, y: (Math.floor(i / COLUMNS) + 0.5) * CELL }),
    );
    return { stage, canvas, look, nodes };
  }

  test.each([
    {},
    { background: '#345' },
    { pixelArt: true },
    { pixelRatio: 2 },
    { rotation: 3, background: '#345' },
    { behindDrawing: true },
  ])('every kind of node looks as it does on the ordinary path, with %o', (options) => {
    const [composited, plain] = ['always', 'never'].map((compositor) => gallery({ ...options, compositor }));
    // Firefox's canvas smooths pixel art that is shrunk.
    const outliers = ENGINE === 'firefox' && options.pixelArt ? 4 : 0;
    expectAlike(plain.look(), composited.look(), plain.canvas.width, { ...LIMITS, outliers });
    const { batched, unbatched, drawn } = composited.stage.stats;
    const ownDrawings = options.behindDrawing ? 1 : 0;
    expect([batched, unbatched]).toEqual([
      composited.stage.getDrawnNodes().length - ownDrawings,
      ownDrawings,
    ]);
    expect(plain.stage.stats).toMatchObject({ batched: 0, unbatched: drawn });
  });

  test('that comparison fails if any one node is hidden', () => {
    const [composited, plain] = ['always', 'never'].map((compositor) => gallery({ compositor }));
    const reference = plain.look();
    const names = Object.keys(kinds);
    const unnoticed = names.filter((_, i) => {
      composited.nodes.forEach((node, other) => (node.visible = other !== i));
      return !unlikenesses(reference, composited.look(), SIZE.width, LIMITS).length;
    });
    expect(unnoticed).toEqual([]);
  });

  test('kept pictures survive a change of path', () => {
    const { stage, look } = gallery({ compositor: 'never' });
    const reference = look();
    const fresh = gallery({ compositor: 'always' });
    fresh.look();
    [stage.compositor, fresh.stage.compositor] = ['always', 'never'];
    for (const scene of [{ stage, look }, fresh]) {
      scene.stage.invalidate();
      expectAlike(reference, scene.look(), SIZE.width, LIMITS);
    }
  });

  describe.each(['always', 'never'])('with compositor %s', (compositor) => {
    /** How many pixels in the middle of the stage are not pure blue. */
    function gapsIn(node, options = {}) {
      const { stage, look } = open({ compositor, background: '#f00', ...options });
      stage.root.addChild(node);
      const pixels = look();
      let gaps = 0;
      for (let y = 60; y < 200; y++)
        for (let x = 60, at = (y * SIZE.width + x) * 4; x < 260; x++, at += 4)
          gaps += +(pixels[at] > 1 || pixels[at + 2] < 254);
      return gaps;
    }

    test.each([
      [1, 0],
      [1.37, 0],
      [0.7, 0],
      [1.37, 3],
    ])('no seam shows at scale %f, turned by %i', (scale, rotation) => {
      const place = { x: 160.3, y: 140.6, scale, rotation };
      const blue = flat('#00f');
      const cells = Array.from({ length: 60 }, () => Array(60).fill(1));
      const map = new z.Node().attr(place);
      map
        .addChild(new z.TileLayer({ tiles: z.gridAtlas(blue, { frameWidth: 8, frameHeight: 8 }), cells }))
        .setPosition(-240, -240);
      const kept = new z.Node().attr({ ...place, cached: true });
      kept.addChild(new z.LayerColor('#00f', 900, 900)).setPosition(-450, -450);
      const clipped = new z.ClippingNode(new z.Path().circle({ x: 0, y: 0 }, 220)).attr(place);
      clipped.addChild(new z.Sprite(blue)).setScale(60);
      const slices = new z.NineSliceSprite(
        blue,
        { left: 3, right: 3, top: 3, bottom: 3 },
        { width: 400, height: 400 },
      );
      const nodes = [new z.TilingSprite(blue, 500, 500).attr(place), map, kept, clipped, slices.attr(place)];
      expect(nodes.map((node) => gapsIn(node))).toEqual([0, 0, 0, 0, 0]);
      expect(gapsIn(new z.Node())).toBe(140 * 200);
    });

    test.each([1, 3.3])(
      'a tiling that ends on the edge of a tile shows none of the next, at scale %f',
      (scale) => {
        // The far edges of a tile are red, and the tiling is drawn so that only its left and bottom edges are in view.
        const tile = paint(8, 8, (pen) => {
          pen.fillStyle = '#f00';
          pen.fillRect(0, 0, 8, 8);
          pen.fillStyle = '#00f';
          pen.fillRect(0, 1, 7, 7);
        });
        const reds = [0.3, 0.7].map((part) => {
          const { stage, look } = open({ compositor, width: 8, height: 8 });
          const place = { anchorX: 0, anchorY: 0, x: 3 + part, y: 3 + part, scale };
          stage.root.addChild(new z.TilingSprite(tile, 24, 24).attr(place));
          const pixels = look();
          expect(pixels[7 * 4 + 2]).toBe(255);
          return pixels.filter((value, i) => i % 4 === 0 && value > 8).length;
        });
        expect(reds).toEqual([0, 0]);
      },
    );

    test('a shrunk tiling does not sparkle', () => {
      const stripes = paint(8, 8, (pen) => {
        pen.fillStyle = '#fff';
        pen.fillRect(0, 0, 8, 8);
        pen.fillStyle = '#000';
        pen.fillRect(0, 0, 2, 8);
      });
      const { stage, look } = open({ compositor, width: 20, height: 20 });
      const node = stage.root.addChild(new z.TilingSprite(stripes, 400, 400).attr({ scale: 1 / 8, y: 10 }));
      for (node.x = 10; node.x < 11; node.x += 0.125) expect(Math.abs(look()[4 * 210] - 191)).toBeLessThan(4);
    });
  });
}
