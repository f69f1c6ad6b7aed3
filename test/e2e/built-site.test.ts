import { expect, test } from 'vitest';
import { useSite } from './site.js';

const open = useSite('build');

test('the built site runs from a sub-folder, and its navigation links the pages', async () => {
  const page = await open('');
  const currentLink = page.locator('nav [aria-current=page]');
  await page.locator('#draw-list li').first().waitFor();
  expect(await currentLink.textContent()).toBe('Draw order');

  await page.getByRole('link', { name: 'Swarm' }).click();
  await page.getByText('500', { exact: true }).waitFor();
  expect(await currentLink.textContent()).toBe('Swarm');
  expect(await page.title()).toBe('Swarm · zelkova2d');

  await page.getByRole('link', { name: 'Draw order' }).click();
  await page.locator('#draw-list li').first().waitFor();
  expect(await page.locator('#draw-list b').allTextContents()).toEqual(['root', 'A', 'B']);
});

test('the built game finds its art', async () => {
  const page = await open('game/');
  await expect.poll(() => page.getByRole('status').textContent(), { timeout: 30_000 }).toBe('Ready');
});
