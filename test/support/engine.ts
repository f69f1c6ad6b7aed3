// Which browser's canvas is drawing. The one that the tests use in Node is Chromium's too.
const vendor = globalThis.navigator?.vendor ?? 'Google';

export const ENGINE = vendor.startsWith('Google')
  ? 'chromium'
  : vendor.startsWith('Apple')
    ? 'webkit'
    : 'firefox';
