import type { Page } from 'playwright';
import { expect, test } from 'vitest';
import { PILL_HEIGHT } from '../../demo/game/ui/widgets.js';
import { PHONE, sidewaysOverflow, useSite } from './site.js';

const open = useSite();
const PATIENTLY = { timeout: 30_000 };

const status = (page: Page) => page.getByRole('status').textContent();
const score = async (page: Page) => Number(await page.locator('#score').textContent());

/** A point on the page, given in stage units from the middle of the stage, whose shorter side is 960. */
async function fromMiddle(page: Page, x: number, y: number) {
  const box = (await page.locator('canvas').boundingBox())!;
  const scale = Math.min(box.width, box.height) / 960;
  return [box.x + box.width / 2 + x * scale, box.y + box.height / 2 - y * scale] as const;
}

/** The game ignores input during a transition, so this tries again as a player would. */
async function repeatUntil(page: Page, expected: string, act: () => Promise<void>) {
  await expect.poll(() => act().then(() => status(page)), PATIENTLY).toBe(expected);
}

test('it plays from the title to game over, and restarts, by mouse and keyboard', async () => {
  const page = await open('game', { viewport: { width: 800, height: 560 } });
  await expect.poll(() => status(page), PATIENTLY).toBe('Ready');
  await page.getByRole('button', { name: 'Inspector' }).press('Tab');
  expect(await page.locator('canvas:focus').count()).toBe(1);
  const mainButton = await fromMiddle(page, 0, -270);
  await repeatUntil(page, 'Playing', () => page.mouse.click(...mainButton));

  await page.keyboard.down('ArrowRight');
  await expect.poll(() => score(page), PATIENTLY).toBeGreaterThan(0);
  await page.keyboard.up('ArrowRight');

  await page.keyboard.press('p');
  await expect.poll(() => status(page), PATIENTLY).toBe('Paused');
  const resumeButton = await fromMiddle(page, 0, -30);
  await repeatUntil(page, 'Playing', () => page.mouse.click(...resumeButton));

  await expect.poll(() => status(page), PATIENTLY).toBe('Game over');
  expect(await score(page)).toBeGreaterThan(0);
  await repeatUntil(page, 'Playing', () => page.keyboard.press('Enter'));
  expect(await score(page)).toBe(0);
});

test('it fits a phone either way up, and plays by touch', async () => {
  const page = await open('game/', { ...PHONE, deviceScaleFactor: 1, hasTouch: true });
  await expect.poll(() => status(page), PATIENTLY).toBe('Ready');
  for (const [width, height] of [
    [667, 331],
    [844, 390],
    [320, 568],
  ]) {
    await page.setViewportSize({ width, height });
    expect(await sidewaysOverflow(page)).toBe(0);
    const canvas = (await page.locator('#game').boundingBox())!;
    expect(canvas.y + canvas.height).toBeLessThanOrEqual(height);
    expect((Math.min(canvas.width, canvas.height) / 960) * PILL_HEIGHT).toBeGreaterThanOrEqual(44);
    const targets = await page
      .locator('.masthead :is(a, button)')
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
    for (const target of targets) {
      expect(Math.min(target.width, target.height)).toBeGreaterThanOrEqual(44);
      expect(target.bottom).toBeLessThanOrEqual(height);
    }
  }
  const playButton = await fromMiddle(page, 0, -270);
  await repeatUntil(page, 'Playing', () => page.touchscreen.tap(...playButton));

  // Playwright can only tap, so the drag goes through Chromium's own protocol.
  const chromium = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => chromium.send('Input.dispatchTouchEvent', { type, touchPoints });
  const [x, y] = await fromMiddle(page, -200, -300);
  const dragThenScore = async () => {
    await touch('touchStart', { x, y });
    await touch('touchMove', { x: x + 40, y });
    await page.waitForTimeout(800);
    await touch('touchEnd');
    return score(page);
  };
  await expect.poll(dragThenScore, PATIENTLY).toBeGreaterThan(0);
});
