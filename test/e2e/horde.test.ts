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
  const button = (name) => page.getByRole('button', { name, exact: true });
  const pause = async () => {
    await page.locator('.view canvas').press('p');
    await button('Resume').waitFor();
  };
  await page.locator('[data-text=monsters]', { hasText: '1,200' }).waitFor();
  // With a small army, no level comes to interrupt.
  await page.getByRole('slider').press('Home');
  await button('Play').press('Enter');
  for (const [path, status] of [
    ['Canvas calls', 'Canvas calls are drawing, as you asked'],
    ['Compositor', 'The compositor is drawing, as you asked'],
    ['WebGL2, even without a GPU', 'WebGL2 is drawing'],
    ['Automatic', 'as the stage expects'],
  ]) {
    await pause();
    await page.getByRole('radio', { name: path }).check();
    await button('Start again').press('Enter');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await expect.poll(() => page.locator('#paths [role=status]').textContent(), PATIENTLY).toContain(status);
    const before = await blobPixels(page);
    expect(before.length, path).toBeGreaterThan(100);
    expect((await blobPixels(page)).join() === before.join(), path).toBe(false);
  }
  await expect.poll(() => page.locator('[data-text=frame]').textContent(), PATIENTLY).toMatch(/^\d/);
  await button('Source').click();
  await page.getByRole('combobox', { name: 'File' }).selectOption('horde/world/night.ts');
  await page.keyboard.press('Escape');
  await button('Resume').press('Enter');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
});
