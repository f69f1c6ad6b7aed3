import { expect, test } from 'vitest';
import { PHONE, useSite } from './site.js';
import { expectInspector, expectSource } from './toolbar.js';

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
  expect(await page.locator('nav a').allTextContents()).toEqual([
    'Draw order',
    'Effects',
    'Game',
    'Horde',
    'Swarm',
    'Village',
    'World',
  ]);
});

test.each([
  ['playground', '', 'index.html', 'root'],
  ['game', 'game/', 'game/world/battle.ts', 'Scene'],
  ['swarm', 'swarm/', 'scenes/workbench.css', 'leaves'],
])('the %s offers its source and the inspector, on a phone', async (folder, path, otherFile, nodeText) => {
  const page = await open(path, { ...PHONE, deviceScaleFactor: 1, reducedMotion: 'reduce' });
  await expectInspector(page, nodeText);
  await expectSource(page, folder, otherFile);
  if (folder !== 'game') return;
  expect(await page.locator('#status').textContent()).toBe('Ready');
  await page.keyboard.press('Enter');
  await page.getByText('Playing').waitFor();
});

test('the built game finds its art, from an address with no final slash', async () => {
  const page = await open('game?from=a/link');
  expect(page.url()).toMatch(/\/some\/folder\/game\/\?from=a\/link$/);
  await expect.poll(() => page.getByRole('status').textContent(), { timeout: 30_000 }).toBe('Ready');
  const fetched = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  expect(fetched.filter((url) => /\.(png|json)$/.test(url)).toSorted((a, b) => a.length - b.length)).toEqual([
    expect.stringMatching(/\/grove-[\w-]+\.png$/),
    expect.stringMatching(/\/grove-[\w-]+\.json$/),
  ]);
});

test('the game shows a progress bar until its art arrives', async () => {
  const page = await open('');
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route('**/grove-*.png', (route) => held.then(() => route.continue()));
  await page.getByRole('link', { name: 'Game' }).click();
  const bar = page.getByRole('progressbar');
  await expect.poll(() => bar.evaluate((element) => element.value), { timeout: 30_000 }).toBeGreaterThan(0);
  expect(await bar.evaluate((element) => element.value)).toBeLessThan(1);
  release();
  await bar.waitFor({ state: 'detached' });
  await page.getByText('Ready').waitFor();
});

test.each([
  ['an image', '**/card-a-*.png', '', 'card-a'],
  ['the main script', '**/assets/*.js', 'game/', 'did not load'],
])('a page says so when %s is missing', async (_, missing, path, cause) => {
  const page = await open.without(missing, path);
  await page.locator('#failure', { hasText: cause }).waitFor();
});

test('Source says so when its script is missing', async () => {
  const page = await open.without('**/source-viewer-*.js', '');
  await page.locator('#draw-list li').first().waitFor();
  expect(await page.locator('#failure').isVisible()).toBe(false);
  await page.getByRole('button', { name: 'Source' }).click();
  await page.locator('#failure', { hasText: 'source-viewer' }).waitFor();
});
