// Writes a run into bench/results.md, the chart, and between the markers of docs/performance.md and README.md.

import { readFile, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { drawChart } from './chart.js';
import { FEWEST_FRAMES } from './options.js';
import { SCENES } from './plan.js';
import { formatTrial } from './report.js';
import { describeComparisons, formatComparisons, formatHeadlines } from './tables.js';
import { COMPARISONS } from './targets.js';
import { formatVerdicts } from './verdicts.js';

const pathOf = (file) => fileURLToPath(new URL(`../../${file}`, import.meta.url));

export async function publish(results, failures) {
  const comparisons = describeComparisons(results);
  const warnings = warnOfFewFrames(results) + warnOfGaps(comparisons);
  const machine = results.machine + warnings;
  const sections = [
    '# Benchmark results',
    `Written by \`npm run bench -- --write\`. [Performance](../docs/performance.md) has the method. ${machine}`,
    '## Targets',
    formatVerdicts(results, failures),
    '## Trials',
    ...results.trials.map(formatTrial),
  ];
  await save('bench/results.md', sections.join('\n\n'));
  await save('docs/images/performance.svg', drawChart(comparisons));
  await fillMarkers('docs/performance.md', { machine, results: formatComparisons(comparisons) });
  await fillMarkers('README.md', { headlines: formatHeadlines(comparisons) + warnings });
}

function warnOfGaps({ length }) {
  const missing = COMPARISONS.length - length;
  return missing > 0 ? ` **${missing} of the ${COMPARISONS.length} comparisons were not measured.**` : '';
}

function warnOfFewFrames({ trials }) {
  const few = trials.some(
    ({ scene, rows }) => !SCENES[scene].frames && rows.some(({ frames }) => frames < FEWEST_FRAMES),
  );
  return few ? ` **Some figures have fewer than ${FEWEST_FRAMES} frames behind them.**` : '';
}

/** Each entry of `sections` replaces what stands between `<!-- NAME -->` and `<!-- /NAME -->`. */
async function fillMarkers(file, sections) {
  let page = await readFile(pathOf(file), 'utf8');
  for (const [name, text] of Object.entries(sections)) {
    const [open, close] = [`<!-- ${name} -->`, `<!-- /${name} -->`];
    const [start, end] = [page.indexOf(open), page.indexOf(close)];
    if (start < 0 || end < start) throw new Error(`${file} needs the markers ${open} and ${close}.`);
    page = `${page.slice(0, start)}${open}\n\n${text}\n\n${page.slice(end)}`;
  }
  await save(file, page);
}

async function save(file, text) {
  const filepath = pathOf(file);
  const tidy = file.endsWith('.md')
    ? await format(text, { ...(await resolveConfig(filepath)), filepath })
    : text;
  await writeFile(filepath, tidy);
  console.error(`Wrote ${file}`);
}
