// Filters as objects: their values, their limits, and what they keep alive.
import { createCanvas } from '@napi-rs/canvas';
import { describe, expect, test } from 'vitest';
import * as z from 'zelkova2d';
import { shaderFilter } from 'zelkova2d/webgl';
import { MATRIX_COUNT } from '../../assembly/effects/layout';
import { Plan } from '../../src/effects/plan';
import { cacheSize, forgetPixels } from '../../src/paint/pixel-cache';
import { expectCode } from '../support/errors';
import { collect } from '../support/garbage';
import { CANVAS_PATHS, openStage, RED } from './support';

const open = () => openStage(createCanvas, CANVAS_PATHS.compositor());
const shader = (options) => shaderFilter({ source: '', fallback: [], ...options });

describe('bad input is refused, and changes nothing', () => {
  test.each([
    ['INVALID_NUMBER', () => z.blur()],
    ['INVALID_NUMBER', () => z.blur('4px')],
    ['INVALID_NUMBER', () => z.blur(-1)],
    ['INVALID_NUMBER', () => z.blur(1025)],
    ['INVALID_NUMBER', () => z.pixelate(Infinity)],
    ['INVALID_NUMBER', () => z.outline({ width: 65 })],
    ['INVALID_NUMBER', () => z.glow({ strength: 17 })],
    ['INVALID_NUMBER', () => z.dropShadow({ y: -1025 })],
    ['INVALID_NUMBER', () => z.grayscale(-0.1)],
    ['INVALID_NUMBER', () => z.hueRotate(NaN)],
    ['INVALID_NUMBER', () => z.colorMatrix(Array(20).fill(NaN))],
    ['INVALID_ARGUMENT', () => z.colorMatrix([1, 0, 0])],
    ['INVALID_ARGUMENT', () => z.outline({ thickness: 2 })],
    ['INVALID_ARGUMENT', () => z.outline(2)],
    ['INVALID_ARGUMENT', () => z.glow({ color: 'reddish' })],
    ['INVALID_ARGUMENT', () => shader({ fallback: undefined })],
    ['INVALID_ARGUMENT', () => shader({ fallback: [shader()] })],
    ['INVALID_ARGUMENT', () => shader({ uniforms: { on: true } })],
    ['INVALID_ARGUMENT', () => shader({ uniforms: { many: Array(257).fill(0) } })],
    ['INVALID_NUMBER', () => shader({ uniforms: { place: [1, NaN] } })],
    ['INVALID_NUMBER', () => shader({ reach: 2000 })],
  ])('%s: %s', (code, make) => void expectCode(code, make));

  test.each([
    ['null', null],
    ['a filter with no list', z.blur(1)],
    ['CSS', 'blur(4px)'],
    ['a function that was not called', [z.blur]],
    ['a stranger further on', [z.blur(1), undefined]],
    ['17 filters', Array(17).fill(z.invert())],
    ['too many fallbacks', [z.blur(1), shader({ fallback: Array(16).fill(z.invert()) })]],
  ])('as a list: %s', (_, filters) => {
    const kept = z.sepia();
    const node = new z.Node().attr({ filters: [kept] });
    expectCode('INVALID_ARGUMENT', () => (node.filters = filters));
    expect(node.filters).toEqual([kept]);
  });

  test('as a value', () => {
    const shadow = z.dropShadow({ blur: 2, color: '#f008' });
    expectCode('INVALID_NUMBER', () => (shadow.blur = NaN));
    expectCode('INVALID_NUMBER', () => (shadow.color = { r: 0, g: 0, b: 9, a: NaN }));
    expect([shadow.blur, shadow.color]).toEqual([2, { ...RED, a: 0x88 }]);
  });

  test('edits that would go unnoticed', () => {
    const list = [z.colorMatrix(Array(20).fill(0))];
    const node = new z.Node().attr({ filters: list });
    list.pop();
    expect(() => node.filters.push(z.blur(1))).toThrow(TypeError);
    expect(() => (node.filters[0].matrix[0] = 1)).toThrow(TypeError);
    const { uniforms } = shader({ uniforms: { time: 0, place: [1, 2] } });
    expect(() => (uniforms.tiem = 1)).toThrow(TypeError);
    expect(() => (uniforms.place[0] = 1)).toThrow(TypeError);
  });
});

