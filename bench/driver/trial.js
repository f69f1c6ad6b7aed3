// One trial: every engine runs one scene, each in a fresh page, with the canvas either stubbed or drawing pixels.

import { withFreshPages } from './page.js';
import { garbageByFunction, retainedBytes, selfTimeByFunction } from './probes.js';
import { summarize } from './summary.js';
import { timeInTurns } from './turns.js';

/** page/timing.ts explains the limits. */
export const WARM_UP = {
  stubbed: { minFrames: 1, frames: 600, ms: 600 },
  pixels: { minFrames: 1, frames: 100, ms: 200 },
};
/** The allocation sampler runs for this share of the frames that were timed. */
const GARBAGE_SHARE = 0.15;
const FEWEST_GARBAGE_FRAMES = { stubbed: 1, pixels: 8 };
/** Memory is taken after this many frames, so at the same moment in every engine. */
const OPENING_FRAMES = 2;

/** Resolves to a row of figures for each engine of a trial from plan.js. One that fails has `skipped` instead. */
export function runTrial(site, { engines, brief, turns, ...trial }, options) {
  return withFreshPages(site, engines.length, options, async (pages) => {
    // Nothing is timed yet, so the pages may build their scenes at once.
    process.stderr.write(' building');
    const entrants = await Promise.all(
      pages.map(async (page, i) => {
        const engine = engines[i];
        return { engine, page, opening: await page.run((tools) => prepare(tools, engine, trial)) };
      }),
    );
    for (const entrant of entrants)
      entrant.warm = await entrant.page.run((tools) => warmUp(tools, trial, brief));

    process.stderr.write(', taking turns');
    const timings = await timeInTurns(pages, { turns, everyTurn: brief });

    // Profilers slow a page, so they start only when all the timing is over.
    const rows = [];
    for (const [i, { engine, page, opening, warm }] of entrants.entries()) {
      const times = timings[i];
      const closing = await page.run((tools) =>
        inspect(tools, { ...opening, ...warm }, times.length, trial, options),
      );
      const figures = page.skipped
        ? { skipped: page.skipped, failed: page.failed }
        : summarize({ ...opening, ...closing, times });
      rows.push({ ...trial, engine, ...figures });
    }
    return rows;
  });
}

/** Builds the scene and runs its opening frames. */
async function prepare({ call, devtools }, engine, { scene, mode }) {
  const memoryInUse = async () => (await retainedBytes(devtools)) + (await call('wasmBytes'));
  const stubbed = mode === 'stubbed';
  const result = {};

  await call('startEngine', engine, scene, stubbed);
  const emptyBytes = stubbed ? await memoryInUse() : 0;
  const sceneInfo = await call('buildScene', scene);
  if (stubbed) {
    await call('runFrames', OPENING_FRAMES);
    result.bytesPerSprite = ((await memoryInUse()) - emptyBytes) / sceneInfo.spriteCount;
  } else {
    await call('runFrames', sceneInfo.pictureFrame ?? OPENING_FRAMES);
    result.picture = await call('picture');
  }
  return { ...result, sceneInfo };
}

async function warmUp({ call }, { mode }, brief) {
  if (!brief) await call('timeFrames', WARM_UP[mode]);
  return { wasmBytes: await call('wasmBytes'), imagesDrawn: await call('imagesDrawn') };
}

async function inspect({ call, devtools }, warm, frames, { mode }, { profile }) {
  const runFrames = (count) => call('runFrames', count);
  const result = { drawsPerFrame: ((await call('imagesDrawn')) - warm.imagesDrawn) / frames };
  result.batched = await call('batched');
  if (mode === 'stubbed' || warm.sceneInfo.garbageWithPixels)
    result.garbage = await garbageByFunction(
      devtools,
      runFrames,
      Math.max(Math.ceil(frames * GARBAGE_SHARE), FEWEST_GARBAGE_FRAMES[mode]),
    );
  if (profile) result.selfTime = await selfTimeByFunction(devtools, runFrames, frames);
  return { ...result, wasmGrowth: (await call('wasmBytes')) - warm.wasmBytes };
}
