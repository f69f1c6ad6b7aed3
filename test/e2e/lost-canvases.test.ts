// A real loss of every accelerated canvas, by ending the browser's GPU process.
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright';
import { rolldown } from 'rolldown';
import { expect, onTestFinished, test } from 'vitest';
import { acceleratedArgs, findChromium } from '../../scripts/browser.js';

const path = (name) => fileURLToPath(new URL(name, import.meta.url));

test('the picture comes back by itself after the GPU process is lost', async () => {
  const bundle = await rolldown({
    input: path('lost-canvases-page.ts'),
    resolve: { alias: { zelkova2d: path('../../src/index.ts') } },
    logLevel: 'silent',
  });
  const { output } = await bundle.generate({ format: 'esm' });
  const browser = await chromium.launch({ executablePath: findChromium(), args: acceleratedArgs });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 400, height: 300 } });
  await page.setContent('<!doctype html><body style="margin:0"><canvas></canvas>');
  await page.addScriptTag({ content: output[0].code, type: 'module' });
  await page.waitForFunction('window.stage?.stats.skipped');
  const before = await page.screenshot();

  const session = await browser.newBrowserCDPSession();
  await session.send('Browser.crashGpuProcess');
  await page.waitForFunction('window.restored > 0');
  await expect.poll(async () => before.equals(await page.screenshot()), { timeout: 30_000 }).toBe(true);
});
