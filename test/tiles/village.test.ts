// The demo's village, played with no page.
import { beforeAll, expect, test } from 'vitest';
import { Dialog, Stage } from 'zelkova2d';
import { loadArt } from '../../demo/village/art';
import { Steering } from '../../demo/village/steering';
import { Menus } from '../../demo/village/menus/menus';
import { Village } from '../../demo/village/village';

let art;
beforeAll(async () => void (art = await loadArt()));

function visit(width = 800) {
  const stage = new Stage({ width, height: 480 });
  const village = new Village(art);
  const news: string[] = [];
  village.onTalk = (name) => news.push(name);
  village.onPickUp = ({ name }) => news.push(name);
  village.camera.zoom = 2;
  stage.root.addChild(new Steering(stage, village));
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

test.each([302, 308, 328, 332])('a hero who meets the end of a bridge rail at y %i slips past it', (y) => {
  const { hero, hold } = visit();
  hero.setPosition(518, y);
  hold('ArrowRight', 0.6);
  expect(hero.x).toBeGreaterThan(532);
});

test('the hero slides along the west edge, and stays wholly in view at the north one', () => {
  const { stage, village, hero, hold } = visit();
  hero.setPosition(12, 296);
  stage.input.sendKey({ type: 'down', code: 'ArrowLeft' });
  hold('ArrowUp', 0.5);
  stage.input.sendKey({ type: 'up', code: 'ArrowLeft' });
  expect(hero.x).toBeCloseTo(8, 1);
  expect(hero.y).toBeGreaterThan(318);

  hero.setPosition(364, 630);
  hold('ArrowUp', 1.5);
  const { y, height } = hero.getBoundingBox();
  expect(hero.y).toBeGreaterThan(645);
  expect(village.camera.toStage({ x: hero.x, y: y + height }).y).toBeLessThanOrEqual(stage.height);
});

test('a wide view cannot be zoomed out past the map', () => {
  const { stage, village, wait } = visit(1700);
  stage.input.sendWheel({ x: 400, y: 200, deltaY: 5000 });
  wait(0.1);
  expect(village.camera.getVisibleRect().width).toBeLessThanOrEqual(896);
  stage.setDesignResolutionSize(2400, 480);
  wait(0.1);
  expect(village.camera.getVisibleRect().width).toBeLessThanOrEqual(896);
});

function visitWithMenus() {
  const visitor = visit();
  const menus = visitor.stage.root.addChild(new Menus(visitor.village));
  visitor.village.onTalk = (name, lines) => menus.talk(name, lines);
  const isDialogOpen = () => menus.children.some((child) => child instanceof Dialog);
  const shown = (start) =>
    visitor.stage.getDrawOrder().find((node) => (node.label ?? node).text?.startsWith(start));
  return { ...visitor, isDialogOpen, shown };
}

test('E starts a dialogue and takes it to its end, as the dialogue says', () => {
  const { hero, hold, wait, isDialogOpen, shown } = visitWithMenus();
  hero.setPosition(405, 325);
  hold('KeyE', 2);
  expect(shown('E, Enter')).toBeDefined();
  for (const line of ['Hello', 'Welcome', 'This zelkova', 'Stay until']) {
    expect(shown(line), line).toBeDefined();
    hold('KeyE', 2);
  }
  wait(0.5);
  expect(isDialogOpen()).toBe(false);
});

test('B opens and closes the bag, and a double click on Close walks nobody', () => {
  const { stage, hero, hold, wait, isDialogOpen, shown } = visitWithMenus();
  for (const isOpen of [true, false, true]) {
    hold('KeyB', 0.1);
    expect(isDialogOpen()).toBe(isOpen);
  }
  const start = hero.getPosition();
  const point = shown('Close (B)').convertToWorldSpaceAR({ x: 0, y: 0 });
  for (const type of ['down', 'up', 'down', 'up']) {
    stage.input.sendPointer({ type, ...point });
    wait(0.1);
  }
  wait(0.5);
  expect([isDialogOpen(), hero.getPosition()]).toEqual([false, start]);
});
