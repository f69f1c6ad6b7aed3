import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { Sprite, Stage } from 'zelkova2d';
import { expectCode } from '../support/errors';
import { HookedNode } from '../support/hooked-node';
import { blankTexture, drawnLabels, recordingStage } from '../support/recording-canvas';
import { add, headlessStage } from '../support/trees';

test('the backing store is the size times the pixel ratio', () => {
  const { stage, canvas } = recordingStage({ width: 400, height: 300, pixelRatio: 2 });
  expect([stage.width, stage.height, stage.pixelRatio]).toEqual([400, 300, 2]);
  expect([canvas.width, canvas.height]).toEqual([800, 600]);
});

test.each([{ width: 0 }, { height: -1 }, { width: NaN }, { pixelRatio: 0 }])('%o is refused', (bad) => {
  expectCode('INVALID_NUMBER', () => new Stage({ width: 10, height: 10, ...bad } as never));
});

test.each([{}, 'game', { getContext: () => null }])('the canvas %o is refused', (canvas) => {
  expectCode('INVALID_ARGUMENT', () => new Stage({ canvas: canvas as never, width: 10, height: 10 }));
});

test('stages are independent, and a node can move between them', () => {
  const [first, second] = [recordingStage(), recordingStage()];
  const sprite = new Sprite(blankTexture(10, 10, 'sprite'));
  const pictures = () =>
    [first, second].map(({ stage, canvas }) => {
      stage.render();
      return drawnLabels(canvas);
    });
  first.stage.root.addChild(sprite);
  expect(pictures()).toEqual([['sprite'], []]);
  sprite.removeFromParent();
  second.stage.root.addChild(sprite);
  expect(pictures()).toEqual([[], ['sprite']]);
});

describe('step', () => {
  test('runs timers, then draws', () => {
    const { stage, canvas } = recordingStage();
    stage.root.schedule((dt) => stage.root.addChild(new Sprite(blankTexture(10, 10, dt))));
    stage.step(0.25);
    stage.render();
    expect(drawnLabels(canvas)).toEqual([0.25]);
  });

  test("finishes the frame, then gives a callback's error to its caller", () => {
    const { stage, canvas } = recordingStage();
    stage.root.addChild(new Sprite(blankTexture()));
    stage.onError = vi.fn();
    stage.root.schedule(() => {
      throw new Error('from a timer');
    });
    expect(() => stage.step(0)).toThrow('from a timer');
    expect(canvas.picture).toHaveLength(1);
    expect(stage.onError).not.toHaveBeenCalled();
  });

  test.each([NaN, Infinity, -1, undefined])('refuses a dt of %s', (dt) => {
    expectCode('INVALID_NUMBER', () => headlessStage().step(dt as never));
  });
});

describe('dispose', () => {
  test('removes the children with hooks and cleanup, and leaves them usable', () => {
    const stage = headlessStage();
    const hooks: string[] = [];
    const node = new HookedNode((hook) => hooks.push(hook));
    stage.root.addChild(node);
    stage.dispose();
    stage.dispose();
    expect(hooks.slice(2)).toEqual(['onExitTransitionDidStart', 'onExit', 'cleanup']);
    headlessStage().root.addChild(node);
    expect(node.isRunning()).toBe(true);
  });

  test('finishes even if a hook throws', () => {
    const stage = headlessStage();
    stage.root.addChild(new HookedNode((hook) => hook === 'onExit' && expect.unreachable('from onExit')));
    const other = add(stage.root, 'other');
    expect(() => stage.dispose()).toThrow('from onExit');
    expect(other.parent).toBeNull();
    expectCode('DISPOSED', () => stage.render());
  });

  test.each(['render', 'step', 'start', 'getDrawOrder'])('makes %s throw', (method) => {
    const stage = headlessStage();
    stage.dispose();
    expectCode('DISPOSED', () => stage[method](0));
  });
});

describe.each(['requestAnimationFrame', 'timers'])('the loop, on %s,', (clock) => {
  let stage: Stage;
  let steps: number[];

  beforeEach(() => {
    vi.useFakeTimers();
    if (clock === 'requestAnimationFrame') {
      vi.stubGlobal('requestAnimationFrame', (callback) => setTimeout(() => callback(performance.now()), 16));
      vi.stubGlobal('cancelAnimationFrame', clearTimeout);
    }
    stage = headlessStage();
    steps = [];
    stage.root.schedule((dt) => void steps.push(dt));
  });

  afterEach(() => {
    stage.dispose();
    vi.restoreAllMocks();
    vi.unstubAllGlobals();
    vi.useRealTimers();
  });

  test('steps in seconds, once a frame however often it is started', () => {
    stage.start();
    stage.start();
    vi.advanceTimersByTime(1000);
    expect(steps.length).toBeLessThan(70);
    expect(steps.reduce((sum, dt) => sum + dt)).toBeCloseTo(1, 1);
  });

  test.each(['stop', 'dispose'])('ends when a frame calls %s', (method) => {
    stage.onError = vi.fn();
    stage.root.schedule(() => stage[method]());
    stage.start();
    vi.advanceTimersByTime(100);
    expect(vi.getTimerCount()).toBe(0);
    expect(stage.onError).not.toHaveBeenCalled();
  });

  test('does not double when a frame restarts it', () => {
    stage.root.schedule(() => {
      stage.stop();
      stage.start();
    });
    stage.start();
    vi.advanceTimersByTime(100);
    expect(vi.getTimerCount()).toBe(1);
  });

  test('does not count the time for which it was stopped', () => {
    stage.start();
    vi.advanceTimersByTime(100);
    stage.stop();
    vi.advanceTimersByTime(5000);
    stage.start();
    vi.advanceTimersByTime(100);
    expect(Math.max(...steps)).toBeLessThan(0.02);
  });

  test('caps the step after a long gap', () => {
    stage.start();
    vi.advanceTimersByTime(100);
    const later = performance.now() + 15 * 60_000;
    vi.spyOn(performance, 'now').mockReturnValue(later);
    vi.advanceTimersToNextTimer();
    expect(steps.at(-1)).toBeGreaterThan(0.02);
    expect(steps.at(-1)).toBeLessThan(1);
  });

  test('gives errors to onError and goes on', () => {
    const error = new Error('from a timer');
    const errors: unknown[] = [];
    stage.onError = (thrown) => void errors.push(thrown);
    stage.root.schedule(() => {
      throw error;
    });
    stage.start();
    vi.advanceTimersByTime(100);
    expect(errors.length).toBeGreaterThan(3);
    expect(errors[0]).toBe(error);
  });
});

test('a step of over a million intervals is refused instead of hanging', () => {
  const stage = headlessStage();
  const callback = vi.fn();
  stage.root.schedule(callback, 1);
  expectCode('INVALID_NUMBER', () => stage.step(1e18));
  stage.fixedStep = 0.5;
  expectCode('INVALID_NUMBER', () => stage.step(1e18));
  stage.step(2);
  expect(callback).toHaveBeenCalledTimes(2);
});

test('a subclass may count its frames in a field of its own', () => {
  const game = Object.assign(new Stage({ width: 10, height: 10 }), { frame: 0 });
  game.invalidate();
  game.step(0);
  expect([game.frame, game.stats.skipped]).toEqual([0, false]);
  game.dispose();
});
