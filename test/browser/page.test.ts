import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { Sprite, Stage, Texture, type StageOptions } from 'zelkova2d';
import { colorAt } from '../support/pixel-cases';

afterEach(() => void vi.unstubAllGlobals());

/** A 400 by 300 stage in the page, with a red square over its bottom left 20 by 20. */
function mount(options: Partial<StageOptions> = {}, className = '') {
  const canvas = document.body.appendChild(Object.assign(document.createElement('canvas'), { className }));
  const stage = new Stage({ canvas, width: 400, height: 300, ...options });
  const art = new OffscreenCanvas(40, 40);
  Object.assign(art.getContext('2d')!, { fillStyle: 'red' }).fillRect(0, 0, 40, 40);
  stage.root.addChild(new Sprite(Texture.from(art)));
  onTestFinished(() => {
    stage.dispose();
    canvas.remove();
  });
  return {
    stage,
    canvas,
    sizes: () => [canvas.width, canvas.height, canvas.clientWidth, canvas.clientHeight],
  };
}

test("the device's pixel ratio is the default, and does not change the size on the page", () => {
  vi.stubGlobal('devicePixelRatio', 2);
  expect(mount().sizes()).toEqual([800, 600, 400, 300]);
});

test('a change of ratio is followed while running', async () => {
  vi.stubGlobal('devicePixelRatio', 1);
  const { stage, canvas, sizes } = mount();
  stage.start();
  await expect.poll(() => colorAt(canvas, 19, 299), { timeout: 10_000 }).toBe('red');
  vi.stubGlobal('devicePixelRatio', 2);
  await expect.poll(sizes, { timeout: 10_000 }).toEqual([800, 600, 400, 300]);
  expect([stage.pixelRatio, colorAt(canvas, 39, 599), colorAt(canvas, 40, 599)]).toEqual([2, 'red', 'clear']);
});

test('a ratio that was given stays', () => {
  const { stage, sizes } = mount({ pixelRatio: 1 });
  vi.stubGlobal('devicePixelRatio', 3);
  stage.render();
  expect(sizes()).toEqual([400, 300, 400, 300]);
});

test("the page's own CSS size is left alone", () => {
  const style = document.head.appendChild(document.createElement('style'));
  style.textContent = '.sized { width: 200px; height: 150px }';
  onTestFinished(() => style.remove());
  expect(mount({ pixelRatio: 2 }, 'sized').sizes()).toEqual([800, 600, 200, 150]);
});
