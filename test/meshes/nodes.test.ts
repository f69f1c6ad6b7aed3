import { createCanvas } from '@napi-rs/canvas';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zelkova2d';
import { CompositorBackend } from '../../src/render/compositor/backend.js';
import { box, easelOn, point } from '../nodes/easel';
import { expectCode } from '../support/errors';
import { expectNoGarbage, minifiedLibrary } from '../support/garbage';
import { countDifferences, pixelsOf } from '../support/random-game';
import { geometry, plain, sheet } from './sheets';

const red = plain(createCanvas, 'red');

function open(options = {}) {
  const easel = easelOn(createCanvas, options);
  onTestFinished(() => easel.stage.dispose());
  return easel;
}

describe('Mesh', () => {
  test.each([
    [
      { indices: Uint16Array.of(0, 1, 4) },
      'INVALID_ARGUMENT',
      'indices[2] is 4, but there are only 4 vertices',
    ],
    [{ indices: Uint16Array.of(0, 1) }, 'INVALID_ARGUMENT', 'a triangle takes three'],
    [{ indices: Int32Array.of(0, 1, -1) }, 'INVALID_ARGUMENT', 'indices must be a Uint8Array or'],
    [{ positions: [0, 0] }, 'INVALID_ARGUMENT', 'positions must be a Float32Array'],
    [{ positions: new Float32Array(7) }, 'INVALID_ARGUMENT', 'a vertex takes two'],
    [
      { positions: new Float32Array(8).fill(NaN, 5) },
      'INVALID_NUMBER',
      'positions[5] must be a finite number',
    ],
    [{ uvs: new Float32Array(8).fill(Infinity, 2) }, 'INVALID_NUMBER', 'uvs[2] must be a finite number'],
    [{ uvs: new Float32Array(6) }, 'INVALID_ARGUMENT', 'uvs has 6 numbers, but 4 vertices need 8'],
    [{ colors: new Uint8Array(12) }, 'INVALID_ARGUMENT', 'colors has 12 bytes, but 4 vertices need 16'],
    [{ indices: new Uint8Array(3 * 2 ** 20 + 3) }, 'INVALID_ARGUMENT', 'at most 1048576'],
    [{ colours: null }, 'INVALID_ARGUMENT', 'cannot have "colours"'],
  ])('refuses bad geometry %#, and keeps what it had', (change, code, cause) => {
    const good = sheet(10, 10);
    const mesh = new z.Mesh(red, good);
    expect(expectCode(code, () => new z.Mesh(red, { ...good, ...change })).message).toContain(cause);
    expectCode(code, () => mesh.setGeometry({ ...sheet(5, 5), ...change }));
    expect(mesh.positions).toBe(good.positions);
  });

  test('checks its picture, and its arrays again when it is invalidated', () => {
    const mesh = new z.Mesh(red, sheet(10, 10));
    expectCode('INVALID_ARGUMENT', () => (mesh.picture = null));
    mesh.positions[3] = NaN;
    expectCode('INVALID_NUMBER', () => mesh.invalidate());
    expect([mesh.picture, mesh.getDrawnBounds()]).toEqual([red, box(0, 0, 10, 10)]);
  });

  test('is hit and culled by its triangles, wherever they move', () => {
    const { add, stage } = open();
    const mesh = add(new z.Mesh(red, geometry([0, 0, 40, 0, 0, 40], [0, 0, 1, 0, 0, 1], [0, 1, 2])), 10, 10);
    expect([stage.hitTest(20, 20), stage.hitTest(45, 45)]).toEqual([mesh, null]);
    const moveBy = (distance) => {
      mesh.positions.set(mesh.positions.map((value) => value + distance));
      mesh.invalidate();
      for (let i = 0; i < 3; i++) stage.render();
      return stage.stats.drawn;
    };
    expect([moveBy(500), moveBy(-470)]).toEqual([0, 1]);
    expect([stage.hitTest(20, 20), stage.hitTest(45, 45)]).toEqual([null, mesh]);
    mesh.setGeometry(geometry([], [], []));
    expect([stage.hitTest(45, 45), mesh.getDrawnBounds(), moveBy(0)]).toEqual([null, null, 0]);
  });

  test('does not split a composited crowd', () => {
    const [bare, withMeshes] = [() => new z.Sprite(red), () => new z.Mesh(red, sheet(4, 4))].map((make) => {
      const { add, stage, canvas } = open();
      for (let i = 0; i < 900; i++) add(i % 30 ? new z.Sprite(red) : make(), i % 97, i % 89);
      stage.render();
      let uploads = 0;
      canvas.getContext('2d').putImageData = () => uploads++;
      stage.invalidate();
      stage.render();
      return { uploads, batched: stage.stats.batched };
    });
    expect(withMeshes).toEqual({ uploads: bare.uploads, batched: 900 });
  });

  test('costs by its ink when it is long and slanting, and loses no pixel to that', () => {
    const { add, stage, canvas } = open({ width: 600, height: 600 });
    add(
      new z.Mesh(
        red,
        geometry(
          [-3000, -3000, -2990, -3000, 3000, 3000, 3010, 3000],
          [0, 0, 0, 1, 1, 0, 1, 1],
          [0, 1, 2, 2, 1, 3],
        ),
      ),
      0.25,
    );
    const { image } = CompositorBackend.prototype;
    let pixels = 0;
    const spy = vi.spyOn(CompositorBackend.prototype, 'image').mockImplementation(function (word, covered) {
      pixels += covered.width * covered.height;
      image.call(this, word, covered);
    });
    onTestFinished(() => spy.mockRestore());
    stage.render();
    const painted = pixelsOf(canvas).filter((byte, i) => i % 4 === 3 && byte === 255).length;
    expect(painted).toBe(599 * 10 - 45);
    expect(pixels).toBeLessThan(painted * 5);
  });

  test('reports an image that cannot be read once, and draws the rest', () => {
    const { add, stage, at } = open();
    add(new z.Mesh(z.Texture.from({ width: 4, height: 4 }), sheet(4, 4)));
    add(new z.Mesh(red, sheet(9, 9)), 20, 20);
    expectCode('UNREADABLE_IMAGE', () => stage.render());
    stage.invalidate();
    expect(at(22, 22)).toBe('red');
  });
});

