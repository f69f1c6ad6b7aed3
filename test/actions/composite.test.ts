import { describe, expect, test, vi } from 'vitest';
import * as z from 'zelkova2d';
import { seededRandom } from '../support/random';
import { playing } from './staged';

const { callFunc, delayTime, moveBy, repeat, repeatForever, sequence, spawn, speed } = z;
const stateOf = (node) => [node.x, node.y, node.scaleX, node.rotation];
const closeTo = (values) => values.map((value) => expect.closeTo(value, 5));

test.each([1 / 144, 1 / 60, 0.1, 0.25, 7, 1e12])(
  'a repeat of three calls back three times at a dt of %d',
  (dt) => {
    const callback = vi.fn();
    const { steps, running } = playing(repeat(sequence(delayTime(0.1), callFunc(callback)), 3));
    steps(Math.ceil(0.3 / dt), dt);
    expect([callback.mock.calls.length, running.isDone]).toEqual([3, true]);
  },
);

test('leftover time carries into the next part and the next round', () => {
  const { after } = playing(repeatForever(sequence(moveBy(1, 10, 0), moveBy(1, 0, 10))));
  expect(after(1.5).getPosition()).toEqual({ x: 10, y: 5 });
  expect(after(1001).getPosition()).toEqual({ x: 5015, y: 5010 });
});

test('ten steps of a tenth end a part of one second', () => {
  const callback = vi.fn();
  playing(sequence(delayTime(1), callFunc(callback), delayTime(1))).steps(10, 0.1);
  expect(callback).toHaveBeenCalledOnce();
});

test('durations add up', () => {
  const second = delayTime(1);
  const actions = [
    sequence(),
    spawn(),
    repeat(second, 0),
    sequence(second, second),
    spawn(second, delayTime(3)),
  ];
  expect(actions.map(({ duration }) => duration)).toEqual([0, 0, 0, 2, 3]);
  expect([speed(repeat(second, 6), 4).duration, repeatForever(second).duration]).toEqual([1.5, Infinity]);
});

test('parts with no duration land at once, and each once', () => {
  const callback = vi.fn();
  const instant = spawn(moveBy(0, 1, 0).easing(z.easeBackIn), z.blink(0, 0), speed(callFunc(callback), 2));
  const { after } = playing(spawn(repeat(instant, 4), delayTime(1)));
  expect([after(0).x, after(0.5).x, after(0.5).x, callback.mock.calls.length]).toEqual([4, 4, 4, 4]);
});

test('an endless part may come last in a sequence, or anywhere in a spawn or a speed', () => {
  const drift = speed(repeatForever(moveBy(1, 1, 0)), 2);
  const { after, running } = playing(sequence(delayTime(1), spawn(drift, moveBy(1, 0, 5))));
  expect([after(11).getPosition(), running.isDone]).toEqual([{ x: 20, y: 5 }, false]);
});

describe.each([
  ['stops its action', (node) => node.stopAllActions(), 0],
  ['removes its node', (node) => node.removeFromParent(), 1],
  ['destroys its node', (node) => node.destroy(), 0],
])('a callback that %s', (_, end, laterCalls) => {
  test.each([sequence, spawn])('fires once, and no further round follows (%#)', (combine) => {
    const [callback, later] = [vi.fn(end), vi.fn()];
    const round = combine(callFunc(callback), moveBy(0.1, 1, 1), callFunc(later));
    playing(repeatForever(round)).steps(2, 5);
    expect([callback.mock.calls.length, later.mock.calls.length]).toEqual([1, laterCalls]);
  });
});

test('a callback that throws is reported, and its sequence goes on', () => {
  const fail = callFunc(() => {
    throw new Error('oops');
  });
  const { stage, node } = playing(sequence(fail, moveBy(1, 10, 0)));
  expect(() => stage.step(0.5)).toThrow('oops');
  stage.step(0.5);
  expect(node.x).toBe(10);
});

