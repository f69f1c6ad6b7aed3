// A real loss of every accelerated canvas, by ending the browser's GPU process.
import { expect, test } from 'vitest';
import { acceleratedArgs } from '../../scripts/browser.js';
import { useBundledPage } from './bundled-page.js';

const html = '<body style="margin:0"><canvas></canvas>';
const open = useBundledPage('lost-canvases-page.ts', html, { width: 400, height: 300 }, acceleratedArgs);

test('the picture comes back by itself after the GPU process is lost', async () => {
  const page = await open();
  await page.waitForFunction('window.stage.stats.skipped');
  const before = await page.screenshot();

  const session = await page.context().browser()!.newBrowserCDPSession();
  await session.send('Browser.crashGpuProcess');
  await page.waitForFunction('window.restored > 0');
  await expect.poll(async () => before.equals(await page.screenshot()), { timeout: 30_000 }).toBe(true);
});
