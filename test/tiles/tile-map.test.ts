// What game code can ask of a map and its layers, and the work that they do.
import { createCanvas } from '@napi-rs/canvas';
import { describe, expect, test, vi } from 'vitest';
import {
  Camera,
  explainVisibility,
  gridAtlas,
  loadTileMap,
  Node,
  Scene,
  slideTransition,
  Stage,
  TileLayer,
  TileMap,
} from 'zelkova2d';
import { QuadList } from '../../src/draw/quad-list';
import { currentStamp } from '../../src/draw/stamp';
import { CanvasBackend } from '../../src/render/canvas/backend';
import { expectCode } from '../support/errors';
import { collect } from '../support/garbage';
import {
  asUrl,
  blocks,
  filled,
  FLIP_DIAGONAL,
  FLIP_X,
  makeMap,
  mapFile,
  objectLayer,
  tileLayer,
} from './maps';

const image = blocks(createCanvas, [['red', 'lime', 'blue', 'yellow']]);
const tiles = gridAtlas(image, { frameWidth: 10, frameHeight: 10 });
const boxOf = ({ x, y, width, height }) => [x, y, width, height];

describe('cells', () => {
  test('an edit changes one map only, and keeps its flips', async () => {
    const tileset = { tiles: [{ id: 2, type: 'wall', properties: [{ name: 'hp', type: 'int', value: 3 }] }] };
    const data = await loadTileMap(asUrl(mapFile({ tileset, layers: [tileLayer('all', [[1, 2]])] })), {
      image,
    });
    const [edited, other] = [new TileMap(data), new TileMap(data)];
    const layer = edited.getLayer('all');
    layer.setTileAt(0, 0, edited.getTile('wall'), { flippedX: true });
    layer.setTileAt(1, 0, null);
    expect(layer.getTileAt(0, 0)).toMatchObject({ gid: 3, className: 'wall', properties: { hp: 3 } });
    expect([0, 1, 2].map((column) => layer.getGidAt(column, 0))).toEqual([3 + FLIP_X, 0, 0]);
    expect([0, 1].map((column) => other.getLayer('all').getGidAt(column, 0))).toEqual([1, 2]);
  });

  test('a bad call says why, and changes nothing', async () => {
    const map = await makeMap(image, { layers: [tileLayer('Ground', [[1, 2]]), objectLayer('Things', [])] });
    expect(expectCode('INVALID_ARGUMENT', () => map.getLayer('Things').getTileAt(0, 0)).message).toMatch(
      /Things.*no cells/,
    );
    const layer = map.getLayer('Ground');
    expect(expectCode('INVALID_ARGUMENT', () => map.getLayer('ground')).message).toMatch(/It has "Ground"/);
    expect(expectCode('INVALID_ARGUMENT', () => layer.setTileAt(2, 0, 1)).message).toMatch(/2x1 cells/);
    expect(expectCode('INVALID_NUMBER', () => layer.getTileAt(0.5, 0)).message).toMatch(/pointToCell/);
    expectCode('INVALID_ARGUMENT', () => layer.setTileAt(0, 0, 5));
    expectCode('INVALID_ARGUMENT', () => layer.setTileAt(0, 0, 2, { flipX: true }));
    expectCode('INVALID_ARGUMENT', () => new TileMap('town.tmx'));
    expectCode('INVALID_ARGUMENT', () => new TileLayer({ tiles, cells: [[1, 2], [1]] }));
    expect(layer.getGidAt(0, 0)).toBe(1);
  });

  test.each([
    [{}, [16, 40], [48, 24]],
    [{ orientation: 'isometric' }, [48, 40], [48, 24]],
    [{ orientation: 'staggered' }, [16, 24], [64, 16]],
    [{ orientation: 'staggered', staggerAxis: 'x', staggerIndex: 'even' }, [16, 40], [32, 32]],
    [{ orientation: 'hexagonal', hexSideLength: 8 }, [16, 32], [64, 20]],
    [{ orientation: 'hexagonal', hexSideLength: 16, staggerAxis: 'x' }, [16, 48], [40, 24]],
  ])('on the grid %o, a point is in the cell whose outline holds it', (grid, first, middle) => {
    const layer = new TileLayer({ tiles, cells: filled(3, 3, 1), tileWidth: 32, tileHeight: 16, ...grid });
    expect([0, 1].map((i) => Object.values(layer.cellToPoint(i, i)))).toEqual([first, middle]);
    const corner = grid.orientation ? 0.24 : 0.49;
    const offsets = [
      [0, 0],
      [0.49, 0],
      [0, 0.49],
      [corner, corner],
      [corner, -corner],
    ];
    for (const [column, row] of filled(5, 5, (x, y) => [x - 2, y - 2]).flat()) {
      const { x, y } = layer.cellToPoint(column, row);
      for (const [across, up] of offsets.flatMap(([u, v]) => [
        [u, v],
        [-u, -v],
      ]))
        expect(layer.pointToCell({ x: x + across * 32, y: y + up * 16 })).toEqual({ column, row });
    }
  });

  test.each([false, true])("a layer's children are the game's alone, with ySort %s", (ySort) => {
    const stage = new Stage({ canvas: createCanvas(1, 1), width: 40, height: 40 });
    const layer = stage.root.addChild(new TileLayer({ tiles, cells: filled(4, 4, 1) })).attr({ ySort });
    const hero = layer.addChild(new Node());
    stage.render();
    layer.setTileAt(0, 0, 2);
    expect(layer.children).toEqual([hero]);
    for (const child of layer.children) child.destroy();
    layer.setTileAt(1, 0, 3);
    stage.render();
    expect([...stage.canvas.getContext('2d').getImageData(15, 5, 1, 1).data]).toEqual([0, 0, 255, 255]);
  });

  test('a list for ySort is refused by name', async () => {
    const made = makeMap(image, { layers: [tileLayer('all', [[1]])] }, { ySort: ['all'] });
    await expect(made).rejects.toThrow(/ySort must be the name of one layer/);
  });

  test('a layer is hit on its tiles, and the map elsewhere', async () => {
    const stage = new Stage({ width: 100, height: 100 });
    const map = await makeMap(image, {
      layers: [tileLayer('low', [[1, 1, 0]]), tileLayer('high', [[0, 2, 0]])],
    });
    stage.root.addChild(map, 0, 'map');
    expect([5, 15, 25].map((x) => stage.hitTest(x, 5).name)).toEqual(['low', 'high', 'map']);
  });
});

