import { createCanvas } from '@napi-rs/canvas';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { fadeTransition, Layer, LayerColor, Node, Scene, slideTransition, Stage } from 'zelkova2d';
import { validateCore } from '../../src/core/diagnostics.js';
import { expectCode } from '../support/errors.js';

const HOOKS = {
  onEnter: 'enter',
  onEnterTransitionDidFinish: 'finish',
  onExitTransitionDidStart: 'announce',
  onExit: 'exit',
  cleanup: 'cleanup',
};

let canvas;
let stage;
let log;

beforeEach(() => {
  canvas = createCanvas(1, 1);
  stage = new Stage({ canvas, width: 100, height: 50, pixelRatio: 1 });
  log = [];
});

afterEach(() => {
  validateCore();
  stage.dispose();
});

function logged(node, name) {
  for (const [hook, word] of Object.entries(HOOKS)) node[hook] = () => log.push(`${name} ${word}`);
  return node;
}

function scene(name, color = { r: 0, g: 0, b: 0 }) {
  const made = logged(new Scene(), name);
  made.addChild(new LayerColor(color));
  return made;
}

const drain = () => log.splice(0).join(', ');
const pixel = (x, y) => [...canvas.getContext('2d').getImageData(x, y, 1, 1).data];

test('replacing exits and cleans up the old scene before the new one enters', () => {
  stage.runScene(scene('a'));
  expect(drain()).toBe('a enter, a finish');
  stage.replaceScene(scene('b'));
  expect(drain()).toBe('a announce, a exit, a cleanup, b enter, b finish');
});

test('a pushed-down scene keeps its timers, and resumes them when it comes back', () => {
  const game = scene('game');
  game.scheduleOnce(() => log.push('timer'), 1);
  stage.runScene(game);
  stage.step(0.5);
  drain();
  stage.pushScene(scene('menu'));
  stage.step(5);
  stage.popScene();
  expect(drain()).toBe(
    'game announce, game exit, menu enter, menu finish, menu announce, menu exit, menu cleanup, game enter, game finish',
  );
  stage.step(0.5);
  expect([drain(), stage.scene]).toEqual(['timer', game]);
});

test('runScene and dispose clean up scenes lower in the stack, once', () => {
  stage.runScene(scene('a'));
  stage.pushScene(scene('b'));
  stage.runScene(scene('c'));
  stage.pushScene(scene('d'));
  stage.dispose();
  expect(log.filter((entry) => entry.endsWith('cleanup')).sort()).toEqual(
    ['a', 'b', 'c', 'd'].map((name) => `${name} cleanup`),
  );
});

test('within a step, the scene changes after the callbacks', () => {
  stage.runScene(scene('a'));
  drain();
  stage.scene.scheduleOnce(() => stage.replaceScene(scene('b')));
  stage.scene.scheduleOnce(() => log.push('later timer'));
  stage.step(0.1);
  expect(drain()).toBe('later timer, a announce, a exit, a cleanup, b enter, b finish');
});

test('a scene can replace itself while entering', () => {
  const first = scene('a');
  first.onEnter = () => stage.replaceScene(scene('b'));
  stage.runScene(first);
  expect(drain()).toBe('a finish, a announce, a exit, a cleanup, b enter, b finish');
});

test.each([fadeTransition(1), slideTransition(1)])(
  'a transition fires each hook once, at its moment',
  (transition) => {
    stage.runScene(scene('a'));
    const { nodes } = stage.counts;
    drain();
    const next = scene('b');
    next.onEnter = () => next.addChild(logged(new Node(), 'child'));
    stage.replaceScene(next, transition);
    stage.step(0.9);
    expect(drain()).toBe('a announce, child enter');
    stage.step(0.1);
    expect(drain()).toBe('a exit, a cleanup, b finish, child finish');
    expect([next.x, next.visible, next.sortingGroup, stage.counts.nodes]).toEqual([
      0,
      true,
      false,
      nodes + 1,
    ]);
  },
);

