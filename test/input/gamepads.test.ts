import { expect, onTestFinished, test, vi } from 'vitest';
import { enableGamepads } from 'zelkova2d';
import { expectCode } from '../support/errors';
import { inputStage } from './support';

function withGamepads() {
  const { stage } = inputStage();
  const log = [];
  for (const type of ['connect', 'disconnect', 'down', 'up']) {
    stage.root.on(`gamepad${type}`, ({ index, button = '', repeat }) =>
      log.push(`${index}${repeat ? 'repeat' : type}${button}`),
    );
  }
  return { stage, pads: enableGamepads(stage), heard: () => log.splice(0).join(' ') };
}

test('buttons are events, and can be polled for one pad or any', () => {
  const { stage, pads, heard } = withGamepads();
  pads.send({ index: 1, buttons: { A: 1, RightTrigger: 0.25 } });
  stage.step(0);
  expect([pads.isDown('A'), pads.isDown('A', 1), pads.isDown('A', 0), pads.wasPressed('A')]).toEqual([
    true,
    true,
    false,
    true,
  ]);
  expect([pads.getValue('RightTrigger'), pads.isDown('RightTrigger'), pads.connected]).toEqual([
    0.25,
    false,
    [1],
  ]);
  pads.send({ index: 1, connected: false });
  stage.step(0);
  expect([pads.wasPressed('A'), pads.wasReleased('A'), pads.connected]).toEqual([false, true, []]);
  expect(heard()).toBe('1connect 1downA 1upA 1disconnect');
  expect(enableGamepads(stage)).toBe(pads);
});

test('the dead zone is round, and a stick rises smoothly from its edge to length 1', () => {
  const { pads } = withGamepads();
  const read = (x, y) => {
    pads.send({ rightStick: { x, y } });
    return Object.values(pads.getStick('right')).map((value) => +value.toFixed(3));
  };
  expect([read(0.1, -0.15), read(0, 0.6), read(-1, 1), read(0.99, 0.1)]).toEqual([
    [0, 0],
    [0, 0.5],
    [-0.707, 0.707],
    [0.989, 0.1],
  ]);
  pads.deadZone = 0.7;
  expect(read(0, 0.6)).toEqual([0, 0]);
});

test('a trembling stick presses once, and a held direction repeats', () => {
  const { stage, pads, heard } = withGamepads();
  for (const y of [0.55, 0.45, 0.55, 0.4]) pads.send({ leftStick: { x: 0.1, y }, buttons: { B: 1 } });
  for (let i = 0; i < 5; i++) stage.step(0.11);
  pads.send({});
  expect(heard()).toBe('0connect 0downB 0downStickUp 0repeatStickUp 0repeatStickUp 0upB 0upStickUp');
});

test("the browser's gamepads are read before each step, as they come and go", () => {
  let readings = [];
  vi.stubGlobal('navigator', { getGamepads: () => readings });
  onTestFinished(() => vi.unstubAllGlobals());
  const { stage, pads, heard } = withGamepads();
  const seen = [];
  stage.root.schedule(() => seen.push([pads.wasPressed('Start'), pads.getStick('left').y]));
  const buttons = Array.from({ length: 17 }, (_, i) => ({ value: +(i === 9) }));
  for (readings of [
    [null, { index: 1, connected: true, buttons, axes: [0, -1] }],
    [null, null],
  ])
    stage.step(0);
  expect(seen).toEqual([
    [true, 1],
    [false, 0],
  ]);
  expect(heard()).toBe('1connect 1downStart 1downStickUp 1upStart 1upStickUp 1disconnect');
});

test('a key or button tapped during a pause is not left for the game to find afterwards', () => {
  const { stage, pads } = withGamepads();
  stage.pause();
  pads.send({ buttons: { A: 1 } });
  stage.input.sendKey({ type: 'down', code: 'Space' });
  const seen = () => (stage.step(0), [pads.wasPressed('A'), stage.input.wasPressed('Space')]);
  expect(seen()).toEqual([true, true]);
  stage.resume();
  expect(seen()).toEqual([false, false]);
});

test('bad calls are refused', () => {
  const { pads, heard } = withGamepads();
  for (const call of [
    () => enableGamepads(),
    () => pads.isDown('a'),
    () => pads.getStick(0),
    () => pads.send({ buttons: { Jump: 1 } }),
    () => pads.send({ axes: [] }),
  ])
    expectCode('INVALID_ARGUMENT', call);
  for (const call of [() => (pads.deadZone = 1), () => pads.send({ leftStick: { x: NaN, y: 0 } })])
    expectCode('INVALID_NUMBER', call);
  expect(heard()).toBe('');
});