test('filters isolate a node, and leave `cached` as it was set', () => {
  const node = new z.Node().attr({ filters: [z.blur(1)] });
  expect([node.isolated, node.cached]).toEqual([true, false]);
  node.attr({ cached: true, filters: [] });
  expect([node.isolated, node.cached]).toEqual([true, true]);
  node.attr({ filters: [z.blur(1)], cached: false });
  expect([node.isolated, node.cached]).toEqual([true, false]);
  node.filters = [];
  expect(node.isolated).toBe(false);
});

test('bounds allow for what each filter adds, in the units of its node', () => {
  const { stage, add } = open();
  const node = add('group').attr({ scale: 2 });
  node.children[0].filters = [z.outline({ width: 1 })];
  node.filters = [z.dropShadow({ x: 5, y: -4, blur: 1 }), z.grayscale()];
  expect(stage.root.children[0].getBoundingBoxToWorld()).toEqual({ x: 34, y: 16, width: 100, height: 82 });
});

test.each([
  [[z.grayscale(0.5), z.invert(), z.brightness(0.5), z.hueRotate(40)], [1]],
  [[z.brightness(2), z.contrast(0.5), z.invert()], [2]],
  [[z.brightness(1), z.blur(0), z.hueRotate(360)], []],
])(
  'neighbouring colour filters are one step, with a second matrix only after a clamp: %#',
  (filters, matrices) => {
    const plan = new Plan();
    plan.start({ a: 1, b: 0, c: 0, d: -1, tx: 0, ty: 0 }, { x: 0, y: 0, width: 9, height: 9 }, null);
    for (const filter of filters) filter.$plan(plan);
    expect(plan.steps.slice(1).map(({ values }) => values[MATRIX_COUNT])).toEqual(matrices);
  },
);

test('a shader is drawn as its fallback on a canvas, and follows changes of that', () => {
  const easel = open();
  const line = z.outline({ width: 1, color: RED });
  for (const kind of ['sprite', 'group']) {
    const node = easel.add(kind).attr({ filters: [shader({ fallback: [line] })] });
    line.width = 1;
    expect(easel.at(30, 55)).toEqual([0, 0, 0, 0]);
    line.width = 8;
    expect(easel.at(30, 55)).toEqual([255, 0, 0, 255]);
    node.removeFromParent();
  }
});

test('pictures are made again after the canvases have been lost', () => {
  const easel = open();
  easel.add('sprite').attr({ filters: [z.glow()], x: 8 });
  easel.add('group').attr({ filters: [z.blur(2)], x: 60 });
  const before = easel.image().data;
  forgetPixels();
  expect(easel.image().data).toEqual(before);
  expect(easel.stage.stats.repainted).toBe(1);
});

describe('nothing is kept', () => {
  test('of a picture once its filters are taken off', () => {
    const easel = open();
    const node = easel.add('group');
    easel.stage.render();
    const { bytes } = cacheSize();
    node.filters = [z.blur(2)];
    easel.stage.render();
    expect(cacheSize().bytes).toBeGreaterThan(bytes);
    node.filters = [];
    expect(cacheSize().bytes).toBeLessThanOrEqual(bytes);
  });

  test('of forgotten nodes, though their filter lives on', async () => {
    const easel = open();
    const halo = z.glow();
    const texture = z.Texture.from(createCanvas(30, 30));
    const dot = easel.add('sprite', texture);
    const play = (frames) => {
      for (let i = 0; i < frames; i++) {
        dot.x = i % 2;
        easel.stage.step(0);
      }
    };
    forgetPixels();
    play(2);
    const { entries } = cacheSize();
    const references = ['sprite', 'group'].map(
      (kind) => new WeakRef(easel.add(kind, texture).attr({ filters: [halo] })),
    );
    play(2);
    expect(cacheSize().entries).toBeGreaterThan(entries + 1);
    references.forEach((reference) => reference.deref().removeFromParent());
    play(320);
    for (let round = 0; round < 10 && cacheSize().entries > entries; round++) await collect();
    expect(references.map((reference) => reference.deref())).toEqual([undefined, undefined]);
    expect(cacheSize().entries).toBe(entries);
    expect(halo.$users.size).toBe(0);
  });

  test('of a stage that has been disposed of', () => {
    const easel = open();
    const [halo] = easel.add('group').attr({ filters: [z.glow()] }).filters;
    easel.stage.dispose();
    expect(halo.$users.size).toBe(0);
  });
});
