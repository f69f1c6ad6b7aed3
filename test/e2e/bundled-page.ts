// Opens a blank page with one script of the tests, bundled with the library. It needs no server.
import { fileURLToPath } from 'node:url';
import { chromium, type Browser } from 'playwright';
import { rolldown } from 'rolldown';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { chromiumArgs, findChromium } from '../../scripts/browser.js';

/** The script must set `window.stage`. A test fails if its page throws or logs an error. */
export function useBundledPage(
  file: string,
  html: string,
  viewport: { width: number; height: number },
  args = chromiumArgs,
) {
  let browser: Browser;
  let script: string;

  beforeAll(async () => {
    const bundle = await rolldown({
      input: fileURLToPath(new URL(file, import.meta.url)),
      resolve: { alias: { zelkova2d: fileURLToPath(new URL('../../src/index.ts', import.meta.url)) } },
      logLevel: 'silent',
    });
    script = (await bundle.generate({ format: 'esm', codeSplitting: false })).output[0].code;
    browser = await chromium.launch({ executablePath: findChromium(), args });
  });

  afterAll(() => browser?.close());

  return async () => {
    const page = await browser.newPage({ viewport, deviceScaleFactor: 2, hasTouch: true });
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
    });
    await page.setContent(`<!doctype html>${html}`);
    await page.addScriptTag({ content: script, type: 'module' });
    await page.waitForFunction('window.stage');
    return page;
  };
}
