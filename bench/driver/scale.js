// The scale checks: zelkova2d alone, at two sizes that are ten times apart.

import { withFreshPages } from './page.js';
import { formatTable, milliseconds, whole } from './report.js';
import { percentile } from './summary.js';
import { WARM_UP } from './trial.js';
import { timeInTurns } from './turns.js';

const WORLD_SIZES = [100_000, 1_000_000];
const HIT_WORLD_SIZES = [20_000, 200_000, 1_000_000];
/** One hit test is too quick for the timer. */
const HIT_TESTS_IN_A_BATCH = 100;

/**
 * Resolves to `{ worlds, siblings, hits, idleCalls }`. The first two are lists of `{ name, small, large }` in ms, and
 * `hits` is a list of `{ sprites, microseconds }`, smallest world first.
 */
export async function measureScale(site, options) {
  console.error('scale: worlds');
  const worlds = await withFreshPages(site, WORLD_SIZES.length, options, (pages) =>
    compareWorlds(pages, options),
  );
  console.error('scale: hit tests');
  const hits = await withFreshPages(site, HIT_WORLD_SIZES.length, options, (pages) =>
    compareHitTests(pages, options),
  );
  console.error('scale: siblings');
  const times = await withFreshPages(site, 1, options, ([page]) =>
    step(page, 'measureSiblings', 10_000, 100_000),
  );
  return { ...worlds, hits, siblings: Object.entries(times).map(([name, sizes]) => medians(name, sizes)) };
}

async function compareWorlds(pages, options) {
  async function compare(name) {
    for (const page of pages) await step(page, 'timeFrames', WARM_UP.stubbed);
    return medians(name, await timeInTurns(pages, options));
  }

  for (const [i, page] of pages.entries()) await step(page, 'buildWorld', WORLD_SIZES[i]);
  const still = await compare('all still');
  for (const page of pages) await step(page, 'startWalkers');
  const moving = await compare('1,000 moving under ySort');

  let idleCalls = 0;
  for (const page of pages) {
    const { busy, idle } = await step(page, 'countWorldCalls');
    if (busy === 0) throw new Error('No canvas call was counted in a frame that scrolls.');
    idleCalls += idle;
  }
  return { worlds: [still, moving], idleCalls };
}

async function compareHitTests(pages, options) {
  for (const [i, page] of pages.entries()) {
    await step(page, 'buildHitWorld', HIT_WORLD_SIZES[i], HIT_TESTS_IN_A_BATCH);
    await step(page, 'timeFrames', WARM_UP.stubbed);
  }
  return (await timeInTurns(pages, options)).map((times, i) => ({
    sprites: HIT_WORLD_SIZES[i],
    microseconds: (percentile(times, 50) * 1000) / HIT_TESTS_IN_A_BATCH,
  }));
}

async function step(page, name, ...args) {
  const result = await page.run(({ call }) => call(name, ...args));
  if (page.skipped)
    throw new Error(`The scale check ${page.skipped}.${page.failed ? '' : ' Raise --time-limit.'}`);
  return result;
}

function medians(name, [small, large]) {
  return { name, small: percentile(small, 50), large: percentile(large, 50) };
}

export function formatScale({ worlds, siblings, hits }) {
  const cells = ({ name, small, large }) => [name, milliseconds(small), milliseconds(large)];
  return [
    '### Scale: zelkova2d alone',
    formatTable(['scrolling world, median ms', '100,000 sprites', '1,000,000 sprites'], worlds.map(cells)),
    formatTable(
      ['hit test, median µs', ...hits.map(({ sprites }) => `${whole(sprites)} sprites`)],
      [['stage.hitTest', ...hits.map(({ microseconds }) => microseconds.toFixed(2))]],
    ),
    formatTable(['siblings, median ms', '10,000 nodes', '100,000 nodes'], siblings.map(cells)),
  ].join('\n\n');
}
