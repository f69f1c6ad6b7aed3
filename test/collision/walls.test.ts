import { expect, test } from 'vitest';
import { Colliders, gridAtlas, Node, Texture, TileLayer } from 'zelkova2d';
import { expectCode } from '../support/errors';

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

test('what is no obstacle, or lies outside the space, is refused', () => {
  const { track, cars } = setUp();
  track.removeFromParent();
  for (const bad of [track, null, new Node(), [cars.size]])
    expectCode('INVALID_ARGUMENT', () => cars.separate(bad));
});
