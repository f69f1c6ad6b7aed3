// What bars and dials ask of a back end, counted by one that takes notes.
import { expect, onTestFinished, test } from 'vitest';
import { ProgressBar, ProgressDial, Stage } from 'zelkova2d';
import { recordingBackend } from '../support/recording-backend';

function setUp() {
  const { canvas, renderer } = recordingBackend();
  const seen = new WeakSet();
  let work;
  const backend = renderer.$open();
  backend.vector = () => work.painted++;
  backend.quads = ({ pictures, count }) => {
    work.quads += count;
    for (const { texture } of pictures.filter(Boolean)) {
      work.painted += +!seen.has(texture);
      seen.add(texture);
    }
  };
  const stage = new Stage({ canvas, renderer, width: 400, height: 400, pixelRatio: 1 });
  onTestFinished(() => stage.dispose());
  const add = (widget) => stage.root.addChild(widget).attr({ x: 200, y: 200 });
  function play(frames, change) {
    work = { quads: 0, painted: 0 };
    for (let frame = 0; frame < frames; frame++) {
      change(frame);
      stage.step(1 / 60);
    }
    return work;
  }
  return { add, play };
}

test('a small bar is one quad at any value', () => {
  const { add, play } = setUp();
  const bars = Array.from({ length: 20 }, () => add(new ProgressBar({ width: 32, height: 4 })));
  const change = (frame) => bars.forEach((bar, i) => bar.attr({ value: ((frame + i) % 40) / 39 }));
  play(10, change);
  expect(play(40, change)).toEqual({ quads: 20 * 40, painted: 0 });
});

test('bars of more sizes than are kept at one quad still paint nothing once they have settled', () => {
  const { add, play } = setUp();
  const bars = Array.from({ length: 24 }, (_, i) => add(new ProgressBar({ width: 120 + i, height: 6 })));
  const change = (frame) => bars.forEach((bar) => bar.attr({ value: 0.3 + frame / 100 }));
  play(10, change);
  const { quads, painted } = play(10, change);
  expect([quads > 24 * 10, quads < 4 * 24 * 10, painted]).toEqual([true, true, 0]);
});

test('a dial paints nothing after its first round', () => {
  const { add, play } = setUp();
  const dial = add(new ProgressDial());
  expect(play(481, (frame) => (dial.value = frame / 480)).painted).toBeGreaterThan(200);
  expect(play(77, (frame) => (dial.value = frame / 77)).painted).toBe(0);
});
