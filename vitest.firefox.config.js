// The browser project of vitest.config.js, in Firefox. It stands apart so that `npm test` needs no Firefox.
import { defineConfig } from 'vitest/config';
import { stockFirefox } from './scripts/firefox-provider.js';
import config from './vitest.config.js';

const { projects, ...shared } = config.test;
const inChromium = projects.find((project) => project.test.name === 'browser').test;

export default defineConfig({
  ...config,
  test: {
    ...shared,
    ...inChromium,
    // docs/testing.md says why these are left out.
    testNamePattern: /^(?!.*(looks as it does on the ordinary path|an unreadable image, which spoils))/,
    browser: {
      ...inChromium.browser,
      provider: stockFirefox(),
      // An address, because this Firefox looks up no names.
      api: { host: '127.0.0.1' },
      instances: [{ browser: 'firefox' }],
    },
  },
});
