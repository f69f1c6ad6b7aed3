import { expect, test, vi } from 'vitest';
import {
  Button,
  ClippingNode,
  Controls,
  Dialog,
  enableGamepads,
  getFocus,
  Node,
  Scene,
  TouchStick,
  View,
} from 'zelkova2d';
import { expectCode } from '../support/errors';
import { inputStage } from './support';

const BINDINGS = { move: ['wasd', 'arrows', 'dpad', 'stick:left'], fire: ['Space', 'pad:RightTrigger'] };

function withControls() {
  const tools = inputStage();
  const { stage } = tools;
  stage.runScene(new Scene());
  const controls = new Controls(stage, BINDINGS);
  const keys = (type, codes) => codes.split(' ').forEach((code) => stage.input.sendKey({ type, code }));
  const touch = (type, x, y, pointerId = 7) => tools.send(type, x, y, { pointerType: 'touch', pointerId });
  const way = (of = controls) => {
    stage.step(0);
    return Object.values(of.getVector('move')).map((value) => +value.toFixed(2));
  };
  return { ...tools, controls, keys, touch, way, pads: enableGamepads(stage) };
}

test('keys, the d-pad and a stick all steer, and never faster than one', () => {
  const { keys, pads, way, controls } = withControls();
  keys('down', 'KeyD ArrowRight KeyW');
  expect(way()).toEqual([0.71, 0.71]);
  keys('down', 'KeyA');
  expect(way()).toEqual([0, 1]);
  keys('up', 'KeyD ArrowRight KeyW KeyA');
  pads.send({ leftStick: { x: -0.6, y: 0 } });
  expect([way(), controls.isDown('move')]).toEqual([[-0.5, 0], true]);
  pads.send({ leftStick: { x: -0.6, y: 0 }, buttons: { Down: 1, RightTrigger: 0.25 } });
  expect([way(), controls.getValue('fire'), controls.isDown('fire')]).toEqual([[0, -1], 0.25, false]);
});

test('an action is pressed by any of its bindings, and released by the last', () => {
  const { stage, controls, keys, pads, touch } = withControls();
  const button = controls.attach('fire', stage.scene.addChild(new Button()).attr({ x: 300, y: 50 }));
  const after = (act) => {
    act();
    stage.step(0);
    return ['wasPressed', 'isDown', 'wasReleased'].map((ask) => +controls[ask]('fire')).join('');
  };
  expect([
    after(() => keys('down', 'Space')),
    after(() => touch('down', 300, 50)),
    after(() => keys('up', 'Space')),
    after(() => touch('up', 300, 50)),
    after(() => [1, 0].forEach((RightTrigger) => pads.send({ buttons: { RightTrigger } }))),
    after(() => ((button.enabled = false), touch('down', 300, 50))),
  ]).toEqual(['110', '110', '010', '001', '101', '000']);
});

test('two players share a keyboard, and have a pad each', () => {
  const { stage, keys, pads, way } = withControls();
  const [one, two] = ['wasd', 'arrows'].map(
    (set, pad) => new Controls(stage, { move: [set, 'stick:left'] }, { pad }),
  );
  keys('down', 'KeyW');
  pads.send({ index: 1, leftStick: { x: 1, y: 0 } });
  expect([way(one), way(two)].join(' ')).toBe('0,1 1,0');
});

test('a binding that the player chooses under a dialog reaches nothing else, and survives JSON', () => {
  const { stage, controls, keys, pads, way } = withControls();
  const dialog = stage.scene.addChild(new Dialog({ onCancel: () => dialog.close() }));
  controls.onNextPress((binding) => controls.bind('fire', [binding]));
  keys('down', 'Escape');
  controls.onNextPress((binding) => controls.bind('move', [{ left: binding }]));
  pads.send({ buttons: { X: 1 } });
  expect(dialog.parent).toBe(stage.scene);
  dialog.close();
  const loaded = new Controls(stage, BINDINGS);
  loaded.setBindings(JSON.parse(JSON.stringify(controls.getBindings())));
  expect(loaded.getBindings()).toEqual({ move: [{ left: 'pad:X' }], fire: ['Escape'] });
  expect(way(loaded)).toEqual([0, 0]);
  for (const X of [0, 1]) pads.send({ buttons: { X } });
  expect(way(loaded)).toEqual([-1, 0]);
});

