import { expect, onTestFinished, test } from 'vitest';
import { Loader } from 'zelkova2d';
import { loadArt } from './loader-art';

const ART = {
  frames: ['red', 'blue'],
  isShared: true,
  isDecoded: true,
  widthWithFont: expect.closeTo(40),
  isFontGone: true,
  json: [1],
  cutImage: expect.stringMatching(/^LOAD_FAILED.*blob:.*truncated/),
  badFont: expect.stringMatching(/^INVALID_FILE.*blob:.*not a font/),
};

test('a Loader works in a page', async () => {
  expect(await loadArt()).toEqual(ART);
});

test('a Loader works in a Worker', async () => {
  const worker = new Worker(new URL('./loader-worker.ts', import.meta.url), { type: 'module' });
  onTestFinished(() => worker.terminate());
  const answer = await new Promise((resolve, reject) => {
    worker.addEventListener('message', ({ data }) => resolve(data));
    worker.addEventListener('error', reject);
  });
  expect(answer).toEqual(ART);
});

test('a page loads an SVG', async () => {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="5" height="7"><title>A</title></svg>';
  expect((await new Loader().texture(`data:image/svg+xml,${encodeURIComponent(svg)}`)).height).toBe(7);
});
