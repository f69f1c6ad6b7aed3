// What every demo page owes its visitors: a stage that fits a phone, axe-core's rules, focus that can be seen, and
// controls that are true after Back. A page's checks share one visit, as loading is most of their time.

import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import type { Locator, Page } from 'playwright';
import { describe, expect, test } from 'vitest';
import { findPages } from '../../demo/site/layout.js';
import { sidewaysOverflow, useSite } from './site.js';
import { PATIENTLY } from './toolbar.js';

const open = useSite('build');
const UPRIGHT = { width: 390, height: 844 };
const SIDEWAYS = { width: 844, height: 390 };
const FINGER = 44;

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const textOf = (page: Page, selector: string) => page.locator(selector).first().textContent();
const frames = (page: Page) =>
  page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');
const choosePath = (page: Page) => page.getByRole('radio', { name: 'Canvas calls' }).check();

/** The status says "as you asked" for any path but the first. */
async function expectTruePath(page: Page) {
  await expect.poll(() => textOf(page, '#paths [role=status]'), PATIENTLY).toContain('drawing');
  const isAsked = (await textOf(page, '#paths [role=status]')) === 'Canvas calls are drawing, as you asked.';
  expect((await textOf(page, '#paths label:has(:checked)'))!).toBe(isAsked ? 'Canvas calls' : 'Automatic');
}

/**
 * For each page: the buttons that open its `dialogs`, a `change` to its controls, and what must be true of them after
 * Back. `wasKept` says whether the page came from the page cache.
 */
const PAGES = {
  '': {
    change: (page) => page.getByLabel('Local z of A').press('ArrowUp'),
    async expectTrue(page, wasKept) {
      await page.locator('#draw-list li').first().waitFor();
      expect(await page.getByLabel('Local z of A').inputValue()).toBe(wasKept ? '1' : '0');
      expect(await page.locator('#draw-list b').last().textContent()).toBe(wasKept ? 'A' : 'B');
    },
  },
  'effects/': {
    change: (page) => choosePath(page).then(() => page.getByRole('checkbox', { name: 'Sepia' }).check()),
    async expectTrue(page, wasKept) {
      await expectTruePath(page);
      expect(await page.getByRole('checkbox', { name: 'Sepia' }).isChecked()).toBe(wasKept);
      await expect
        .poll(async () => (await textOf(page, '#recipe code'))!.includes('sepia(1)'), PATIENTLY)
        .toBe(wasKept);
    },
  },
  'game/': {
    async change(page) {
      await page.locator('main canvas').press('Enter');
      await expect.poll(() => textOf(page, '#status'), PATIENTLY).toBe('Playing');
    },
    expectTrue: (page, wasKept) =>
      expect.poll(() => textOf(page, '#status'), PATIENTLY).toBe(wasKept ? 'Paused' : 'Ready'),
  },
  'horde/': {
    async change(page) {
      await choosePath(page);
      await page.getByRole('slider').press('Home');
      await page.getByRole('dialog').getByRole('button').first().press('Enter');
      await page.getByRole('dialog').waitFor({ state: 'detached' });
    },
    async expectTrue(page, wasKept) {
      await page.getByRole('dialog', { name: wasKept ? 'Paused' : 'Horde' }).waitFor();
      await expectTruePath(page);
      await expect
        .poll(() => textOf(page, '[data-text=armySize]'), PATIENTLY)
        .toBe(wasKept ? '1,000' : '4,000');
      expect(await page.getByRole('slider').inputValue()).toBe(wasKept ? '1000' : '4000');
    },
  },
  'swarm/': {
    change: (page) => choosePath(page).then(() => page.getByRole('slider').press('Home')),
    async expectTrue(page, wasKept) {
      await expectTruePath(page);
      await expect.poll(() => textOf(page, '[data-text=count]'), PATIENTLY).toBe(wasKept ? '100' : '500');
      expect(await page.getByRole('slider').inputValue()).toBe(wasKept ? '0' : '2');
    },
  },
  'village/': {
    dialogs: ['Bag', 'Settings', 'Talk to Elder'],
    // A key that is down on leaving comes up on another page.
    change: (page) => page.keyboard.down('KeyA'),
    async expectTrue(page) {
      const elder = () => button(page, 'Talk to Elder').boundingBox();
      await page.waitForTimeout(1000);
      const before = await elder();
      await page.waitForTimeout(300);
      expect((await elder())!.x).toBeCloseTo(before!.x, -0.7);
    },
  },
  'world/': { change: choosePath, expectTrue: expectTruePath },
};

test('the table has every page', () => {
  const pages = findPages(fileURLToPath(new URL('../../demo', import.meta.url)));
  expect(Object.keys(PAGES)).toEqual(pages.map(({ path }) => path));
});

async function expectInView(page: Page, element: Locator) {
  const { x, y, width, height } = (await element.boundingBox())!;
  const screen = page.viewportSize()!;
  const margins = [x, y, screen.width - x - width, screen.height - y - height];
  expect(Math.min(...margins), `${element} has margins of ${margins}`).toBeGreaterThan(-0.5);
}

/** Lists the controls that are too small for a finger. A tick box is pressed by its label. */
function smallTargets(page: Page) {
  return page.locator('a, button, select, input, [role=button], [role=switch]').evaluateAll(
    (controls, least) =>
      controls
        .filter((control) => control.checkVisibility())
        .map((control) => ({ control, box: (control.closest('label') ?? control).getBoundingClientRect() }))
        .filter(({ box }) => Math.min(box.width, box.height) < least - 0.1)
        .map(({ control, box }) => `${box.width} by ${box.height}: ${control.outerHTML.slice(0, 100)}`),
    FINGER,
  );
}

