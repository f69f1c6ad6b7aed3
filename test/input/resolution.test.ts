import { createCanvas } from '@napi-rs/canvas';
import { expect, test, vi } from 'vitest';
import { LayerColor } from 'zelkova2d';
import { expectCode } from '../support/errors';
import { box, inputStage } from './support';

const RED = { r: 255, g: 0, b: 0 };

/** The box around all that is painted, as left, top, right and bottom. */
function paintedBox(canvas) {
  const { data, width } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  const first = (data.indexOf(255) / 4) | 0;
  const last = (data.lastIndexOf(255) / 4) | 0;
  return [first % width, Math.floor(first / width), (last % width) + 1, Math.floor(last / width) + 1];
}

test.each([
  ['exactFit', [400, 300], [0, 0, 400, 300], [200, 100, 400, 200]],
  ['noBorder', [400, 300], [0, 75, 400, 150], [200, 50, 400, 250]],
  ['showAll', [400, 300], [0, 0, 400, 300], [300, 100, 400, 200]],
  ['fixedWidth', [400, 150], [0, 0, 400, 150], [200, 0, 400, 100]],
  ['fixedHeight', [800, 300], [0, 0, 800, 300], [100, 100, 200, 200]],
  ['expand', [800, 300], [0, 0, 800, 300], [100, 100, 200, 200]],
])('%s fits 400x300 to an 800x300 canvas', (resolutionPolicy, size, visible, painted) => {
  const canvas = createCanvas(800, 300);
  const { stage } = inputStage({ canvas, resolutionPolicy });
  box(stage.root, 'square', 100, 100, 100, new LayerColor(RED, 100, 100));
  stage.render();
  expect([canvas.width, canvas.height, stage.width, stage.height]).toEqual([800, 300, ...size]);
  expect(Object.values({ ...stage.getVisibleOrigin(), ...stage.getVisibleSize() })).toEqual(visible);
  expect(paintedBox(canvas)).toEqual(painted);
});

test('expand grows the height on a tall screen', () => {
  const { stage } = inputStage({ canvas: createCanvas(200, 400), resolutionPolicy: 'expand' });
  expect([stage.width, stage.height]).toEqual([400, 800]);
});

test("nothing is drawn in showAll's bars", () => {
  const canvas = createCanvas(800, 300);
  const { stage } = inputStage({ canvas, resolutionPolicy: 'showAll' });
  box(stage.root, 'huge', -1000, -1000, 3000, new LayerColor(RED, 1, 1));
  stage.render();
  expect(paintedBox(canvas)).toEqual([200, 0, 600, 300]);
});

test('a size given to a canvas that has no page is the new screen', () => {
  const canvas = createCanvas(800, 300);
  const { stage } = inputStage({ canvas, resolutionPolicy: 'fixedHeight' });
  stage.render();
  stage.onResize = vi.fn();
  canvas.width = 500;
  stage.render();
  stage.render();
  expect([stage.width, canvas.width, stage.stats.skipped]).toEqual([500, 500, true]);
  expect(stage.onResize).toHaveBeenCalledOnce();
});

test('a new design size applies at once, and a bad one changes nothing', () => {
  const { stage } = inputStage({ canvas: createCanvas(800, 300) });
  stage.setDesignResolutionSize(80, 80, 'fixedWidth');
  expectCode('INVALID_ARGUMENT', () => stage.setDesignResolutionSize(10, 10, 'SHOW_ALL'));
  expectCode('INVALID_NUMBER', () => stage.setDesignResolutionSize(10, 0, 'showAll'));
  expect([stage.width, stage.height]).toEqual([80, 30]);
});