describe('Rope', () => {
  test('keeps its thickness up to a hairpin bend', () => {
    const { add, at } = open();
    add(new z.Rope(red, [point(0, 50), point(90, 50), point(0, 52)], { thickness: 16 }));
    expect([41, 43, 57, 59].map((y) => at(85, y))).toEqual(['clear', 'red', 'red', 'clear']);
  });

  test('follows its points as they move, come and go, and passes over twins', () => {
    const points = [point(0, 0), point(0, 0), point(30, 0)];
    const rope = new z.Rope(red, points);
    expect(rope.getDrawnBounds()).toEqual(box(0, -2, 30, 4));
    points.push(point(10, 0), point(10, 20));
    rope.thickness = 2;
    expect(rope.getDrawnBounds()).toEqual(box(0, -1, 30, 21));
    points.length = 1;
    rope.invalidate();
    expect(rope.getDrawnBounds()).toBeNull();
  });

  test.each([
    ['INVALID_NUMBER', [point(0, 0), point(NaN, 0)], {}],
    ['INVALID_NUMBER', [null], {}],
    ['INVALID_NUMBER', [], { thickness: -1 }],
    ['INVALID_ARGUMENT', [], { width: 1 }],
    ['INVALID_ARGUMENT', new Float32Array(4), {}],
    ['INVALID_ARGUMENT', [point(0, 0), point(1e9, 0)], { repeats: true }],
  ])(
    'refuses bad input %#',
    (code, points, options) => void expectCode(code, () => new z.Rope(red, points, options)),
  );
});

