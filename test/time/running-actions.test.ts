import { expect, test } from 'vitest';
import { callFunc, delayTime, fadeOut, moveBy, moveTo, removeSelf, sequence } from 'zelkova2d';
import { playing, staged } from '../actions/staged';

const walk = moveBy(4, 4, 0);

test('awaiting gives true for a finished action, before or after it ends', async () => {
  const { running, after } = playing(walk);
  const early = Promise.resolve(running.then((finished) => finished));
  after(4);
  running.stop();
  expect([await early, await running]).toEqual([true, true]);
});

test('an action that ends by removing its node has finished', async () => {
  const { running, after } = playing(sequence(fadeOut(1), removeSelf()));
  after(1);
  expect(await running).toBe(true);
});

test.each([
  ['its handle', ({ running }) => running.stop()],
  ['stopAction of the handle', ({ node, running }) => node.stopAction(running)],
  ['stopAction of the action', ({ node }) => node.stopAction(walk)],
  ['stopAllActions', ({ node }) => node.stopAllActions()],
  ['cleanup', ({ node }) => node.removeFromParent()],
  ['destroying its node', ({ node }) => node.destroy()],
])('an action stopped by %s resolves to false', async (_, stop) => {
  const scene = playing(walk);
  const outcome = scene.running.then((finished) => finished);
  scene.after(1);
  stop(scene);
  expect([await outcome, scene.running.isDone, scene.stage.counts.actions]).toEqual([false, true, 0]);
});

test('tags find and stop the first action, or all', () => {
  const { node, stage } = staged();
  const handles = [7, 7, 7, 8].map((tag) => node.runAction(walk, tag));
  expect(node.getActionByTag(7)).toBe(handles[0]);
  node.stopActionByTag(7);
  expect(handles.map(({ isDone }) => isDone)).toEqual([true, false, false, false]);
  node.stopAllActionsByTag(7);
  stage.step(1);
  expect([node.getActionByTag(7), node.getNumberOfRunningActions(), node.x]).toEqual([null, 1, 1]);
});

test("a handle's speed changes the pace on the way", () => {
  const { running, after } = playing(walk);
  const positions = [1, 0, 2].map((speed) => {
    running.speed = speed;
    return after(1).x;
  });
  expect(positions).toEqual([1, 1, 3]);
});

test('an action started in a callback begins with the next step', () => {
  const { after } = playing(
    sequence(
      delayTime(0.5),
      callFunc((node) => node.runAction(walk)),
    ),
  );
  expect([after(1).x, after(1).x]).toEqual([0, 1]);
});

test.each([1, 4, 64])('actions started together read the same starting values, in %d steps', (count) => {
  const { node, steps } = playing(moveBy(1, 100, 0));
  node.runAction(moveTo(1, 0, 100));
  steps(count, 1 / count);
  expect(node.getPosition()).toEqual({ x: 100, y: 100 });
});

test.each([0.5, 10])('an action that stops itself halfway has not finished, at a dt of %d', async (dt) => {
  const { running, steps } = playing(
    sequence(
      delayTime(1),
      callFunc((node) => node.stopAllActions()),
      walk,
    ),
  );
  steps(4, dt);
  expect(await running).toBe(false);
});