test('a fade passes through its colour, even while the stage is paused', () => {
  stage.runScene(scene('a', { r: 255, g: 0, b: 0 }));
  stage.pause();
  stage.replaceScene(scene('b', { r: 0, g: 0, b: 255 }), fadeTransition(1, { r: 0, g: 255, b: 0 }));
  const seen = [0, 0.5, 0.5].map((dt) => (stage.step(dt), pixel(50, 25)));
  expect(seen).toEqual([
    [255, 0, 0, 255],
    [0, 255, 0, 255],
    [0, 0, 255, 255],
  ]);
});

test('in a slide, a wide scene does not cover the other', () => {
  stage.runScene(scene('a', { r: 255, g: 0, b: 0 }));
  const next = new Scene();
  const wide = new LayerColor({ r: 0, g: 0, b: 255 }, 1000, 50);
  wide.x = -500;
  next.addChild(wide);
  stage.replaceScene(next, slideTransition(1, 'left'));
  stage.step(0.5);
  expect([pixel(10, 25), pixel(40, 25)]).toEqual([
    [255, 0, 0, 255],
    [0, 0, 255, 255],
  ]);
});

test.each(['left', 'right', 'up', 'down'])('a slide %s shows no seam between the scenes', (direction) => {
  stage.runScene(scene('a'));
  stage.replaceScene(scene('b'), slideTransition(1, direction));
  for (let i = 0; i < 9; i++) {
    stage.step(0.107);
    const { data } = canvas.getContext('2d').getImageData(0, 0, 100, 50);
    expect(data.filter((value, at) => at % 4 === 3 && value < 255).length).toBe(0);
  }
});

test('changing scene during a transition finishes it first', () => {
  stage.runScene(scene('a'));
  stage.pushScene(scene('b'), fadeTransition(1));
  drain();
  stage.popScene();
  expect(drain()).toBe('a exit, b finish, b announce, b exit, b cleanup, a enter, a finish');
  expect(stage.scene.visible).toBe(true);
});

test('a hook that throws does not stop the change', () => {
  const old = scene('a');
  old.onExit = () => {
    throw new Error('from onExit');
  };
  stage.runScene(old);
  const next = scene('b');
  expect(() => stage.replaceScene(next)).toThrow('from onExit');
  expect([old.parent, next.isRunning()]).toEqual([null, true]);
});

test('bad scenes and transitions change nothing', () => {
  const first = scene('a');
  const destroyed = new Scene();
  destroyed.destroy();
  stage.runScene(first);
  expectCode('NOT_A_NODE', () => stage.replaceScene(new Node()));
  expectCode('HAS_PARENT', () => stage.pushScene(first));
  expectCode('DESTROYED', () => stage.pushScene(destroyed));
  expectCode('INVALID_ARGUMENT', () => stage.popScene(fadeTransition));
  expectCode('INVALID_NUMBER', () => fadeTransition(-1));
  expectCode('INVALID_ARGUMENT', () => slideTransition(1, 'sideways'));
  expect(stage.scene).toBe(first);
});

test("a layer follows the stage's size until it is given its own", () => {
  const [following, sized] = [new Layer(), new Layer()];
  sized.setContentSize(7, 7);
  stage.root.addChild(following);
  stage.root.addChild(sized);
  stage.setDesignResolutionSize(300, 200);
  expect([following.getContentSize(), sized.getContentSize()]).toEqual([
    { width: 300, height: 200 },
    { width: 7, height: 7 },
  ]);
  expect(stage.hitTest(3, 3)).toBeNull();
});

test("a CSS colour becomes a LayerColor's own colour and opacity", () => {
  const layer = stage.root.addChild(new LayerColor('#ff000080'));
  expect([layer.getColor(), layer.opacity]).toEqual([{ r: 255, g: 0, b: 0 }, 128]);
  layer.setColor(0, 255, 0);
  stage.render();
  expect(pixel(5, 5)).toEqual([0, 255, 0, 128]);
});

