import { createCanvas } from '@napi-rs/canvas';
import { expect, test, vi } from 'vitest';
import { Button, memoryStats, Node } from 'zelkova2d';
import { expectCode } from '../support/errors';
import { blankTexture, drawnLabels, RecordingCanvas } from '../support/recording-canvas';
import { box, inputStage } from './support';

/** The button covers 50 to 150 across, and 80 to 120 up. */
function withButton(options = {}, stageOptions = {}) {
  const tools = inputStage(stageOptions);
  const onClick = vi.fn();
  const button = new Button({ width: 100, height: 40, onClick, ...options });
  button.setPosition(100, 100);
  tools.stage.root.addChild(button);
  return { ...tools, button, onClick };
}

test('it shows the face of each state as a pointer comes, presses, strays and returns', () => {
  const canvas = new RecordingCanvas();
  const faces = Object.fromEntries(
    ['normal', 'hover', 'pressed', 'disabled'].map((state) => [state, blankTexture(10, 10, state)]),
  );
  const { stage, button, send, onClick } = withButton(faces, { canvas });
  const expectState = (state) => {
    stage.render();
    expect([button.state, ...drawnLabels(canvas)]).toEqual([state, state]);
  };
  expectState('normal');
  expect(canvas.picture[0].corners.map(Math.round)).toEqual([50, 180, 150, 180, 50, 220]);
  for (const [type, x, state] of [
    ['move', 51, 'hover'],
    ['down', 51, 'pressed'],
    ['move', 49, 'normal'],
    ['move', 149, 'pressed'],
    ['up', 149, 'hover'],
  ]) {
    send(type, x, 100);
    expectState(state);
  }
  expect(onClick).toHaveBeenCalledOnce();
  button.enabled = false;
  expectState('disabled');
});

test('the plain faces all look different', () => {
  const canvas = createCanvas(400, 300);
  const { stage, button, send } = withButton({}, { canvas });
  const steps = [
    () => {},
    () => send('move', 100, 100),
    () => send('down', 100, 100),
    () => button.setEnabled(false),
  ];
  const colors = steps.map((step) => {
    step();
    stage.render();
    return canvas.getContext('2d').getImageData(100, 200, 1, 1).data.join();
  });
  expect(new Set([...colors, '0,0,0,0']).size).toBe(5);
});

test('it takes a colour and a caption style', () => {
  const canvas = createCanvas(400, 300);
  const { stage, button, send } = withButton(
    { text: 'Go', textStyle: { fontSize: 9 }, color: { r: 200, g: 0, b: 40 } },
    { canvas },
  );
  send('move', 100, 100);
  stage.render();
  expect([...canvas.getContext('2d').getImageData(60, 200, 1, 1).data]).toEqual([200, 0, 40, 255]);
  expect(button.label.getStyle()).toMatchObject({ fontSize: 9, fontWeight: 'bold' });
});

test('disabled, it gets no click and lets none through', () => {
  const { stage, button, listen, tap, heard, onClick } = withButton();
  listen(box(stage.root, 'behind', 50, 50)).localZOrder = -1;
  listen(stage.root);
  listen(button, ['click']).enabled = false;
  tap(100, 100);
  expect([heard(), onClick.mock.calls]).toEqual(['', []]);
});

test('a tap does not reach the game behind, and leaves no hover', () => {
  const { stage, button, listen, tap, heard, onClick } = withButton();
  listen(stage.root);
  tap(100, 100, { pointerType: 'touch' });
  expect([heard(), button.state, onClick.mock.calls.length]).toEqual(['', 'normal', 1]);
});

test('it does not stick when cancelled, paused or removed, and works when it is back', () => {
  const { stage, button, send, onClick } = withButton();
  for (const interrupt of [
    () => send('cancel', 100, 100),
    () => (button.pause(), send('up', 100, 100), button.resume()),
    () => button.removeFromParent(),
  ]) {
    send('down', 100, 100);
    expect(button.state).toBe('pressed');
    interrupt();
    expect(button.state).toBe('normal');
  }
  expect(onClick).not.toHaveBeenCalled();
  stage.root.addChild(button);
  send('down', 100, 100);
  expect(button.state).toBe('pressed');
  send('up', 100, 100);
  expect(onClick).toHaveBeenCalledOnce();
});

test('a click may destroy it', () => {
  const { button, tap } = withButton();
  button.onClick = () => button.destroy();
  tap(100, 100, { pointerType: 'touch' });
  expect(button.isDestroyed()).toBe(true);
});

test('it takes the size of its normal face', () => {
  expect(new Button({ normal: blankTexture(30, 20) }).getContentSize()).toEqual({ width: 30, height: 20 });
});

test('bad options are refused, and take no node', () => {
  const empty = new Node();
  const owned = box(empty, 'owned');
  const before = memoryStats();
  for (const options of [
    null,
    { text: 3 },
    { textStyle: 'bold' },
    { color: 7 },
    { normal: 'a.png' },
    { onClick: 'go' },
    { normal: empty },
  ]) {
    expectCode('INVALID_ARGUMENT', () => new Button(options));
  }
  expectCode('INVALID_NUMBER', () => new Button({ width: -1 }));
  expectCode('HAS_PARENT', () => new Button({ hover: owned }));
  expect(memoryStats()).toEqual(before);
});

test('a button is always a group, so raising it keeps its label in front', () => {
  const { stage } = inputStage();
  const button = stage.root.addChild(new Button({ text: 'Play' }));
  button.sortingGroup = false;
  button.globalZOrder = 5;
  const enemy = stage.root.addChild(new Node());
  enemy.globalZOrder = 2;
  expect([button.sortingGroup, stage.explainOrder(button.label, enemy).front === button.label]).toEqual([
    true,
    true,
  ]);
});
