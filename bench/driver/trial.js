// One trial: one engine runs one scene in a fresh page, with the canvas either stubbed or drawing pixels.
// Each page has a process of its own, so no engine inherits another's heap or compiled code.

import { garbageByFunction, retainedBytes, selfTimeByFunction } from './probes.js';

/** Each phase ends at whichever limit comes first. */
const WARM_UP = { frames: 600, ms: 1000 };
const TIMING = { frames: 1000, ms: 1500 };
/** The profilers run for this share of the frames that were timed. */
const GARBAGE_SHARE = 0.25;
/** Memory and the picture are taken after this many frames, so at the same moment in every engine. */
const OPENING_FRAMES = 2;

/** Resolves to the measurements, or to `{ skipped: reason }`. Rejects if the engine throws. */
export async function runTrial(browser, url, trial, { timeLimitSeconds, profile }) {
  const page = await browser.newPage();
  let timer;
  const interruption = new Promise((resolve, reject) => {
    const timedOut = { skipped: `timed out after ${timeLimitSeconds} s` };
    timer = setTimeout(resolve, timeLimitSeconds * 1000, timedOut);
    page.on('pageerror', reject);
  });
  try {
    return await Promise.race([measure(page, url, trial, profile), interruption]);
  } finally {
    clearTimeout(timer);
    await page.close();
  }
}

async function measure(page, url, { scene, engine, mode }, profile) {
  await page.goto(url);
  const devtools = await page.context().newCDPSession(page);
  const call = (step, ...args) =>
    page.evaluate((request) => globalThis.bench[request.step](...request.args), { step, args });
  const runFrames = (count) => call('runFrames', count);
  const memoryInUse = async () => (await retainedBytes(devtools)) + (await call('wasmBytes'));
  const stubbed = mode === 'stubbed';

  await call('startEngine', engine, stubbed);
  const emptyBytes = await memoryInUse();
  const sceneInfo = await call('buildScene', scene);
  if (!sceneInfo) return { skipped: 'not implemented' };
  await runFrames(OPENING_FRAMES);
  const bytesPerSprite = ((await memoryInUse()) - emptyBytes) / sceneInfo.spriteCount;
  const picture = stubbed ? undefined : await call('picture');

  await call('timeFrames', WARM_UP);
  const warmWasmBytes = await call('wasmBytes');
  const warmImagesDrawn = await call('imagesDrawn');
  const times = await call('timeFrames', TIMING);
  const drawsPerFrame = ((await call('imagesDrawn')) - warmImagesDrawn) / times.length;

  // Profilers slow the page, so they start only when the timing is over.
  const garbage = await garbageByFunction(devtools, runFrames, Math.ceil(times.length * GARBAGE_SHARE));
  const selfTime = profile ? await selfTimeByFunction(devtools, runFrames, times.length) : undefined;
  const wasmGrowth = (await call('wasmBytes')) - warmWasmBytes;

  return { sceneInfo, times, drawsPerFrame, garbage, selfTime, bytesPerSprite, wasmGrowth, picture };
}
