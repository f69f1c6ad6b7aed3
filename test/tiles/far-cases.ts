// Pixel tests of maps seen from afar that hold on every back end.
import { describe, expect, onTestFinished, test } from 'vitest';
import { Camera, Node, TileLayer, gridAtlas, snapshot } from 'zelkova2d';
import { distance, easelOn } from '../nodes/easel';
import { seededRandom } from '../support/random';
import { blocks, filled, FLIP_DIAGONAL, FLIP_X, FLIP_Y, floorTile, makeMap, tileLayer } from './maps';

const mostApart = (one, other) =>
  one.reduce((most, value, i) => Math.max(most, Math.abs(value - other[i])), 0);

/** @param backEnd - Gives the options that put a new stage on a back end. */
export function defineFarTests(createCanvas, backEnd) {
  function setUp(options = {}) {
    const easel = easelOn(createCanvas, { ...backEnd(), background: 'black', ...options });
    onTestFinished(() => easel.stage.dispose());
    return easel;
  }

  function addWithCamera(add, layer) {
    const world = add(new Node());
    world.addChild(layer);
    const camera = world.addChild(new Camera());
    camera.lookAt({ x: layer.width / 2 + 0.3, y: layer.height / 2 + 0.6 });
    return camera;
  }

  /** Three tiles of 16 by 32, which each look otherwise in every flip. */
  const tallTiles = () =>
    blocks(
      createCanvas,
      [
        ['red', 'lime', 'white', 'transparent', 'blue', 'blue'],
        ['blue', 'yellow', 'cyan', 'red', 'transparent', 'white'],
      ],
      8,
      16,
    );

  /** What a node shows at its own size, on black, with each four by four pixels averaged. */
  function quarterOf(node) {
    const { source } = snapshot(node, { rect: { x: 0, y: 0, width: 400, height: 400 } });
    const { data } = source.getContext('2d').getImageData(0, 0, 400, 400);
    const means = new Float32Array(100 * 100 * 4).map((_, i) => (i % 4 === 3 ? 255 : 0));
    for (let at = 0; at < 400 * 400; at++) {
      const to = (Math.floor(at / 1600) * 100 + ((at % 400) >> 2)) * 4;
      for (let i = 0; i < 3; i++) means[to + i] += (data[at * 4 + i] * data[at * 4 + 3]) / 255 / 16;
    }
    return means;
  }

  describe('a map from afar', () => {
    test.each([
      ['square', {}],
      ['square, drawn leftward and up', { renderorder: 'left-up' }],
      ['y-sorted', {}, 'all'],
      ['isometric', { orientation: 'isometric' }],
      ['staggered', { orientation: 'staggered', staggeraxis: 'x', staggerindex: 'even' }],
      ['hexagonal', { orientation: 'hexagonal', staggeraxis: 'y', staggerindex: 'odd', hexsidelength: 8 }],
    ])('is the mean of its pixels from close by, when %s', async (name, grid, ySort) => {
      const random = seededRandom(3);
      const flips = [0, FLIP_X, FLIP_Y, name === 'hexagonal' ? 0 : FLIP_DIAGONAL];
      const cells = filled(60, 60, () => (random.below(3) ? 1 + random.below(3) + random.pick(flips) : 0));
      const tileset = { tilewidth: 16, tileheight: 32, tileoffset: { x: 4, y: -8 } };
      const fields = { ...grid, tilewidth: 16, tileheight: 16, tileset, layers: [tileLayer('all', cells)] };
      const map = await makeMap(tallTiles(), fields, { ySort });
      const { add, pixels } = setUp();
      const expected = quarterOf(map);
      add(map).scale = 0.25;
      expect(mostApart(pixels(), expected)).toBeLessThan(3);
    });

    test.each([false, true])('has no moiré, with pixelArt %s', (pixelArt) => {
      const { add, pixels } = setUp({ pixelArt });
      const stripes = blocks(createCanvas, [['black', 'white', 'white', 'white']], 2, 8);
      const tiles = gridAtlas(stripes, { frameWidth: 8, frameHeight: 8 });
      const camera = addWithCamera(add, new TileLayer({ tiles, cells: filled(300, 300, 1) }));
      for (const zoom of [0.125, 0.11, 0.05]) {
        camera.attr({ zoom, x: camera.x + 1.7 });
        const grey = pixels().map((_, i) => (i % 4 === 3 ? 255 : 191));
        expect(mostApart(pixels(), grey), `at zoom ${zoom}`).toBeLessThan(3);
      }
    });

    test.each([
      ['orthogonal', false, 1],
      ['isometric', false, 2],
      ['isometric', true, 1],
      ['staggered', false, 1],
      ['hexagonal', true, 1],
    ])('has no seam or hole in any frame: %s, ySort %s, pixel ratio %i', (orientation, ySort, pixelRatio) => {
      const { stage, canvas, add } = setUp({ background: 'red', pixelRatio, width: 60, height: 60 });
      const tiles = floorTile(createCanvas, orientation === 'staggered' ? 'isometric' : orientation);
      const layer = new TileLayer({ tiles, orientation, cells: filled(400, 400, 1) });
      const camera = addWithCamera(add, layer.attr({ ySort, opacity: 128, color: '#ff80ff' }));
      for (const [zoom, rotation] of [
        [0.23, 0],
        [0.17, 33],
        [0.03, 0],
        [0.06, 3],
      ]) {
        camera.attr({ zoom, rotation });
        stage.step(1 / 60);
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        const even = data.map((_, i) => [127, 64, 0, 255][i % 4]);
        expect(mostApart(data, even), `at zoom ${zoom}`).toBeLessThan(4);
      }
    });

    test.each([
      ['plain', {}],
      ['y-sorted', { ySort: true }],
      ['cached', { cached: true }],
      ['turned', { rotation: 10 }],
      ['very far', { scale: 0.02 }],
    ])('shows each edit and animation of a %s infinite layer as a fresh map would', async (_, attributes) => {
      const random = seededRandom(5);
      const [edited, fresh] = [setUp(), setUp()];
      const image = blocks(createCanvas, [['red', 'lime', 'blue', 'yellow']], 10, 16);
      const animation = [0, 1, 2].map((tileid) => ({ tileid, duration: 100 }));
      const data = filled(16, 16, () => random.below(4)).flat();
      const layers = [
        { type: 'tilelayer', name: 'all', chunks: [{ x: 0, y: 0, width: 16, height: 16, data }] },
      ];
      const show = async ({ add }) => {
        const fields = { infinite: true, tileset: { tiles: [{ id: 0, animation }], tileheight: 16 }, layers };
        return add(await makeMap(image, fields), 40, 40)
          .getLayer('all')
          .attr({ scale: 0.23, ...attributes });
      };
      const layer = await show(edited);
      const edits = [];
      for (const [round, count] of [0, 1, 3, 400, 1].entries()) {
        for (let i = 0; i < count; i++) {
          edits.push([
            random.below(40) - 15,
            random.below(40) - 10,
            random.pick([0, 1, 2, 3, 4 + FLIP_DIAGONAL]),
          ]);
          layer.setTileAt(...edits.at(-1));
        }
        edited.stage.step(0.07);
        fresh.stage.root.removeAllChildren();
        const again = await show(fresh);
        for (const edit of edits) again.setTileAt(...edit);
        fresh.stage.step(0.07 * (round + 1));
        expect(mostApart(edited.pixels(), fresh.pixels()), `round ${round}`).toBeLessThan(3);
      }
    });

    test('follows its texture, and puts flat tiles under the others', () => {
      const { add, at, channelsAt } = setUp();
      const image = blocks(createCanvas, [['red', 'blue']], 8, 16);
      const tiles = gridAtlas(image, { frameWidth: 8, frameHeight: 16 });
      const cells = filled(50, 50, (_, row) => 1 + (row % 2));
      const layer = add(new TileLayer({ tiles, cells, tileHeight: 8 })).attr({ scale: 0.25, ySort: true });
      expect(distance(channelsAt(50, 50), channelsAt(50, 52))).toBe(255);
      layer.setFlat({ gid: 1 });
      expect([at(50, 50), at(50, 52)]).toEqual(['blue', 'blue']);
      const context = image.source.getContext('2d');
      context.fillStyle = 'lime';
      context.fillRect(8, 0, 8, 16);
      image.invalidate();
      expect(at(50, 50)).toBe('lime');
    });
  });
}
