import { describe, expect, test, vi } from 'vitest';
import { callFunc, moveBy, type Node } from 'zelkova2d';
import { staged } from '../actions/staged';
import { expectCode } from '../support/errors';

describe('a timer', () => {
  test('with no interval fires every step, with the dt it was given', () => {
    const { node, stage } = staged();
    const callback = vi.fn();
    node.schedule(callback);
    for (const dt of [0.25, 900]) stage.step(dt);
    expect(callback.mock.calls).toEqual([[0.25], [900]]);
  });

  test.each([1, 7, 30, 144])('fires ten times in ten intervals taken in %d steps', (count) => {
    const { node, steps } = staged();
    const callback = vi.fn();
    node.schedule(callback, 0.1);
    steps(count, 1 / count);
    expect(callback).toHaveBeenCalledTimes(10);
  });

  test('fires first after its delay, and then `repeat` more times, as in cocos', () => {
    const { node, stage } = staged();
    const times = [];
    const callback = () => times.push(stage.time);
    node.schedule(callback, 2, 2, 3);
    for (let i = 0; i < 12; i++) stage.step(1);
    expect([times, node.isScheduled(callback), stage.counts.timers]).toEqual([[3, 5, 7], false, 0]);
  });

  test('set once fires once, and may set itself again', () => {
    const { node, steps } = staged();
    const callback = vi.fn().mockImplementationOnce(() => node.scheduleOnce(callback, 1));
    node.scheduleOnce(callback, 1);
    steps(5, 1);
    expect(callback).toHaveBeenCalledTimes(2);
  });

  test('scheduled twice is one timer', () => {
    const { node, stage } = staged();
    const callback = vi.fn();
    node.schedule(callback, 5);
    node.schedule(callback, 1);
    stage.step(1);
    expect([callback.mock.calls.length, stage.counts.timers]).toEqual([1, 1]);
  });

  test.each([
    ['unschedules itself', (node, callback) => node.unschedule(callback)],
    ['unschedules everything', (node) => node.unscheduleAllCallbacks()],
    ['pauses its node', (node) => node.pause()],
    ['removes its node', (node) => node.removeFromParent()],
    ['destroys its node', (node) => node.destroy()],
  ])('that %s stops in the middle of a long step', (_, end) => {
    const { node, steps } = staged();
    const callback = vi.fn(() => end(node, callback));
    node.schedule(callback, 1);
    steps(2, 10);
    expect(callback).toHaveBeenCalledOnce();
  });

  test('that throws does not cost another its turn', () => {
    const { node, add, stage } = staged();
    const later = vi.fn();
    node.schedule(() => {
      throw new Error('oops');
    });
    add().schedule(later);
    expect(() => stage.step(1)).toThrow('oops');
    expect(later).toHaveBeenCalledOnce();
  });

  test('with bad arguments is refused', () => {
    const { node, stage } = staged();
    expectCode('INVALID_ARGUMENT', () => node.schedule('tick'));
    expectCode('INVALID_ARGUMENT', () => node.runAction(moveBy));
    for (const numbers of [[-1], [NaN], [1, -1], [1, 1, NaN]]) {
      expectCode('INVALID_NUMBER', () => node.schedule(() => {}, ...numbers));
    }
    expect(stage.counts).toMatchObject({ timers: 0, actions: 0 });
  });
});

test('a step runs actions, then updates by priority and order of scheduling, then timers', () => {
  const { node, add, stage } = staged();
  const log = [];
  node.schedule(() => log.push('timer'));
  for (const [name, priority] of Object.entries({ late: 5, first: 0, early: -5, second: 0 })) {
    const other = add();
    other.update = () => log.push(name);
    other.scheduleUpdate(priority);
  }
  node.runAction(callFunc(() => log.push('action')));
  stage.step(1);
  expect(log).toEqual(['action', 'early', 'first', 'second', 'late', 'timer']);
});

/** Starts an action, an update and a timer, and returns a reader of the seconds that each has seen. */
function startClocks(node: Node) {
  let [updated, fired] = [0, 0];
  node.runAction(moveBy(128, 128, 0));
  node.update = (dt) => (updated += dt);
  node.scheduleUpdate();
  node.schedule(() => fired++, 1);
  return () => [node.x, updated, fired];
}

test.each([
  ['pausing the node', ({ node }) => node.pause(), ({ node }) => node.resume()],
  ['pausing its tree', ({ stage }) => stage.root.pause(true), ({ stage }) => stage.root.resume(true)],
  ['pausing the stage', ({ stage }) => stage.pause(), ({ stage }) => stage.resume()],
  ['a time scale of 0', ({ stage }) => (stage.timeScale = 0), ({ stage }) => (stage.timeScale = 1)],
  [
    'leaving the stage',
    ({ node }) => node.removeFromParent(false),
    ({ node, stage }) => stage.root.addChild(node),
  ],
])('%s holds actions, updates and timers where they are', (_, hold, release) => {
  const scene = staged();
  const clocks = startClocks(scene.node);
  scene.stage.step(1.5);
  hold(scene);
  scene.steps(3, 10);
  expect(clocks()).toEqual([1.5, 1.5, 1]);
  release(scene);
  scene.stage.step(0.5);
  expect(clocks()).toEqual([2, 2, 2]);
});

test('pausing a node leaves its children running', () => {
  const { node, add, stage } = staged();
  const clocks = startClocks(add(node));
  node.pause();
  stage.step(1);
  expect(clocks()).toEqual([1, 1, 1]);
});

test("cleanup ends a whole subtree's actions, updates and timers", () => {
  const { node, add, stage } = staged();
  const clocks = startClocks(add(node));
  stage.step(1);
  node.removeFromParent();
  stage.root.addChild(node);
  stage.step(1);
  expect(clocks()).toEqual([1, 1, 1]);
});

test('what is started off stage waits, and follows its node to another stage', () => {
  const [first, second] = [staged(), staged()];
  const { node } = first;
  node.removeFromParent();
  const clocks = startClocks(node);
  first.stage.step(1);
  second.stage.root.addChild(node);
  first.stage.step(1);
  second.stage.step(2);
  expect(clocks()).toEqual([2, 2, 2]);
});

test('the time scale applies to everything', () => {
  const { node, stage } = staged();
  const clocks = startClocks(node);
  stage.timeScale = 4;
  stage.step(0.5);
  expect([...clocks(), stage.time]).toEqual([2, 2, 2, 2]);
});
