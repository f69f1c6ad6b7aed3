// Each row of "Actions that end differently" in docs/cocos2d-x.md has a case here, which works out its last column.
import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import * as z from 'zelkova2d';
import { expectCode } from '../support/errors';
import { playing, staged } from './staged';

const percent = (action) => `${+playing(action).after(0.25).x.toFixed(2)}%`;

const CASES = {
  '`runAction(moveTo(1, 100, 0))`, then `setPosition(50, 0)`'() {
    const { node, after } = playing(z.moveTo(1, 100, 0));
    node.setPosition(50, 0);
    return `Ends at ${after(1).x}`;
  },
  '`runAction(scaleBy(1, 2))`, then `setScale(3)`'() {
    const { node, after } = playing(z.scaleBy(1, 2));
    node.setScale(3);
    return `Ends at ${after(1).scaleX}`;
  },
  'The first 0.25 s step of `moveBy(1, 100, 0)`': () => `Moves ${playing(z.moveBy(1, 100, 0)).after(0.25).x}`,
  'The step in which `scheduleOnce(f, 0)` fires'() {
    const { stage, node } = staged();
    const f = vi.fn();
    node.scheduleOnce(f, 0);
    stage.step(0.1);
    return f.mock.calls.length ? 'The first' : 'A later one';
  },
  '`fadeOut` then its reverse, from opacity 100'() {
    const fade = z.fadeOut(1);
    return `Ends at ${playing(z.sequence(fade, fade.reverse()), (node) => node.setOpacity(100)).after(2).opacity}`;
  },
  '`rotateTo(1, 720)` from 0': () =>
    playing(z.rotateTo(1, 720)).after(0.25).rotation % 360 ? 'Turns' : 'No turn',
  '`rotateTo(1, 10)` from 350': () =>
    `Ends at ${playing(z.rotateTo(1, 10), (node) => node.setRotation(350)).after(1).rotation}`,
  'Done after a quarter of a reversed `easeQuadraticIn`': () =>
    percent(z.moveBy(1, -100, 0).easing(z.easeQuadraticIn).reverse()),
  'Done after a quarter of a reversed `easeIn(3)`': () =>
    percent(z.moveBy(1, -100, 0).easing(z.easeIn(3)).reverse()),
  'A jump eased by `easeBackIn`, while it pulls back': () =>
    playing(z.jumpBy(1, 100, 0, 50).easing(z.easeBackIn)).after(0.25).y > 0 ? 'Above the ground' : 'Below',
  '`follow` of a target that is removed'() {
    const target = new z.Node();
    const { running, after } = playing(z.follow(target), (node) => node.addChild(target));
    after(1);
    target.removeFromParent();
    target.x = 30;
    return after(1).x === 70 && !running.isDone ? 'Runs on' : 'Ends';
  },
  '`follow` in a world smaller than the view'() {
    const { x, y } = playing(z.follow(new z.Node(), { x: 0, y: 0, width: 50, height: 50 })).after(1);
    return x === 75 && y === 25 ? 'Centres it' : 'Does not';
  },
  '`repeatForever` of a 0.1 s delay and a callback, in one 0.45 s step'() {
    const f = vi.fn();
    playing(z.repeatForever(z.sequence(z.delayTime(0.1), z.callFunc(f)))).after(0.45);
    return `${f.mock.calls.length} calls`;
  },
  '`repeatForever` of instant actions': () =>
    `Throws \`${expectCode('INVALID_ARGUMENT', () => z.repeatForever(z.show())).code}\``,
};

test('the table of differences says what happens here', () => {
  const guide = readFileSync(new URL('../../docs/cocos2d-x.md', import.meta.url), 'utf8');
  const section = guide.split('### Actions that end differently')[1].split('\n#')[0];
  const rows = section
    .split('\n')
    .filter((line) => line.startsWith('|'))
    .slice(2);
  const documented = rows
    .map((row) => row.split('|').map((cell) => cell.trim()))
    .map(([, name, , here]) => [name, here]);
  expect(documented).toEqual(Object.entries(CASES).map(([name, work]) => [name, work()]));
});

test.each([30, 60, 144])('what follows removeSelf in the same step runs once, at %i Hz', async (rate) => {
  const [next, late] = [vi.fn(), vi.fn()];
  const leave = z.sequence(z.fadeOut(0.1), z.removeSelf(), z.callFunc(next));
  const whole = playing(leave);
  whole.steps(rate, 1 / rate);
  expect([next.mock.calls.length, await whole.running]).toEqual([1, true]);
  const cut = playing(z.sequence(leave, z.delayTime(0.5), z.callFunc(late)));
  cut.steps(rate, 1 / rate);
  expect([next.mock.calls.length, late.mock.calls.length, await cut.running]).toEqual([2, 0, false]);
});

test('an instant repeat after removeSelf plays out, and so does what follows it', () => {
  const [each, last] = [vi.fn(), vi.fn()];
  playing(z.sequence(z.removeSelf(), z.repeat(z.callFunc(each), 3), z.callFunc(last))).after(0);
  expect([each.mock.calls.length, last.mock.calls.length]).toEqual([3, 1]);
});

test('callFunc calls a method on its target, with any data', () => {
  const [target, method] = [{}, vi.fn()];
  const node = playing(z.sequence(z.callFunc(method, target), z.callFunc(method, target, 7))).after(0);
  expect(method.mock.contexts.map((self) => self === target)).toEqual([true, true]);
  expect(method.mock.calls).toEqual([[node], [node, 7]]);
});

test('tintTo takes a CSS colour', () => {
  expect(playing(z.tintTo(1, '#ff8000')).after(1).getColor()).toEqual({ r: 255, g: 128, b: 0 });
});
