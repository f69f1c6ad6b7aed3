import { createCanvas } from '@napi-rs/canvas';
import { expect, test, vi } from 'vitest';

/** The traits of a made-up browser, whose canvases all draw alike. */
async function traitsWhere(echoesAttribute) {
  vi.resetModules();
  const make = (width, height) => {
    const canvas = Object.assign(createCanvas(width, height), { addEventListener() {} });
    const context = canvas.getContext('2d');
    canvas.getContext = (_, { willReadFrequently = false } = {}) =>
      Object.assign(context, { getContextAttributes: () => (echoesAttribute ? { willReadFrequently } : {}) });
    return canvas;
  };
  vi.doMock('../../src/platform', () => ({ createCanvas: make }));
  const { traitsOf } = await import('../../src/render/compositor/canvas-traits');
  return traitsOf(make(1, 1).getContext('2d'));
}

test('a browser that ignores willReadFrequently is not taken to draw in software', async () => {
  expect(await traitsWhere(true)).toMatchObject({ readable: true, accelerated: false });
  expect(await traitsWhere(false)).toMatchObject({ readable: true, accelerated: true });
});
