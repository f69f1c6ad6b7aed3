// What particles look like. These run on Node's canvas and in Chromium.
import { expect, onTestFinished, test } from 'vitest';
import { ParticleSystem, Sprite, SpriteFrame } from 'zelkova2d';
import { box, distance, easelOn, point } from './easel';

const RED = { r: 255, g: 0, b: 0 };
const BLUE = { r: 0, g: 0, b: 255 };
const GREEN = { r: 0, g: 255, b: 0 };
const FOUNTAIN = {
  seed: 5,
  rate: 900,
  lifetime: [0.3, 0.9],
  speed: [10, 60],
  gravity: point(5, -40),
  spawnArea: { width: 20, height: 6 },
  size: { start: [4, 8], end: 2 },
  spin: [-200, 200],
  color: { start: [RED, GREEN], end: BLUE },
  opacity: { start: 255, end: 40 },
};

const meanDifference = (a, b) => a.reduce((sum, value, i) => sum + Math.abs(value - b[i]), 0) / a.length;

export function defineParticleTests(createCanvas) {
  function emit(options, stageOptions = {}) {
    const easel = easelOn(createCanvas, stageOptions);
    onTestFinished(() => easel.stage.dispose());
    const emitter = easel.add(new ParticleSystem(easel.stripes(['#fff'], 8), options), 50, 50);
    const run = (seconds, steps = 1) => {
      for (let step = 0; step < steps; step++) easel.stage.step(seconds / steps);
    };
    return { ...easel, emitter, run };
  }

  test('a particle flies, falls, grows, changes colour and fades', () => {
    const { emitter, run, painted, channelsAt } = emit({
      lifetime: 2,
      speed: 30,
      angle: 90,
      gravity: point(-40, -20),
      size: { start: 4, end: 20 },
      color: { start: RED, end: BLUE },
      opacity: { start: 255, end: 55 },
    });
    emitter.burst(1);
    expect(painted()).toEqual({ left: 48, bottom: 48, right: 52, top: 52 });
    expect(channelsAt(50, 50)).toEqual([255, 0, 0, 255]);
    run(1, 10);
    expect(painted()).toEqual({ left: 24, bottom: 64, right: 36, top: 76 });
    expect(distance(channelsAt(30, 70), [128, 0, 128, 155])).toBeLessThanOrEqual(6);
    run(1, 10);
    expect(painted().left).toBe(Infinity);
  });

  test.each([1, 400])('%i of a trimmed, pivoted, spinning frame look like a sprite of it', (count) => {
    const [particles, sprites] = [emit({}), emit({})];
    const frame = new SpriteFrame(particles.stripes(['#f00', '#0f0', '#00f'], 8), box(0, 0, 16, 8), {
      sourceSize: { width: 24, height: 20 },
      trimOffset: point(6, 2),
      pivot: point(0.25, 0.5),
    });
    const emitter = new ParticleSystem(frame, { speed: 0, rotation: 30, spin: 120 });
    particles.add(emitter, 50, 50).burst(count);
    particles.run(0.5, 5);
    sprites.add(new Sprite(frame), 50, 50).setRotation(90);
    expect(particles.painted()).toEqual(sprites.painted());
    expect(particles.at(54, 46)).toBe(sprites.at(54, 46));
    expect(particles.at(54, 37)).toBe(sprites.at(54, 37));
    expect(sprites.channelsAt(54, 37)).toEqual([0, 255, 0, 255]);
  });

  test("particles take the node's transform, colour and opacity", () => {
    const { emitter, painted, channelsAt } = emit({ color: { r: 200, g: 100, b: 50 } });
    emitter.setEmissionPoint(10, 0);
    emitter.burst(1);
    emitter.setScale(2);
    emitter.setRotation(90);
    emitter.setColor(255, 0, 255);
    emitter.opacity = 128;
    expect(painted()).toEqual({ left: 42, bottom: 22, right: 58, top: 38 });
    expect(distance(channelsAt(50, 30), [200, 0, 50, 128])).toBeLessThanOrEqual(2);
  });

  test('the picture depends on the seed and the time, and not on the frame rate', () => {
    const after = (steps, options = {}) => {
      const { run, pixels, emitter } = emit({ ...FOUNTAIN, maxParticles: 500, ...options });
      run(2, steps);
      return { pixels: pixels(), count: emitter.particleCount };
    };
    const smooth = after(120);
    expect(smooth.count).toBeGreaterThan(300);
    for (const steps of [1, 23]) {
      const coarse = after(steps);
      expect(coarse.count).toBe(smooth.count);
      expect(meanDifference(coarse.pixels, smooth.pixels)).toBeLessThan(0.01);
    }
    expect(meanDifference(after(23, { seed: 6 }).pixels, smooth.pixels)).toBeGreaterThan(3);
  });

  test('a moving emission point leaves an unbroken trail, and start makes it jump', () => {
    const { emitter, run, count, painted } = emit({ rate: 1000, speed: 0, size: 4 });
    emitter.setEmissionPoint(-40, 0);
    run(0.1);
    emitter.setEmissionPoint(point(40, 0));
    run(0.1);
    expect(painted()).toEqual({ left: 8, bottom: 48, right: 92, top: 52 });
    expect(count((r, g, b, a) => a > 128)).toBe(84 * 4);
    emitter.setEmissionPoint(0, 30);
    emitter.start();
    run(0.1);
    expect(painted(53)).toEqual({ left: 48, bottom: 78, right: 52, top: 82 });
  });

  test('drawn one by one, particles look the same', () => {
    const sparse = { ...FOUNTAIN, rate: 300, spawnArea: { width: 90, height: 90 }, size: 3 };
    const [batched, ordinary] = ['always', 'never'].map((compositor) =>
      emit(sparse, { background: '#000', compositor }),
    );
    batched.run(2, 120);
    ordinary.run(2, 120);
    expect(batched.stage.stats).toMatchObject({ batched: 1, unbatched: 0 });
    expect(ordinary.stage.stats).toMatchObject({ batched: 0, unbatched: 1 });
    expect(batched.count((r, g, b) => r + g + b > 60)).toBeGreaterThan(500);
    expect(meanDifference(batched.pixels(), ordinary.pixels())).toBeLessThan(1.5);
  });

  test.each(['always', 'never'])(
    'a large particle shows every shade of its range, with compositor %s',
    (compositor) => {
      const { add, stage, stripes, channelsAt } = easelOn(createCanvas, { compositor });
      const color = { start: { r: 100, g: 0, b: 0 }, end: { r: 130, g: 0, b: 0 } };
      add(new ParticleSystem(stripes(['#fff'], 256), { speed: 0, lifetime: 31, color }), 50, 50).burst(1);
      const shades = Array.from({ length: 30 }, () => (stage.step(1), channelsAt(50, 50)[0]));
      expect(new Set(shades).size).toBeGreaterThan(27);
    },
  );

  test('what is drawn before and after composited particles keeps its own state', () => {
    const { emitter, add, stripes, stage, channelsAt } = emit({ opacity: 1 });
    const [before, after] = [10, 90].map((x) => add(new Sprite(stripes(['#f00'])), x, 10));
    before.localZOrder = -1;
    before.flippedX = true;
    before.opacity = emitter.opacity = 128;
    emitter.blendMode = 'add';
    emitter.burst(500);
    expect(channelsAt(before.x, 10)).toEqual([255, 0, 0, 128]);
    expect(stage.stats.batched).toBe(1);
    expect(channelsAt(after.x, 10)).toEqual([255, 0, 0, 255]);
  });

  test('an emitter is culled exactly when its particles are out of view', () => {
    const { emitter, stage, run, painted } = emit({ speed: 100, angle: 0, lifetime: 9 });
    emitter.x = -106;
    emitter.burst(3);
    run(1, 10);
    expect(stage.stats.drawn).toBe(0);
    run(0.03);
    expect(painted().right).toBe(1);
    run(1.1, 11);
    expect(stage.stats.drawn).toBe(0);
  });

  test('frames are skipped whenever no particle changes', () => {
    const moving = emit({ rate: 50, duration: 0.2, lifetime: 0.3 });
    const skips = ({ run, stage }, steps) =>
      Array.from({ length: steps }, () => (run(0.1), Number(stage.stats.skipped))).join('');
    expect(skips(moving, 7)).toBe('0000011');
    const still = emit({ speed: 0, lifetime: 0.4 });
    still.emitter.burst(2);
    expect(skips(still, 6)).toBe('011011');
  });
}
