import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Label, Stage } from 'zelkova2d';
import { showLateFont } from '../nodes/late-font';

const createCanvas = (width, height) => Object.assign(document.createElement('canvas'), { width, height });
const LAID_OUT_AGAIN = { before: 'clear', after: ['red', 'red', 'clear'], widths: [80, 40, 40] };

describe.each(['added', 'loaded'])('a web font that is %s late', (how) => {
  test('reaches labels in a page', async () => {
    expect(await showLateFont(document.fonts, createCanvas, how)).toEqual(LAID_OUT_AGAIN);
  });

  test('reaches labels in a Worker', async () => {
    const worker = new Worker(new URL('../nodes/late-font-worker.ts', import.meta.url), { type: 'module' });
    onTestFinished(() => worker.terminate());
    const answer = await new Promise((resolve, reject) => {
      worker.addEventListener('message', ({ data }) => resolve(data));
      worker.addEventListener('error', reject);
      worker.postMessage(how, []);
    });
    expect(answer).toEqual(LAID_OUT_AGAIN);
  });
});

test('fonts are watched only while a label is on a stage', () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const stage = new Stage({ width: 10, height: 10 });
  const labels = [new Label('a'), new Label('b'), new Label('c')];
  expect(vi.getTimerCount()).toBe(0);
  for (const label of labels) stage.root.addChild(label);
  labels[0].destroy();
  labels[1].removeFromParent(false);
  expect(vi.getTimerCount()).toBe(1);
  stage.dispose();
  expect(vi.getTimerCount()).toBe(0);
});
