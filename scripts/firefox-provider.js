// Lets Vitest open its test page in a stock Firefox. Playwright drives only its own patched build.
import { defineBrowserProvider } from '@vitest/browser';
import { launch } from 'puppeteer-core';
import { findFirefox } from './browser.js';
import { openDisplay } from './display.js';

/** Keeps the browser off the network, and on the software canvas so that pixels match across machines. */
const PREFERENCES = {
  'app.normandy.enabled': false,
  'app.update.disabledForTesting': true,
  'datareporting.healthreport.uploadEnabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'extensions.update.enabled': false,
  'gfx.canvas.accelerated': false,
  'media.gmp-manager.updateEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  // No name is looked up and no proxy is used, which also stops any service that is not listed here.
  'network.dns.disabled': true,
  'network.proxy.type': 0,
  'network.trr.mode': 5,
  'toolkit.telemetry.enabled': false,
  // Allows WebGL on a GPU that is emulated.
  'webgl.force-enabled': true,
};

function createProvider(project) {
  let browser;
  let display;
  return {
    name: 'stock-firefox',
    supportsParallelism: false,
    getCommandsContext: () => ({}),
    async openPage(_sessionId, url) {
      const { headless, connectTimeout: timeout } = project.config.browser;
      display ??= await openDisplay();
      browser ??= await launch({
        env: display.env,
        browser: 'firefox',
        executablePath: findFirefox(),
        extraPrefsFirefox: PREFERENCES,
        headless,
        timeout,
      });
      const page = await browser.newPage();
      await page.goto(url, { timeout });
    },
    async close() {
      await browser?.close();
      display?.close();
    },
  };
}

/** A provider for Vitest's `browser.provider`. It only opens the page: no locators, input or screenshots. */
export function stockFirefox() {
  return defineBrowserProvider({
    name: 'stock-firefox',
    supportedBrowser: ['firefox'],
    providerFactory: createProvider,
  });
}
