import { expect, test } from 'vitest';
import * as z from 'zelkova2d';
import { expectCode } from '../support/errors';
import { playing } from './staged';

const second = z.delayTime(1);
const endless = z.repeatForever(second);
const origin = { x: 0, y: 0 };

test.each([
  ['INVALID_NUMBER', 'moveBy: the duration', () => z.moveBy(-1, 0, 0)],
  ['INVALID_NUMBER', 'moveTo: y', () => z.moveTo(1, 5)],
  ['INVALID_NUMBER', 'moveTo: x', () => z.moveTo(1, null)],
  ['INVALID_NUMBER', 'delayTime: the duration', () => z.delayTime(Infinity)],
  ['INVALID_NUMBER', 'scaleTo: scaleX', () => z.scaleTo(1, NaN)],
  ['INVALID_NUMBER', 'rotateBy: the angle', () => z.rotateBy(1, '90')],
  ['INVALID_NUMBER', 'fadeTo: opacity', () => z.fadeTo(1)],
  ['INVALID_NUMBER', 'tintTo: blue', () => z.tintTo(1, { r: 1, g: 2 })],
  ['INVALID_NUMBER', 'number of jumps', () => z.jumpBy(1, 0, 0, 5, 1.5)],
  ['INVALID_NUMBER', 'number of blinks', () => z.blink(1, -1)],
  ['INVALID_NUMBER', 'point 2', () => z.bezierBy(1, [origin, null, origin])],
  ['INVALID_NUMBER', 'number of times', () => z.repeat(second, 0.5)],
  ['INVALID_NUMBER', 'speed: the factor', () => z.speed(second, 0)],
  ['INVALID_NUMBER', 'the rate', () => z.easeIn(0)],
  ['INVALID_NUMBER', "bounds' width", () => z.follow(new z.Node(), origin)],
  ['INVALID_ARGUMENT', 'an array of three', () => z.bezierTo(1, [origin])],
  ['INVALID_ARGUMENT', 'callFunc: the callback', () => z.callFunc()],
  ['INVALID_ARGUMENT', 'tween: the callback', () => z.tween(1, 0, 1)],
  ['INVALID_ARGUMENT', 'argument 2 must be an action', () => z.sequence(second, z.removeSelf)],
  ['INVALID_ARGUMENT', 'Call it, as in removeSelf()', () => z.sequence(second, z.removeSelf)],
  ['INVALID_ARGUMENT', 'of your own in callFunc', () => z.repeat(() => {}, 2)],
  ['INVALID_ARGUMENT', 'is an array', () => z.spawn([second, second])],
  ['INVALID_ARGUMENT', 'argument 1 never ends', () => z.sequence(endless, second)],
  ['INVALID_ARGUMENT', 'never ends', () => z.repeat(endless, 2)],
  ['INVALID_ARGUMENT', 'never ends', () => endless.easing(z.easeSineIn)],
  ['INVALID_ARGUMENT', 'takes no time', () => z.repeatForever(z.sequence(z.show(), z.hide()))],
  ['INVALID_ARGUMENT', 'must be a function', () => second.easing('sine')],
  ['NOT_A_NODE', 'the target', () => z.follow(origin)],
  ['NOT_REVERSIBLE', 'Use moveBy', () => z.sequence(second, z.moveTo(1, 0, 0)).reverse()],
  ['NOT_REVERSIBLE', 'factor of 0', () => z.scaleBy(1, 0).reverse()],
  ['NOT_REVERSIBLE', 'no end', () => z.spawn(second, endless).reverse()],
  ['NOT_REVERSIBLE', 'no end', () => z.sequence(second, endless).reverse()],
])('%s: %s', (code, words, call) => {
  expect(expectCode(code, call).message).toContain(words);
});

test.each([
  ['an easing that returns NaN', z.moveBy(1, 1, 1).easing(() => NaN), 0.5],
  ['a scale that overflows', z.repeatForever(z.scaleBy(1, 1e100)), 10],
  ['a position that overflows', z.repeatForever(z.moveBy(1, 1e308, 0)), 10],
  ['an endless repeat that cannot keep up', endless, 1e15],
])('%s stops the action with an error, and leaves the node usable', (_, action, dt) => {
  const { stage, node, running } = playing(action);
  expectCode('INVALID_NUMBER', () => stage.step(dt));
  expect([running.isDone, Number.isFinite(node.x), Number.isFinite(node.scaleX)]).toEqual([true, true, true]);
});
