// Thousands of timers or actions on one node. Each call may look at a few of them, never at all.
import { beforeEach, expect, test } from 'vitest';
import { delayTime } from 'zelkova2d';
import { searchCounts } from '../../src/time/task-list';
import { staged } from '../actions/staged';

const COUNT = 4000;
const indices = Array.from({ length: COUNT }, (_, i) => i);

beforeEach(() => void (searchCounts.visited = 0));

function expectLinear(callsForEach) {
  expect(searchCounts.visited).toBeGreaterThan(COUNT);
  expect(searchCounts.visited).toBeLessThan(COUNT * callsForEach * 10);
}

test('timers are scheduled, found and ended in linear time', () => {
  const { stage, node } = staged();
  const fired = [];
  const callbacks = indices.map((i) => () => fired.push(i));
  for (const callback of callbacks) {
    node.scheduleOnce(callback, 1);
    node.scheduleUpdate();
  }
  for (const i of indices.toReversed()) if (i % 2) node.unschedule(callbacks[i]);
  expect(callbacks.map((callback) => node.isScheduled(callback))).toEqual(indices.map((i) => i % 2 === 0));
  stage.step(1);
  expect(fired).toEqual(indices.filter((i) => i % 2 === 0));
  expect(node.isScheduled(callbacks[0])).toBe(false);
  expectLinear(4);
});

test.each([
  ['handle', (node, run) => node.stopAction(run)],
  ['action', (node, run) => node.stopAction(run.action)],
  ['tag', (node, run) => node.stopActionByTag(run.tag)],
  ['tag, all at once', (node, run) => node.stopAllActionsByTag(run.tag)],
])('actions are stopped by %s in linear time', (_, stop) => {
  const { node } = staged();
  const runs = indices.map((i) => node.runAction(delayTime(1), i));
  const left = runs.toReversed().map((run) => (stop(node, run), node.getNumberOfRunningActions()));
  expect(left).toEqual(indices.toReversed());
  expectLinear(2);
});

test('among many, a shared tag finds its oldest action', () => {
  const { node } = staged();
  const runs = indices.map((i) => node.runAction(delayTime(1), i % 100));
  node.stopActionByTag(50);
  expect(node.getActionByTag(50)).toBe(runs[150]);
  expect(node.getActionByTag(100)).toBeNull();
});
