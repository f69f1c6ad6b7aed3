// One trial: its entrants run one scene in one mode, each in a fresh page.

import { MODES } from './modes.js';
import { withFreshPages } from './page.js';
import { engineOf, isOurs, optionsOf, SCENES } from './plan.js';
import { garbageByFunction, retainedBytes, selfTimeByFunction } from './probes.js';
import { summarize } from './summary.js';
import { timeInTurns } from './turns.js';

/** page/timing.ts explains the limits. Where pixels are drawn, compiled code matters less. */
const WARM_UP = {
  stubbed: { minFrames: 3, frames: 600, ms: 600 },
  pixels: { minFrames: 1, frames: 100, ms: 300 },
};
/** Memory is taken, and pictures are compared, after this many frames: the first that shows motion. */
const OPENING_FRAMES = 2;
const GARBAGE_FRAMES = { ours: 100, peer: 1 };
/** Code that runs once a frame boxes its numbers until V8 compiles it, which a short warm-up may not have seen. */
const SETTLING_FRAMES = 500;
const PROFILE = { minFrames: 10, frames: 120, ms: 2000 };

const exactly = (frames) => ({ minFrames: frames, frames, ms: 0 });

/** Resolves to a row of figures for each entrant of a trial from plan.js. One that fails has `skipped` instead. */
export async function runTrial(site, { scene, mode, entrants }, options) {
  const { setup } = MODES[mode];
  const runs = entrants.map((entrant) => ({ scene, mode, setup, entrant, figures: { timings: [] } }));

  /** Calls `work` with a fresh page for each of `some` runs, and a way to do one job in each page in order. */
  function withPages(some, work) {
    return withFreshPages(site, some.length, options, async (pages) => {
      const doJob = (job, i) => pages[i].run((tools) => job(tools, some[i], options));
      await work({
        pages,
        atOnce: (job) => Promise.all(pages.map((_, i) => doJob(job, i))),
        async inOrder(job) {
          for (const i of pages.keys()) await doJob(job, i);
        },
      });
      for (const [i, run] of some.entries()) run.skipped ??= pages[i].skipped;
    });
  }

  const { frames, cold, repeats = 1, picture } = SCENES[scene];
  // The canvas's stubs must be there from the first call, or V8 would not inline them. So pictures need other pages.
  if (setup.stubbed && !setup.webgl && picture !== false && (runs.length > 1 || options.pictures))
    await withPages(runs, ({ atOnce }) => atOnce(openForReal));

  if (cold) {
    for (let i = 0; i < repeats; i++)
      for (const run of runs) await withPages([run], ({ inOrder }) => inOrder(playFromCold));
  } else {
    await withPages(runs, async ({ pages, atOnce, inOrder }) => {
      await atOnce(setup.stubbed ? openStubbed : openForReal);
      await inOrder(warmUp);
      if (frames) await inOrder(playScript);
      else
        (await timeInTurns(pages, options.frames)).forEach(
          (timings, i) => (runs[i].figures.timings = timings),
        );
      // Profilers slow a page, so they start only when all the timing is over.
      await inOrder(inspect);
    });
  }
  return runs.map(({ entrant, skipped, figures }) => ({
    entrant,
    ...(skipped ? { skipped } : summarize(figures, setup)),
  }));
}

function start(call, { scene, setup, entrant }) {
  const { file = scene, pixelRatio = 1 } = SCENES[scene];
  return call('start', engineOf(entrant), file, { ...setup, pixelRatio });
}

const pictureFrame = ({ scene }) => SCENES[scene].picture?.frame ?? OPENING_FRAMES;

async function openForReal({ call }, run) {
  await start(call, run);
  await call('build', optionsOf(run));
  run.figures.picture = await call('pictureAfter', pictureFrame(run));
}

async function openStubbed({ call, devtools }, run) {
  const options = optionsOf(run);
  const { weighed, picture } = SCENES[run.scene];
  const weighs = weighed && isOurs(run.entrant);
  // WebGL makes so few draw calls that its stubs can come late, and the same page can give the picture.
  const drawsFirst = run.setup.webgl && picture !== false;
  const memoryInUse = async () => (await retainedBytes(devtools)) + (await call('counters')).wasmBytes;

  await start(call, run);
  if (!drawsFirst) await call('stub');
  const emptyBytes = weighs && (await memoryInUse());
  await call('build', options);
  if (drawsFirst) {
    run.figures.picture = await call('pictureAfter', pictureFrame(run));
    await call('stub');
  }
  await call('runFrames', OPENING_FRAMES);
  if (weighs) run.figures.bytesEach = ((await memoryInUse()) - emptyBytes) / weighed(options);
}

async function warmUp({ call }, run) {
  await call('warmUp', WARM_UP[run.setup.stubbed ? 'stubbed' : 'pixels']);
  run.warm = await call('counters');
}

async function playScript({ call }, { scene, figures }) {
  const timings = await call('timeFrames', exactly(SCENES[scene].frames));
  figures.timings.push(...timings);
  return timings.length;
}

async function playFromCold(tools, run, { profile }) {
  await start(tools.call, run);
  if (run.setup.stubbed) await tools.call('stub');
  await tools.call('build', optionsOf(run));
  if (profile) run.figures.selfTime = await selfTimeByFunction(tools.devtools, () => playScript(tools, run));
  else await playScript(tools, run);
}

async function inspect({ call, devtools }, { scene, setup, entrant, warm, figures }, { profile }) {
  const { drawn, batched } = await call('counters');
  if (!setup.stubbed) figures.batched = batched;
  else figures.drawnPerFrame = (drawn - warm.drawn) / figures.timings.length;
  if (setup.stubbed && (SCENES[scene].steady || profile)) {
    if (isOurs(entrant)) await call('runFrames', SETTLING_FRAMES);
    const frames = GARBAGE_FRAMES[isOurs(entrant) ? 'ours' : 'peer'];
    figures.garbage = await garbageByFunction(devtools, (count) => call('runFrames', count), frames);
    figures.wasmGrowth = (await call('counters')).wasmBytes - warm.wasmBytes;
  }
  if (profile)
    figures.selfTime = await selfTimeByFunction(
      devtools,
      async () => (await call('timeFrames', PROFILE)).length,
    );
}
