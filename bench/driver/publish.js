// Writes a run into docs/performance.md and README.md, between their markers, and draws its chart.

import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { drawChart } from './chart.js';
import { formatHeadlines } from './headlines.js';
import { formatScene } from './report.js';
import { formatScale } from './scale.js';
import { formatTargets } from './targets.js';

const pathOf = (file) => fileURLToPath(new URL(`../../${file}`, import.meta.url));
const PAGE = pathOf('docs/performance.md');
const CHART = pathOf('docs/images/performance.svg');
const README = pathOf('README.md');

export async function publish({ machine, scenes, scale }, failures) {
  const details = scenes
    .filter(({ rows }) => rows.length > 0)
    .map(({ scene, rows, checks }) => formatScene(scene, rows, checks));
  if (scale) details.push(formatScale(scale));
  const targets = formatTargets(scenes, scale, failures);

  await fillMarkers(PAGE, { machine, targets, details: details.join('\n\n') });
  await mkdir(dirname(CHART), { recursive: true });
  await writeFile(CHART, drawChart(scenes));
  console.error(`Wrote ${CHART}`);
  if ((await readFile(README, 'utf8')).includes('<!-- headlines -->'))
    await fillMarkers(README, { headlines: formatHeadlines(scenes) });
}

/** Each entry of `sections` replaces what stands between `<!-- NAME -->` and `<!-- /NAME -->`. */
async function fillMarkers(path, sections) {
  let page = await readFile(path, 'utf8');
  for (const [name, text] of Object.entries(sections)) {
    const [open, close] = [`<!-- ${name} -->`, `<!-- /${name} -->`];
    const [start, end] = [page.indexOf(open), page.indexOf(close)];
    if (start < 0 || end < start) throw new Error(`${path} needs the markers ${open} and ${close}.`);
    page = `${page.slice(0, start)}${open}\n\n${text}\n\n${page.slice(end)}`;
  }
  await writeFile(path, await format(page, { ...(await resolveConfig(path)), filepath: path }));
  console.error(`Wrote ${path}`);
}
