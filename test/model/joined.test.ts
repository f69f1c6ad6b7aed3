// Y-sorts that other nodes join, against the model. Transforms are exact in binary, so that ties are ties in both.
import { assert, expect, test } from 'vitest';
import { validateCore } from '../../src/core/diagnostics';
import { seededRandom } from '../support/random';
import { runOptions } from './conditions';
import { edit } from './edits';
import { TwinWorld } from './twin-world';

function play(world: TwinWorld, seed: number) {
  const { below, chance, pick } = seededRandom(seed);
  const { root } = world;
  const place = (model, spread: number) =>
    edit(world, model, 'setPosition', (below(spread) - spread / 2) * 10, (below(12) - 3) * 10);
  const spawn = (parent) => {
    edit(world, parent, 'addNew', chance(0.8), pick([0, 0, 0, 0, 1, -1]), 0, 0);
    const model = world.models.at(-1)!;
    place(model, parent.children.length > 5 ? 400 : 8);
    return model;
  };
  edit(world, root, 'ySort', true);
  const layers = [root];
  for (let i = 0; i < 7; i++) {
    layers.push(spawn(pick(layers)));
    edit(world, layers.at(-1)!, 'joinsYSort', true);
  }
  for (const layer of layers) for (let i = pick([0, 3, 70]); i > 0; i--) spawn(layer);

  let drawn = 0;
  for (let turn = 0; turn < 25; turn++) {
    const [model, layer] = [pick(world.models.slice(1)), pick(layers.slice(1))];
    pick([
      () => place(model, 40),
      () => place(layer, 8),
      () => spawn(pick([model, layer])),
      () => edit(world, layer, pick(['joinsYSort', 'ySort']), chance(0.7)),
      () => edit(world, layer, 'sortingGroup', chance(0.3)),
      () => edit(world, layer, 'setVisible', chance(0.7)),
      () => edit(world, layer, 'setScaleY', pick([1, -1, 2, 0.5])),
      () => edit(world, layer, 'setOpacity', 128),
      () => edit(world, layer, 'setCascadeOpacityEnabled', true),
      () => edit(world, pick([model, layer]), 'setLocalZOrder', pick([0, 1, -1, 2 ** 31 - 1])),
      () => edit(world, pick([model, layer]), 'setGlobalZOrder', pick([0, 1])),
      () => edit(world, pick([model, layer]), 'setNormalizedPosition', 0.5, pick([0, 1, 2])),
    ])();
    if (chance(0.4)) edit(world, root, 'setPosition', pick([0, 0, 100, -700, 1e4]), 0);
    compareExplanations(world, pick);
    for (let i = pick([1, 3]); i > 0; i--) world.compareFrame();
    drawn += world.stage.stats.drawn;
    compareHits(world, below(200) + 0.25, below(100) + 0.25);
    if (chance(0.2)) world.compareDrawOrder();
    validateCore();
  }
  return drawn;
}

function compareExplanations(world: TwinWorld, pick) {
  const order = world.root.drawOrder();
  for (let i = 0; i < 12; i++) {
    // Neighbours are the ones that tie.
    const index = order.indexOf(pick(order));
    const other = i % 2 ? order[index + 1] : pick(order.slice(index + 1));
    if (!other) continue;
    const { front, message } = world.stage.explainOrder(world.real(order[index]), world.real(other));
    assert(front === world.real(other), message);
  }
}

function compareHits(world: TwinWorld, x: number, y: number) {
  const holdsPoint = (model) => {
    const [left, top, right, , , bottom] = world.corners(model);
    return (x - left) * (x - right) < 0 && (100 - y - top) * (100 - y - bottom) < 0;
  };
  const expected = world.root.drawOrder().filter(holdsPoint).reverse();
  const hits = world.stage.getNodesAt(x, y);
  assert(hits.length === expected.length && hits.every((hit, i) => hit === world.real(expected[i])), 'hits');
}

test('frames, hits, draw order and explanations agree with the model', () => {
  let drawn = 0;
  for (let seed = runOptions.seed; seed < runOptions.seed + runOptions.numRuns / 4; seed++) {
    const world = new TwinWorld();
    try {
      drawn += play(world, seed);
    } catch (cause) {
      throw new Error(`The game with MODEL_SEED=${seed} went wrong`, { cause });
    } finally {
      world.dispose();
    }
  }
  expect(drawn).toBeGreaterThan(runOptions.numRuns * 20);
});
