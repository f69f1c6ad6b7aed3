// A frame costs what changed plus what is in view, whatever the size of the world.
import { expect, test } from 'vitest';
import { Node, Sprite, Stage } from 'zelkova2d';
import { validateCore } from '../../src/core/diagnostics';
import { seededRandom } from '../support/random';
import { blankTexture } from '../support/recording-canvas';

const SPACING = 21;
const texture = blankTexture(32, 32);

/** A square of tiles centred on the origin. */
function tiledWorld(side: number) {
  const stage = new Stage({ width: 1280, height: 720 });
  const layer = new Node();
  stage.root.addChild(layer);
  const tiles = Array.from({ length: side * side }, (_, i) => {
    const tile = new Sprite(texture);
    tile.setPosition(((i % side) - side / 2) * SPACING, (Math.floor(i / side) - side / 2) * SPACING);
    layer.addChild(tile);
    return tile;
  });
  const dispose = () => {
    layer.destroy();
    stage.dispose();
  };
  return { stage, layer, tiles, dispose };
}

/** Draws a still stage until it stops working. Returns how many nodes each frame visited. */
function index(stage: Stage) {
  const visits: number[] = [];
  for (stage.render(); stage.stats.visited > 0 && visits.length < 99; stage.render())
    visits.push(stage.stats.visited);
  return visits;
}

/** The counters of the costliest frame, once `change` has run for a few. */
function worstFrame(stage: Stage, change: (frame: number) => void) {
  const worst = { visited: 0, sorted: 0, drawn: 0 };
  for (let frame = -4; frame < 30; frame++) {
    change(frame);
    stage.render();
    if (frame >= 0) for (const key in worst) worst[key] = Math.max(worst[key], stage.stats[key]);
  }
  return worst;
}

function costsOf(side: number) {
  const { stage, layer, tiles, dispose } = tiledWorld(side);
  index(stage);
  const { pick } = seededRandom(1);
  const movers = Array.from({ length: 1000 }, () => pick(tiles));
  const scroll = (frame) => layer.setPosition(640 + frame * 13, 360 - frame * 7);

  const scrolling = worstFrame(stage, scroll);
  const reordering = worstFrame(stage, (frame) => {
    scroll(frame);
    movers.slice(0, 100).forEach((mover, i) => mover.setLocalZOrder((i + frame) % 7));
  });
  layer.ySort = true;
  const ySorting = worstFrame(stage, (frame) => {
    scroll(frame);
    for (const mover of movers) mover.y += 1.5;
  });
  dispose();
  return { scrolling, reordering, ySorting };
}

test('a new level is indexed in slices, even if nothing moves, and looks the same meanwhile', () => {
  const { stage, layer, dispose } = tiledWorld(200);
  stage.render();
  const { drawn } = stage.stats;
  expect(drawn).toBeGreaterThan(2000);
  // 4,096 fall asleep in each frame. The index is used once few of the 40,000 are awake.
  const visits = index(stage);
  expect(visits.map((visited) => Math.round(visited / 10_000))).toEqual([4, 4, 4, 4, 4, 4, 4, 1, 0]);
  expect([stage.stats.drawn, stage.stats.skipped]).toEqual([drawn, true]);
  layer.x++;
  stage.render();
  expect(stage.stats.visited).toBeLessThan(2 * drawn);
  validateCore();
  dispose();
});

test('a world of 1,000,000 takes at most twice the work of one of 100,000', () => {
  const [small, large] = [costsOf(316), costsOf(1000)];
  for (const scene in small) {
    const { drawn, visited, sorted } = large[scene];
    expect(drawn, scene).toBeGreaterThan(2000);
    expect(drawn / small[scene].drawn, scene).toBeCloseTo(1, 1);
    expect(visited, scene).toBeGreaterThanOrEqual(drawn);
    expect(visited, scene).toBeLessThanOrEqual(Math.min(2 * small[scene].visited, 4 * drawn));
    expect(sorted, scene).toBeLessThanOrEqual(Math.min(2 * small[scene].sorted, 4 * drawn));
  }
});

test('y-sorted worlds of 40x40 and 400x400 sort and draw as many items', () => {
  const [small, large] = [40, 400].map((side) => {
    const { stage, layer, dispose } = tiledWorld(side);
    layer.ySort = true;
    layer.setScale(4);
    index(stage);
    const { sorted, drawn } = worstFrame(stage, (frame) => layer.setPosition(640 + frame * 5, 360));
    dispose();
    return { sorted, drawn };
  });
  expect(small.drawn).toBeGreaterThan(100);
  expect(large).toEqual(small);
});

test('a deep tree is culled by its branches', () => {
  const stage = new Stage({ width: 200, height: 100 });
  const grow = (parent: Node, depth: number) => {
    for (let i = 0; i < 4; i++) {
      const child = depth > 0 ? new Node() : new Sprite(texture);
      child.setPosition((i & 1) * 32 * 2 ** depth, (i >> 1) * 32 * 2 ** depth);
      parent.addChild(child);
      if (depth > 0) grow(child, depth - 1);
    }
  };
  grow(stage.root, 6);
  index(stage);
  const { visited, drawn } = worstFrame(stage, (frame) => stage.root.setPosition(-2000 - frame * 9, -2000));
  expect(drawn).toBeGreaterThan(20);
  expect(visited, 'of 21,844 nodes').toBeLessThan(300);
});

test('shuffling z costs one sort a frame, so ten times the siblings take under 20 times the work', () => {
  const [few, many] = [1600, 16_000].map((count) => {
    const stage = new Stage({ width: 200, height: 100 });
    const { below } = seededRandom(2);
    const sprites = Array.from({ length: count }, () => new Sprite(texture));
    for (const sprite of sprites) stage.root.addChild(sprite);
    const { visited, sorted } = worstFrame(stage, () => {
      for (const sprite of sprites) sprite.setLocalZOrder(below(count));
    });
    expect(sorted).toBe(count);
    return visited + sorted;
  });
  expect(many).toBeLessThan(20 * few);
});
