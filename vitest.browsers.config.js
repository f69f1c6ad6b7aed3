// The browser project of vitest.config.js, in Firefox and WebKit. It stands apart so that `npm test` needs neither.
import { defineConfig } from 'vitest/config';
import { stockFirefox } from './scripts/firefox-provider.js';
import { webKitGtk } from './scripts/webkit-provider.js';
import config from './vitest.config.js';

const { projects } = config.test;
const inChromium = projects.find((project) => project.test.name === 'browser').test;

const project = (browser, provider) => ({
  extends: true,
  test: {
    ...inChromium,
    name: browser,
    browser: {
      ...inChromium.browser,
      provider,
      // An address, because this Firefox looks up no names.
      api: { host: '127.0.0.1' },
      instances: [{ browser }],
    },
  },
});

export default defineConfig({
  ...config,
  test: { ...config.test, projects: [project('firefox', stockFirefox()), project('webkit', webKitGtk())] },
});
