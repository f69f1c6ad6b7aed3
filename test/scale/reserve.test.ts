import { expect, test } from 'vitest';
import { memoryStats, Node, reserveNodes, Sprite, Stage } from 'zelkova2d';
import { validateCore } from '../../src/core/diagnostics';
import { expectCode } from '../support/errors';
import { seededRandom } from '../support/random';
import { blankTexture } from '../support/recording-canvas';

// Each scene outgrows the one before and keeps its nodes, so none can live off another's spare room.
test.each([
  ['a swarm in view', 10_000, 1, 1],
  ['ten-part rigs', 20_000, 1, 10],
  ['a scrolling world', 100_000, 10, 1],
])('after reserveNodes, building and playing %s grows no memory', (_, count, screens, parts) => {
  const stage = new Stage({ width: 1280, height: 720 });
  const texture = blankTexture(32, 32);
  const { below } = seededRandom(3);
  reserveNodes(count);
  const { wasmBytes, capacity, nodes } = memoryStats();
  expect(capacity - nodes).toBeGreaterThanOrEqual(count);

  const sprites: Node[] = [];
  for (let i = 0; i < count; i++) {
    const sprite = new Sprite(texture);
    if (i % parts === 0) sprite.setPosition(below(1280 * screens), below(720 * screens));
    (i % parts === 0 ? stage.root : sprites[i - 1]).addChild(sprite);
    sprites.push(sprite);
  }
  for (let frame = 0; frame < 20; frame++) {
    stage.root.x = -frame * screens;
    stage.root.ySort = frame >= 10;
    for (let i = 0; i < 1000; i++) sprites[below(count)].setLocalZOrder(below(50));
    stage.render();
  }
  expect(stage.stats.drawn).toBeGreaterThan(500);
  expect(memoryStats().wasmBytes).toBe(wasmBytes);
});

test('reserving the same room again, or none, takes no more', () => {
  reserveNodes(30_000);
  const before = memoryStats();
  for (const count of [30_000, 30_000, 5, 0]) reserveNodes(count);
  expect(memoryStats()).toEqual(before);
  validateCore();
});

test.each([-1, 1.5, NaN, Infinity, '10', null, undefined])('reserveNodes(%o) is refused', (count) => {
  const before = memoryStats();
  expect(expectCode('INVALID_NUMBER', () => reserveNodes(count as never)).message).toContain('reserveNodes');
  expect(memoryStats()).toEqual(before);
});

test('reserving past the node limit is refused, counting the nodes in use', () => {
  const stage = new Stage({ width: 1, height: 1 });
  stage.root.addChild(new Node());
  const before = memoryStats();
  expectCode('NODE_LIMIT', () => reserveNodes(before.nodeLimit + 1));
  expectCode('NODE_LIMIT', () => reserveNodes(before.nodeLimit));
  expect(memoryStats()).toEqual(before);
});
