import { createCanvas, loadImage } from '@napi-rs/canvas';
import type { Page } from 'playwright';
import { expect, test } from 'vitest';
import { PHONE, sidewaysOverflow, useSite } from './site.js';
import { expectInspector } from './toolbar.js';

const open = useSite('build');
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
  expect(await count.textContent()).toBe('200,000');
  expect(await coverage(page)).toBeGreaterThan(0.99);

  await page.getByRole('slider').press('Home');
  expect(await count.textContent()).toBe('100');
  expect(await coverage(page)).toBeGreaterThan(0.02);
  expect(await coverage(page)).toBeLessThan(0.15);
});

/** What the page shows of the stage, thinned out. A screenshot serves for any kind of canvas. */
async function sample(page: Page) {
  const image = await loadImage(await page.locator('#leaves').screenshot());
  const context = createCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, image.width, image.height);
  return Array.from({ length: data.length / 37 }, (_, i) => data[i * 37]!);
}

const status = (page: Page) => page.locator('#paths').getByRole('status').textContent();

test('the keyboard goes through every path, each says what draws, and the picture stays', async () => {
  const page = await openSwarm({ reducedMotion: 'reduce' });
  await page.getByRole('radio', { name: 'Canvas calls' }).check();
  expect(await status(page)).toBe('Canvas calls are drawing, as you asked.');
  const ordinary = await sample(page);

  for (const expected of [
    /^The compositor is drawing, as you asked/,
    /^WebGL2 would run without a GPU here.* as the stage expects/,
    /^WebGL2 is drawing/,
    /^(The compositor is|Canvas calls are) drawing, as the stage expects/,
  ]) {
    await page.keyboard.press('ArrowDown');
    expect(await status(page)).toMatch(expected);
    const errors = (await sample(page)).map((value, i) => Math.abs(value - ordinary[i]!));
    expect(errors.reduce((sum, error) => sum + error) / errors.length).toBeLessThan(1.5);
  }
});

test('a path that is chosen before the art has loaded is used, and the inspector works on it', async () => {
  const page = await openSwarm({ reducedMotion: 'reduce' });
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route('**/leaf-*.png', (route) => held.then(() => route.continue()));
  await page.reload({ waitUntil: 'commit' });
  await page.getByRole('radio', { name: 'WebGL2, even without a GPU' }).check();
  expect(await page.locator('[data-text=count]').textContent()).toBe('0');
  release();
  await expect.poll(() => status(page), PATIENTLY).toMatch(/^WebGL2 is drawing/);
  await expectInspector(page, 'leaves');
});

test('a lost context is not said to be drawing, and the picture comes back with it', async () => {
  const page = await openSwarm({ reducedMotion: 'reduce' });
  await page.getByRole('radio', { name: 'WebGL2, even without a GPU' }).check();
  await page.evaluate(
    `loser = leaves.getContext('webgl2').getExtension('WEBGL_lose_context'); loser.loseContext()`,
  );
  await expect.poll(() => status(page), PATIENTLY).toMatch(/^Nothing is drawing/);
  await page.evaluate('loser.restoreContext()');
  await expect.poll(() => status(page), PATIENTLY).toMatch(/^WebGL2 is drawing/);
});

test('missing art is reported', async () => {
  const page = await open.without('**/leaf-gold-*.png', 'swarm/');
  await expect.poll(() => page.locator('#failure').textContent(), PATIENTLY).toContain('leaf-gold');
});

test('switching forgets the other path’s figures, and the new one gets its own', async () => {
  const page = await openSwarm();
  const interval = page.locator('[data-text=frame]');
  await expect.poll(() => interval.textContent(), PATIENTLY).toMatch(/^\d/);
  await page.getByRole('button', { name: 'Pause' }).click();
  await page.getByRole('radio', { name: 'WebGL2', exact: true }).check();
  expect(await interval.textContent()).toBe('–');

  const paused = await picture(page, '#leaves');
  await page.getByRole('button', { name: 'Play' }).click();
  await expect.poll(() => interval.textContent(), PATIENTLY).toMatch(/^\d/);
  expect((await picture(page, '#leaves')) === paused).toBe(false);
});

test('it fits a phone at full sharpness, also when that is turned, and waits if motion is unwelcome', async () => {
  const page = await openSwarm({ ...PHONE, reducedMotion: 'reduce' });
  expect(await page.locator('#pause').textContent()).toBe('Play');
  expect(await coverage(page)).toBeGreaterThan(0.3);
  expect(await sidewaysOverflow(page)).toBe(0);
  const density = () =>
    page
      .locator('#leaves')
      .evaluate((canvas: HTMLCanvasElement) => canvas.width / canvas.parentElement!.clientWidth);
  expect(await density()).toBe(2);

  await page.setViewportSize({ width: 740, height: 360 });
  await expect.poll(density, PATIENTLY).toBe(2);
  const rightEdge = await page.locator('#leaves').evaluate((canvas: HTMLCanvasElement) => {
    return canvas
      .getContext('2d')!
      .getImageData(canvas.width - 40, 0, 40, canvas.height)
      .data.some(Boolean);
  });
  expect(rightEdge).toBe(true);
});
