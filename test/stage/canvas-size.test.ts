import { expect, test } from 'vitest';
import { Stage } from 'zelkova2d';

const canvasOf = (width, height) => ({ width, height, getContext: () => ({}) });

function mount(canvas, options = {}) {
  const stage = new Stage({ canvas, pixelRatio: 2, ...options });
  stage.dispose();
  return stage;
}

test.each([undefined, 'showAll'])('mounting again keeps the size, with the policy %s', (resolutionPolicy) => {
  const canvas = canvasOf(320, 200);
  const widths = [1, 2, 3].map(() => [mount(canvas, { resolutionPolicy }).width, canvas.width]);
  expect(widths.flat()).toEqual([320, 640, 320, 640, 320, 640]);
  canvas.width = 100;
  expect(mount(canvas).width).toBe(100);
});

test.each([
  [9000, 9000, 16_384 / 9000],
  [9001, 8000, 16_384 / Math.sqrt(9001 * 8000)],
  [30_000, 10, 32_767 / 30_000],
  [8192, 8192, 2],
])('a stage of %i by %i gets a canvas that browsers can draw', (width, height, ratio) => {
  const canvas = canvasOf(1, 1);
  const stage = mount(canvas, { width, height });
  expect([stage.width, stage.pixelRatio]).toEqual([width, expect.closeTo(ratio, 9)]);
  expect(canvas.width * canvas.height).toBeLessThanOrEqual(2 ** 28);
  expect(canvas.width).toBeLessThan(2 ** 15);
});
