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