test('bad names and bindings are refused, and change nothing', () => {
  const { stage, controls } = withControls();
  for (const binding of [
    'w',
    'WASD',
    'Up',
    'Keyw',
    'KeyWW',
    'pad:Z',
    'stick:middle',
    3,
    null,
    { lft: 'KeyA' },
    { left: 'wasd' },
  ])
    expectCode('INVALID_ARGUMENT', () => controls.setBindings({ move: [], fire: [binding] }));
  for (const call of [
    () => controls.bind('fire', 'Space'),
    () => controls.bind('jump', []),
    () => controls.isDown('toString'),
    () => new Controls(stage, BINDINGS, { index: 1 }),
    () => new TouchStick({ width: 9 }),
  ])
    expectCode('INVALID_ARGUMENT', call);
  expect(controls.getBindings()).toEqual(BINDINGS);
});

function withStick(options = {}) {
  const tools = withControls();
  const stick = new TouchStick({ radius: 50, deadZone: 0, ...options });
  tools.controls.attach('move', tools.stage.scene.addChild(stick));
  return { ...tools, stick };
}

test('a stick comes to the thumb on its own side, trails it, and leaves widgets alone', () => {
  const { stage, touch, send, way, stick } = withStick({ side: 'left', mouse: false });
  stage.scene.addChild(new Button()).setPosition(100, 250);
  for (const [type, y] of [
    ['down', 0],
    ['move', 20],
  ]) {
    send(type, 100, 100 + y);
    touch(type, 300, 100 + y, 8);
    touch(type, 100, 250 + y, 9);
  }
  expect(way()).toEqual([0, 0]);
  touch('down', 100, 100);
  const ways = [125, 300, 250].map((x) => (touch('move', x, 100), way()));
  expect(ways.join(' ')).toBe('0.5,0 1,0 0,0');
  touch('move', 250, 50);
  expect(way()).toEqual([0, -1]);
  stick.removeFromParent();
  expect(way()).toEqual([0, 0]);
});

test.each([
  [
    'a dialog',
    ({ scene }) => (scene.addChild(new Dialog(), 1, 'it'), () => scene.getChildByName('it').close()),
  ],
  ['an overlay', (stage) => (stage.pushOverlay(new Scene()), () => stage.popScene())],
  ['a time scale of 0', ({ scene }) => ((scene.timeScale = 0), () => (scene.timeScale = 1))],
])('a thumb put down during %s steers after it', (_, pause) => {
  const { stage, touch, way } = withStick();
  const resume = pause(stage);
  stage.step(0);
  touch('down', 100, 100);
  touch('move', 100, 150);
  expect(way()).toEqual([0, 0]);
  resume();
  expect(way()).toEqual([0, 1]);
  touch('up', 100, 150);
  expect(way()).toEqual([0, 0]);
});

test('a mouse works a stick while it drags, unless it pressed a widget', () => {
  const { stage, send, way, stick } = withStick();
  stage.scene.addChild(new Button()).setPosition(100, 250);
  const after = (...events) => (events.forEach((event) => send(...event)), way().join());
  expect(after(['move', 100, 100], ['move', 150, 100])).toBe('0,0');
  expect(after(['down', 200, 100], ['move', 225, 100])).toBe('0.5,0');
  expect(after(['up', 225, 100], ['down', 50, 50], ['move', 50, 100])).toBe('0,1');
  expect(after(['up', 50, 100], ['move', 50, 120])).toBe('0,0');
  expect(after(['down', 100, 250], ['move', 120, 250])).toBe('0,0');
  const { listeners } = stage.counts;
  stick.removeFromParent();
  expect(stage.counts.listeners).toBe(listeners - 1);
});