describe('objects and shapes', () => {
  test("objects are found by name, id, class and layer, with their layer's offset and their rotation", async () => {
    const polygon = [
      { x: 0, y: 0 },
      { x: 10, y: 0 },
      { x: 0, y: 20 },
    ];
    const layers = [
      objectLayer('A', [
        { id: 1, name: 'gate', type: 'door', x: 10, y: 20, width: 30, height: 10, rotation: 90 },
      ]),
      objectLayer(
        'B',
        [
          { id: 2, type: 'door', x: 10, y: 20, polygon },
          { id: 3, point: true },
        ],
        { offsetx: 5, offsety: 5 },
      ),
    ];
    const map = await makeMap(image, { layers });
    expect(boxOf(map.getObject('gate'))).toEqual([0, 50, 10, 30]);
    expect(map.getObject(2).points).toEqual([
      { x: 15, y: 75 },
      { x: 25, y: 75 },
      { x: 15, y: 55 },
    ]);
    expect(map.getObjects({ className: 'door' }).map(({ id }) => id)).toEqual([1, 2]);
    expect(map.getObjects({ layer: 'B' }).map(({ kind }) => kind)).toEqual(['polygon', 'point']);
  });

  test('an object on an isometric map lies on its cells', async () => {
    const layers = [objectLayer('A', [{ id: 1, point: true, x: 25, y: 15 }])];
    const map = await makeMap(image, { orientation: 'isometric', tilewidth: 20, layers });
    expect(map.getObject(1).position).toEqual(map.cellToPoint(2, 1));
  });

  test('collision shapes follow flips, offsets, edits and tile objects', async () => {
    const tileset = { tiles: [{ id: 0, objectgroup: { objects: [{ x: 0, y: 0, width: 2, height: 6 }] } }] };
    const layers = [
      tileLayer('walls', [[1, 1 + FLIP_X, 1 + FLIP_DIAGONAL, 2]], { offsetx: 100 }),
      objectLayer('crates', [{ name: 'crate', gid: 1, x: 0, y: 10, width: 20, height: 20 }]),
    ];
    const map = await makeMap(image, { tileset, layers });
    const near = (x, width) => map.getCollisionShapes({ x, y: -1e9, width, height: 2e9 }).map(boxOf);
    expect(near(-1e9, 2e9)).toEqual([
      [100, 4, 2, 6],
      [118, 4, 2, 6],
      [120, 8, 6, 2],
      [0, 8, 4, 12],
    ]);
    expect(near(102, 16)).toEqual([]);

    map.getLayer('walls').setTileAt(1, 0, 0);
    map.getObject('crate').node.x = 110;
    expect(near(102, 18)).toEqual([[110, 8, 4, 12]]);
    map.getObject('crate').node.removeFromParent();
    expect(near(102, 18)).toEqual([]);
  });
});

