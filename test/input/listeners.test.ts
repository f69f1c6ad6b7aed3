import { expect, test, vi } from 'vitest';
import { Node } from 'zelkova2d';
import { expectCode } from '../support/errors';
import { box, inputStage } from './support';

test("emit calls a node's own listeners with its values, off stage too, and does not bubble", () => {
  const parent = new Node();
  const node = parent.addChild(new Node());
  const [heard, above] = [vi.fn(), vi.fn()];
  const stop = node.on('died', heard);
  parent.on('died', above);
  node.emit('died', 3, 'fell');
  stop();
  node.emit('died', 4);
  expect([heard.mock.calls, above.mock.calls]).toEqual([[[3, 'fell']], []]);
});

test('a listener that throws stops no other, and emit throws afterwards', () => {
  const node = new Node();
  const later = vi.fn();
  node.on('died', () => {
    throw new Error('oops');
  });
  node.on('died', later);
  expect(() => node.emit('died')).toThrow('oops');
  expect(later).toHaveBeenCalledOnce();
});

test('a misspelt input event is refused, and input cannot be emitted', () => {
  const node = new Node();
  for (const type of ['mousedown', 'pointerDown', 'touchstart', 'keypress', 'tap', '', 7]) {
    expectCode('INVALID_ARGUMENT', () => node.on(type, () => {}));
  }
  expectCode('INVALID_ARGUMENT', () => node.emit('click'));
});

test('listening to its own events does not make a node block the pointer', () => {
  const { stage, listen, tap, heard } = inputStage();
  listen(box(stage.root, 'button'), ['click']);
  box(stage.root, 'cover').on('clicked', () => {});
  tap(10, 10);
  expect(heard()).toBe('button:click');
});

// Copying the list for each change, some 10^11 steps here, would run far past the test's time limit.
test('300,000 listeners on one node are added, called in order and removed', () => {
  const { stage } = inputStage();
  let next = 0;
  const stops = Array.from({ length: 300_000 }, (_, i) => stage.root.on('tick', () => next === i && next++));
  stage.root.emit('tick');
  expect([next, stage.counts.listeners]).toEqual([300_000, 300_000]);
  for (const stop of stops) stop();
  expect(stage.counts.listeners).toBe(0);
});

test('a cursor must be a string', () => {
  const menu = new Node();
  expect(() => (menu.cursor = 42)).toThrow(/cursor must be a CSS cursor/);
  expect(menu.cursor).toBe('');
});