test('a stick starts again under the thumb when the phone turns', () => {
  const { stage, touch, way } = withStick();
  touch('down', 300, 50);
  touch('move', 350, 50);
  expect(way()).toEqual([1, 0]);
  stage.setDesignResolutionSize(300, 400);
  expect(way()).toEqual([0, 0]);
  expect([350, 325].map((y) => (touch('move', 50, y), way())).join(' ')).toBe('0,0 0,-0.5');
});

test('a stick that is tapped before the game polls gives no widget focus, but still works a later menu', () => {
  const { stage, pads, controls } = withControls();
  stage.scene.addChild(new Button()).setPosition(200, 100);
  const tapStick = () => [{ leftStick: { x: 1, y: 0 } }, {}].forEach((state) => pads.send(state));
  stage.step(0);
  tapStick();
  expect(getFocus(stage)).toBe(null);
  stage.replaceScene(new Scene());
  stage.step(0);
  controls.attach('fire', stage.scene.addChild(new Button())).setPosition(100, 100);
  const plain = stage.scene.addChild(new Button()).attr({ x: 300, y: 100 });
  tapStick();
  pads.send({ leftStick: { x: -1, y: 0 } });
  expect(getFocus(stage)).toBe(plain);
  controls.getVector('move');
  pads.send({ buttons: { A: 1 } });
  expect([pads.isDown('A'), getFocus(stage)]).toEqual([true, null]);
});

test.each([
  ['view', () => new View(new Node(), { width: 200, height: 300 })],
  ['clip', () => new ClippingNode({ x: 0, y: 0, width: 200, height: 300 })],
])('a touch stick in a %s takes touches only from its side of that', (_, makeFrame) => {
  const { stage, controls, touch, way } = withControls();
  const frame = stage.scene.addChild(makeFrame().attr({ x: 200 }));
  controls.attach('move', frame.addChild(new TouchStick({ side: 'left' })));
  const pushFrom = (x) => {
    touch('down', x, 100);
    touch('move', x, 200);
    const [, up] = way();
    touch('up', x, 200);
    return up;
  };
  expect([100, 250, 350].map(pushFrom)).toEqual([0, 1, 0]);
});

function withFireSprite() {
  const tools = withControls();
  const fire = tools.stage.scene.addChild(new Node().attr({ x: 300, width: 100, height: 100 }));
  return { ...tools, fire: tools.controls.attach('fire', fire) };
}

test('a thumb on any attached node leaves the stick to the other thumb', () => {
  const { stage, controls, touch, way } = withFireSprite();
  controls.attach('move', stage.scene.addChild(new TouchStick()));
  touch('down', 350, 50, 1);
  stage.step(0);
  touch('down', 80, 80, 2);
  touch('move', 180, 80, 2);
  expect([way(), controls.isDown('fire')]).toEqual([[1, 0], true]);
});

test("a press ends when a stage's first widget is a dialog that opens over it", () => {
  const { stage, controls, touch, listen, heard, fire } = withFireSprite();
  listen(fire).name = 'fire';
  touch('down', 350, 50);
  stage.step(0);
  new Dialog().open(stage.scene);
  expect(controls.isDown('fire')).toBe(false);
  stage.step(0);
  expect(heard()).toBe('fire:down fire:cancel');
});

test('controls that are attached to one node add no listeners each', () => {
  const { stage, fire } = withFireSprite();
  const on = vi.spyOn(fire, 'on');
  new Controls(stage, BINDINGS).attach('fire', fire);
  expect(on).not.toHaveBeenCalled();
});

test.each(['Spacebar', 'LeftShift', 'RightArrow'])('%s is refused, as no key has that code', (code) => {
  expectCode('INVALID_ARGUMENT', () => withControls().controls.bind('fire', [code]));
});
