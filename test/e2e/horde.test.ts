import { createCanvas, loadImage } from '@napi-rs/canvas';
import type { Page } from 'playwright';
import { expect, test } from 'vitest';
import { useSite } from './site.js';
import { PATIENTLY } from './toolbar.js';

const open = useSite('build');

/** Where the purple of the commonest monster shows. A screenshot serves for any kind of canvas. */
async function blobPixels(page: Page) {
  const image = await loadImage(await page.locator('.view').screenshot());
  const context = createCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, image.width, image.height);
  const places: number[] = [];
  for (let i = 0; i < data.length; i += 4)
    if ([0x95, 0x72, 0xee].every((value, channel) => Math.abs(data[i + channel]! - value) < 12))
      places.push(i);
  return places;
}

test('Horde plays on every path, and its menu works on each', async () => {
  const page = await open('horde/', { viewport: { width: 420, height: 700 }, hasTouch: true });
  await page.locator('[data-text=monsters]', { hasText: '1,200' }).waitFor();
  // The test moves the clock, so that on a slow machine no level comes to interrupt.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(10 * 60_000);
  const play = () => page.clock.runFor(50);
  const playUntil = (read) => expect.poll(() => play().then(read), PATIENTLY);
  const dialogs = () => page.getByRole('dialog').count();
  const choose = async (name) => {
    await page.getByRole('button', { name, exact: true }).press('Enter');
    await playUntil(dialogs).toBe(0);
  };
  await page.getByRole('slider').press('Home');
  await choose('Play');
  for (const [path, status] of [
    ['Canvas calls', 'Canvas calls are drawing, as you asked'],
    ['Compositor', 'The compositor is drawing, as you asked'],
    ['WebGL2, even without a GPU', 'WebGL2 is drawing'],
    ['Automatic', 'as the stage expects'],
  ]) {
    await page.locator('.view canvas').press('p');
    await playUntil(dialogs).toBe(1);
    await page.getByRole('radio', { name: path }).check();
    await play();
    await choose('Start again');
    await playUntil(() => page.locator('#paths [role=status]').textContent()).toContain(status);
    const before = await blobPixels(page);
    expect(before.length, path).toBeGreaterThan(100);
    await play();
    expect((await blobPixels(page)).join() === before.join(), path).toBe(false);
  }
  await playUntil(() => page.locator('[data-text=frame]').textContent()).toMatch(/^\d/);
  await page.getByRole('button', { name: 'Source' }).click();
  await page.getByRole('combobox', { name: 'File' }).selectOption('horde/world/night.ts');
  await page.keyboard.press('Escape');
  await play();
  await choose('Resume');
});
