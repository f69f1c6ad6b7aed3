// Writes a run into docs/performance.md, between its markers, and draws its chart.

import { readFile, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { drawChart } from './chart.js';

const PAGE = fileURLToPath(new URL('../../docs/performance.md', import.meta.url));
const CHART = new URL('../../docs/images/performance.svg', import.meta.url);

/** Each entry of `sections` replaces what stands between `<!-- NAME -->` and `<!-- /NAME -->`. */
export async function publish(sections, scenes) {
  let page = await readFile(PAGE, 'utf8');
  for (const [name, text] of Object.entries(sections)) {
    const [open, close] = [`<!-- ${name} -->`, `<!-- /${name} -->`];
    const [start, end] = [page.indexOf(open), page.indexOf(close)];
    if (start < 0 || end < start)
      throw new Error(`docs/performance.md needs the markers ${open} and ${close}.`);
    page = `${page.slice(0, start)}${open}\n\n${text}\n\n${page.slice(end)}`;
  }
  await writeFile(PAGE, await format(page, { ...(await resolveConfig(PAGE)), filepath: PAGE }));
  await writeFile(CHART, drawChart(scenes));
  console.error('Wrote docs/performance.md and docs/images/performance.svg.');
}
