// axe-core's rules, on every demo page and on the village's menus.
import { readdirSync, existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { useSite } from './site';

const open = useSite();
const DEMO = new URL('../../demo/', import.meta.url);
const FOLDERS = readdirSync(DEMO).filter((name) => existsSync(new URL(`${name}/index.html`, DEMO)));

async function openWithAxe(path) {
  const page = await open(path);
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve('axe-core/axe.min.js') });
  // Each demo offers the inspector once it is running.
  await page.locator('#show-inspector:enabled').waitFor();
  return page;
}

function violationsOf(page) {
  return page.evaluate(`axe.run({ resultTypes: ['violations'] }).then(({ violations }) =>
    violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => id + ': ' + html.slice(0, 150))))`);
}

test.each(['', ...FOLDERS.filter((name) => name !== 'village').map((name) => `${name}/`)])(
  '/%s',
  async (path) => {
    expect(await violationsOf(await openWithAxe(path))).toEqual([]);
  },
);

test('/village/, with each menu open', async () => {
  const page = await openWithAxe('village/');
  expect(await violationsOf(page)).toEqual([]);
  for (const name of ['Bag', 'Settings', 'Talk to Elder']) {
    await page.getByRole('button', { name }).press('Enter');
    await page.getByRole('dialog').waitFor();
    expect(await violationsOf(page), name).toEqual([]);
    await page.keyboard.press('Escape');
  }
  await page.evaluate('document.querySelector("main").append(document.createElement("button"))');
  expect(await violationsOf(page)).toEqual(['button-name: <button></button>']);
});
