// What every page's toolbar must do, checked on a page that a test has already opened.

import { readFileSync } from 'node:fs';
import type { Page } from 'playwright';
import { expect } from 'vitest';
import { sidewaysOverflow } from './site.js';

export const PATIENTLY = { timeout: 60_000 };

const readDemoFile = (path) => readFileSync(new URL(`../../demo/${path}`, import.meta.url), 'utf8');
const countDownloads = (page: Page, pattern: string) =>
  page.evaluate(
    (part) => performance.getEntriesByType('resource').filter(({ name }) => name.includes(part)).length,
    pattern,
  );

/** The focus must be on the canvas if that is played by keyboard, and otherwise back on the button. */
async function expectFocusReturned(page: Page, button: string) {
  const game = 'canvas[role=application]';
  await page.locator(`${(await page.locator(game).count()) ? game : button}:focus`).waitFor();
}

/** By keyboard, opens the source and checks that it shows main.ts, then `otherFile`, as they are on disk. */
export async function expectSource(page: Page, folder: string, otherFile: string) {
  const button = page.getByRole('button', { name: 'Source' });
  const listing = () => page.locator('#source pre').textContent();
  expect(await countDownloads(page, 'source-viewer')).toBe(0);
  await button.press('Space');
  await expect.poll(listing, PATIENTLY).toBe(readDemoFile(`${folder}/main.ts`));
  expect(await countDownloads(page, 'source-viewer')).toBe(1);
  await page.getByRole('combobox', { name: 'File' }).selectOption(otherFile);
  await expect.poll(listing, PATIENTLY).toBe(readDemoFile(otherFile));
  expect(await sidewaysOverflow(page)).toBe(0);
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
  await expectFocusReturned(page, '#show-source');
}

/** By keyboard, opens the inspector, checks that its tree shows `nodeText`, and closes it both ways. */
export async function expectInspector(page: Page, nodeText: string) {
  const button = page.locator('#show-inspector:enabled');
  await button.waitFor();
  expect(await countDownloads(page, 'inspector')).toBe(0);
  await button.press('Enter');
  await page.getByRole('treeitem').filter({ hasText: nodeText }).first().waitFor();
  expect(await countDownloads(page, 'inspector')).toBeGreaterThan(0);
  expect(await button.getAttribute('aria-expanded')).toBe('true');
  expect(await sidewaysOverflow(page)).toBe(0);
  await button.press('Enter');
  await page.getByRole('tree').waitFor({ state: 'detached' });
  await expectFocusReturned(page, '#show-inspector');

  await button.press('Enter');
  await page.getByRole('button', { name: 'Close' }).press('Enter');
  await expectFocusReturned(page, '#show-inspector[aria-expanded=false]');
  expect(await button.getAttribute('aria-expanded')).toBe('false');
}
