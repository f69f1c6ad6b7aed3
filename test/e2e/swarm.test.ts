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

/** The stage's pixels over white, thinned out. */
function sample(page: Page) {
  return page.locator('#leaves').evaluate((canvas: HTMLCanvasElement) => {
    const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
    const values = [];
    for (let i = 0; i < data.length; i += 4 * 37) {
      for (let c = 0; c < 3; c++) values.push(255 - ((255 - data[i + c]!) * data[i + 3]!) / 255);
    }
    return values;
  });
}

test('the keyboard switches to the batch and back, and the picture stays', async () => {
  const page = await openSwarm({ reducedMotion: 'reduce' });
  const batched = page.locator('[data-text=batched]');
  for (let step = 0; step < 3; step++) await page.getByRole('slider').press('ArrowRight');
  expect(await batched.textContent()).toBe('0');
  const ordinary = await sample(page);

  await page.keyboard.press('Tab');
  await page.keyboard.press('ArrowDown');
  expect(await page.getByRole('radio', { name: 'A SpriteBatchNode' }).isChecked()).toBe(true);
  expect(await batched.textContent()).toBe('5,000');
  const errors = (await sample(page)).map((value, i) => Math.abs(value - ordinary[i]!));
  expect(errors.reduce((sum, error) => sum + error) / errors.length).toBeLessThan(1.5);

  await page.keyboard.press('ArrowUp');
  expect(await batched.textContent()).toBe('0');
  expect(await sample(page)).toEqual(ordinary);
});

test('switching forgets the other path’s figures, and the batch gets its own', async () => {
  const page = await openSwarm();
  const interval = page.locator('[data-text=frame]');
  await expect.poll(() => interval.textContent(), PATIENTLY).toMatch(/^\d/);
  await page.getByRole('button', { name: 'Pause' }).click();
  await page.getByRole('radio', { name: 'A SpriteBatchNode' }).check();
  expect(await interval.textContent()).toBe('–');

  const paused = await picture(page, '#leaves');
  await page.getByRole('button', { name: 'Play' }).click();
  await expect.poll(() => interval.textContent(), PATIENTLY).toMatch(/^\d/);
  expect((await picture(page, '#leaves')) === paused).toBe(false);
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
