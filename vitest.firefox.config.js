// The browser project of vitest.config.js, in Firefox. It stands apart so that `npm test` needs no Firefox.
import { defineConfig } from 'vitest/config';
import { stockFirefox } from './scripts/firefox-provider.js';
import config from './vitest.config.js';

const { projects, ...shared } = config.test;
const inChromium = projects.find((project) => project.test.name === 'browser').test;

// docs/testing.md says why.
const LEFT_OUT = [
  '(\\{\\}|pixelRatio.*) looks as it does on the ordinary path: faded',
  'pixelArt.* looks as it does on the ordinary path: (turned|quarter turns|skewed|everything)',
  'an unreadable image, which spoils',
];

export default defineConfig({
  ...config,
  test: {
    ...shared,
    ...inChromium,
    testNamePattern: new RegExp(`^(?!.*(${LEFT_OUT.join('|')}))`),
    browser: {
      ...inChromium.browser,
      provider: stockFirefox(),
      // An address, because this Firefox looks up no names.
      api: { host: '127.0.0.1' },
      instances: [{ browser: 'firefox' }],
    },
  },
});