test('parallax multiplies through groups, lines up at its origin, and can be turned off', async () => {
  const stage = new Stage({ width: 40, height: 40 });
  const layers = [
    { type: 'group', parallaxx: 0.5, layers: [tileLayer('far', [[1]], { parallaxx: 0.5, offsetx: 3 })] },
  ];
  const world = stage.root.addChild(new Node());
  const maps = await Promise.all(
    [true, false].map((parallax) => makeMap(image, { parallaxoriginx: 20, layers }, { parallax })),
  );
  for (const map of maps) world.addChild(map);
  const camera = world.addChild(new Camera());
  const placesAt = (x) => {
    camera.x = x;
    stage.step(0.1);
    return maps.map((map) => camera.fromStage(map.getLayer('far').convertToWorldSpace({ x: 0, y: 0 })).x);
  };
  expect(placesAt(20)).toEqual([3, 3]);
  expect(placesAt(120)).toEqual([78, 3]);
});

test('parallax is right in the first frame of a level, while it slides in, and while time is stopped', async () => {
  const stage = new Stage({ width: 40, height: 40 });
  const level = new Scene();
  const world = level.addChild(new Node());
  const map = world.addChild(await makeMap(image, { layers: [tileLayer('far', [[1]], { parallaxx: 0.5 })] }));
  const camera = world.addChild(new Camera());
  camera.x = 100;
  stage.root.scheduleOnce(() => stage.replaceScene(level, slideTransition(1)));
  const placeAfterStep = () => (stage.step(0.4), map.getLayer('far').x);
  expect([1, 2, 3, 4].map(placeAfterStep)).toEqual(Array(4).fill(expect.closeTo(50)));
  stage.pause();
  camera.x = 200;
  expect([placeAfterStep(), world.x]).toEqual([100, -180]);
});

test.each([false, true])(
  'a map and its layers are explained by their tiles, with ySort %s',
  async (ySort) => {
    const stage = new Stage({ width: 40, height: 40 });
    const map = stage.root.addChild(await makeMap(image, { layers: [tileLayer('all', [[1]])] }));
    const layer = map.getLayer('all').attr({ ySort });
    for (const node of [map, layer]) expect(explainVisibility(node).message).toMatch(/is in view\.$/);
    map.x = 500;
    for (const node of [map, layer]) expect(explainVisibility(node).reason).toBe('offScreen');
  },
);

