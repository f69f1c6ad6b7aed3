import { expect, test } from 'vitest';
import { Stage } from 'zelkova2d';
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

test('dragging steers the wren until the finger lifts', () => {
  const { stage, play, wait, find } = startGame();
  play();
  stage.input.sendPointer({ type: 'down', x: 400, y: 300 });
  stage.input.sendPointer({ type: 'move', x: 300, y: 300 });
  wait(0.5);
  stage.input.sendPointer({ type: 'up', x: 300, y: 300 });
  wait(0.5);
  expect(find('wren').x).toBeCloseTo(-200, 1);
  expect(find('wren').y).toBeCloseTo(0, 1);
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
