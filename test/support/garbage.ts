import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { getHeapSpaceStatistics } from 'node:v8';
import { build } from 'rolldown';
import { expect } from 'vitest';

/** The most that a steady frame may allocate, in bytes. */
const GARBAGE_LIMIT = 1000;

const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const youngBytes = () =>
  getHeapSpaceStatistics().find((space) => space.space_name === 'new_space')!.space_used_size;
const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/** Collects all that is unreachable, and lets finalizers run. A WeakRef keeps its target until the task ends. */
export async function collect() {
  await nextTask();
  globalThis.gc!();
  await nextTask();
  await nextTask();
}

/** A copy of the library as a game ships it. Minifying changes what V8 inlines, and so which numbers it boxes. */
export async function minifiedLibrary(): Promise<
  typeof import('zelkova2d') & typeof import('zelkova2d/webgl')
> {
  const dir = mkdtempSync(join(tmpdir(), 'zelkova2d-'));
  try {
    await build({
      input: { index: fromRoot('src/index.ts'), webgl: fromRoot('src/render/webgl/index.ts') },
      tsconfig: fromRoot('tsconfig.build.json'),
      optimization: { inlineConst: { mode: 'all', pass: 3 } },
      output: { dir, entryFileNames: '[name].mjs', chunkFileNames: '[name].mjs', minify: true },
    });
    // An import would go through Vitest, which rewrites modules.
    const load = (name) => createRequire(import.meta.url)(join(dir, `${name}.mjs`));
    return { ...load('index'), ...load('webgl') };
  } finally {
    rmSync(dir, { recursive: true });
  }
}

/** Code that is not yet optimised boxes numbers, so this many batches may go by before the frames are steady. */
const MOST_BATCHES = 200;
/** So many in a row must then be within the limit. */
const STEADY_BATCHES = 4;

/** What the middle one of some frames allocates, in bytes. */
function typicalGarbage(playFrame: () => void) {
  const growths = Array.from({ length: 101 }, () => {
    const [start, middle] = [youngBytes(), youngBytes()];
    playFrame();
    // Measuring allocates too. A frame in which the collector ran counts against us.
    const end = youngBytes();
    return end < middle || middle < start ? Infinity : end - middle - (middle - start);
  });
  return growths.toSorted((a, b) => a - b)[50];
}

export function expectNoGarbage(playFrame: () => void) {
  let worst = Infinity;
  const typicals = [];
  while (typicals.length < MOST_BATCHES && worst >= GARBAGE_LIMIT) {
    typicals.push(typicalGarbage(playFrame));
    if (typicals.length >= STEADY_BATCHES) worst = Math.max(...typicals.slice(-STEADY_BATCHES));
  }
  expect(worst, 'bytes a frame').toBeLessThan(GARBAGE_LIMIT);
}