describe('Trail', () => {
  /** A node goes round a circle once a second. */
  function circle(options = {}) {
    const easel = open();
    const hub = easel.add(new z.Node(), 50, 50);
    const rim = hub.addChild(new z.Node()).attr({ x: 35 });
    hub.runAction(z.rotateBy(1, 360));
    const trail = easel.add(new z.Trail(red, rim, { duration: 0.6, thickness: 10, ...options }));
    const play = (seconds, rate = 60) => {
      for (let i = 0; i < Math.round(seconds * rate); i++) easel.stage.step(1 / rate);
    };
    return { ...easel, hub, rim, trail, play };
  }

  test.each([false, true])('has the same shape at any frame rate, when it tapers: %s', (tapers) => {
    const [usual, ...others] = [60, 10, 30, 250].map((rate) => {
      const { play, pixels } = circle({ tapers });
      play(0.8, rate);
      return pixels();
    });
    const painted = usual.filter((byte, i) => i % 4 === 3 && byte).length;
    expect(painted).toBeGreaterThan(600);
    for (const other of others) expect(countDifferences(usual, other, 8)).toBeLessThan(painted * 0.04);
  });

  test('does not run past where its target stops, fades away there, and then paints nothing', () => {
    const { add, stage } = open();
    const runner = add(new z.Node());
    const trail = add(new z.Trail(red, runner));
    runner.setPosition(10, 50);
    runner.runAction(z.moveBy(0.2, 60, 0));
    for (let i = 0; i < 4; i++) stage.step(0.1);
    expect(trail.getDrawnBounds()).toMatchObject({ x: 10, width: expect.closeTo(60) });
    for (let i = 0; i < 5; i++) stage.step(0.1);
    expect([trail.getDrawnBounds(), stage.stats.skipped]).toEqual([null, true]);
  });

  test('stands still while paused, and takes no notice of a camera', () => {
    const { play, trail, stage } = circle();
    play(0.5);
    const bounds = trail.getDrawnBounds();
    stage.root.timeScale = 0;
    stage.root.attr({ x: 33, rotation: 20 });
    play(0.2);
    stage.root.timeScale = 1;
    stage.render();
    expect(trail.getDrawnBounds()).toEqual(bounds);
  });

  test('goes when it is cleared, and does not come back without a target', () => {
    const { play, trail, rim } = circle();
    const height = () => trail.getDrawnBounds()?.height ?? 0;
    play(0.4);
    expect(height()).toBeGreaterThan(30);
    trail.clear();
    expect(height()).toBe(0);
    rim.destroy();
    play(0.1);
    expect(height()).toBe(0);
  });

  test('leaves a gap where its target was away, and the old streak fades where it lies', () => {
    const { stage, add, at } = open();
    const runner = add(new z.Node(), 0, 50);
    const trail = add(new z.Trail(red, runner, { duration: 2, thickness: 8 }));
    runner.schedule((dt) => (runner.x += 100 * dt));
    const play = (steps) => Array.from({ length: steps }, () => stage.step(0.02));
    play(15);
    trail.target = null;
    play(15);
    trail.target = runner;
    play(15);
    const shown = () => [15, 45, 75].map((x) => at(x, 50) !== 'clear');
    expect(shown()).toEqual([true, false, true]);
    play(82);
    expect(shown()).toEqual([false, false, true]);
  });

  test('waits under a pushed scene, and reaches a target that was pinned after it was made', () => {
    const { stage } = open();
    stage.runScene(new z.Scene());
    const [runner, tip] = [0, 1].map(() => stage.scene.addChild(new z.Node()));
    const trail = stage.scene.addChild(new z.Trail(red, tip, { duration: 5 }));
    z.pinTo(tip, runner);
    runner.schedule((dt) => (runner.x += 100 * dt));
    for (let i = 0; i < 10; i++) stage.step(0.1);
    stage.pushScene(new z.Scene());
    stage.step(0.1);
    stage.popScene();
    stage.step(0.1);
    const { x, width } = trail.getDrawnBounds();
    expect([width > 90, x + width]).toEqual([true, expect.closeTo(110)]);
  });

  test('refuses bad options, and says so if it is put inside its target', () => {
    const { add } = open();
    const runner = add(new z.Node());
    expectCode('INVALID_NUMBER', () => new z.Trail(red, runner, { duration: 0 }));
    expectCode('INVALID_ARGUMENT', () => new z.Trail(red, point(0, 0)));
    expectCode('INVALID_ARGUMENT', () => runner.addChild(new z.Trail(red, runner)));
  });
});

test('meshes, ropes and trails that keep changing allocate nothing in a steady frame', async () => {
  const built = await minifiedLibrary();
  const canvas = createCanvas(1, 1);
  const stage = new built.Stage({ canvas, width: 100, height: 100, pixelRatio: 1, compositor: 'always' });
  onTestFinished(() => stage.dispose());
  const texture = built.Texture.from(red.source);
  const rows = Array.from({ length: 20 }, (_, i) => {
    const mesh = stage.root.addChild(new built.Mesh(texture, sheet(9, 9))).attr({ x: 20, y: i * 4 });
    mesh.runAction(built.repeatForever(built.sequence(built.moveBy(1, 50, 3), built.moveBy(1, -50, -3))));
    stage.root.addChild(new built.Trail(texture, mesh));
    const rope = stage.root.addChild(
      new built.Rope(texture, [point(0.5, 0.5), point(9.5, i + 0.5)], { repeats: true }),
    );
    return { mesh, rope };
  });
  stage.render();
  canvas.getContext('2d').putImageData = canvas.getContext('2d').clearRect = () => {};
  expectNoGarbage(() => {
    for (let i = 0; i < rows.length; i++) {
      rows[i].mesh.positions[0] ^= 1;
      rows[i].mesh.invalidate();
      rows[i].rope.invalidate();
    }
    stage.step(1 / 60);
  });
});

test('with removeWhenDone, a trail leaves once its target has gone and it has faded', () => {
  const stage = new z.Stage({ width: 100, height: 100 });
  onTestFinished(() => stage.dispose());
  const shot = stage.root.addChild(new z.Node());
  const [trail, idle] = [shot, null].map((target) =>
    stage.root.addChild(new z.Trail(red, target, { removeWhenDone: true })),
  );
  const parentsAfter = (steps) => {
    for (let i = 0; i < steps; i++) stage.step(0.1);
    return [trail, idle].map(({ parent }) => !!parent);
  };
  expect(parentsAfter(9)).toEqual([true, false]);
  shot.x = 50;
  parentsAfter(1);
  shot.destroy();
  expect([parentsAfter(4)[0], parentsAfter(2)[0]]).toEqual([true, false]);
  expectCode('INVALID_ARGUMENT', () => new z.Trail(red, null, { removeWhenDone: 1 }));
});
