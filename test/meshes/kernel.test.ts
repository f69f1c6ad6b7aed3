// The kernel by itself, in a memory where anything that it touches by mistake shows.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as layout from '../../assembly/meshes/layout.js';
import { IMAGE_TEXELS } from '../../assembly/raster/layout.js';
import { bytesOf } from '../../src/core/instance.js';
import { MESHES_WASM } from '../../src/core/meshes-wasm.generated.js';
import { imageSize } from '../../src/render/compositor/images.js';

const [POINTS, CORNERS, PART, INDICES, PICTURE, TARGET, SCRATCH] = [1, 2, 3, 4, 5, 8, 16].map(
  (at) => at * 1024,
);
const VERTICES = 6;
/** Fills all that is not the kernel's to read or write. The picture has no red. */
const RED = 0xff0000ff;

test('no numbers make it read outside the picture, or write outside the target and its scratch', () => {
  const memory = new WebAssembly.Memory({ initial: 1, maximum: 1 });
  const kernel = new WebAssembly.Instance(new WebAssembly.Module(bytesOf(MESHES_WASM)), { env: { memory } })
    .exports;
  const [u32, f32] = [new Uint32Array(memory.buffer), new Float32Array(memory.buffer)];
  const numbers = fc.array(
    fc.oneof(
      { arbitrary: fc.integer({ min: -9, max: 40 }), weight: 4 },
      fc.float(),
      fc.constantFrom(NaN, Infinity, -3e38),
    ),
    {
      minLength: VERTICES * 4,
      maxLength: VERTICES * 4,
    },
  );
  const indices = fc.array(fc.oneof({ arbitrary: fc.nat(VERTICES - 1), weight: 8 }, fc.integer()), {
    minLength: 12,
    maxLength: 12,
  });
  let painted = 0;

  const property = fc.property(numbers, indices, fc.nat(31), (values, corners, flags) => {
    u32.fill(RED, POINTS / 4);
    f32.set(values.slice(0, VERTICES * 2), POINTS / 4);
    for (let i = 0; i < VERTICES; i++) {
      f32.set(
        values.slice((VERTICES + i) * 2, (VERTICES + i + 1) * 2),
        (CORNERS + i * layout.CORNER_SIZE) / 4,
      );
      u32.set([-1, 0], (CORNERS + i * layout.CORNER_SIZE + layout.CORNER_COLOR) / 4);
    }
    f32.set([-1e9, -1e9, 1e9, 1e9], PART / 4);
    u32.set([-1, 0, flags, PICTURE], (PART + layout.PART_LIGHT) / 4);
    u32.set(corners, INDICES / 4);
    u32.set([3, 5], PICTURE / 4);
    u32.fill(0xff00ff00, (PICTURE + IMAGE_TEXELS) / 4, (PICTURE + IMAGE_TEXELS) / 4 + 5 * 7);
    const before = u32.slice();

    kernel.useList(POINTS, CORNERS, VERTICES, PART, SCRATCH);
    const next = kernel.measure(INDICES, INDICES + 48, -3, 2, 30, 29);
    const [left, top, right, bottom] = new Int32Array(memory.buffer, SCRATCH, 4);
    expect(next).toBeGreaterThan(INDICES);
    if (left >= right || top >= bottom) return;
    expect(left >= -3 && top >= 2 && right <= 30 && bottom <= 29).toBe(true);
    const [width, height] = [right - left, bottom - top];
    u32.fill(0, TARGET / 4, (TARGET + imageSize(width, height)) / 4).set([width, height], TARGET / 4);
    kernel.drawTriangles(INDICES, next, TARGET, left, top);

    const pixels = u32.slice((TARGET + IMAGE_TEXELS) / 4, (TARGET + imageSize(width, height)) / 4);
    painted += +pixels.includes(0xff00ff00);
    expect(pixels.some((pixel) => pixel & 255)).toBe(false);
    const isOwn = (at) =>
      (at >= TARGET && at < TARGET + imageSize(width, height)) ||
      (at >= SCRATCH && at < SCRATCH + layout.SCRATCH_SIZE);
    expect(u32.findIndex((word, i) => word !== before[i] && !isOwn(i * 4))).toBe(-1);
  });
  fc.assert(property, { numRuns: 300, seed: 21 });
  expect(painted).toBeGreaterThan(80);
});
