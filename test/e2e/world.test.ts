import type { Page } from 'playwright';
import { expect, test } from 'vitest';
import { PHONE, sidewaysOverflow, useSite } from './site.js';
import { expectInspector, expectSource, PATIENTLY } from './toolbar.js';

const open = useSite('build');

const figure = async (page: Page, name: string) =>
  Number((await page.locator(`[data-text=${name}]`).textContent())!.replaceAll(',', ''));
/** The map's box, in percent of the forest's side. */
const marker = (page: Page, side: string) =>
  page.locator('#marker').evaluate((box, name) => parseFloat(box.style[name]), side);

// One test, since every visit plants the whole million.
test('the world plants a million sprites, visits few of them, and can be steered every way', async () => {
  const page = await open('world/', {
    ...PHONE,
    deviceScaleFactor: 1,
    hasTouch: true,
    reducedMotion: 'reduce',
  });
  const poll = (read) => expect.poll(read, PATIENTLY);
  const left = () => marker(page, 'left');
  const bottom = () => marker(page, 'bottom');
  const slider = page.getByRole('slider', { name: 'Zoom' });

  await page.waitForFunction(() => {
    const share = document.querySelector('progress')?.value;
    return share > 0 && share < 1;
  });
  await page.getByRole('progressbar').waitFor({ state: 'detached', timeout: 150_000 });
  await poll(() => figure(page, 'nodes')).toBeGreaterThan(1_000_000);
  await poll(() => figure(page, 'drawn')).toBeGreaterThan(200);
  expect(await sidewaysOverflow(page)).toBe(0);

  const start = { left: await left(), bottom: await bottom() };
  await page.keyboard.down('ArrowRight');
  await poll(left).toBeGreaterThan(start.left + 1);
  await poll(() => figure(page, 'visited')).toBeGreaterThan(200);
  await poll(() => figure(page, 'visited')).toBeLessThan(10_000);
  await page.keyboard.up('ArrowRight');
  expect(await bottom()).toBe(start.bottom);

  const box = (await page.locator('#forest').boundingBox())!;
  // Whoever moves the slider can see what it does.
  const control = (await slider.boundingBox())!;
  expect(control.y + control.height - box.y).toBeLessThan(PHONE.viewport.height);
  const x = box.x + box.width / 2;
  const y = box.y + box.height / 2;
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y + 100);
  await page.mouse.up();
  await poll(bottom).toBeGreaterThan(start.bottom + 0.5);

  // Playwright can only tap, so these go through Chromium's own protocol.
  const chromium = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => chromium.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', { x, y: y + 100 });
  await touch('touchMove', { x, y: y - 100 });
  await touch('touchEnd');
  await poll(bottom).toBeLessThan(start.bottom - 0.5);
  await touch('touchStart', { x: x - 20, y }, { x: x + 20, y });
  await touch('touchMove', { x: x - 120, y }, { x: x + 120, y });
  await touch('touchEnd');
  await poll(() => slider.inputValue()).toBe('1.6');

  await page.mouse.wheel(0, 5000);
  await poll(() => slider.inputValue()).toBe('0.4');
  await poll(() => figure(page, 'drawn')).toBeGreaterThan(1500);
  const widest = await marker(page, 'width');
  await slider.press('End');
  await poll(() => marker(page, 'width')).toBeCloseTo(widest / 4, 1);

  // The slider still has the focus.
  const before = await bottom();
  await page.keyboard.down('KeyW');
  await poll(bottom).toBeGreaterThan(before + 0.2);
  await page.keyboard.up('KeyW');

  // The tour starts out towards the bottom left.
  const map = (await page.locator('#map').boundingBox())!;
  await page.locator('#map').click({ position: { x: 3, y: map.height - 3 } });
  await poll(bottom).toBeLessThan(3);
  await page.keyboard.down('KeyA');
  await page.keyboard.down('KeyS');
  await poll(async () => (await bottom()) - (await marker(page, 'height')) / 2).toBeLessThan(0.015);
  await poll(async () => (await left()) - (await marker(page, 'width')) / 2).toBeLessThan(0.015);
  await page.keyboard.up('KeyA');
  await page.keyboard.up('KeyS');
  const corner = await left();

  // The forest moves to a new stage, where it can still be steered.
  await page.getByRole('radio', { name: 'WebGL2, even without a GPU' }).check();
  await page.getByText('WebGL2 is drawing, as you asked.').waitFor();
  await page.getByRole('button', { name: 'Tour' }).press('Enter');
  await poll(left).toBeGreaterThan(corner + 0.05);
  await page.getByRole('button', { name: 'Stop' }).press('Enter');
  await page.getByRole('button', { name: 'Tour' }).waitFor();

  await expectSource(page, 'world', 'world/index.html');
  await expectInspector(page, 'pilot');
}, 300_000);
