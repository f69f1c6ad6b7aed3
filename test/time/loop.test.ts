import { afterEach, expect, test, vi } from 'vitest';
import { staged } from '../actions/staged';

afterEach(() => vi.unstubAllGlobals());

/** Starts a stage's loop, and returns a function that shows a frame some seconds after the last. */
function looping(options = {}) {
  let pending;
  let now = 0;
  vi.stubGlobal('requestAnimationFrame', (callback) => ((pending = callback), 1));
  vi.stubGlobal('cancelAnimationFrame', () => {});
  const { stage, node } = staged(options);
  const frameAfter = (seconds) => pending((now += seconds * 1000));
  stage.start();
  frameAfter(0);
  const steps = [];
  node.schedule((dt) => steps.push(dt));
  return { stage, node, frameAfter, steps };
}

test.each([{}, { fixedStep: 1 / 60 }])('after 15 minutes in a hidden tab, time is capped (%o)', (options) => {
  const { stage, node, frameAfter, steps } = looping(options);
  const everySecond = vi.fn();
  node.schedule(everySecond, 1);
  frameAfter(900);
  expect(stage.rawDt).toBe(900);
  frameAfter(1 / 60);
  stage.stop();
  expect(steps.length).toBeGreaterThan(1);
  expect(steps.reduce((sum, dt) => sum + dt)).toBeLessThan(0.5);
  expect(everySecond.mock.calls.length).toBeLessThanOrEqual(1);
});

test.each([24, 60, 144])('a fixed step gives the same steps at %d frames a second', (rate) => {
  const { stage, frameAfter, steps } = looping({ fixedStep: 0.02 });
  for (let frame = 0; frame < rate; frame++) frameAfter(1 / rate);
  stage.stop();
  expect(steps).toEqual(Array(50).fill(0.02));
});

/** The updates in each frame of a display whose timestamps are rounded to `grain` milliseconds. */
function updatesOn(hertz, grain, frames) {
  const { stage, frameAfter, steps } = looping({ fixedStep: 1 / 60 });
  const stamp = (frame) => (Math.floor(((frame * 1000) / hertz + 0.37) / grain) * grain) / 1000;
  const counts = Array.from({ length: frames }, (_, frame) => {
    frameAfter(stamp(frame + 1) - stamp(frame));
    return steps.splice(0).length;
  });
  stage.stop();
  const error = stage.time + stage.stepFraction / 60 - (stamp(frames) - stamp(0));
  return { counts, error };
}

test.each([0.1, 1])('timestamps rounded to %d ms do not make a fixed step stutter', (grain) => {
  expect(updatesOn(60, grain, 1000).counts).toEqual(Array(1000).fill(1));
  expect(updatesOn(30, grain, 1000).counts).toEqual(Array(1000).fill(2));
  expect(updatesOn(120, grain, 1000).counts.join('')).toBe('01'.repeat(500));
  // A display that is a little slow needs one extra update in a thousand, and no more.
  expect(updatesOn(59.94, grain, 1500).counts.filter((count) => count !== 1)).toEqual([2]);
});

test.each([59.94, 61, 75, 144, 165])('a fixed step keeps to the clock at %d Hz', (hertz) => {
  expect(Math.abs(updatesOn(hertz, 1, 2000).error)).toBeLessThan(0.0021);
});

test('step(dt) is exact, and onBeforeDraw sees the fraction that is pending', () => {
  const { stage } = staged({ fixedStep: 0.25 });
  const seen = [];
  stage.onBeforeDraw = () => seen.push([stage.time, stage.stepFraction]);
  for (const dt of [0.25 - 2 ** -10, 2 ** -10, 0.625]) stage.step(dt);
  stage.fixedStep = 0;
  stage.step(0);
  expect(seen).toEqual([
    [0, 1 - 2 ** -8],
    [0.25, 0],
    [0.75, 0.5],
    [0.75, 0],
  ]);
});
