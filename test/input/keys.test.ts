import { expect, test } from 'vitest';
import { Scene } from 'zelkova2d';
import { box, inputStage } from './support';

const KEYS = ['keydown', 'keyup'];
const down = { type: 'down', code: 'KeyW' };
const up = { type: 'up', code: 'KeyW' };

test('a key is down from its press to its release, and repeats in between', () => {
  const { stage } = inputStage();
  const seen = [];
  for (const type of KEYS)
    stage.root.on(type, ({ code, repeat }) => seen.push([type, repeat, stage.input.isKeyDown(code)]));
  for (const input of [up, down, down, up, up]) stage.input.sendKey(input);
  expect(seen).toEqual([
    ['keydown', false, true],
    ['keydown', true, true],
    ['keyup', false, false],
  ]);
});

test('every listening node on the stage gets it once, whatever handlers add and remove', () => {
  const { stage, listen, heard } = inputStage();
  const [a, b, c, paused] = ['a', 'b', 'c', 'paused'].map((name) => listen(box(stage.root, name), KEYS));
  paused.pause();
  c.visible = false;
  a.on('keydown', () => {
    a.removeFromParent();
    stage.root.addChild(a);
    b.destroy();
    listen(box(stage.root, 'late'), KEYS);
  });
  stage.input.sendKey(down);
  expect(heard()).toBe('a:keydown c:keydown');
});

test('a scene that was covered while a key was down still hears its release', () => {
  const { stage, listen, heard } = inputStage();
  stage.runScene(listen(Object.assign(new Scene(), { name: 'play' }), KEYS));
  stage.step(0);
  stage.input.sendKey(down);
  stage.pushScene(new Scene());
  stage.step(0);
  for (const input of [down, up, down, up]) stage.input.sendKey(input);
  expect(heard()).toBe('play:keydown play:keyup');
});