describe('an easing around a composite', () => {
  test.each([
    ['sequence', (done) => sequence(z.show(), moveBy(0.5, 50, 0), moveBy(0.5, 50, 0), done)],
    ['repeat', (done) => sequence(repeat(moveBy(0.5, 50, 0), 2), done)],
    ['spawn', (done) => spawn(z.show(), sequence(moveBy(1, 100, 0), done))],
  ])('overshoots both ends of a %s, whose last callback waits for the end', (_, make) => {
    const done = vi.fn();
    const { after } = playing(make(callFunc(done)).easing(z.easeBackInOut));
    for (let tenth = 1; tenth < 10; tenth++)
      expect(after(0.1).x).toBeCloseTo(100 * z.easeBackInOut(tenth / 10), 6);
    expect(done).not.toHaveBeenCalled();
    expect([after(0.1).x, done.mock.calls.length]).toEqual([100, 1]);
  });

  test('never replays a part when it turns back', () => {
    const callback = vi.fn();
    const action = repeat(sequence(moveBy(0.1, 1, 0), callFunc(callback)), 10).easing(z.easeBounceOut);
    const { steps, node } = playing(action);
    steps(100, 0.01);
    expect([node.x, callback.mock.calls.length]).toEqual([10, 10]);
  });
});

test('instant and fading actions reverse into their opposites', () => {
  const node = playing(sequence(z.show(), z.fadeIn(1), z.tintBy(1, 5, 6, 7)).reverse()).after(2);
  expect([node.visible, node.opacity, node.getColor()]).toEqual([false, 0, { r: 250, g: 249, b: 248 }]);
});

/** A tree of reversible actions. Parts of a spawn never share a scale or an angle, as those do not stack. */
function randomAction(random, depth, callback, onlyMoves = false) {
  const seconds = random.pick([0.1, 1 / 3, random.between(0.01, 1)]);
  const amount = () => random.between(-50, 50);
  const point = () => ({ x: amount(), y: amount() });
  const part = (moves = onlyMoves) => randomAction(random, depth - 1, callback, moves);
  const moves = [
    () => moveBy(seconds, point()),
    () => z.jumpBy(seconds, amount(), amount(), amount(), 2),
    () => z.bezierBy(seconds, [point(), point(), point()]),
    () => callFunc(callback),
    () => delayTime(seconds),
  ];
  const turns = [() => z.rotateBy(seconds, amount()), () => z.scaleBy(seconds, random.between(0.9, 1.1))];
  const composites = [
    () => sequence(part(), part(), part()),
    () => spawn(part(), part(true)),
    () => repeat(part(), random.below(4)),
    () => speed(part(), random.between(0.5, 3)),
    () => part().easing(random.pick([z.easeSineIn, z.easeCubicInOut, (t) => t * t])),
  ];
  return random.pick(depth > 0 ? composites : onlyMoves ? moves : [...moves, ...turns])();
}

test('random trees of actions reach the same state at any frame rate', () => {
  for (let seed = 1; seed <= 150; seed++) {
    for (const share of [0.377, 1]) {
      const [once, often] = [1, 97].map((count) => {
        let calls = 0;
        const action = randomAction(seededRandom(seed), 4, () => calls++);
        const { steps, node, running } = playing(action);
        steps(count, (action.duration * share) / count);
        return [...stateOf(node), calls, Number(running.isDone)];
      });
      expect(often, `seed ${seed}`).toEqual(closeTo(once));
    }
  }
});

test('the reverse of a random tree retraces its path', () => {
  for (let seed = 1; seed <= 150; seed++) {
    const action = randomAction(seededRandom(seed), 3, () => {});
    const { after } = playing(sequence(action, action.reverse()));
    const onTheWay = stateOf(after(action.duration * 0.3));
    expect(stateOf(after(action.duration * 1.4)), `seed ${seed}`).toEqual(closeTo(onTheWay));
    expect(stateOf(after(action.duration)), `seed ${seed}`).toEqual(closeTo([0, 0, 1, 0]));
  }
});
