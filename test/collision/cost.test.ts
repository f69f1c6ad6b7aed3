// Cost grows with nodes plus pairs, as the module's own count of its work shows, and a steady frame makes no garbage.
import { describe, expect, test } from 'vitest';
import * as source from 'zelkova2d';
import { WORK } from '../../assembly/collision/layout.js';
import { exchange } from '../../src/collision/kernels.js';
import { heap } from '../../src/core/instance.js';
import { expectNoGarbage, minifiedLibrary } from '../support/garbage.js';
import { seededRandom } from '../support/random.js';

function battle({ Colliders, Node, Stage }, count, side = Math.sqrt(count) * 40) {
  const { between } = seededRandom(count);
  const stage = new Stage({ width: 100, height: 100 });
  const space = stage.root.addChild(new Node());
  const scatter = (node) => node.setPosition(between(0, side), between(0, side));
  const fill = (set, length, radius) =>
    Array.from({ length }, () => {
      const node = set.add(space.addChild(new Node()), { radius });
      scatter(node);
      return node;
    });
  const [enemies, bullets] = [new Colliders(space), new Colliders(space)];
  const [crowd, shots] = [fill(enemies, count, 8), fill(bullets, count / 10, 2)];
  return { stage, enemies, bullets, crowd, shots, fill, scatter };
}

const WORLDS = {
  'an even crowd': (count) => battle(source, count),
  'a sparse world a million units wide': (count) => battle(source, count, 1e6),
  'one huge shape among small ones': (count) => {
    const world = battle(source, count);
    world.fill(world.enemies, 1, 1e5);
    return world;
  },
  'a crowd with one stray, far away': (count) => {
    const world = battle(source, count);
    world.fill(world.enemies, 1, 8)[0].x = 1e12;
    return world;
  },
};

const ignore = () => {};
const FRAMES = {
  'overlaps between sets': ({ enemies, bullets }) => enemies.forEachOverlap(bullets, ignore),
  'overlaps within a set': ({ enemies }) => enemies.forEachOverlap(ignore),
  'a search for the nearest by each bullet': ({ enemies, shots }) =>
    shots.forEach((shot) => enemies.nearest(shot)),
  'a cast by each bullet, which then moves and replaces an enemy': ({ enemies, shots, crowd, fill }) =>
    shots.forEach((shot, i) => {
      enemies.cast(shot, { x: shot.x + 50, y: shot.y + 50 }, 2);
      shot.x += 1;
      crowd[i].removeFromParent();
      [crowd[i]] = fill(enemies, 1, 8);
    }),
  'a look around by each enemy, which then moves': ({ enemies, crowd }) =>
    crowd.forEach((enemy) => {
      enemies.forEachInCircle(enemy, 20, ignore);
      enemy.x += 1;
    }),
};

/** Over two frames, before each of which every enemy jumps to a new place. */
function workForEach(world, playFrame) {
  const start = heap.f64[exchange + WORK];
  for (let frame = 0; frame < 2; frame++) {
    world.crowd.forEach(world.scatter);
    playFrame(world);
  }
  return (heap.f64[exchange + WORK] - start) / 2 / world.crowd.length;
}

describe.each(Object.keys(WORLDS))('in %s, ten times the nodes cost about the same for each', (name) => {
  let worlds;
  test.each(Object.keys(FRAMES))('%s', (frame) => {
    worlds ??= [1000, 10_000].map(WORLDS[name]);
    const [small, large] = worlds.map((world) => workForEach(world, FRAMES[frame]));
    expect(small).toBeGreaterThan(1);
    expect(large).toBeLessThan(Math.min(1.6 * small, 40));
  });
});

test('a set in which nothing moves costs only what is asked of it', () => {
  const { stage, enemies, shots } = battle(source, 10_000);
  enemies.nearest(shots[0]);
  const start = heap.f64[exchange + WORK];
  for (const shot of shots.slice(0, 100)) shot.x++;
  shots[0].parent.x++;
  stage.step(1 / 60);
  enemies.nearest(shots[0]);
  expect(heap.f64[exchange + WORK] - start).toBeLessThan(20);
});

test('a steady frame makes no garbage', async () => {
  const { enemies, bullets, crowd, shots } = battle(await minifiedLibrary(), 1000);
  const refuse = (node) => node === crowd[0];
  // Whole numbers, as V8 would box any fraction that this test passed.
  const homes = Int32Array.from(crowd.flatMap(({ x, y }) => [x, y]));
  expectNoGarbage(() => {
    for (let i = 0; i < crowd.length; i++) crowd[i].setPosition(homes[2 * i], homes[2 * i + 1]);
    enemies.separate();
    enemies.forEachOverlap(ignore);
    bullets.forEachOverlap(enemies, ignore);
    for (let i = 1; i < shots.length; i++) {
      enemies.nearest(shots[i]);
      enemies.forEachInCircle(shots[i], 50, ignore);
      if (i < 10) enemies.cast(shots[i], shots[i - 1], 2, refuse);
    }
  });
});
