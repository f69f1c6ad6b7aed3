import { expect, test, vi } from 'vitest';
import { moveBy, Node, Scene } from 'zelkova2d';
import { staged } from '../actions/staged';
import { expectCode } from '../support/errors';
import { collect } from '../support/garbage';

/** The seconds that the node's update, timer and action have each seen. */
function clocked(node) {
  const seen = { update: 0, timer: 0 };
  node.update = (dt) => (seen.update += dt);
  node.scheduleUpdate();
  node.schedule((dt) => (seen.timer += dt));
  node.runAction(moveBy(1024, 1024, 0));
  return () => [seen.update, seen.timer, node.x];
}

test('time scales multiply down the tree, and with that of the stage', () => {
  const { stage, node, add } = staged();
  const inner = add(add(node));
  const clocks = [add(), node, inner, add(inner)].map(clocked);
  [stage.timeScale, node.timeScale, inner.timeScale] = [2, 0.5, 3];
  stage.step(1);
  expect(clocks.map((read) => read())).toEqual([2, 1, 3, 3].map((seconds) => Array(3).fill(seconds)));
  node.timeScale = 1;
  stage.step(1);
  expect(clocks.map((read) => read()[0])).toEqual([4, 3, 9, 9]);
  expect([node.timeScale, inner.timeScale]).toEqual([1, 3]);
});

test('at 0 nothing is called, in children added later too, until they move out', () => {
  const { stage, node, add } = staged();
  node.timeScale = 0;
  const [child, called] = [add(node), vi.fn()];
  child.update = called;
  child.scheduleUpdate();
  child.scheduleOnce(called);
  child.on('keydown', called);
  const press = () => stage.input.sendKey({ type: 'down', code: 'KeyA' });
  press();
  stage.step(1);
  expect(called).not.toHaveBeenCalled();
  child.removeFromParent(false);
  stage.root.addChild(child);
  press();
  stage.step(1);
  expect(called).toHaveBeenCalledTimes(3);
});

test('a timer that freezes its node is not called again in that step', () => {
  const { stage, node } = staged();
  const freeze = vi.fn(() => (node.timeScale = 0));
  node.schedule(freeze, 0.1);
  stage.step(1);
  expect(freeze).toHaveBeenCalledTimes(1);
});

test.each([
  ['timeScale', 'pushScene', 0],
  ['timeScale', 'pushOverlay', 0],
  ['pause', 'pushOverlay', 0],
  ['pause', 'pushScene', 0],
])('a world held by %s, after %s and a pop, runs for %i seconds of one', (hold, push, seconds) => {
  const { stage, add } = staged();
  const level = new Scene();
  const world = add(level);
  const read = clocked(add(world));
  stage.runScene(level);
  if (hold === 'pause') world.pause(true);
  else world.timeScale = 0;
  stage[push](new Scene());
  stage.step(1);
  stage.popScene();
  stage.step(1);
  expect(read()).toEqual([seconds, seconds, seconds]);
});

test('a chain 20,000 deep follows a time scale at its top', () => {
  const { stage, node, add } = staged();
  let last = node;
  for (let i = 0; i < 20_000; i++) (last = add(last)).scheduleUpdate();
  const read = clocked(last);
  node.timeScale = 0.25;
  stage.step(1);
  expect(read()).toEqual([0.25, 0.25, 0.25]);
});

test("a subclass's own timeScale field means nothing to the engine", () => {
  const { stage, node } = staged();
  Object.defineProperty(node, 'timeScale', { value: 0 });
  const read = clocked(node);
  stage.step(1);
  expect(read()).toEqual([1, 1, 1]);
});

test.each([-1, NaN, Infinity, '2'])('a time scale of %s is refused', (value) => {
  const node = new Node();
  expectCode('INVALID_NUMBER', () => (node.timeScale = value as number));
  expect(node.timeScale).toBe(1);
});

test('a paused stage lets go of a removed node that had timers', async () => {
  const { stage, add, steps } = staged();
  const forgotten = new WeakRef(add());
  clocked(forgotten.deref());
  stage.pause();
  forgotten.deref()!.removeFromParent();
  steps(200, 0.01);
  await collect();
  expect(forgotten.deref()).toBeUndefined();
});
