// Pixel tests of tile maps that hold on every back end.
import { describe, expect, onTestFinished, test } from 'vitest';
import { Camera, LayerColor, Node, TileLayer, gridAtlas } from 'zelkova2d';
import { distance, easelOn } from '../nodes/easel';
import { seededRandom } from '../support/random';
import {
  blocks,
  filled,
  FLIP_DIAGONAL,
  FLIP_X,
  FLIP_Y,
  floorTile,
  makeMap,
  objectLayer,
  tileLayer,
} from './maps';

const WATER = { tiles: [{ id: 0, animation: [0, 1, 2].map((tileid) => ({ tileid, duration: 100 })) }] };

/** @param backEnd - Gives the options that put a new stage on a back end. */
export function defineMapTests(createCanvas, backEnd) {
  function setUp(options = {}) {
    const easel = easelOn(createCanvas, { ...backEnd(), ...options });
    onTestFinished(() => easel.stage.dispose());
    return easel;
  }

  /** The gids 1 to 4. */
  const four = () => blocks(createCanvas, [['red', 'lime', 'blue', 'yellow']]);

  describe('a tile map', () => {
    test.each([
      [599, false],
      [600, false],
      [599, true],
      [600, true],
    ])('shows no seam and no neighbouring tile at a height of %i, with pixelArt %s', (height, pixelArt) => {
      const { stage, canvas, add } = setUp({ width: 40, height, pixelArt });
      const sheet = blocks(
        createCanvas,
        filled(3, 3, (x, y) => (x === 1 && y === 1 ? 'lime' : 'red')),
        16,
      );
      const world = add(new Node());
      const tiles = gridAtlas(sheet, { frameWidth: 16, frameHeight: 16 });
      world.addChild(new TileLayer({ tiles, cells: filled(200, 200, 5) }));
      const camera = world.addChild(new Camera());
      for (const [step, zoom] of [1, 1, 0.37, 0.75, 1.5, 2.13, 3, 1.1].entries()) {
        camera.attr({ x: 1500 + step * 3.37, y: 1500.5 - step * 0.77, rotation: step === 7 ? 20 : 0 });
        camera.zoom = zoom;
        stage.step(1 / 60);
        const { data } = canvas.getContext('2d').getImageData(0, 0, 40, height);
        const flawed = data.filter((value, i) => Math.abs(value - (i % 2) * 255) > 1);
        expect(flawed.length, `at zoom ${zoom}`).toBe(0);
      }
    });

    // Corners in reading order. Lying on its side, it is 64 wide and 32 high.
    test.each([
      ['none', 0, 'red lime blue yellow'],
      ['x', FLIP_X, 'lime red yellow blue'],
      ['y', FLIP_Y, 'blue yellow red lime'],
      ['x and y', FLIP_X + FLIP_Y, 'yellow blue lime red'],
      ['diagonal', FLIP_DIAGONAL, 'red blue lime yellow'],
      ['diagonal and x', FLIP_DIAGONAL + FLIP_X, 'blue red yellow lime'],
      ['diagonal and y', FLIP_DIAGONAL + FLIP_Y, 'lime yellow red blue'],
      ['all', FLIP_DIAGONAL + FLIP_X + FLIP_Y, 'yellow lime blue red'],
    ])("stands a tall tile on its cell's bottom left, with the flips %s", async (_, flips, corners) => {
      const { add, at, painted } = setUp();
      const image = blocks(
        createCanvas,
        [
          ['red', 'lime'],
          ['blue', 'yellow'],
        ],
        16,
        32,
      );
      const layers = [
        tileLayer('tall', [
          [0, 0, 0],
          [0, 1 + flips, 0],
          [0, 0, 0],
        ]),
      ];
      add(
        await makeMap(image, {
          tilewidth: 32,
          tileheight: 32,
          tileset: { tilewidth: 32, tileheight: 64 },
          layers,
        }),
      );
      const [right, top] = flips & FLIP_DIAGONAL ? [96, 64] : [64, 96];
      expect(painted()).toEqual({ left: 32, bottom: 32, right, top });
      expect([at(36, top - 4), at(right - 4, top - 4), at(36, 36), at(right - 4, 36)].join(' ')).toBe(
        corners,
      );
    });

    test.each([false, true])(
      'draws a large tile when only its overhang is in view, with ySort %s',
      async (ySort) => {
        const { add, painted } = setUp();
        const fields = { tileset: { tilewidth: 70, tileheight: 70 }, layers: [tileLayer('big', [[1]])] };
        const map = add(await makeMap(blocks(createCanvas, [['red']], 70), fields), -65, -60);
        map.getLayer('big').ySort = ySort;
        expect(painted()).toEqual({ left: 0, bottom: 0, right: 5, top: 10 });
      },
    );

    test("adds nested groups' offsets, multiplies their opacity and tint, and hides with them", async () => {
      const { add, painted, channelsAt } = setUp();
      const group = (fields, ...layers) => ({ type: 'group', layers, ...fields });
      const inner = tileLayer('inner', [[4]], { offsetx: 1, offsety: 2, opacity: 0.8 });
      const layers = [
        group(
          { offsetx: 20, offsety: 30, opacity: 0.5 },
          group({ offsetx: 5, offsety: 6, tintcolor: '#ff00ff' }, inner),
        ),
        group({ visible: false }, group({}, tileLayer('hidden', [[2]]))),
      ];
      add(await makeMap(four(), { layers }));
      expect(painted()).toEqual({ left: 26, bottom: 52, right: 36, top: 62 });
      expect(distance(channelsAt(30, 55), [255, 0, 0, 102])).toBeLessThan(3);
    });

    test('mixes a layer by its blend mode', async () => {
      const { add, at } = setUp();
      add(
        await makeMap(four(), {
          layers: [tileLayer('low', [[1]]), tileLayer('high', [[2]], { mode: 'add' })],
        }),
      );
      expect(at(5, 5)).toBe('yellow');
    });

    test.each(['its layer', 'a group', 'a parent that it joins'])(
      'puts a hero behind a tall tile above its base and in front below, in %s',
      async (place) => {
        const { stage, add, at } = setUp();
        const layer = tileLayer(
          'trees',
          filled(10, 10, (column, row) => +(column === 4 && row === 6)),
        );
        const fields = {
          tileset: { tileheight: 40 },
          layers: [{ type: 'group', name: 'all', layers: [layer] }],
        };
        const ySort = { 'its layer': 'trees', 'a group': 'all' }[place];
        const map = await makeMap(blocks(createCanvas, [['lime']], 10, 40), fields, { ySort });
        const world = add(new Node());
        world.addChild(map).pickable = false;
        world.ySort = true;
        if (!ySort) for (const node of [map, ...map.getLayers()]) node.joinsYSort = true;
        const hero = (ySort ? map.getLayer(ySort) : world).addChild(new LayerColor('red', 20, 20), 0, 'hero');
        hero.pickable = true;

        hero.setPosition(35, 31);
        expect([at(45, 40), at(37, 40)]).toEqual(['lime', 'red']);
        expect(stage.hitTest(45, 40).name).toBe('trees');
        expect(stage.hitTest(37, 40).name).toBe('hero');
        const trees = map.getLayer('trees');
        expect(stage.explainOrder(hero, trees).front.name).toBe('trees');

        hero.y = 29;
        expect(at(45, 40)).toBe('red');
        expect(stage.hitTest(45, 40).name).toBe('hero');
        expect(stage.explainOrder(hero, trees).front.name).toBe('hero');
      },
    );

    test('draws a hero over flat tiles and objects, and behind the rest of their layer', async () => {
      const { stage, add, at } = setUp();
      const layers = [
        tileLayer(
          'things',
          filled(10, 10, (column, row) => (row === 6 && column < 2 ? column + 1 : 0)),
        ),
        objectLayer('rugs', [{ gid: 1, x: 20, y: 70, width: 10, height: 10 }]),
      ];
      const fields = {
        tileset: { tiles: [{ id: 0, type: 'dock' }] },
        layers: [{ type: 'group', name: 'all', layers }],
      };
      const map = add(await makeMap(four(), fields, { ySort: 'all' }));
      const hero = map.getLayer('all').addChild(new LayerColor('blue', 30, 4), 0, 'hero');
      hero.attr({ y: 34, pickable: true });
      const seen = () => [5, 15, 25].map((x) => `${at(x, 35)} ${stage.hitTest(x, 35) === hero}`);
      expect(seen()).toEqual(['red false', 'lime false', 'red false']);
      map.setFlat({ className: 'dock' });
      expect(seen()).toEqual(['blue true', 'lime false', 'blue true']);
      expect([at(5, 31), stage.hitTest(5, 31).name]).toEqual(['red', 'things']);
      map.getLayer('things').setTileAt(1, 6, 1);
      expect([at(15, 35), at(15, 31)]).toEqual(['blue', 'red']);
    });

    test.each(
      ['isometric', 'hexagonal', 'orthogonal'].flatMap((grid) => [
        [grid, false],
        [grid, true],
      ]),
    )('shows no seam in an %s floor with ySort %s, at any zoom or turn', (orientation, ySort) => {
      const { stage, add, count } = setUp({ background: 'red' });
      const world = add(new Node());
      const tiles = floorTile(createCanvas, orientation);
      const layer = world
        .addChild(new TileLayer({ tiles, orientation, cells: filled(70, 70, 1) }))
        .attr({ ySort });
      const camera = world.addChild(new Camera());
      camera.lookAt({ x: layer.width / 2 + 0.3, y: layer.height / 2 + 0.6 });
      for (const [zoom, rotation, pixelArt] of [
        [1, 0],
        [0.7, 0],
        [1.37, 0],
        [2, 0],
        [0.3, 0],
        [1, 3],
        [0.7, 40],
        [1.37, 0, true],
        [1.37, 3, true],
      ]) {
        camera.attr({ zoom, rotation });
        stage.pixelArt = pixelArt;
        expect(
          count((red) => red > 2),
          `zoom ${zoom}, turned ${rotation}, ${pixelArt}`,
        ).toBe(0);
      }
    });

    test('puts a floor that is too wide for one picture together in pieces, with no seam between', () => {
      const { stage, canvas, add } = setUp({ width: 1300, height: 20, background: 'red' });
      const tiles = floorTile(createCanvas, 'isometric');
      add(new TileLayer({ tiles, orientation: 'staggered', cells: filled(90, 12, 1) }), -20.3, -20).scale =
        0.55;
      stage.render();
      const { data } = canvas.getContext('2d').getImageData(0, 0, 1300, 20);
      expect(data.filter((value, i) => i % 4 === 0 && value > 2).length).toBe(0);
    });

    test.each([false, true])(
      'repaints an edit of a zoomed floor as a whole frame would, with ySort %s',
      (ySort) => {
        const { stage, add, pixels } = setUp({ background: 'red' });
        const layer = new TileLayer({
          tiles: floorTile(createCanvas, 'isometric'),
          orientation: 'staggered',
          cells: filled(5, 14, 1),
        });
        add(layer, -10.3, -10).attr({ ySort, scale: 1.37 });
        const before = pixels();
        layer.setTileAt(1, 8, 0);
        const patched = pixels();
        stage.invalidate();
        expect(pixels().filter((value, i) => Math.abs(value - patched[i]) > 2).length).toBe(0);
        expect(patched.filter((value, i) => value !== before[i]).length).toBeGreaterThan(500);
      },
    );

    test.each([
      { opacity: 128 },
      { blendMode: 'add', color: '#404040' },
      { blendMode: 'multiply', color: '#808080' },
    ])('mixes overlapping tiles alike upright and turned, with %o', (look) => {
      const { add, channelsAt } = setUp({ background: '#808080' });
      const tiles = gridAtlas(blocks(createCanvas, [['white']], 40), { frameWidth: 40, frameHeight: 40 });
      const layer = add(new TileLayer({ tiles, cells: [[1, 1]], tileWidth: 20 })).attr(look);
      const upright = [...channelsAt(10, 20), ...channelsAt(30, 20)];
      layer.rotation = 0.01;
      expect(distance([...channelsAt(10, 20), ...channelsAt(30, 20)], upright)).toBeLessThan(3);
    });

    test.each([
      ['a global z', (layer) => (layer.globalZOrder = 1)],
      ['a flash', (layer) => layer.setFlash('blue', 0.5)],
      ['a flash and isolation', (layer) => layer.attr({ flashAmount: 0.5, isolated: true })],
      ['a blend mode', (layer) => (layer.blendMode = 'add')],
    ])('looks the same with and without ySort, given %s', (_, change) => {
      const [plain, ...sorted] = ['never', 'first', 'last'].map((when) => {
        const { add, channelsAt } = setUp({ background: '#000080' });
        const tiles = gridAtlas(four(), { frameWidth: 10, frameHeight: 10 });
        const layer = add(new TileLayer({ tiles, cells: [[1, 2]] })).attr({ ySort: when === 'first' });
        add(new LayerColor('white', 10, 10));
        change(layer);
        layer.ySort = when !== 'never';
        return [...channelsAt(5, 5), ...channelsAt(15, 5)];
      });
      for (const each of sorted) expect(distance(each, plain)).toBeLessThan(2);
    });

    test('draws and finds a chunk at negative coordinates, beside a layer with no chunks', async () => {
      const { add, painted } = setUp();
      const data = filled(16, 16, (column, row) => +(column === 2 && row === 13)).flat();
      const layers = [
        { type: 'tilelayer', name: 'above', chunks: [{ x: 0, y: -16, width: 16, height: 16, data }] },
        { type: 'tilelayer', name: 'empty', chunks: [] },
      ];
      const map = add(await makeMap(four(), { infinite: true, layers }));
      expect(painted()).toEqual({ left: 20, bottom: 20, right: 30, top: 30 });
      expect(map.pointToCell({ x: 25, y: 25 })).toEqual({ column: 2, row: -3 });
      expect(map.getLayer('above').getTileAt(2, -3).gid).toBe(1);
      expect(map.getLayer('empty').getTileAt(2, -3)).toBeNull();

      map.getLayer('empty').setTileAt(-3, 1, 2);
      map.setPosition(50, 50);
      expect(painted()).toEqual({ left: 20, bottom: 30, right: 80, top: 80 });
    });

    test('shows the same frame of water that scrolled out and back as of water that stayed', async () => {
      const { stage, add, at } = setUp();
      const layers = [
        tileLayer(
          'sea',
          filled(19, 1, (column) => +(column % 9 === 0)),
        ),
      ];
      const map = add(await makeMap(four(), { tileset: WATER, layers }));
      expect([at(5, 5), at(95, 5)]).toEqual(['red', 'red']);
      map.x = -90;
      stage.step(0.15);
      expect([at(5, 5), at(95, 5)]).toEqual(['lime', 'lime']);
      stage.step(0.1);
      expect([at(5, 5), at(95, 5)]).toEqual(['blue', 'blue']);
      map.x = 0;
      expect([at(5, 5), at(95, 5)]).toEqual(['blue', 'blue']);
    });

    test('hangs a rectangle from its top left, and stands a tile object on its bottom left', async () => {
      const { stage, add, at, painted } = setUp();
      const place = { x: 30, y: 40, width: 20, height: 30 };
      const objects = [
        { name: 'box', ...place },
        { name: 'tile', gid: 1, ...place },
      ];
      const map = add(await makeMap(four(), { tileset: WATER, layers: [objectLayer('things', objects)] }));
      expect(map.getObject('box')).toMatchObject({
        x: 30,
        y: 30,
        width: 20,
        height: 30,
        position: { x: 30, y: 60 },
      });
      expect(map.getObject('tile')).toMatchObject({
        x: 30,
        y: 60,
        width: 20,
        height: 30,
        position: { x: 30, y: 60 },
      });
      expect(painted()).toEqual({ left: 30, bottom: 60, right: 50, top: 90 });
      stage.step(0.15);
      expect(at(40, 70)).toBe('lime');
    });

    test('draws a text object inside its box', async () => {
      const { add, painted } = setUp();
      const text = {
        text: 'HHHHHHHHHHHH',
        pixelsize: 20,
        color: '#ff0000',
        valign: 'bottom',
        underline: true,
      };
      add(
        await makeMap(four(), {
          layers: [objectLayer('signs', [{ x: 10, y: 10, width: 50, height: 60, text }])],
        }),
      );
      const { left, right, bottom, top } = painted();
      expect(distance([left, right, bottom, top], [10, 60, 32, 50])).toBeLessThan(4);
    });

    test.each([
      ['plain', {}],
      ['y-sorted', { ySort: true }],
      ['cached', { cached: true }],
      ['turned', { rotation: 10 }],
      ['y-sorted and cached', { ySort: true, cached: true }],
    ])('shows each edit and animation of a %s layer as a fresh map would', async (_, attributes) => {
      const random = seededRandom(5);
      const [edited, fresh] = [setUp({ pixelArt: true }), setUp({ pixelArt: true })];
      const cells = filled(10, 10, () => random.below(4));
      const image = blocks(createCanvas, [['red', 'lime', 'blue', 'yellow']], 10, 16);
      const show = async ({ add }) => {
        const fields = { tileset: { ...WATER, tileheight: 16 }, layers: [tileLayer('all', cells)] };
        return add(await makeMap(image, fields))
          .getLayer('all')
          .attr(attributes);
      };
      const layer = await show(edited);
      for (const [round, count] of [0, 1, 3, 400, 1].entries()) {
        for (let i = 0; i < count; i++) {
          const [column, row] = [random.below(10), random.below(10)];
          cells[row][column] = random.pick([0, 1, 2, 3, 4 + FLIP_DIAGONAL]);
          layer.setTileAt(column, row, cells[row][column]);
        }
        edited.stage.step(0.07);
        fresh.stage.root.removeAllChildren();
        await show(fresh);
        fresh.stage.step(0.07 * (round + 1));
        const expected = fresh.pixels();
        expect(
          edited.pixels().filter((value, i) => Math.abs(value - expected[i]) > 2).length,
          `round ${round}`,
        ).toBe(0);
      }
    });
  });
}
