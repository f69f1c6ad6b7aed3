// Horde, played with no page.

import { expect, onTestFinished, test } from 'vitest';
import { Dialog, enableGamepads, Label, ProgressBar, Stage } from 'zelkova2d';
import { loadArt } from '../../demo/horde/art';
import { Horde } from '../../demo/horde/horde';
import { NIGHT_SECONDS } from '../../demo/horde/world/night';

const art = await loadArt();

/** Opens the game on its title. A small army keeps a test quick. */
function openHorde({ seed = 1, armySize = 600, dt = 1 / 20 } = {}) {
  const stage = new Stage({ width: 1000, height: 580 });
  onTestFinished(() => stage.dispose());
  const horde = stage.root.addChild(new Horde(art, { seed, armySize }));
  const wait = (seconds) => {
    for (let step = 0; step < Math.round(seconds / dt); step++) stage.step(dt);
  };
  const press = (code) => {
    for (const type of ['down', 'up']) stage.input.sendKey({ type, code });
    wait(dt);
  };
  /** The title of the open dialog. */
  const question = () => horde.children.find((child) => child instanceof Dialog)?.name;
  /** Goes on, taking the first card of each level, until the condition holds or the night ends. */
  const playUntil = (isDone) => {
    while (!isDone() && !/Overrun|Dawn/.test(question())) {
      if (question()) press('Enter');
      else wait(dt);
    }
  };
  wait(dt);
  return { stage, horde, wait, press, question, playUntil };
}

test('keys, a pad and a finger all steer the hero', () => {
  const { stage, horde, wait, press } = openHorde();
  const { hero } = horde.night;
  const pad = (state) => enableGamepads(stage).send(state);
  const finger = (type, x) => stage.input.sendPointer({ type, pointerType: 'touch', x, y: 200 });
  const stride = hero.powers.speed / 2;
  pad({ buttons: { A: 1 } });
  wait(0.1);
  pad({ leftStick: { x: 0, y: 1 } });
  wait(0.5);
  pad({});
  expect(hero.y).toBeCloseTo(stride, 1);

  stage.input.sendKey({ type: 'down', code: 'KeyD' });
  wait(0.5);
  press('KeyD');
  expect(hero.x).toBeCloseTo(stride, 1);

  finger('down', 700);
  finger('move', 400);
  wait(0.5);
  finger('up', 400);
  wait(0.5);
  expect(hero.x).toBeCloseTo(0, 1);
});

test('blows bring numbers and bars, gems a level, and its card a new power', () => {
  const { stage, horde, press, question, playUntil } = openHorde({ armySize: 2000 });
  const { night } = horde;
  const shows = (kind, parent) =>
    stage.getDrawOrder().some((node) => node instanceof kind && node.parent.name === parent);
  playUntil(() => shows(Label, 'effects'));
  playUntil(() => shows(ProgressBar, 'toadstool'));
  playUntil(() => night.level === 2);
  expect(question()).toBe('Level 2');

  const powers = { ...night.hero.powers };
  press('Enter');
  expect(question()).toBeUndefined();
  expect(night.hero.powers).not.toEqual(powers);
});

test('the tallest dialog fits the stage', () => {
  const { stage, horde, wait, press } = openHorde();
  press('Enter');
  horde.night.emit('levelup');
  wait(1);
  const { width, height } = horde.children.find((child) => child instanceof Dialog).getBoundingBox();
  expect(Math.max(width, height)).toBeLessThan(stage.height);
});

test('a pause holds everything, and starting again leaves nothing behind', () => {
  const { stage, horde, wait, press, question, playUntil } = openHorde();
  press('Enter');
  const fresh = stage.counts.nodes;
  playUntil(() => horde.night.slain > 10 && !question());
  press('KeyP');
  const positions = () => horde.night.army.children.map((monster) => monster.getPosition());
  const held = positions();
  wait(1);
  expect([question(), positions()]).toEqual(['Paused', held]);
  press('KeyP');
  expect(question()).toBeUndefined();

  press('Escape');
  press('ArrowDown');
  press('Enter');
  expect([question(), horde.night.slain]).toEqual([undefined, 0]);
  expect(Math.abs(stage.counts.nodes - fresh)).toBeLessThan(20);
});

test('an unarmed hero is overrun, and one who lasts sees the dawn, after elites and a full army', () => {
  const { horde, press, question, playUntil } = openHorde({ dt: 0.1, armySize: 200 });
  horde.night.hero.powers.damage = 0;
  playUntil(() => false);
  expect(question()).toBe('Overrun');

  press('Enter');
  const { night } = horde;
  night.seconds = NIGHT_SECONDS - 16;
  playUntil(() => night.hero.heal(100));
  expect(question()).toBe('Dawn breaks!');
  expect(night.army.monsters.size).toBeGreaterThan(180);
  expect(night.army.getChildByName('stump')).toBeTruthy();
});

test('the same seed plays the same night, and another seed another', () => {
  const [first, again, other] = [7, 7, 8].map((seed) => {
    const { horde, playUntil } = openHorde({ seed, armySize: 200, dt: 0.1 });
    playUntil(() => horde.night.seconds > 10);
    return horde.night.army.children.map((monster) => monster.getPosition());
  });
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
});

test('the army follows the size that the page asks for, up and down', () => {
  const { horde, press, wait } = openHorde({ armySize: 1000 });
  const { monsters } = horde.night.army;
  press('Enter');
  horde.armySize = 200;
  wait(0.1);
  expect(monsters.size).toBeLessThan(70);
  horde.armySize = 1000;
  wait(2);
  expect(monsters.size).toBeGreaterThan(100);
});
