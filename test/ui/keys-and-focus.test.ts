// Which keys are a widget's or a dialog's, and which are left to the game.
import { expect, onTestFinished, test, vi } from 'vitest';
import {
  Button,
  Dialog,
  enableGamepads,
  getFocus,
  Layout,
  Node,
  Scene,
  ScrollView,
  setAccessible,
  setFocus,
} from 'zelkova2d';
import { inputStage } from '../input/support';

function card(name, size = 40) {
  const node = new Node().attr({ name: String(name), width: size, height: size });
  setAccessible(node, { role: 'button' });
  return node;
}

const cards = (count, options = {}) =>
  new Layout({ ...options, children: Array.from({ length: count }, (_, i) => card(i)) });

function withKeys() {
  const tools = inputStage();
  const { stage } = tools;
  const key = (type, code) => {
    stage.input.sendKey({ type, code });
    stage.step(0);
    return getFocus(stage)?.name ?? '-';
  };
  const press = (codes) =>
    codes
      .split(' ')
      .map((code) => (key('down', code), key('up', code)))
      .join(' ');
  const add = (node) => stage.root.addChild(node).attr({ x: 200, y: 150 });
  return { ...tools, key, press, add };
}

test('keys that are held as a dialog closes are down, but not the one that closed it', () => {
  const { stage, key, add } = withKeys();
  const dialog = add(new Dialog({ content: cards(3, { direction: 'row' }) }));
  dialog.on('click', () => dialog.close());
  const codes = ['KeyD', 'ArrowRight', 'Space'];
  const down = () => codes.map((code) => +stage.input.isKeyDown(code)).join('');
  key('down', 'KeyD');
  key('down', 'ArrowRight');
  expect(down()).toBe('000');
  key('down', 'Space');
  expect([down(), stage.input.wasPressed('Space')]).toEqual(['110', false]);
});

test("a key with which a dialog's own listener closes it does not reach the game", () => {
  const { stage, key, add, listen, heard } = withKeys();
  const dialog = add(new Dialog());
  dialog.on('keydown', () => dialog.close());
  listen(stage.root, ['keydown']);
  for (let i = 0; i < 2; i++) key('down', 'KeyE');
  expect([dialog.parent, heard(), stage.input.wasPressed('KeyE')]).toEqual([null, '', false]);
});

test('only a fresh press moves focus, and then it repeats', () => {
  const { stage, key, add } = withKeys();
  const pads = enableGamepads(stage);
  key('down', 'ArrowRight');
  pads.send({ leftStick: { x: 1, y: 0 } });
  add(new Dialog({ content: cards(4, { direction: 'row' }) }));
  for (let i = 0; i < 8; i++) stage.step(0.1);
  expect(['down', 'down', 'up', 'down', 'down'].map((type) => key(type, 'ArrowRight')).join('')).toBe(
    '00012',
  );
});

test('Tab goes round a dialog that Escape can close, and leaves any other', () => {
  const { press, add } = withKeys();
  const dialog = add(new Dialog({ content: cards(2), onCancel() {} }));
  expect(press('Tab Tab Tab')).toBe('1 0 1');
  dialog.onCancel = null;
  expect(press('Tab')).toBe('-');
});

test('focus that Tab began ends when play goes on, or its widget leaves the screen', () => {
  const { stage, press, add } = withKeys();
  const villager = add(card('villager'));
  expect(press('Tab KeyW Tab')).toBe('villager - villager');
  villager.x = 900;
  stage.step(0);
  expect(getFocus(stage)).toBeNull();
});

test('focus that the game gave keeps the arrows from polling, outlasts other keys, and comes back after a click', () => {
  const { stage, press, key, add, tap } = withKeys();
  const menu = add(cards(3));
  const seen = [];
  stage.root.schedule(() => stage.input.isKeyDown('ArrowDown') && seen.push('down'));
  setFocus(stage, menu.children[0]);
  expect(press('KeyM ArrowDown')).toBe('0 1');
  tap(2, 2);
  expect([press('Enter ArrowDown'), seen]).toEqual(['- 0', []]);
  menu.visible = false;
  expect([key('down', 'ArrowDown'), seen]).toEqual(['-', ['down']]);
});

