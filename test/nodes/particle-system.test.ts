import { createCanvas } from '@napi-rs/canvas';
import { expect, onTestFinished, test } from 'vitest';
import { memoryStats, ParticleSystem, Stage, Texture } from 'zelkova2d';
import { parkAll } from '../../src/core/parking';
import { easelOn } from './easel';

const texture = Texture.from({ width: 8, height: 8 });
const withCode = (code) => expect.objectContaining({ code });

function staged(options) {
  const stage = new Stage({ width: 100, height: 100 });
  onTestFinished(() => stage.dispose());
  const emitter = stage.root.addChild(new ParticleSystem(texture, options));
  const countAfter = (seconds, steps = 1) => {
    for (let step = 0; step < steps; step++) stage.step(seconds / steps);
    return emitter.particleCount;
  };
  return { stage, emitter, countAfter };
}

test.each([1, 7, 60, 1000])('rate and duration give an exact count in %i steps', (steps) => {
  const { emitter, countAfter } = staged({ rate: 30, duration: 1.5, lifetime: 10 });
  expect(countAfter(1, steps)).toBe(30);
  expect(emitter.emitting).toBe(true);
  expect(countAfter(1, steps)).toBe(45);
  expect(emitter.emitting).toBe(false);
  emitter.start();
  emitter.rate = 10;
  expect(countAfter(2, steps)).toBe(60);
});

test('after a burst has died, an emitter is as small as one that had none, and shows the same', () => {
  const [calm, burst] = [0, 10_000].map((count) => {
    const { stage, add, stripes, pixels } = easelOn(createCanvas);
    onTestFinished(() => stage.dispose());
    const options = { rate: 10, angle: 0, speed: 30, size: 2, color: 'gold' };
    const emitter = add(new ParticleSystem(stripes(['white']), options), 10, 10);
    emitter.burst(count);
    for (let step = 0; step < 25; step++) {
      emitter.setEmissionPoint(step, step * 2);
      stage.step(0.1);
    }
    return { bytes: emitter.$births.words.byteLength, count: emitter.particleCount, pixels: pixels() };
  });
  expect(calm.pixels.some((value) => value === 215)).toBe(true);
  expect(burst.bytes).toBeLessThan(calm.bytes * 2);
  expect([burst.count, burst.pixels]).toEqual([calm.count, calm.pixels]);
});

test.each([
  [-40, 0, 0],
  [0, 12, 0],
  [-60, 10, -15],
])('accelerations of %d out, %d around and %d up bend a path as small steps do', (radial, tangential, up) => {
  const { stage, add, stripes, painted } = easelOn(createCanvas);
  onTestFinished(() => stage.dispose());
  const forces = { radialAcceleration: radial, tangentialAcceleration: tangential, gravity: { x: 0, y: up } };
  add(
    new ParticleSystem(stripes(['red']), { ...forces, speed: 30, angle: 30, size: 4, lifetime: 2 }),
    50,
    50,
  ).burst(1);
  let [x, y, speedX, speedY] = [0, 0, 30 * Math.cos(Math.PI / 6), 15];
  for (let step = 0; step < 1300; step++) {
    const distance = Math.hypot(x, y) || 1;
    speedX += (x * radial - y * tangential) / distance / 1000;
    speedY += ((y * radial + x * tangential) / distance + up) / 1000;
    x += speedX / 1000;
    y += speedY / 1000;
  }
  stage.step(1.3);
  const { left, right, bottom, top } = painted();
  expect(Math.hypot((left + right) / 2 - 50 - x, (bottom + top) / 2 - 50 - y)).toBeLessThan(1.5);
});

test('a particle can point the way that it was sent', () => {
  const { stage, add, stripes, at } = easelOn(createCanvas);
  onTestFinished(() => stage.dispose());
  add(new ParticleSystem(stripes(['red', 'blue']), { angle: 90, rotatesWithAngle: true }), 50, 50).burst(1);
  expect([at(50, 40), at(50, 60)]).toEqual(['red', 'blue']);
});

test('lifetimes are spread evenly over their range', () => {
  const { emitter, countAfter } = staged({ seed: 1, lifetime: [1, 5] });
  emitter.burst(10_000);
  expect(countAfter(0.999)).toBe(10_000);
  for (const left of [7500, 5000, 2500, 0]) expect(Math.abs(countAfter(1) - left)).toBeLessThan(200);
  expect(countAfter(0.002)).toBe(0);
});

test('with no cap given, every particle lives its whole life', () => {
  const { countAfter } = staged({ rate: 10_000, lifetime: 5 });
  expect(countAfter(4, 4)).toBe(40_000);
});

test('the oldest particles make way, and survive the growth of their ring', () => {
  const { emitter, countAfter } = staged({ maxParticles: 101 });
  emitter.burst(13);
  expect(countAfter(1)).toBe(0);
  emitter.burst(10);
  countAfter(0.25);
  emitter.burst(40);
  countAfter(0.25);
  emitter.burst(55);
  expect([0, 0.5, 0.25, 0.25].map((seconds) => countAfter(seconds))).toEqual([101, 95, 55, 0]);
});

test('huge steps and bursts are bounded, and numbering can wrap around', () => {
  const { emitter, countAfter } = staged({ rate: 1e6, maxParticles: 50 });
  expect(countAfter(1e7)).toBe(50);
  emitter.stop();
  for (let i = 0; i < 5; i++) {
    emitter.burst(2 ** 31 - 1);
    expect(emitter.particleCount).toBe(50);
  }
  emitter.clear();
  expect(emitter.particleCount).toBe(0);
});

