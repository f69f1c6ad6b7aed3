// The demo's village, played with no page.
import { beforeAll, expect, test } from 'vitest';
import { Stage } from 'zelkova2d';
import { loadArt } from '../../demo/village/art';
import { Controls } from '../../demo/village/controls';
import { Village } from '../../demo/village/village';

let art;
beforeAll(async () => void (art = await loadArt()));

function visit() {
  const stage = new Stage({ width: 800, height: 480 });
  const village = new Village(art);
  const news: string[] = [];
  village.onTalk = (name) => news.push(name);
  village.onPickUp = ({ name }) => news.push(name);
  village.camera.zoom = 2;
  stage.root.addChild(new Controls(village));
  const wait = (seconds) => {
    for (let i = 0; i < seconds * 60; i++) stage.step(1 / 60);
  };
  const hold = (code, seconds) => {
    stage.input.sendKey({ type: 'down', code });
    wait(seconds);
    stage.input.sendKey({ type: 'up', code });
  };
  return { stage, village, hero: village.hero, news, wait, hold };
}

test('the river stops the hero, and the bridge takes him over it', () => {
  const { hero, hold } = visit();
  hero.setPosition(500, 270);
  hold('ArrowRight', 2);
  expect(hero.x).toBeGreaterThan(540);
  expect(hero.x).toBeLessThan(560);

  hero.setPosition(500, 320);
  hold('KeyD', 2);
  expect(hero.x).toBeCloseTo(644);
});

test('the hero picks an apple up once, and talks only to someone near', () => {
  const { hero, hold, news } = visit();
  hold('KeyE', 0.1);
  hero.x = 408;
  hold('ArrowDown', 1);
  hold('ArrowUp', 1.5);
  hold('KeyE', 0.1);
  expect(news).toEqual(['Apple', 'Elder']);
});

test('one finger walks, two pinch, and a tap talks', () => {
  const { stage, village, hero, wait, news } = visit();
  const touch = (type, pointerId, at) =>
    stage.input.sendPointer({ type, pointerId, pointerType: 'touch', ...at });
  const start = hero.x;
  touch('down', 1, village.camera.toStage({ x: start + 100, y: hero.y }));
  wait(0.5);
  expect(hero.x - start).toBeCloseTo(36, 0);

  touch('move', 1, { x: 500, y: 100 });
  touch('down', 2, { x: 400, y: 100 });
  touch('move', 2, { x: 350, y: 100 });
  wait(0.1);
  expect(village.camera.zoom).toBeCloseTo(3);
  expect(hero.x - start).toBeCloseTo(36, 0);
  for (const id of [1, 2]) touch('cancel', id, { x: 0, y: 0 });

  const elder = hero.parent.getChildByName('Elder');
  for (const type of ['down', 'up']) touch(type, 3, village.camera.toStage({ x: elder.x, y: elder.y + 8 }));
  expect(news).toEqual(['Elder']);
});
