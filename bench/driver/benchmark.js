// Runs every trial and prints the report. Progress goes to stderr, so stdout can be saved as Markdown.

import { cpus } from 'node:os';
import { chromium } from 'playwright';
import { chromiumArgs, findChromium } from '../../scripts/browser.js';
import { checkScene } from './checks.js';
import { formatScene } from './report.js';
import { serveSite } from './site.js';
import { percentile, summarize } from './summary.js';
import { runTrial } from './trial.js';

/** Resolves to whether every check passed. */
export async function runBenchmark(options) {
  const site = await serveSite({ minify: !options.profile });
  let browser;
  try {
    browser = await chromium.launch({
      executablePath: findChromium(),
      // Reading pixels back moves a GPU canvas to software partway through, so start it there.
      args: [...chromiumArgs, '--disable-accelerated-2d-canvas'],
    });
    console.log(`Headless Chromium ${browser.version()}, ${cpus().length} x ${cpus()[0]?.model}`);

    let passed = true;
    for (const scene of options.scenes) {
      const rows = await measureScene(browser, site.url, scene, options);
      const checks = await checkScene(rows);
      console.log(`\n${formatScene(scene, rows, checks)}`);
      passed &&= checks.every((check) => check.passed);
    }
    return passed;
  } finally {
    await browser?.close();
    await site.close();
  }
}

async function measureScene(browser, url, scene, options) {
  const trials = options.modes.flatMap((mode) =>
    options.engines.map((engine) => ({ scene, engine, mode, rounds: [] })),
  );
  // Engines take turns, in alternating order, so that a busy spell on the machine falls on them all.
  for (let round = 1; round <= options.rounds; round++) {
    for (const trial of round % 2 === 1 ? trials : trials.toReversed()) {
      if (trial.rounds.at(-1)?.skipped) continue;
      process.stderr.write(`${scene}, round ${round}/${options.rounds}, ${trial.engine} (${trial.mode}): `);
      const result = await runTrial(browser, url, trial, options);
      console.error(result.skipped ?? `${percentile(result.times, 50).toFixed(3)} ms`);
      trial.rounds.push(result);
    }
  }
  return trials.map(summarize);
}
