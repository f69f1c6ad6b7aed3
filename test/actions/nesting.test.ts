import { expect, onTestFinished, test } from 'vitest';
import { callFunc, easeSineIn, moveBy, Node, repeat, sequence, spawn, speed, Stage } from 'zelkova2d';
import { expectCode } from '../support/errors.js';

function staged() {
  const stage = new Stage({ width: 100, height: 100 });
  onTestFinished(() => stage.dispose());
  return { stage, node: stage.root.addChild(new Node()) };
}

const numbers = Array.from({ length: 20_000 }, (_, i) => i);

test.each([
  ['sequences, from the front', (steps) => steps.reduce((chain, step) => sequence(chain, step))],
  ['sequences, from the back', (steps) => steps.reduceRight((chain, step) => sequence(step, chain))],
  ['spawns', (steps) => steps.reduce((chain, step) => spawn(chain, step))],
])('20,000 nested %s play in order', (_, chainOf) => {
  const { stage, node } = staged();
  const calls = [];
  node.runAction(chainOf(numbers.map((i) => callFunc(() => calls.push(i)))));
  stage.step(0.1);
  stage.step(0.1);
  expect(calls.join()).toBe(numbers.join());
});

test('a long chain keeps time, forwards and backwards', () => {
  const { stage, node } = staged();
  const chain = numbers.slice(0, 500).reduce((before) => sequence(before, moveBy(0.002, 1, 0)), sequence());
  node.runAction(sequence(chain, chain.reverse()));
  const places = Array.from({ length: 8 }, () => (stage.step(0.25), Math.round(node.x)));
  expect(places).toEqual([125, 250, 375, 500, 375, 250, 125, 0]);
});

test.each([
  (action) => spawn(sequence(action, sequence()), sequence()),
  (action) => repeat(action, 1),
  (action) => speed(action, 1),
  (action) => action.easing(easeSineIn),
])('other nests play to the limit, and are refused past it: %#', (wrap) => {
  const { stage, node } = staged();
  let action = moveBy(0.1, 5, 0);
  expectCode('INVALID_ARGUMENT', () => numbers.forEach(() => (action = wrap(action))));
  node.runAction(action);
  stage.step(0.1);
  expect(node.x).toBe(5);
});