test("a lone button that goes does not pass focus to the game's others", () => {
  const { stage, press, add } = withKeys();
  const play = add(new Button({ onClick: () => play.removeFromParent() }));
  add(card('pause'));
  setFocus(stage, play);
  expect(press('Enter ArrowUp')).toBe('- -');
});

test('a scene under an overlay polls nothing, and the overlay does', () => {
  const { stage, key } = withKeys();
  const pads = enableGamepads(stage);
  const seen = [];
  const [level, menu] = ['level', 'menu'].map((name) => {
    const scene = new Scene();
    const { input } = stage;
    scene.schedule(() =>
      seen.push([name, input.isKeyDown('KeyW'), input.wasPressed('KeyW'), pads.getStick('right').x].join()),
    );
    return scene;
  });
  stage.runScene(level);
  stage.pushOverlay(menu);
  pads.send({ rightStick: { x: 1, y: 0 } });
  key('down', 'KeyW');
  expect(seen).toEqual(['level,false,false,0', 'menu,true,true,1']);
});

test('Tab and the arrows cost no more in a long list, either way and at its ends', () => {
  const costs = [60, 1500].map((count) => {
    const { stage, press, key, add } = withKeys();
    const { content } = add(new ScrollView({ content: cards(count) }));
    add(card('last'));
    content.children[31].visible = false;
    setFocus(stage, content.children[30]);
    const asked = vi.spyOn(stage.$context, 'paceOf');
    expect(press('Tab')).toBe('32');
    setFocus(stage, content.children.at(-1));
    expect(press('ArrowDown ArrowLeft Tab')).toBe(`${count - 1} ${count - 1} last`);
    key('down', 'ShiftLeft');
    expect(press('Tab Tab')).toBe(`${count - 1} ${count - 2}`);
    return asked.mock.calls.length;
  });
  expect(costs[0]).toBeGreaterThan(0);
  expect(costs[1]).toBeLessThanOrEqual(costs[0] * 1.2);
});

test("page keys scroll a dialog's list, and focus keeps up", () => {
  const { stage, press, add } = withKeys();
  const list = new ScrollView({ height: 160, content: cards(20) });
  const close = card('close');
  add(new Dialog({ content: new Layout({ children: [list, close] }) }));
  expect([press('PageDown End'), list.scrollY, press('Home'), list.scrollY]).toEqual(['7 19', 640, '0', 0]);
  setFocus(stage, close);
  expect([press('PageDown'), list.scrollY]).toEqual(['close', 140]);
});

test("an unknown pad's resting pedal neither moves focus nor masks a stick, before or after a press", () => {
  const pedals = { index: 0, connected: true, mapping: '', buttons: [], axes: [0, -1] };
  vi.stubGlobal('navigator', { getGamepads: () => [pedals] });
  onTestFinished(() => void vi.unstubAllGlobals());
  const { stage, add } = withKeys();
  const pads = enableGamepads(stage);
  const menu = add(cards(3));
  setFocus(stage, menu.children[2]);
  for (let i = 0; i < 8; i++) stage.step(0.1);
  expect(getFocus(stage).name).toBe('2');
  setFocus(stage, null);
  expect(pads.getStick('left')).toEqual({ x: 0, y: 0 });
  pads.send({ index: 1, leftStick: { x: 0.6, y: 0 } });
  expect(pads.getStick('left')).toEqual({ x: expect.closeTo(0.5), y: 0 });
  pedals.axes[1] = 1;
  stage.step(0);
  expect(pads.getStick('left').y).toBe(-1);
  pads.send({ index: 1, connected: false });
  const readAfter = (...values) => {
    for (pedals.axes[1] of values) stage.step(0.1);
    return pads.getStick('left').y;
  };
  expect(readAfter(0.1, 0.05, 0, -0.05, -0.1, -0.8)).toBe(0);
  expect(readAfter(-1)).toBe(0);
  // What rests in the middle is a stick, which was being pushed when it was first seen.
  expect(readAfter(0, 0, 0, 0, 0, 0, -1)).toBe(1);
});
