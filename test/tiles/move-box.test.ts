import { describe, expect, test } from 'vitest';
import { gridAtlas, moveBox, Node, Texture, TileLayer } from 'zelkova2d';
import { expectCode } from '../support/errors';
import { seededRandom } from '../support/random';
import { FLIP_X, makeMap, objectLayer, tileLayer } from './maps';

const image = Texture.from({ width: 50, height: 10 });
const corners = (...numbers) => numbers.flatMap((x, i) => (i % 2 ? [] : { x, y: numbers[i + 1] }));
const tile = (id, type, shape) => ({ id, type, objectgroup: { objects: [{ x: 0, y: 0, ...shape }] } });
const tiles = [
  tile(0, 'wall', { width: 10, height: 10 }),
  tile(1, 'slope', { polygon: corners(0, 10, 10, 0, 10, 10) }),
  tile(2, 'plank', { width: 10, height: 2 }),
  tile(3, 'kerb', { y: 8, width: 10, height: 2 }),
  tile(4, 'cliff', { polygon: corners(6, 10, 10, 0, 10, 10) }),
];
const GIDS = { '.': 0, '#': 1, '/': 2, L: 2 + FLIP_X, '-': 3, _: 4, '!': 5 };
const level = (...rows: string[]) =>
  makeMap(image, {
    tileset: { tiles },
    layers: [
      tileLayer(
        'all',
        rows.map((row) => [...row].map((letter) => GIDS[letter])),
      ),
    ],
  });
const boxAt = (x, y) => ({ x, y, width: 6, height: 8 });
const sidesOf = (contacts) => Object.keys(contacts).filter((side) => contacts[side]);
const near = (x, y) => ({ x: expect.closeTo(x, 2), y: expect.closeTo(y, 2) });

describe('from above', () => {
  test('a box slides along a wall of many tiles, and stops in the corner at any speed', async () => {
    const map = await level('#####', '....#', '....#');
    const box = boxAt(0, 12);
    expect(sidesOf(moveBox(box, { x: 25, y: 3 }, map))).toEqual(['top']);
    expect(box).toMatchObject({ x: 25, y: 12 });
    const contacts = moveBox(box, { x: 1e6, y: 1e6 }, map);
    expect([sidesOf(contacts), contacts.right.className]).toEqual([['right', 'top'], 'wall']);
    expect(box).toMatchObject({ x: 34, y: 12 });
  });

  test('it slides along a slant, and can leave a shape that it starts in', async () => {
    const map = await level('.../', '../#', './##');
    const box = boxAt(14, 30);
    moveBox(box, { x: 0, y: -25 }, map.getLayer('all'));
    expect(box).toMatchObject(near(9, 5));
    const buried = boxAt(32, 1);
    moveBox(buried, { x: 20, y: 0 }, map);
    expect(buried.x).toBe(52);
  });

  test('lines, ellipses and plain rectangles stop it, unless they are ignored', async () => {
    const objects = [
      { name: 'line', x: 20, y: 0, polyline: corners(0, 0, 0, 100) },
      { name: 'pond', x: 40, y: 76, width: 40, height: 40, ellipse: true },
    ];
    const map = await makeMap(image, { layers: [objectLayer('walls', objects)] });
    const obstacles = [...map.getObjects(), { x: 90, y: 0, width: 1, height: 50 }];
    const endOf = (from, by, ...ignored) => {
      const box = boxAt(from, 0);
      moveBox(box, { x: by, y: 0 }, obstacles, { ignores: ({ name }) => ignored.includes(name) });
      return box.x;
    };
    expect([endOf(0, 200), endOf(30, -200), endOf(0, 200, 'line'), endOf(0, 200, 'line', 'pond')]).toEqual([
      14, 20, 34, 84,
    ]);
  });
});

describe('in a platformer', () => {
  const options = { platformer: true, stepHeight: 2, isOneWay: (shape) => shape.className === 'plank' };

  test.each([0.3, 1.7, 7])('it walks over a hill at %d a step, on the ground all the way', async (speed) => {
    const map = await level('.../#L...', '../###L..', '#########');
    const box = boxAt(0, 10);
    while (box.x < 75) {
      const before = box.x;
      expect(sidesOf(moveBox(box, { x: speed, y: -0.1 }, map, options))).toEqual(['bottom']);
      const height = Math.max(10, Math.min(box.x + 6 - 10, 30, 80 - box.x));
      expect(box).toMatchObject(near(before + speed, height));
    }
  });

  test('it stands still on a slope, and rises out of the ground that it starts in', async () => {
    const map = await level('./', '##');
    const [onSlope, sunk] = [boxAt(9, 30), boxAt(0, 8)];
    for (const box of [onSlope, onSlope, sunk]) moveBox(box, { x: 0, y: -50 }, map, options);
    expect([onSlope, sunk]).toMatchObject([near(9, 15), near(0, 10)]);
  });

  test('it steps onto a kerb, and is stopped by a wall or a cliff', async () => {
    for (const [row, x, y] of [
      ['._.#', 24, 10],
      ['.._#', 24, 12],
      ['..!.', 20, 10],
    ]) {
      const map = await level(row, '####');
      const box = boxAt(0, 10);
      for (let i = 0; i < 99; i++) moveBox(box, { x: 0.5, y: -1 }, map, options);
      expect(box).toMatchObject(near(x, y));
      expect(sidesOf(moveBox(box, { x: 0.5, y: -1 }, map, options))).toEqual(['right', 'bottom']);
    }
  });

  test('it jumps up through a one-way platform, lands on it, and falls off its end', async () => {
    const map = await level('.-.', '...', '###');
    const box = boxAt(12, 10);
    expect(sidesOf(moveBox(box, { x: 0, y: 19 }, map, options))).toEqual([]);
    expect(sidesOf(moveBox(box, { x: 0, y: -0.5 }, map, options))).toEqual([]);
    moveBox(box, { x: 0, y: 9 }, map, options);
    expect(moveBox(box, { x: 0, y: -99 }, map, options).bottom.className).toBe('plank');
    expect(sidesOf(moveBox(box, { x: 9, y: -1 }, map, options))).toEqual([]);
    expect(box).toMatchObject(near(21, 29));
  });
});

