// Tiles that a game makes solid, and obstacles of its own.
import { expect, test } from 'vitest';
import { gridAtlas, moveBox, Node, Texture, TileLayer } from 'zelkova2d';
import { createRandom } from '../../demo/scenes/random';
import { expectCode } from '../support/errors';
import { makeMap, objectLayer, tileLayer } from './maps';

const image = Texture.from({ width: 40, height: 10 });
const everywhere = { x: -1e4, y: -1e4, width: 2e4, height: 2e4 };
const tiles = [
  { id: 1, type: 'wall' },
  { id: 2, properties: [{ name: 'blocks', type: 'bool', value: true }] },
  { id: 3, objectgroup: { objects: [{ x: 0, y: 0, width: 2, height: 10 }] } },
];
const level = () =>
  makeMap(image, {
    tileset: { tiles },
    layers: [
      tileLayer('low', [[1, 2, 3, 4, 0, 0]]),
      {
        type: 'group',
        name: 'upper',
        layers: [
          tileLayer('high', [[0, 0, 0, 0, 1, 0]]),
          objectLayer('crates', [{ gid: 2, x: 50, y: 10, width: 8, height: 10 }]),
        ],
      },
    ],
  });
const spansOf = (map) =>
  map
    .getCollisionShapes(everywhere)
    .map(({ x, width }) => `${x}+${width}`)
    .join(' ');

test.each([
  [{ gid: 1 }, '0+10 30+2 40+10'],
  [{ gid: [1, 3], layer: 'low' }, '0+10 20+10 30+2'],
  [{ className: 'wall' }, '10+10 30+2 50+8'],
  [{ property: 'blocks' }, '20+10 30+2'],
  [{ layer: 'low' }, '0+10 10+10 20+10 30+2'],
  [{ layer: 'upper' }, '30+2 40+10 50+8'],
])('%j makes those tiles solid, in that map only', async (filter, spans) => {
  const map = await level();
  map.setSolid(filter);
  expect(spansOf(map)).toBe(spans);
});

test('a door can open, and a tile that is set later is solid too', async () => {
  const map = await level();
  map.setSolid({ layer: 'low' });
  map.setSolid({ gid: [2, 4] }, false);
  map.getLayer('low').setTileAt(4, 0, 3);
  expect(spansOf(map)).toBe('0+10 20+10 40+10');
  const box = { x: 32, y: 2, width: 4, height: 4 };
  expect(moveBox(box, { x: 50, y: 0 }, map).right.properties).toEqual({ blocks: true });
  expect(box.x).toBe(36);
});

test.each([{ className: 'wal' }, { property: 'block' }, { gid: 9 }, { layer: 'lo' }, { class: 'wall' }])(
  'the filter %j is refused, and changes nothing',
  async (filter) => {
    const map = await level();
    expectCode('INVALID_ARGUMENT', () => map.setSolid(filter));
    expectCode('INVALID_ARGUMENT', () => map.setFlat(filter));
    expect(spansOf(map)).toBe('30+2');
  },
);

test.each([
  [{}, 'rectangle', '32,0 32,16 0,16 0,0'],
  [{ orientation: 'isometric' }, 'polygon', '32,8 16,16 0,8 16,0'],
  [{ orientation: 'hexagonal' }, 'polygon', '32,4 32,12 16,16 0,12 0,4 16,0'],
  [{ orientation: 'hexagonal', staggerAxis: 'x' }, 'polygon', '8,16 24,16 32,8 24,0 8,0 0,8'],
])('on the grid %j, a solid tile has the outline of its cell', (grid, kind, outline) => {
  const atlas = gridAtlas(image, { frameWidth: 10, frameHeight: 10 });
  const layer = new TileLayer({ tiles: atlas, cells: [[1]], tileWidth: 32, tileHeight: 16, ...grid });
  layer.setSolid();
  const [shape] = layer.getCollisionShapes(everywhere);
  expect([shape.kind, shape.points.map(({ x, y }) => `${x},${y}`).join(' ')]).toEqual([kind, outline]);
});

test.each([
  [60, 20, { x: -20, y: -9.9 }, { x: 1, y: 0 }],
  [20, 60, { x: -9.9, y: -20 }, { x: 0, y: 1 }],
])('a capsule of %i by %i has round ends and straight sides', async (width, height, start, way) => {
  const objects = [{ id: 1, x: 0, y: 100 - height, width, height, capsule: true }];
  const capsule = (await makeMap(image, { layers: [objectLayer('all', objects)] })).getObject(1);
  const [along, aside] = way.x ? ['x', 'y'] : ['y', 'x'];
  const corner = { ...start, width: 10, height: 10 };
  moveBox(corner, { x: way.x * 15, y: way.y * 15 }, capsule);
  expect([corner[along], corner[aside]]).toEqual([-5, expect.closeTo(-9.9)]);
  const side = { [along]: 12, [aside]: -15, width: 1, height: 1 };
  moveBox(side, { x: way.y * 30, y: way.x * 30 }, capsule);
  expect(side[aside]).toBeCloseTo(-1);
});

test("an obstacle of the game's own may give plain rectangles, and anything else is refused", () => {
  const box = { x: 0, y: 0, width: 4, height: 4 };
  const giving = (shapes) => ({ getCollisionShapes: () => shapes });
  moveBox(box, { x: 50, y: 0 }, giving([{ x: 20, y: 0, width: 5, height: 5 }]));
  expect(box.x).toBe(16);
  for (const shapes of [[new Node()], [null], undefined, [{ ...box, points: 3 }]])
    expectCode('INVALID_ARGUMENT', () => moveBox(box, { x: 1, y: 0 }, giving(shapes)));
  expectCode('INVALID_ARGUMENT', () => moveBox(new Node(), { x: 1, y: 0 }, []));
});

test('tile objects are found however they are moved, turned, scaled or anchored', async () => {
  const random = createRandom(5);
  const between = (least, most) => least + random() * (most - least);
  const crates = Array.from({ length: 60 }, (_, id) => ({ id: id + 1, gid: 4, width: 10, height: 10 }));
  const map = await makeMap(image, { tileset: { tiles }, layers: [objectLayer('crates', crates)] });
  map.getLayer('crates').attr({ x: 30, rotation: 20, scale: 1.5 });
  for (const { node } of map.getObjects())
    node.attr({
      x: between(0, 200),
      y: between(0, 200),
      rotation: between(0, 360),
      scaleX: between(-4, 4),
      anchorX: between(-3, 3),
    });
  for (const { node } of map.getObjects().slice(0, 10)) node.setSkewX(80);
  const overlap = (a, b) =>
    a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  const all = map.getCollisionShapes(everywhere);
  expect(all).toHaveLength(60);
  for (const { x, y, width, height } of all) {
    const corner = { x: x + width - 0.1, y: y + height - 0.1, width: 1, height: 1 };
    expect(map.getCollisionShapes(corner)).toEqual(all.filter((shape) => overlap(shape, corner)));
  }
});
