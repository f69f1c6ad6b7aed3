import { createCanvas } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { Placement } from '../../src/draw/placement';
import { quadOfVector } from '../../src/render/vector-pictures';

const SIZE = 100;

function disc(radius = 10) {
  const vector = {
    kind: 'vector' as const,
    live: false,
    boxy: false,
    flat: true,
    paints: 0,
    paint(pen) {
      vector.paints++;
      pen.beginPath();
      pen.arc(radius, 4, radius, 0, 7);
      pen.fill();
    },
  };
  const at = new Placement();
  Object.assign(at, {
    a: 1,
    b: 0,
    c: 0,
    d: -1,
    tx: 50,
    ty: 50,
    area: { x: 0, y: 0, width: SIZE, height: SIZE },
  });
  Object.assign(at.ink, { x: 0, y: 4 - radius, width: 2 * radius, height: 2 * radius });
  return { vector, at };
}

function alphas(matrix, draw) {
  const context = createCanvas(SIZE, SIZE).getContext('2d');
  context.setTransform(matrix.a, matrix.b, matrix.c, matrix.d, matrix.tx, matrix.ty);
  draw(context);
  return context.getImageData(0, 0, SIZE, SIZE).data.filter((_, i) => i % 4 === 3);
}

test.each([
  ['upright', 10, { tx: 30.25, ty: 40.5 }],
  ['enlarged and mirrored', 10, { a: -2, d: 3 }],
  ['turned', 10, { a: 1.2, b: 0.9, c: 0.9, d: -1.2 }],
  ['far larger than the view', 5000, { tx: -9950 }],
])('a vector that is %s looks the same as a picture', (_, radius, matrix) => {
  const { vector, at } = disc(radius);
  Object.assign(at, matrix);
  const direct = alphas(at, (context) => vector.paint(context));
  const quad = quadOfVector(vector, at)!;
  const pictured = alphas(quad, (context) => context.drawImage(quad.picture.texture.source, 0, 0, 1, 1));
  expect(quad.picture.width).toBeLessThanOrEqual(256);
  expect(direct.filter((alpha) => alpha === 255).length).toBeGreaterThan(200);
  expect(direct.filter((alpha, i) => Math.abs(alpha - pictured[i]) > 100).length).toBe(0);
});

test('a vector that drifts and fades is painted once for each quarter pixel, and once for all angles', () => {
  const { vector, at } = disc();
  for (let step = 0; step < 100; step++) {
    Object.assign(at, { tx: step * 0.37, color: (step << 24) | 0xffffff });
    quadOfVector(vector, at);
  }
  expect(vector.paints).toBe(4);
  for (let angle = 0.1; angle < 3; angle += 0.1) {
    Object.assign(at, { a: Math.cos(angle), b: Math.sin(angle), c: Math.sin(angle), d: -Math.cos(angle) });
    quadOfVector(vector, at);
  }
  expect(vector.paints).toBe(5);
});
