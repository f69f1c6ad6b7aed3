import { expect, test, vi } from 'vitest';
import { Layout, Node, ScrollView, Slider } from 'zelkova2d';
import { box, inputStage } from '../input/support';
import { expectCode } from '../support/errors';
import { rows } from './gallery';

const TOUCH = { pointerType: 'touch' };

/** The view covers 100 to 300 across and 100 to 200 up. Rows are 36 high and 40 apart. */
function withList(options = {}) {
  const tools = inputStage();
  const { stage, send } = tools;
  const clicked = [];
  const view = new ScrollView({
    width: 200,
    height: 100,
    content: rows(30, (row) => clicked.push(row)),
    ...options,
  });
  stage.root.addChild(view).setPosition(200, 150);
  const run = (seconds, dt = 1 / 60) => {
    for (let i = 0; i < Math.round(seconds / dt); i++) stage.step(dt);
  };
  /** Three frames long. It rests before it lifts, unless it is a fling. */
  const swipe = (x, y, dx, dy, fling = false) => {
    send('down', x, y, TOUCH);
    for (const part of [1, 2, 3]) {
      send('move', x + (dx * part) / 3, y + (dy * part) / 3, TOUCH);
      stage.step(1 / 60);
    }
    if (!fling) run(0.5);
    send('up', x + dx, y + dy, TOUCH);
  };
  run(1 / 60);
  return { ...tools, view, clicked, run, swipe };
}

test('a 30-unit swipe across a button scrolls the list and clicks nothing; a shaky tap clicks', () => {
  const { view, clicked, swipe, run } = withList();
  swipe(200, 130, 0, 30);
  run(1);
  expect([view.scrollY, clicked, view.content.children[1].state]).toEqual([30, [], 'normal']);
  swipe(200, 130, 3, 6);
  expect([view.scrollY, clicked]).toEqual([30, [2]]);
});

test('a swipe past the end is no click either', () => {
  const { view, clicked, swipe } = withList();
  swipe(200, 195, 0, -25);
  expect([view.scrollY, clicked]).toEqual([0, []]);
});

test('a fling glides as far at any frame rate, while the game is paused too, and then costs nothing', () => {
  const ends = [1 / 30, 1 / 144].map((dt) => {
    const { stage, view, swipe, run } = withList();
    stage.pause();
    swipe(200, 110, 0, 60, true);
    run(3, dt);
    expect(stage.stats.visited).toBe(0);
    return view.scrollY;
  });
  expect(ends[0]).toBeGreaterThan(300);
  expect(Math.abs(ends[0] - ends[1])).toBeLessThanOrEqual(1);
});

test('a tap on a gliding list stops it, and clicks nothing', () => {
  const { view, clicked, swipe, run, tap } = withList();
  swipe(200, 110, 0, 60, true);
  run(0.1);
  tap(200, 150, TOUCH);
  const { scrollY } = view;
  run(1);
  expect([view.scrollY, clicked]).toEqual([scrollY, []]);
});

test('the wheel scrolls, a mouse drags the bar, and onScroll is told once a frame', () => {
  const onScroll = vi.fn();
  const { stage, view, send, run } = withList({ onScroll });
  for (const deltaY of [30, 20]) stage.input.sendWheel({ x: 200, y: 150, deltaY });
  run(0.1);
  expect([view.scrollY, onScroll.mock.calls.length]).toEqual([50, 1]);
  send('down', 294, 180);
  send('move', 294, 20);
  send('up', 294, 20);
  expect([view.scrollY, view.maxScrollY]).toEqual([1096, 1096]);
});

test('nested views share drags by direction, and an inner one at its end gives way', () => {
  const wide = new ScrollView({ direction: 'horizontal', width: 200, height: 40 });
  wide.content.setContentSize(500, 40);
  const tall = new ScrollView({ width: 200, height: 60 });
  tall.content.setContentSize(200, 75);
  const { stage, view, swipe } = withList({ content: new Layout({ children: [wide, tall, rows(9)] }) });
  const offsets = () => [wide.scrollX, tall.scrollY, view.scrollY];
  swipe(250, 180, -60, 12);
  expect(offsets()).toEqual([60, 0, 0]);
  swipe(200, 110, 0, 30);
  expect(offsets()).toEqual([60, 15, 0]);
  swipe(200, 110, 0, 27);
  expect(offsets()).toEqual([60, 15, 27]);
  stage.input.sendWheel({ x: 200, y: 195, deltaY: 5 });
  expect(offsets()).toEqual([60, 15, 32]);
});

test('a finger on a slider in a list slides sideways, and scrolls up and down', () => {
  const slider = new Slider({ width: 180 });
  const { view, swipe } = withList({ content: new Layout({ children: [slider, rows(9)] }) });
  swipe(200, 184, 150, 30);
  expect([slider.value, view.scrollY]).toEqual([1, 0]);
  swipe(120, 170, 0, 30);
  expect([slider.value, view.scrollY]).toEqual([1, 30]);
});

test('it scrolls to a child by the least that shows it, even one just added, and follows content that shrinks', () => {
  const { view, run } = withList();
  const offsetFor = (node) => (view.scrollToChild(node), view.scrollY);
  const { children } = view.content;
  expect([1, 10, 9, 3].map((row) => offsetFor(children[row]))).toEqual([0, 342, 342, 114]);
  expect(offsetFor(box(view.content, 'new', 0, 0, 50))).toBe(1150);
  view.content.removeAllChildren();
  run(1 / 60);
  expect([view.scrollY, view.maxScrollY]).toEqual([0, 0]);
});

test('bad calls are refused', () => {
  const { stage, view } = withList();
  expectCode('NOT_A_CHILD', () => view.scrollToChild(new Node()));
  expectCode('INVALID_NUMBER', () => (view.scrollY = NaN));
  expectCode('HAS_PARENT', () => new ScrollView({ content: box(stage.root, 'a') }));
  expectCode('INVALID_ARGUMENT', () => new ScrollView({ direction: 'up' }));
  expectCode('INVALID_ARGUMENT', () => new ScrollView({ direction: 'both', bar: new Node() }));
});
