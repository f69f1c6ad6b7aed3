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

/** What each step of game time saw: `+` for a press, `-` for a release, and `.` at its end. */
function watchEdges(stage) {
  let seen = '';
  stage.root.schedule(() => {
    seen += `${stage.input.wasPressed('KeyW') ? '+' : ''}${stage.input.wasReleased('KeyW') ? '-' : ''}.`;
  });
  return () => seen;
}

test('a tap between two steps is seen by one step, and a repeat by none', () => {
  const { stage } = inputStage();
  const seen = watchEdges(stage);
  for (const inputs of [[down, up], [], [down], [down], [up]]) {
    for (const input of inputs) stage.input.sendKey(input);
    stage.step(0.1);
  }
  expect(seen()).toBe('+-..+..-.');
});

test('with a fixed step, a tap waits for a step and is seen by only one', () => {
  const { stage } = inputStage({ fixedStep: 0.1 });
  const seen = watchEdges(stage);
  for (const input of [down, up]) stage.input.sendKey(input);
  stage.step(0.01);
  stage.step(0.3);
  expect(seen()).toBe('+-...');
});

test('a capture listener goes first, newest first, and can keep a key from the others and from polling', () => {
  const { stage, listen, heard } = inputStage();
  const seen = watchEdges(stage);
  listen(box(stage.root, 'game'), KEYS);
  const stoppers = [];
  for (const name of ['old', 'new']) {
    box(stage.root, name).on('keydown', (event) => (stoppers.push(name), event.stopPropagation()), {
      capture: true,
    });
  }
  stage.input.sendKey(down);
  expect(stage.input.isKeyDown('KeyW')).toBe(false);
  stage.input.sendKey(up);
  stage.step(0);
  expect([stoppers, heard(), seen()]).toEqual([['new'], '', '.']);
});
