import { expect, test } from 'vitest';
import { AnimatedSprite, gridAtlas, Stage, Texture } from 'zelkova2d';
import { expectCode } from '../support/errors';
import { blank, jsonArray, load, packed } from './atlas-fixtures';

const NAMES = ['walk_10.png', 'walk_2.png', 'walk_left_1.png', 'idle.png', 'hit (1).png', 'hit (2).png'];

function staged(animations, options) {
  const stage = new Stage({ width: 100, height: 100 });
  const sprite = stage.root.addChild(new AnimatedSprite(animations, options));
  /** The frame shown after each of some steps. */
  const watch = (steps, seconds, each = () => {}) =>
    Array.from({ length: steps }, () => {
      each();
      stage.step(seconds);
      return sprite.getSpriteFrame().name;
    });
  return { stage, sprite, watch };
}

const numbered = async (options) => staged(await load(jsonArray(NAMES.map((name) => packed(name)))), options);

test('numbered frames loop in order, and playing the current one again changes nothing', async () => {
  const { sprite, watch } = await numbered();
  const run = sprite.play('walk');
  expect(sprite.getSpriteFrame().name).toBe('walk_2.png');
  const shown = watch(4, 0.05, () => expect(sprite.play('walk')).toBe(run));
  expect(shown).toEqual(['walk_2.png', 'walk_10.png', 'walk_10.png', 'walk_2.png']);
  sprite.play('idle');
  expect([await run, sprite.animation, sprite.getNumberOfRunningActions()]).toEqual([false, 'idle', 1]);
});

test('tags keep their durations, times the speed', async () => {
  const frames = [100, 300, 100].map((duration, x) => packed(`a ${x}`, { x, extra: { duration } }));
  const frameTags = [{ name: 'Run', from: 1, to: 2 }];
  const { sprite, watch } = staged(await load(jsonArray(frames, { frameTags })));
  sprite.animationSpeed = 2;
  sprite.play('Run');
  expect(watch(4, 0.05)).toEqual(['a 1', 'a 1', 'a 2', 'a 1']);
  sprite.animationSpeed = 0;
  expect(watch(1, 0.15)).toEqual(['a 1']);
});

test('one that plays once stays current until it is restarted or its sprite is reused', async () => {
  const { stage, sprite, watch } = await numbered({ secondsPerFrame: 1 });
  const run = sprite.play('hit', { loop: false });
  const shown = watch(3, 0.9, () => sprite.play('hit', { loop: false }));
  expect([shown, await run]).toEqual([['hit (1).png', 'hit (2).png', 'hit (2).png'], true]);
  expect(sprite.play('hit', { loop: false })).toBe(run);
  sprite.play('hit', { loop: false, restart: true });
  expect(watch(3, 0.9)).toEqual(shown);
  sprite.removeFromParent();
  stage.root.addChild(sprite).play('hit', { loop: false });
  expect(watch(3, 0.9)).toEqual(shown);
});

test.each(['stop', 'stopAllActions', 'removeFromParent'])('after %s, play starts afresh', async (method) => {
  const { sprite } = await numbered();
  sprite.play('walk');
  sprite[method]();
  expect(sprite.animation).toBeNull();
  expect(sprite.play('walk').isDone).toBe(false);
});

test('lists of frames play by name, and a bad call leaves the animation running', () => {
  const frames = gridAtlas(blank(8, 2), { frameWidth: 2, frameHeight: 2 }).getFrames();
  const { sprite, watch } = staged({ fly: frames.slice(2) });
  sprite.play('fly');
  expect(expectCode('INVALID_NAME', () => sprite.play('fyl')).message).toContain('"fly"?');
  expectCode('INVALID_ARGUMENT', () => sprite.play('fly', { restart: true, lop: false }));
  expectCode('INVALID_NUMBER', () => sprite.play('fly', { restart: true, secondsPerFrame: 0 }));
  expect(watch(2, 0.1)).toEqual(['3', '2']);
  for (const bad of [undefined, {}, frames, { fly: [] }, { fly: ['fly.png'] }, blank()])
    expectCode('INVALID_ARGUMENT', () => new AnimatedSprite(bad));
});

test('a looping animation that is asked to play once does so, and it may be made of textures', () => {
  const textures = [8, 16].map((width) => Texture.from({ width, height: 8 }));
  const { stage, sprite } = staged({ blink: textures });
  sprite.play('blink');
  const once = sprite.play('blink', { loop: false });
  expect(sprite.play('blink', { loop: false })).toBe(once);
  stage.step(0.25);
  expect([once.isDone, sprite.width]).toEqual([true, 16]);
});
