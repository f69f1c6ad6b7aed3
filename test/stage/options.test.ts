import { expect, test } from 'vitest';
import { Stage } from 'zelkova2d';
import { expectCode } from '../support/errors';

const size = { width: 10, height: 10 };

test.each([
  ['pixelart', () => new Stage({ ...size, pixelart: true })],
  ['pixelArt', () => new Stage({ ...size, pixelArt: 'no' })],
  ['background', () => new Stage({ ...size, background: 'blak' })],
  ['onBeforeDraw', () => (new Stage(size).onBeforeDraw = 'x')],
  ['onResize', () => (new Stage(size).onResize = 1)],
  ['onError', () => (new Stage(size).onError = null)],
  ['ignores', () => new Stage(size).hitTest(0, 0, { ignores: null })],
  ['once', () => new Stage(size).root.on('click', () => {}, { once: true })],
])('a bad %s is refused by name', (name, call) => {
  expect(expectCode('INVALID_ARGUMENT', call).message).toContain(name);
});
