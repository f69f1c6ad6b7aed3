import { expect, test, vi } from 'vitest';
import * as z from 'zelkova2d';
import { expectCode } from '../support/errors';
import { staged } from './staged';

const texture = z.Texture.from({ width: 30, height: 10 });
const frameOf = (name, duration?) => new z.SpriteFrame(texture, undefined, { name, duration });
const frames = [frameOf('a', 0.1), frameOf('b', 0.3), frameOf('c', 0.2)];

/** The frame shown after each tenth of a second, when a tenth is taken in `parts` steps. */
function film(action, tenths, parts = 1) {
  const { stage, steps } = staged();
  const sprite = stage.root.addChild(new z.Sprite());
  sprite.runAction(action);
  return Array.from({ length: tenths }, () => {
    steps(parts, 0.1 / parts);
    return sprite.getSpriteFrame().name;
  }).join('');
}

test.each([1, 3, 6, 144])('frames last their own durations, in %i steps to a tenth of a second', (parts) => {
  expect(film(z.animate(frames), 8, parts)).toBe('bbbccccc');
  expect(film(z.repeatForever(z.animate(frames)), 12, parts)).toBe('bbbccabbbcca');
});

test('secondsPerFrame overrides them', () => {
  expect(z.animate(frames, 0.25).duration).toBe(0.75);
  expect(film(z.animate(frames, 0.2), 6)).toBe('abbccc');
});

test('the reverse keeps each duration with its frame', () => {
  expect(film(z.animate(frames).reverse(), 6)).toBe('cbbbaa');
});

test('an easing may overshoot either end, and turn back', () => {
  const path = [-1, 2, 0.5, 0.1, 0.9];
  const easing = (t) => path[Math.round(t * 6) - 1] ?? t;
  expect(film(z.animate(frames).easing(easing), 6)).toBe('acbacc');
});

test('a long step lands on the right frame, and a frame is set only when it changes', () => {
  const { stage, steps } = staged();
  const sprite = stage.root.addChild(new z.Sprite());
  const list = [...frames];
  sprite.runAction(z.repeatForever(z.animate(list)));
  list.length = 0;
  stage.step(60.15);
  expect(sprite.getSpriteFrame()).toBe(frames[1]);
  const setting = vi.spyOn(sprite, 'setSpriteFrame');
  steps(30, 0.01);
  expect(setting.mock.calls).toEqual([[frames[2]]]);
});

test('it animates a tiling sprite, which keeps its size', () => {
  const { stage } = staged();
  const water = stage.root.addChild(new z.TilingSprite(texture, 80, 40));
  // The recording canvas cannot paint a pattern.
  water.visible = false;
  water.runAction(z.animate(frames));
  stage.step(0.2);
  expect([water.getSpriteFrame().name, water.getContentSize().width]).toEqual(['b', 80]);
});

test('on a plain node it stops with an error', () => {
  const { stage, node } = staged();
  const running = node.runAction(z.animate(frames));
  expect(expectCode('INVALID_ARGUMENT', () => stage.step(0.1)).message).toContain('Sprite');
  expect(running.isDone).toBe(true);
});

test.each([
  ['INVALID_ARGUMENT', 'an array', () => z.animate(frames[0])],
  ['INVALID_ARGUMENT', 'no frames', () => z.animate([], 1)],
  ['INVALID_ARGUMENT', 'frame 1 must be a SpriteFrame', () => z.animate([frames[0], 'b'], 1)],
  ['INVALID_ARGUMENT', 'Pass secondsPerFrame', () => z.animate([frameOf('still')])],
  ['INVALID_NUMBER', 'secondsPerFrame', () => z.animate(frames, 0)],
])('%s: %s', (code, words, call) => {
  expect(expectCode(code, call).message).toContain(words);
});