function axeViolations(page: Page) {
  return page.evaluate(`axe.run({ resultTypes: ['violations'] }).then(({ violations }) =>
    violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => id + ': ' + html.slice(0, 150))))`);
}

async function pixelsOf(page: Page, clip) {
  const image = await loadImage(await page.screenshot({ clip }));
  const context = createCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  return context;
}

/** Tabs through the page with its time stopped, and lists the stops around which too few pixels change. */
async function unseenStops(page: Page) {
  const screen = { x: 0, y: 0, ...page.viewportSize()! };
  await page.evaluate('stoppedAt = performance.now(); document.activeElement.blur()');
  await frames(page);
  const plain = await pixelsOf(page, screen);
  const unseen: string[] = [];
  let stops = 0;
  await page.locator('.brand').press('Shift');
  for (; stops === 0 || (await page.locator(':focus:not(.brand)').count()); stops++) {
    await frames(page);
    const { box, html } = await page.evaluate(() => ({
      box: document.activeElement!.getBoundingClientRect().toJSON(),
      html: document.activeElement!.outerHTML.slice(0, 100),
    }));
    const [x, y] = [box.x, box.y].map((edge) => Math.max(0, Math.round(edge) - 10));
    const focused = await pixelsOf(page, { x, y, width: box.width + 20, height: box.height + 20 });
    const { width, height } = focused.canvas;
    const before = plain.getImageData(x, y, width, height).data;
    const after = focused.getImageData(0, 0, width, height).data;
    let changed = 0;
    for (let i = 0; i < after.length; i += 4)
      if ([i, i + 1, i + 2].some((at) => Math.abs(after[at]! - before[at]!) > 48)) changed++;
    // As many as a line one pixel wide, all the way round.
    if (changed < 2 * (box.width + box.height)) unseen.push(html);
    await page.keyboard.press('Tab');
    expect(stops, 'Tab never leaves the page').toBeLessThan(60);
  }
  await page.evaluate('stoppedAt = undefined');
  expect(stops).toBeGreaterThan(9);
  return unseen;
}

/** Leaves for another page and comes back. Returns whether this one was kept meanwhile. */
async function leaveAndReturn(page: Page, cache: string) {
  const here = page.url();
  await page.evaluate(
    `window.wasKept = true; (window.channel = new BroadcastChannel('drop')).onmessage = () => {}`,
  );
  await page.goto(new URL('?elsewhere', await page.locator('.brand').evaluate((link) => link.href)).href);
  // A browser drops a page from its cache when a message comes for it.
  if (cache === 'off') await page.evaluate(`new BroadcastChannel('drop').postMessage(0)`);
  await frames(page);
  // Playwright's own goBack waits for a load, which a page from the cache does not have.
  await page.evaluate('void setTimeout(() => history.back())');
  await expect.poll(() => page.evaluate('location.href').catch(String), PATIENTLY).toBe(here);
  return page.evaluate('window.wasKept === true');
}

describe.each(Object.entries(PAGES))('/%s', (path, { dialogs = [], change, expectTrue }) => {
  async function visit(screen) {
    const page = await open.shared(path, { viewport: UPRIGHT, hasTouch: true, reducedMotion: 'reduce' });
    await page.locator('#show-inspector:enabled').waitFor();
    await page.locator('progress').waitFor({ state: 'detached', timeout: 150_000 });
    await page.setViewportSize(screen);
    await page.evaluate('scrollTo(0, 0)');
    await frames(page);
    return page;
  }

  test.each([UPRIGHT, SIDEWAYS])('the stage and each dialog fit $width by $height', async (screen) => {
    const page = await visit(screen);
    await expectInView(page, page.locator('main canvas').first());
    expect(await sidewaysOverflow(page)).toBe(0);
    await expect.poll(() => smallTargets(page), { timeout: 10_000 }).toEqual([]);
    for (const dialog of await page.getByRole('dialog').all()) await expectInView(page, dialog);
    for (const name of [...dialogs, 'Source']) {
      await button(page, name).press('Enter');
      const dialog = page.getByRole('dialog').first();
      await expectInView(page, dialog);
      expect(await smallTargets(page), name).toEqual([]);
      expect(await page.evaluate('scrollY')).toBe(0);
      await page.keyboard.press('Escape');
      await frames(page);
    }
  });

  test('it keeps axe-core’s rules, with each dialog open too', async () => {
    const page = await visit(UPRIGHT);
    await page.addScriptTag({ path: createRequire(import.meta.url).resolve('axe-core/axe.min.js') });
    for (const name of dialogs) {
      await button(page, name).press('Enter');
      await page.getByRole('dialog').waitFor();
      expect(await axeViolations(page), name).toEqual([]);
      await page.keyboard.press('Escape');
    }
    // A planted fault shows that the rules are being checked.
    await page.evaluate('document.querySelector("main").append(planted = document.createElement("button"))');
    expect(await axeViolations(page)).toEqual(['button-name: <button></button>']);
    await page.evaluate('planted.remove()');
  });

  test('focus can be seen at every Tab stop', async () => {
    // Tall enough that nothing scrolls.
    const page = await visit({ width: 390, height: 1900 });
    await page.evaluate(`{
      const request = requestAnimationFrame;
      window.requestAnimationFrame = (callback) => request((now) => callback(window.stoppedAt ?? now));
    }`);
    expect(await unseenStops(page)).toEqual([]);
  });

  test.each(['on', 'off'])('its controls are true after Back, with the page cache %s', async (cache) => {
    const page = await visit(UPRIGHT);
    await change(page);
    expect(await leaveAndReturn(page, cache)).toBe(cache === 'on');
    await expectTrue(page, cache === 'on');
    if (cache === 'off') await open.forget(path);
  });
});