describe('work', () => {
  const WATER = { tiles: [{ id: 3, animation: [3, 2].map((tileid) => ({ tileid, duration: 100 })) }] };
  const newStage = () => new Stage({ canvas: createCanvas(1, 1), width: 400, height: 300, pixelArt: true });
  const repainted = (stage) =>
    stage.getRepaintedRects().reduce((sum, { width, height }) => sum + width * height, 0);

  /** The quads that a step makes. */
  function quadsIn(stage, seconds) {
    const { fill: realFill } = QuadList.prototype;
    let count = 0;
    const fill = vi.spyOn(QuadList.prototype, 'fill').mockImplementation(function (content, at) {
      count += realFill.call(this, content, at).count;
      return this;
    });
    stage.step(seconds);
    fill.mockRestore();
    return count;
  }

  test.each([false, true])(
    'scrolling a large layer takes the work of a small one, with ySort %s',
    (ySort) => {
      const [small, large] = [100, 1000].map((side) => {
        const stage = newStage();
        const row = new Uint8Array(side).fill(1);
        const layer = stage.root
          .addChild(new TileLayer({ tiles, cells: Array(side).fill(row) }))
          .attr({ ySort });
        for (let i = 0; i < 8; i++) {
          layer.setPosition(-305 - i * 10, -305);
          quadsIn(stage, 0.1);
        }
        layer.x -= 10;
        return { quads: quadsIn(stage, 0.1), drawn: stage.stats.drawn };
      });
      expect(large).toEqual(small);
      expect(large.quads).toBe(41 * 31);
    },
  );

  test('a layer can be destroyed while its tiles wait for their next frame', async () => {
    const stage = newStage();
    const map = stage.root.addChild(
      await makeMap(image, { tileset: WATER, layers: [tileLayer('sea', [[4]])] }),
    );
    expect(quadsIn(stage, 0)).toBe(1);
    map.getLayer('sea').destroy();
    expect(quadsIn(stage, 0.2)).toBe(0);
  });

  test('a new chunk of an infinite, y-sorted map changes as few nodes in a tall map as in a short one', async () => {
    const [short, tall] = await Promise.all(
      [2, 40].map(async (count) => {
        const data = Array(256).fill(1);
        const chunks = Array.from({ length: count }, (_, i) => ({
          x: 0,
          y: i * 16,
          width: 16,
          height: 16,
          data,
        }));
        const layers = [{ type: 'tilelayer', name: 'all', chunks }];
        return (await makeMap(image, { infinite: true, layers }, { ySort: 'all' })).getLayer('all');
      }),
    );
    const stampsFor = (layer) => {
      const before = currentStamp();
      for (let cell = 0; cell < 256; cell++) layer.setTileAt(100 + (cell % 16), -16 + (cell >> 4), 1);
      return currentStamp() - before;
    };
    expect(stampsFor(tall)).toBe(stampsFor(short));
  });

  test('a view from afar leaves no large array behind', async () => {
    const used = async () => (await collect(), process.memoryUsage().arrayBuffers);
    const layer = new TileLayer({ tiles, cells: Array(700).fill(new Uint8Array(700).fill(1)) });
    const stage = new Stage({ canvas: createCanvas(1, 1), width: 400, height: 300, compositor: 'never' });
    const before = await used();
    // Only making the quads matters here, and drawing them all would be slow.
    const quads = vi.spyOn(CanvasBackend.prototype, 'quads').mockImplementation(() => {});
    stage.root.addChild(layer).scale = 0.04;
    stage.render();
    expect(quads).toHaveBeenCalled();
    quads.mockRestore();
    stage.dispose();
    await collect();
    expect((await used()) - before).toBeLessThan(2e6);
  });

  test('a cell takes under five bytes', async () => {
    const cells = Array(1000).fill(new Uint8Array(1000).fill(1));
    const used = async () => {
      await collect();
      const { heapUsed, arrayBuffers } = process.memoryUsage();
      return heapUsed + arrayBuffers;
    };
    const before = await used();
    const layers = [1, 2, 3, 4].map(() => new TileLayer({ tiles, cells }));
    expect(((await used()) - before) / (layers.length * 1e6)).toSatisfy((bytes) => bytes > 3 && bytes < 5);
  });

  test.each([false, true])('setting a tile repaints about that tile, with ySort %s', async (ySort) => {
    const stage = newStage();
    const map = stage.root.addChild(await makeMap(image, { layers: [tileLayer('all', filled(60, 30, 1))] }));
    const layer = map.getLayer('all').attr({ ySort });
    stage.step(0);
    for (const gid of [2, 0, 3]) {
      layer.setTileAt(7, 7, gid);
      stage.step(0);
      expect(repainted(stage)).toSatisfy((area) => area >= 100 && area <= 400);
    }
    layer.setTileAt(55, 7, 2);
    stage.step(0);
    expect(repainted(stage)).toBe(0);
  });

  test('animated tiles cost nothing out of view, and repaint only their own area in view', async () => {
    const stage = newStage();
    const layers = [
      tileLayer(
        'all',
        filled(100, 30, (column, row) => (column > 60 && row === 5 ? 4 : 1)),
      ),
    ];
    const map = stage.root.addChild(await makeMap(image, { tileset: WATER, layers }));
    stage.step(0);
    expect([0.1, 0.1].map((dt) => quadsIn(stage, dt))).toEqual([0, 0]);

    map.x = -230;
    stage.step(0);
    stage.step(0.05);
    expect(repainted(stage)).toBe(0);
    stage.step(0.05);
    expect(repainted(stage)).toSatisfy((area) => area >= 200 && area <= 1000);

    map.x = 0;
    stage.step(0);
    stage.step(0.1);
    expect([0.1, 0.1].map((dt) => quadsIn(stage, dt))).toEqual([0, 0]);
  });
});
