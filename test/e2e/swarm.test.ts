import type { Page } from 'playwright';
import { expect, test } from 'vitest';
import { PHONE, sidewaysOverflow, useSite } from './site.js';

const open = useSite();
const PATIENTLY = { timeout: 15_000 };

async function openSwarm(options = {}) {
  const page = await open('swarm/', options);
  await page.getByText('500', { exact: true }).waitFor();
  return page;
}

function picture(page: Page, selector: string) {
  return page.locator(selector).evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
}

/** The share of the stage that leaves cover, from 0 to 1. */
function coverage(page: Page) {
  return page.locator('#leaves').evaluate((canvas: HTMLCanvasElement) => {
    const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
    let covered = 0;
    for (let i = 3; i < data.length; i += 4) if (data[i]! > 127) covered++;
    return covered / (canvas.width * canvas.height);
  });
}

test('the leaves move, and the graph and its figures follow', async () => {
  const page = await openSwarm();
  await expect
    .poll(async () => (await page.locator('dd').allTextContents()).join(' '), PATIENTLY)
    .toMatch(/^(\d+\.\d\d ?){4}$/);
  for (const canvas of ['#leaves', '#graph']) {
    const before = await picture(page, canvas);
    await expect.poll(async () => (await picture(page, canvas)) !== before, PATIENTLY).toBe(true);
  }
});

test('pausing holds the picture, and playing moves it again', async () => {
  const page = await openSwarm();
  await page.getByRole('button', { name: 'Pause' }).press('Enter');
  const paused = await picture(page, '#leaves');
  await page.evaluate(async () => {
    for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
  });
  expect((await picture(page, '#leaves')) === paused).toBe(true);

  await page.getByRole('button', { name: 'Play' }).press('Enter');
  await expect.poll(async () => (await picture(page, '#leaves')) !== paused, PATIENTLY).toBe(true);
});

test('the slider sets the number of leaves from the keyboard', async () => {
  const page = await openSwarm({ reducedMotion: 'reduce' });
  const count = page.locator('[data-text=count]');

  await page.getByRole('slider').press('End');
  expect(await count.textContent()).toBe('50,000');
  expect(await coverage(page)).toBeGreaterThan(0.99);

  await page.getByRole('slider').press('Home');
  expect(await count.textContent()).toBe('100');
  expect(await coverage(page)).toBeGreaterThan(0.02);
  expect(await coverage(page)).toBeLessThan(0.15);
});

test('it fits a phone at full sharpness, and waits if motion is unwelcome', async () => {
  const page = await openSwarm({ ...PHONE, reducedMotion: 'reduce' });
  expect(await page.locator('#pause').textContent()).toBe('Play');
  expect(await coverage(page)).toBeGreaterThan(0.3);
  expect(await sidewaysOverflow(page)).toBe(0);
  const density = await page
    .locator('#leaves')
    .evaluate((canvas: HTMLCanvasElement) => canvas.width / canvas.clientWidth);
  expect(density).toBe(2);
});
