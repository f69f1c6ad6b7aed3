import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Label, Loader, Stage } from 'zelkova2d';
import fontUrl from '../nodes/block.ttf?url';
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

test.each(['before', 'after'])('a label that enters %s its font has loaded fits it at once', async (when) => {
  const stage = new Stage({ width: 10, height: 10 });
  onTestFinished(() => stage.dispose());
  const label = new Label('A', { fontFamily: `Block ${when}`, fontSize: 20 });
  if (when === 'before') stage.root.addChild(label);
  await new Loader().webFont(`Block ${when}`, fontUrl);
  if (when === 'after') stage.root.addChild(label);
  // Its matrix, unlike its size, does not look at the fonts when it is asked for.
  expect(label.getNodeToParentTransform().tx).toBeCloseTo(-20, 0);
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
