// Mocks of browsers that cannot be run here.
import { afterEach, expect, test, vi } from 'vitest';
import { Stage } from 'zelkova2d';
import { bytesOf, compile } from '../../src/core/instance';
import { PARTICLES_WASM } from '../../src/core/particles-wasm.generated';
import { RASTER_WASM } from '../../src/core/raster-wasm.generated';
import { SKINNING_WASM } from '../../src/core/skinning-wasm.generated';
import { createCanvas } from '../../src/platform';
import { expectCode } from '../support/errors';

afterEach(() => vi.unstubAllGlobals());

test('where a canvas over 4,096² stays blank, as on iOS, none is used', () => {
  const made = [];
  class Canvas {
    constructor(width, height) {
      made.push(Object.assign(this, { width, height }));
    }
    getContext() {
      const alpha = this.width * this.height > 4096 ** 2 ? 0 : 255;
      return { fillRect() {}, getImageData: () => ({ data: [0, 0, 0, alpha] }) };
    }
  }
  vi.stubGlobal('location', {});
  vi.stubGlobal('OffscreenCanvas', Canvas);
  expect([createCanvas(8192, 2048)]).toEqual(made);
  expect(expectCode('OUT_OF_MEMORY', () => createCanvas(5000, 4000)).message).toContain('5000x4000');
  expect(made.map(({ width }) => width)).toEqual([8192, 0]);

  const canvas = new Canvas(1, 1);
  const stage = new Stage({ canvas, width: 2048, height: 2048, pixelRatio: 3 });
  stage.dispose();
  expect([stage.width, canvas.width, canvas.height]).toEqual([2048, 4096, 4096]);
});

test('Chrome before 115, which compiles only 4 kB at once, is named as the cause', () => {
  const refusal =
    'WebAssembly.Compile is disallowed on the main thread, if the buffer size is larger than 4KB.';
  const { message } = expectCode('WASM_UNAVAILABLE', () =>
    compile(() => {
      throw new RangeError(refusal);
    }),
  );
  expect(message).toMatch(/larger than 4KB.*Chrome must be 115/);
});

// A 32-bit browser reserves address space for all that a memory may grow to.
test.each([
  ['the compositor', 384, RASTER_WASM],
  ['the particles', 256, PARTICLES_WASM],
  ['skinning', 128, SKINNING_WASM],
])('the memory of %s stops at %i MiB', (_, mebibytes, text) => {
  const host = new Proxy({}, { get: () => () => {} });
  const { memory } = new WebAssembly.Instance(new WebAssembly.Module(bytesOf(text)), { host }).exports;
  memory.grow(mebibytes * 16 - memory.buffer.byteLength / 65_536);
  expect(() => memory.grow(1)).toThrow(RangeError);
});