test('stepping, pushing and popping inside onEnter during a fade leave no curtain', () => {
  const fade = fadeTransition(1);
  const meddler = new Scene();
  meddler.onEnter = () => {
    meddler.onEnter = () => {};
    stage.pushScene(new Scene(), fade);
    stage.step(0.1);
    stage.popScene(fade);
    stage.step(0.1);
  };
  stage.runScene(new Scene());
  stage.replaceScene(meddler, fade);
  stage.step(2);
  expect([stage.root.children, stage.counts.nodes]).toEqual([[meddler], 2]);
  expect(meddler.visible).toBe(true);
});

const RED = { r: 255, g: 0, b: 0 };

test('an overlay is drawn in front of a scene that never exits, even in front of its global z', () => {
  const level = scene('level', RED);
  level.children[0].globalZOrder = 5;
  stage.runScene(level);
  const menu = logged(new Scene(), 'menu');
  menu.addChild(new LayerColor('#00f', 50, 50));
  drain();
  stage.pushOverlay(menu);
  stage.render();
  expect([stage.scene, drain()]).toEqual([menu, 'menu enter, menu finish']);
  expect([...pixel(10, 10), ...pixel(90, 10)]).toEqual([0, 0, 255, 255, 255, 0, 0, 255]);
  expect(stage.$context.covered).toEqual([level]);
  stage.popScene();
  expect(drain()).toBe('menu announce, menu exit, menu cleanup');
  expect([level.sortingGroup, stage.$context.covered]).toEqual([false, []]);
});

test('a scene under an overlay gets no input until it is popped', () => {
  const level = new Scene();
  level.on('keydown', () => log.push('key'));
  level.on('pointerdown', () => log.push('press'));
  const poke = (code) => {
    stage.input.sendKey({ type: 'down', code });
    for (const type of ['down', 'up']) stage.input.sendPointer({ type, x: 5, y: 5 });
    return drain();
  };
  stage.runScene(level);
  stage.pushOverlay(new Scene());
  expect(poke('KeyA')).toBe('');
  stage.popScene();
  expect(poke('KeyB')).toBe('key, press');
});

test('a scene and its overlay slide out together, and come back together', () => {
  const [level, menu, settings] = [scene('level'), scene('menu'), scene('settings')];
  stage.runScene(level);
  stage.pushOverlay(menu, slideTransition(1));
  stage.step(0.5);
  expect([level.x, menu.x]).toEqual([0, 25]);
  stage.pushScene(settings, slideTransition(1));
  stage.step(0.5);
  expect([level.x, menu.x, settings.x]).toEqual([-75, -75, 25]);
  drain();
  stage.step(0.5);
  expect(drain()).toBe('menu exit, level exit, settings finish');
  stage.popScene();
  expect(stage.root.children).toEqual([level, menu]);
  drain();
  stage.runScene(settings);
  expect(log.filter((line) => line.endsWith('cleanup'))).toEqual(['menu cleanup', 'level cleanup']);
});

test('a scene that is shown already can become an overlay on another', () => {
  const [first, second] = [new Scene(), new Scene()];
  stage.runScene(first);
  stage.root.scheduleOnce(() => {
    stage.runScene(second);
    stage.pushOverlay(first);
  });
  stage.step(0);
  expect(stage.getDrawOrder()).toEqual([second, first, stage.root]);
});

test.each([1, 300])('a pause of %i nodes outlasts a scene above, but not a removal', (count) => {
  const stage = new Stage({ width: 10, height: 10 });
  const level = new Scene();
  const nodes = Array.from({ length: count }, () => level.addChild(new Scene()));
  stage.runScene(level);
  level.pause(true);
  stage.pushScene(new Scene());
  stage.popScene();
  expect([level, ...nodes].every((node) => node.isPaused())).toBe(true);
  nodes[0].removeFromParent();
  expect(level.addChild(nodes[0]).isPaused()).toBe(false);
});

test('a fade is no darker for the overlays that leave with it', () => {
  stage.runScene(scene('a', { r: 255, g: 0, b: 0 }));
  for (let i = 0; i < 2; i++) stage.pushOverlay(new Scene());
  stage.replaceScene(new Scene(), fadeTransition(1));
  stage.step(0.25);
  expect(Math.abs(pixel(50, 25)[0] - 128)).toBeLessThan(2);
});