test("it follows the stage's time and its own pause, and leaves update to the user", () => {
  const { stage, emitter, countAfter } = staged({ rate: 10, lifetime: 100 });
  let updates = 0;
  emitter.update = () => updates++;
  expect(countAfter(1)).toBe(10);
  emitter.scheduleUpdate();
  stage.timeScale = 0.5;
  expect(countAfter(1)).toBe(15);
  emitter.pause();
  expect(countAfter(1)).toBe(15);
  emitter.resume();
  emitter.unscheduleAllCallbacks();
  expect(countAfter(1)).toBe(20);
  expect(updates).toBe(1);
});

test.each([true, false])('it freezes off stage and goes on when added again (cleanup: %s)', (cleanup) => {
  const { stage, emitter, countAfter } = staged({ rate: 10, lifetime: 100 });
  countAfter(1);
  emitter.removeFromParent(cleanup);
  expect(stage.counts.timers).toBe(0);
  expect(countAfter(1)).toBe(10);
  parkAll();
  stage.root.addChild(emitter);
  expect(countAfter(1)).toBe(20);
});

test('removeWhenDone waits for the first particle and for the last', () => {
  const { stage, emitter, countAfter } = staged({ removeWhenDone: true });
  countAfter(5);
  emitter.burst(3);
  countAfter(0.9);
  expect(emitter.stage).toBe(stage);
  countAfter(0.1);
  expect(emitter.stage).toBe(null);

  const slow = staged({ removeWhenDone: true, rate: 1, lifetime: 0.1 });
  expect(slow.countAfter(1.5, 15)).toBe(0);
  expect(slow.emitter.stage).toBe(slow.stage);
  slow.emitter.stop();
  slow.countAfter(0.1);
  expect(slow.emitter.stage).toBe(null);
});

test.each([
  [{ seed: 0.5 }, 'INVALID_NUMBER', 'seed'],
  [{ rate: -1 }, 'INVALID_NUMBER', 'rate'],
  [{ duration: NaN }, 'INVALID_NUMBER', 'duration'],
  [{ maxParticles: 1e6 + 1 }, 'INVALID_NUMBER', 'maxParticles'],
  [{ lifetime: [1, 3601] }, 'INVALID_NUMBER', 'lifetime[1]'],
  [{ speed: [1, 2, 3] }, 'INVALID_ARGUMENT', 'speed'],
  [{ angle: '90' }, 'INVALID_NUMBER', 'angle'],
  [{ gravity: -10 }, 'INVALID_ARGUMENT', 'gravity'],
  [{ spawnArea: { width: 5 } }, 'INVALID_NUMBER', 'spawnArea.height'],
  [{ size: { start: 5 } }, 'INVALID_NUMBER', 'size.end'],
  [{ color: 'rde' }, 'INVALID_ARGUMENT', 'rde'],
  [{ color: 0xff0000 }, 'INVALID_ARGUMENT', 'color'],
  [{ color: { r: 256, g: 0, b: 0 } }, 'INVALID_NUMBER', 'color.r'],
  [null, 'INVALID_ARGUMENT', 'the options'],
])('the options %j are refused, and take no slot', (options, code, named) => {
  const before = memoryStats();
  const make = () => new ParticleSystem(texture, options);
  expect(make).toThrow(withCode(code));
  expect(make).toThrow(named);
  expect(memoryStats()).toEqual(before);
});

test('bad calls change nothing, and a destroyed emitter refuses all', () => {
  const { emitter } = staged({ rate: 3 });
  expect(() => new ParticleSystem(null)).toThrow(withCode('INVALID_ARGUMENT'));
  expect(() => emitter.burst(1.5)).toThrow(withCode('INVALID_NUMBER'));
  expect(() => (emitter.rate = Infinity)).toThrow(withCode('INVALID_NUMBER'));
  expect(() => emitter.setEmissionPoint(1, NaN)).toThrow(withCode('INVALID_NUMBER'));
  expect(() => emitter.setEmissionPoint(null)).toThrow(withCode('INVALID_NUMBER'));
  expect([emitter.particleCount, emitter.rate, emitter.getEmissionPoint()]).toEqual([0, 3, { x: 0, y: 0 }]);
  emitter.destroy();
  for (const method of ['burst', 'start', 'stop', 'clear', 'getEmissionPoint'])
    expect(() => emitter[method](1)).toThrow(withCode('DESTROYED'));
});

test('a forgotten emitter is collected, with its particles and its texture', async () => {
  const { add, stage, stripes } = easelOn(createCanvas);
  onTestFinished(() => stage.dispose());
  const references = (() => {
    const art = stripes(['#fff'], 4);
    const emitter = add(new ParticleSystem(art, { rate: 9000 }), 50, 50);
    stage.step(0.1);
    expect([emitter.particleCount, stage.stats.batched]).toEqual([900, 1]);
    emitter.removeFromParent();
    return [emitter, emitter.$births.words.buffer, art].map((value) => new WeakRef(value));
  })();
  for (let frame = 0; frame < 181; frame++) stage.step(0.1);
  const alive = () => references.filter((reference) => reference.deref()).length;
  for (let round = 0; round < 20 && alive(); round++) {
    await new Promise((resolve) => setTimeout(resolve, 5));
    globalThis.gc();
  }
  expect(alive()).toBe(0);
});