test.each([false, true])('no random move ends inside a tile, with platformer %s', async (platformer) => {
  const rows = ['########', '#......#', '#..L...#', '#.....!#', '#_./L./#', '########'];
  const map = await level(...rows);
  const shapes = map.getCollisionShapes(map.getBoundingBox());
  const holds = ({ points }, x, y) => {
    const turns = points.map((a, i) => {
      const b = points[(i + 1) % points.length];
      return Math.sign((b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x));
    });
    return turns.every((turn) => turn === turns[0]);
  };
  const random = seededRandom(3);
  const box = boxAt(12, 40);
  for (let i = 0; i < 300; i++) {
    const speed = random.pick([0.5, 5, 60]);
    moveBox(box, { x: random.between(-speed, speed), y: random.between(-speed, speed) }, map, {
      platformer,
      stepHeight: 2,
    });
    const probes = [0.01, 3, 5.99].flatMap((x) => [0.01, 4, 7.99].map((y) => [box.x + x, box.y + y]));
    expect(
      probes.filter(([x, y]) => shapes.some((shape) => holds(shape, x, y))),
      `move ${i}`,
    ).toEqual([]);
    expect(Math.min(box.x, box.y, 80 - box.x, 60 - box.y)).toBeGreaterThan(9.99);
  }
});

test('bad calls throw, and leave the box alone', () => {
  const box = boxAt(0, 0);
  const by = { x: 1, y: 1 };
  expectCode('INVALID_NUMBER', () => moveBox(box, { x: NaN, y: 0 }, []));
  expectCode('INVALID_ARGUMENT', () => moveBox(box, by, [new Node()]));
  expectCode('INVALID_ARGUMENT', () => moveBox(box, by, undefined));
  expectCode('INVALID_ARGUMENT', () => moveBox(new Node(), by, []));
  expectCode('INVALID_ARGUMENT', () => moveBox({ ...box, width: 0 }, by, []));
  expect(box).toEqual(boxAt(0, 0));
});

test('a layer made from an array stops a box at its solid gids', () => {
  const options = { tiles: gridAtlas(image, { frameWidth: 10, frameHeight: 10 }), cells: [[2, 0, 1]] };
  const box = boxAt(-20, 1);
  const contacts = moveBox(box, { x: 99, y: 0 }, new TileLayer({ ...options, solid: [1] }));
  expect([box, contacts.right.tile.gid]).toMatchObject([near(14, 1), 1]);
  for (const solid of [[0], [6], ['1'], 1])
    expectCode('INVALID_ARGUMENT', () => new TileLayer({ ...options, solid }));
});

describe.each([false, true])('a box that starts in a wall, with platformer %s', (platformer) => {
  const endOf = (map, box, x, y) => (moveBox(box, { x, y }, map, { platformer }), box);

  test.each([0.01, 2, 3, 5])('by %d can leave or slide, but goes no deeper', async (depth) => {
    const map = await level('..#.', '..#.', '..#.', '..#.');
    const start = () => boxAt(14 + depth, 7);
    expect(endOf(map, start(), 99, 0)).toMatchObject(near(14, 7));
    expect(endOf(map, start(), -9, 0)).toMatchObject(near(5 + depth, 7));
    expect(endOf(map, start(), 1, 20)).toMatchObject(near(14, 27));
    expect(sidesOf(moveBox(start(), { x: 1, y: 0 }, map, { platformer }))).toEqual(['right']);
  });

  test('comes out of a corner, slides along too small a gap, and keeps to its side of a thin wall', async () => {
    expect(endOf(await level('..#', '###'), boxAt(15, 9), 9, -9)).toMatchObject(near(14, 10));
    const gap = await level('#.#', '#.#', '#.#');
    expect(endOf(gap, { x: 9.5, y: 2, width: 11, height: 8 }, 30, 15)).toMatchObject(near(9.5, 17));
    expect(endOf({ x: 20, y: -50, width: 1, height: 100 }, boxAt(16, 0), 99, 0)).toMatchObject(near(14, 0));
  });
});
