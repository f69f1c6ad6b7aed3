import { expect, onTestFinished, test } from 'vitest';
import { enableGamepads, Stage } from 'zelkova2d';
import { menu, text } from '../../demo/game/ui/widgets';
import { GROVE_RADIUS } from '../../demo/game/world/grove';
import { startGame } from './player';

test.each([1, 2, 3, 4, 5])('a wren that stands still loses within 15 seconds (seed %i)', (seed) => {
  const { game, play, waitFor } = startGame({ seed });
  play();
  expect(waitFor('over')).toBeLessThan(14);
  expect(game.score).toBe(0);
});

test('a wren that keeps flying scores, and is still alive after 16 seconds', () => {
  const { game, play, flyLap } = startGame();
  play();
  for (let lap = 0; lap < 4; lap++) flyLap();
  expect(game.screen).toBe('playing');
  expect(game.score).toBeGreaterThan(100);
});

test('a thumb steers from the first moment of a round, until it lifts', () => {
  const { press, wait, find, thumb } = startGame();
  press('Enter');
  wait(0.1);
  thumb('down', 400);
  thumb('move', 300);
  wait(0.5);
  thumb('up', 300);
  wait(0.5);
  expect(find('wren').x).toBeCloseTo(-200, 1);
  expect(find('wren').y).toBeCloseTo(0, 1);
});

test('a thumb that is put down during a pause steers after it', () => {
  const { play, press, wait, find, thumb } = startGame();
  play();
  press('KeyP');
  thumb('down', 200);
  wait(0.5);
  press('KeyP');
  wait(0.1);
  for (const x of [210, 400]) thumb('move', x);
  wait(0.5);
  expect(find('wren').x).toBeCloseTo(200, 1);
});

test('turning the phone starts the stick again under the thumb', () => {
  const { stage, play, wait, find, thumb } = startGame();
  play();
  thumb('down', 1500);
  wait(0.1);
  stage.setDesignResolutionSize(960, 1600);
  wait(0.1);
  thumb('move', 300);
  wait(0.1);
  thumb('move', 500);
  wait(0.5);
  expect(find('wren').x).toBeCloseTo(200, 1);
});

test('a gamepad starts a round, flies, pauses and quits', () => {
  const { stage, game, wait, find } = startGame();
  const hold = (state) => {
    enableGamepads(stage).send(state);
    wait(0.5);
  };
  hold({ buttons: { A: 1 } });
  hold({ leftStick: { x: 0, y: 1 } });
  expect(find('wren').y).toBeCloseTo(200, 1);
  hold({ buttons: { Start: 1 } });
  hold({ buttons: { B: 1 } });
  expect(game.screen).toBe('title');
});

test('Q quits from the pause menu only, and the title shows no score', () => {
  const { game, play, flyLap, press, wait } = startGame();
  play();
  press('KeyQ');
  flyLap();
  expect(game.score).toBeGreaterThan(0);
  press('KeyP');
  press('KeyQ');
  wait(1);
  expect([game.screen, game.score]).toEqual(['title', 0]);
});

test('a heading in a wide font is shrunk to clear the edges of an upright screen', () => {
  const stage = new Stage({ width: 960, height: 1600 });
  onTestFinished(() => stage.dispose());
  const heading = text('The grove is overrun', 200);
  expect(heading.getContentSize().width).toBeGreaterThan(960);
  stage.root.addChild(menu(0, [[0, heading]]));
  for (let step = 0; step < 10; step++) stage.step(0.1);
  expect(heading.getBoundingBox().width).toBeCloseTo(840, 1);
});

test('the view follows the wren, which cannot leave the grove', () => {
  const { play, key, wait, find } = startGame();
  play();
  key('down', 'KeyD');
  wait(5);
  expect(find('wren').x).toBeCloseTo(GROVE_RADIUS, 1);
  expect(find('wren').convertToWorldSpace({ x: 0, y: 0 }).x).toBeCloseTo(800, 0);
});

test('pausing holds the whole picture, and the buttons resume and quit', () => {
  const { stage, game, play, flyLap, wait, waitFor, click, press } = startGame();
  const positions = () => stage.getDrawOrder().map((node) => node.getPosition());
  play();
  flyLap();
  click('Pause');
  wait(5);
  const held = positions();
  wait(30);
  expect(game.screen).toBe('paused');
  expect(positions()).toEqual(held);

  click('Resume');
  expect(game.screen).toBe('playing');
  press('KeyP');
  wait(1);
  click('Quit');
  waitFor('title', 1);
});

test('beetles walk through every frame of their animation', () => {
  const stage = new Stage({ width: 1600, height: 960 });
  const { play, wait } = startGame({ stage });
  const shown = new Set();
  play();
  wait(6, () => stage.getDrawOrder().forEach((node) => shown.add(node.getSpriteFrame?.()?.name)));
  expect([...shown]).toEqual(expect.arrayContaining([0, 1, 2, 3, 4, 5].map((i) => `beetle-${i}`)));
});

test('a score is the best only if it beats every earlier round, and game over leads to the title', () => {
  const { stage, game, play, flyLap, key, wait, waitFor, press, click } = startGame({ dt: 0.1 });
  const verdict = () => stage.getDrawOrder().find((node) => node.text?.startsWith('Your best')).text;
  play();
  for (let lap = 0; lap < 4; lap++) flyLap();
  const best = game.score;
  press('KeyP');
  press('KeyQ');

  play();
  key('down', 'ArrowRight');
  while (game.score === 0) wait(0.1);
  key('up', 'ArrowRight');
  waitFor('over');
  wait(2);
  expect(verdict()).toBe(`Your best of this visit is ${best}.`);
  click('Quit');
  waitFor('title', 1);
});
