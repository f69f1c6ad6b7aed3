// The scale checks: zelkova2d alone, at two sizes that are ten times apart.

import { inFreshPage } from './page.js';
import { formatTable, milliseconds } from './report.js';
import { percentile } from './summary.js';

/** Resolves to `{ worlds, siblings, idleCalls }`. The first two are lists of `{ name, small, large }` in ms. */
export async function measureScale(site, options) {
  async function measure(step, count) {
    console.error(`scale, ${step}(${count})`);
    const result = await inFreshPage(site, options, ({ call }) => call(step, count));
    if (result.skipped)
      throw new Error(`The scale check ${step}(${count}) ${result.skipped}. Raise --time-limit.`);
    return result;
  }

  const smallWorld = await measure('measureWorld', 100_000);
  const largeWorld = await measure('measureWorld', 1_000_000);
  const few = await measure('measureSiblings', 10_000);
  const many = await measure('measureSiblings', 100_000);
  if (largeWorld.busyCalls === 0) throw new Error('No canvas call was counted in a frame that scrolls.');

  const medians = (key) => ({
    small: percentile(smallWorld[key], 50),
    large: percentile(largeWorld[key], 50),
  });
  return {
    worlds: [
      { name: 'all still', ...medians('still') },
      { name: '1,000 moving under ySort', ...medians('moving') },
    ],
    siblings: Object.keys(few).map((name) => ({ name, small: few[name], large: many[name] })),
    idleCalls: smallWorld.idleCalls + largeWorld.idleCalls,
  };
}

export function formatScale({ worlds, siblings }) {
  const cells = ({ name, small, large }) => [name, milliseconds(small), milliseconds(large)];
  return [
    '### Scale: zelkova2d alone',
    formatTable(['scrolling world, median ms', '100,000 sprites', '1,000,000 sprites'], worlds.map(cells)),
    formatTable(['siblings, best ms', '10,000 nodes', '100,000 nodes'], siblings.map(cells)),
  ].join('\n\n');
}
