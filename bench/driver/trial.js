// One trial: one engine runs one scene in a fresh page, with the canvas either stubbed or drawing pixels.

import { inFreshPage } from './page.js';
import { garbageByFunction, retainedBytes, selfTimeByFunction } from './probes.js';

/** page/timing.ts explains the limits. */
const BUDGETS = {
  stubbed: {
    warmUp: { minFrames: 3, frames: 600, ms: 600 },
    timing: { minFrames: 5, frames: 1000, ms: 900 },
  },
  pixels: { warmUp: { minFrames: 1, frames: 100, ms: 200 }, timing: { minFrames: 3, frames: 200, ms: 700 } },
};
/** The allocation sampler runs for this share of the frames that were timed. */
const GARBAGE_SHARE = 0.15;
/** Memory is taken after this many frames, so at the same moment in every engine. */
const OPENING_FRAMES = 2;

export const NOT_IMPLEMENTED = 'not implemented';

/** Resolves to the measurements, or to `{ skipped: reason }`. Rejects if the engine throws. */
export function runTrial(site, trial, options) {
  return inFreshPage(site, options, (page) => measure(page, trial, options));
}

async function measure({ call, devtools }, { scene, engine, mode }, { profile }) {
  const runFrames = (count) => call('runFrames', count);
  const memoryInUse = async () => (await retainedBytes(devtools)) + (await call('wasmBytes'));
  const stubbed = mode === 'stubbed';
  const result = {};

  await call('startEngine', engine, stubbed);
  if (!(await call('implementsScene', scene))) return { skipped: NOT_IMPLEMENTED };
  const emptyBytes = stubbed ? await memoryInUse() : 0;
  const sceneInfo = await call('buildScene', scene);
  if (stubbed) {
    await runFrames(OPENING_FRAMES);
    result.bytesPerSprite = ((await memoryInUse()) - emptyBytes) / sceneInfo.spriteCount;
  } else {
    await runFrames(sceneInfo.pictureFrame ?? OPENING_FRAMES);
    result.picture = await call('picture');
  }

  await call('timeFrames', BUDGETS[mode].warmUp);
  const warmWasmBytes = await call('wasmBytes');
  const warmImagesDrawn = await call('imagesDrawn');
  const times = await call('timeFrames', BUDGETS[mode].timing);
  result.drawsPerFrame = ((await call('imagesDrawn')) - warmImagesDrawn) / times.length;

  // Profilers slow the page, so they start only when the timing is over.
  if (stubbed)
    result.garbage = await garbageByFunction(devtools, runFrames, Math.ceil(times.length * GARBAGE_SHARE));
  if (profile) result.selfTime = await selfTimeByFunction(devtools, runFrames, times.length);
  result.wasmGrowth = (await call('wasmBytes')) - warmWasmBytes;

  return { ...result, sceneInfo, times };
}
