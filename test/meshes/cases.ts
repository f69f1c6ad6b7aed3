// What meshes must draw on every path. `optionsOf` gives a stage's options for one.
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import * as z from 'zelkova2d';
import { createRandom } from '../../demo/scenes/random.js';
import { box, distance, easelOn, point } from '../nodes/easel';
import { countDifferences } from '../support/random-game';
import { BLEND_MODES, countMisses, drawReference, premultiplied } from './reference';
import { geometry, noise, painted, plain, sheet, triangulation } from './sheets';

export function defineMeshTests(createCanvas, optionsOf) {
  function open(options = {}) {
    const easel = easelOn(createCanvas, { ...optionsOf(), ...options });
    onTestFinished(() => easel.stage.dispose());
    return easel;
  }

  test('any triangulation of a half-transparent sheet is even, at any scale and turn', () => {
    const { add, pixels } = open();
    const texture = plain(createCanvas, '#ffffff80');
    const scales = fc.oneof(
      fc.constantFrom(16, 32, 64, -32),
      fc.double({ min: 1, max: 5, noNaN: true }).map((power) => 10 ** power),
    );
    const turns = fc.oneof(fc.constantFrom(0, 45, 90), fc.double({ min: 0, max: 360, noNaN: true }));
    const property = fc.property(
      fc.nat(),
      scales,
      turns,
      fc.constantFrom(50, 50.5, 49.37),
      (seed, scale, rotation, middle) => {
        const mesh = add(new z.Mesh(texture, triangulation(createRandom(seed), 24)), middle, middle);
        mesh.attr({ scale, rotation });
        const data = pixels();
        const { a, b, c, d, tx, ty } = mesh.getWorldToNodeTransform();
        mesh.destroy();
        let faults = 0;
        for (let i = 0; i < 10_000; i++) {
          const [x, y] = [(i % 100) + 0.5, 99.5 - Math.floor(i / 100)];
          const inside =
            (1 - Math.max(Math.abs(a * x + c * y + tx), Math.abs(b * x + d * y + ty))) * Math.abs(scale);
          const alpha = data[i * 4 + 3];
          faults += +(alpha ? Math.abs(alpha - 128) > 1 || inside < -0.1 : inside > 0.1);
        }
        expect(faults).toBe(0);
      },
    );
    fc.assert(property, { numRuns: 40, seed: 21 });
  });

  test.each(BLEND_MODES)('overlapping triangles that %s match a plain reference', (blendMode) => {
    const random = createRandom(blendMode.length);
    for (const [ground, isNearest] of [
      [[40, 120, 200, 255], false],
      [[200, 120, 40, 100], false],
      [[0, 0, 0, 0], true],
    ]) {
      const { add, pixels } = open({
        background: `rgb(${ground.slice(0, 3).join(' ')} / ${ground[3] / 255})`,
      });
      const texture = noise(createCanvas, random, 5, 7, { smoothing: !isNearest });
      const data = premultiplied(texture.source.getContext('2d').getImageData(0, 0, 5, 7).data);
      const channels = premultiplied(ground);
      const reference = new Float64Array(40_000).map((_, i) => channels[i % 4]);
      for (const hasColors of [false, true]) {
        const numbers = (count, make) => Array.from({ length: count }, make);
        // In sixteenths of a pixel, which every GPU keeps.
        const shape = geometry(
          numbers(18, () => Math.round(random() * 140 - 20) + 0.1875),
          numbers(18, () => random() * 1.2 - 0.1),
          numbers(9, (_, i) => i),
          hasColors ? numbers(36, () => random() * 256) : undefined,
        );
        add(new z.Mesh(texture, shape)).attr({ blendMode, color: 'rgb(255 200 150)', opacity: 220 });
        drawReference(reference, 100, { width: 5, height: 7, data }, shape, {
          blendMode,
          isNearest,
          light: [255, 200, 150, 220],
        });
      }
      // The misses are centres right on an edge, or between two hard texels.
      expect(countMisses(pixels(), reference, 5)).toBeLessThan(isNearest ? 120 : 25);
    }
  });

  test.each([
    ['trimmed', {}],
    ['turned clockwise', { rotated: true }],
    ['turned anticlockwise', { rotated: true, anticlockwise: true }],
  ])('a frame that is %s shows as the picture that was packed', (_, packing) => {
    const art = noise(createCanvas, createRandom(1), 6, 4).source;
    const whole = painted(createCanvas, 10, 8, (context) => context.drawImage(art, 3, 0));
    const page = painted(createCanvas, 16, 16, (context) => {
      context.fillStyle = 'red';
      context.fillRect(0, 0, 16, 16);
      if (!packing.rotated) context.translate(5, 2);
      else if (packing.anticlockwise) context.setTransform(0, -1, 1, 0, 5, 8);
      else context.setTransform(0, 1, -1, 0, 9, 2);
      context.clearRect(0, 0, 6, 4);
      context.drawImage(art, 0, 0);
    });
    const trim = { sourceSize: { width: 10, height: 8 }, trimOffset: point(3, 0) };
    const { add, pixels } = open();
    const mesh = add(new z.Mesh(whole, sheet(80, 70)), 15, 5).attr({ rotation: -10 });
    const expected = premultiplied(pixels());
    mesh.picture = new z.SpriteFrame(page, box(5, 2, 6, 4), { ...trim, ...packing });
    expect(countMisses(pixels(), expected, 4)).toBe(0);
    expect(expected.filter(Boolean).length).toBeGreaterThan(5000);
  });

  const GROUPS = {
    flashing: (node) => (node.setFlash('#f0f', 0.6), node),
    'flipped and skewed': (node) => node.attr({ scaleX: -1, x: 70 }),
    'in a faded group': (node) => within(node, { isolated: true, opacity: 128 }),
    'in a group that multiplies': (node) => within(node, { isolated: true, blendMode: 'multiply' }),
    'erasing in a group': (node) =>
      within(node.attr({ blendMode: 'erase' }), { isolated: true }, new z.LayerColor('lime', 50, 50)),
    'in a cached node': (node) => within(node, { cached: true, x: 7 }),
    'in a box that clips': (node) => within(node, {}, null, new z.ClippingNode(box(20, 20, 30, 30))),
    'in a circle that clips': (node) =>
      within(node, {}, null, new z.ClippingNode(new z.Path().circle(point(40, 30), 18))),
    'in a batch': (node) => within(node, {}, null, new z.SpriteBatchNode()),
    'in a snapshot': (node) =>
      new z.Sprite(z.snapshot(within(node, {}), { rect: box(0, 0, 100, 100) })).attr({ x: 50, y: 50 }),
  };

  function within(node, properties, behind = null, group = new z.Node()) {
    if (behind) group.addChild(behind);
    group.addChild(node);
    return group.attr(properties);
  }

  test.each(Object.keys(GROUPS))('a mesh %s looks as a sprite does, at pixel ratio 2', (name) => {
    const { stage, canvas } = open({ pixelRatio: 2, background: '#468' });
    const texture = noise(createCanvas, createRandom(2), 120, 80);
    const sprite = new z.Sprite(texture).attr({ anchorX: 0, anchorY: 0, width: 60, height: 40 });
    const [expected, drawn] = [sprite, new z.Mesh(texture, sheet(60, 40))].map((node) => {
      stage.root.removeAllChildren();
      stage.root.addChild(GROUPS[name](node.attr({ x: 10, y: 15 })));
      stage.root.addChild(new z.LayerColor('#ff08', 30, 30));
      stage.render();
      return canvas.getContext('2d').getImageData(0, 0, 200, 200).data;
    });
    // Paths soften the edge of a circle a little differently.
    expect(countDifferences(expected, drawn, 6)).toBeLessThan(name.includes('circle') ? 250 : 1);
  });

  test('a shrunk mesh shows the mean of fine stripes, wherever it lies', () => {
    const { add, channelsAt } = open({ background: 'black' });
    const stripes = painted(createCanvas, 256, 8, (context) => {
      context.fillStyle = 'white';
      for (let x = 0; x < 256; x += 8) context.fillRect(x, 0, 4, 8);
    });
    const mesh = add(new z.Mesh(stripes, sheet(32, 32)), 20, 20);
    for (const x of [20, 20.25, 20.75]) {
      mesh.x = x;
      expect(distance(channelsAt(30, 30), [128, 128, 128, 255])).toBeLessThan(6);
    }
  });

  test('it shows what was written to its arrays, and to a large texture, in the next frame', () => {
    const { add, at, painted: edges } = open();
    const texture = plain(createCanvas, 'red', 300, 300);
    texture.smoothing = false;
    const mesh = add(new z.Mesh(texture, sheet(20, 20)), 10, 10);
    expect(edges()).toEqual({ left: 10, bottom: 10, right: 30, top: 30 });
    mesh.positions.set([50, 0, 70, 0, 50, 20, 70, 20]);
    mesh.invalidate();
    expect(edges()).toEqual({ left: 60, bottom: 10, right: 80, top: 30 });
    const before = at(70, 20);
    const context = texture.source.getContext('2d');
    context.fillStyle = 'blue';
    context.fillRect(0, 0, 300, 300);
    texture.invalidate();
    expect([before, at(70, 20)]).toEqual(['red', 'blue']);
  });

  test('bad numbers that were never checked spoil no other mesh', () => {
    const { add, at, stage } = open();
    const texture = plain(createCanvas, 'red');
    const spoilt = add(new z.Mesh(texture, sheet(20, 20)));
    add(new z.Mesh(plain(createCanvas, 'blue'), sheet(20, 20)), 70, 70);
    spoilt.indices[1] = 6;
    spoilt.uvs.fill(NaN);
    stage.invalidate();
    expect([at(80, 80), at(50, 50), at(60, 55)]).toEqual(['blue', 'clear', 'clear']);
  });

  test('a rope bends its picture round a corner with no gap or overlap, and can repeat it', () => {
    const { add, at, count, stripes, stage } = open();
    const rope = add(
      new z.Rope(plain(createCanvas, '#ffffff80'), [point(10, 20), point(70, 20), point(70, 90)], {
        thickness: 20,
      }),
    );
    expect(count((r, g, b, a) => Math.abs(a - 128) < 2)).toBe(130 * 20);
    expect(count((r, g, b, a) => a > 0)).toBe(130 * 20);
    rope.destroy();
    stage.pixelArt = true;
    add(
      new z.Rope(stripes(['red', 'blue']), [point(0, 50), point(33, 50), point(95, 50)], {
        thickness: 10,
        repeats: true,
      }),
    );
    const colors = Array.from({ length: 10 }, (_, i) => at(i * 10 + 2, 50));
    expect(colors).toEqual(Array.from({ length: 10 }, (_, i) => (i % 2 ? 'blue' : 'red')));
  });

  test('a trail fades from its target to its tail', () => {
    const { add, stage, channelsAt, painted: edges } = open();
    const runner = add(new z.Node(), -10, 50);
    add(new z.Trail(plain(createCanvas, 'red'), runner, { duration: 0.8, thickness: 10 }));
    runner.runAction(z.moveBy(1, { x: 100, y: 0 }));
    for (let i = 0; i < 70; i++) if (runner.x < 89.99) stage.step(1 / 60);
    expect(edges()).toMatchObject({ right: 90, bottom: 45, top: 55 });
    expect(
      distance(
        [89, 69, 49, 29, 9].map((x) => channelsAt(x, 50)[3]),
        [253, 190, 126, 62, 0],
      ),
    ).toBeLessThan(3);
  });
}
