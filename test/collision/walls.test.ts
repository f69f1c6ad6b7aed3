import { expect, test } from 'vitest';
import { Colliders, gridAtlas, moveBox, Node, Texture, TileLayer } from 'zelkova2d';
import { createRandom } from '../../demo/scenes/random';
import { expectCode } from '../support/errors';
import { expectNoGarbage, minifiedLibrary } from '../support/garbage';

const tiles = gridAtlas(Texture.from({ width: 32, height: 32 }), { frameWidth: 32, frameHeight: 32 });
const near = (x, y) => ({ x: expect.closeTo(x, 6), y: expect.closeTo(y, 6) });

function setUp() {
  const world = new Node();
  const track = world.addChild(
    new TileLayer({
      tiles,
      cells: [
        [0, 0, 1],
        [0, 0, 1],
        [1, 1, 1],
      ],
      solid: [1],
    }),
  );
  return { world, track, cars: new Colliders(world) };
}

test('one car cannot ram another into a wall of tiles', () => {
  const { world, track, cars } = setUp();
  const [rammer, victim] = [20, 50].map((x) =>
    cars.add(world.addChild(new Node().attr({ x, y: 64 })), { radius: 12 }),
  );
  for (let i = 0; i < 60; i++) {
    rammer.x += 5;
    cars.separate();
    cars.separate(track);
  }
  expect(victim.getPosition()).toEqual(near(52, 64));
});

test('it allows for where the layer is, and for a turned box under a scaled parent', () => {
  const { world, track, cars } = setUp();
  track.x = 100;
  const car = world
    .addChild(new Node().attr({ scale: 2 }))
    .addChild(new Node().attr({ x: 78, y: 17, rotation: 90 }));
  cars.add(car, { width: 6, height: 10 });
  cars.separate([track, { x: 0, y: 0, width: 1, height: 1 }]);
  expect(car.getPosition()).toEqual(near(77, 19));
});

test('the set may lie inside the map, as the objects of a layer do', () => {
  const { track } = setUp();
  const objects = track.addChild(new Node().attr({ x: 10, scale: 2 }));
  const set = new Colliders(objects);
  const car = set.add(objects.addChild(new Node().attr({ x: 25, y: 40 })), { radius: 6 });
  set.separate(track);
  expect(car.getPosition()).toEqual(near(21, 40));
});

test('what is no obstacle, or lies in another tree, is refused', () => {
  const { track, cars } = setUp();
  track.removeFromParent();
  for (const bad of [track, null, new Node(), [cars.size], [cars]])
    expectCode('INVALID_ARGUMENT', () => cars.separate(bad));
});

const scattered = (random, side) =>
  Array.from({ length: side }, () => Array.from({ length: side }, () => +(random() < 0.3)));

test.each([0, 90, 30])(
  'in a layer turned by %i degrees, it frees the same boxes as moveBox, by much the same way',
  (rotation) => {
    const random = createRandom(5);
    const world = new Node();
    const layer = new TileLayer({ tiles, cells: scattered(random, 12), solid: [1] });
    world.addChild(layer).attr({ rotation, scale: 1.5 });
    const set = new Colliders(world);
    const starts = Array.from({ length: 500 }, () =>
      layer.convertToWorldSpace({ x: random() * 384, y: random() * 384 }),
    );
    const nodes = starts.map((start) => set.add(world.addChild(new Node().attr(start)), { radius: 9 }));
    const walls = layer.getCollisionShapes({ x: 0, y: 0, width: 384, height: 384 }).map((shape) => ({
      x: -1000,
      y: -1000,
      width: 2000,
      height: 2000,
      kind: 'polygon',
      points: shape.points.map((point) => layer.convertToWorldSpace(point)),
    }));
    const freed = ({ x, y }) => {
      const box = { x: x - 9, y: y - 9, width: 18, height: 18 };
      moveBox(box, { x: 0, y: 0 }, walls);
      return Math.hypot(box.x + 9 - x, box.y + 9 - y);
    };
    set.separate(layer);
    const pushes = nodes.map((node, i) => Math.hypot(node.x - starts[i].x, node.y - starts[i].y));
    expect(pushes.filter(Boolean).length).toBeGreaterThan(100);
    expect(pushes.filter((push, i) => Math.abs(push - freed(starts[i])) > 0.01).length).toBeLessThan(5);
    // Upright boxes can be wedged between turned tiles.
    expect(nodes.filter((node) => freed(node) > 0.01).length).toBeLessThan(rotation % 90 ? 15 : 1);
  },
);

test('a box that is wedged against a thin wall is not pushed through it', () => {
  const { world, cars } = setUp();
  const car = cars.add(world.addChild(new Node().attr({ x: 1, y: 0 })), { radius: 20 });
  cars.separate([
    { x: -50, y: -50, width: 50, height: 100 },
    { x: 5, y: -50, width: 1, height: 100 },
  ]);
  expect(car.x).toBeLessThan(5);
});

test('it follows a tile that is set or made passable', () => {
  const { world, track, cars } = setUp();
  const car = cars.add(world.addChild(new Node()), { radius: 12 });
  const pushedTo = () => (car.setPosition(60, 80), cars.separate(track), car.x);
  expect(pushedTo()).toBe(52);
  track.setTileAt(2, 0, null);
  expect(pushedTo()).toBe(60);
  track.setTileAt(2, 0, 1);
  expect(pushedTo()).toBe(52);
  track.setSolid({}, false);
  expect(pushedTo()).toBe(60);
});

test('a crowd that presses against tiles makes no garbage', async () => {
  const z = await minifiedLibrary();
  const world = new z.Node();
  const atlas = z.gridAtlas(z.Texture.from({ width: 32, height: 32 }), { frameWidth: 32, frameHeight: 32 });
  const cells = Array.from({ length: 20 }, () => Array.from({ length: 20 }, (_, column) => column % 2));
  const layer = world.addChild(new z.TileLayer({ tiles: atlas, cells, solid: [1] }));
  const set = new z.Colliders(world);
  const nodes = Array.from({ length: 300 }, (_, i) =>
    set.add(world.addChild(new z.Node().attr({ x: 64 * (i % 10) + 16, y: 20 + i * 1.9 })), { radius: 9 }),
  );
  expectNoGarbage(() => {
    for (let i = 0; i < nodes.length; i++) nodes[i].x += 1.5;
    set.separate(layer);
  });
  expect(nodes[11].x).toBeCloseTo(87);
});

test('each of many rectangles pushes out what is in it', () => {
  const world = new Node();
  const cars = new Colliders(world);
  const walls = Array.from({ length: 300 }, (_, i) => ({
    x: (i % 20) * 50 - 400,
    y: i * 13,
    width: 20,
    height: 10,
  }));
  const inside = walls.map(({ x, y }) =>
    cars.add(world.addChild(new Node().attr({ x: x + 20, y: y + 5 })), { radius: 2 }),
  );
  cars.separate(walls);
  expect(inside.map((car) => car.getPosition())).toEqual(walls.map(({ x, y }) => near(x + 22, y + 5)));
});
