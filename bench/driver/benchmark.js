// Runs every trial and prints the report. Progress goes to stderr, so stdout can be saved as Markdown.

import { mkdirSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright';
import { findChromium } from '../../scripts/browser.js';
import { checkTrial } from './checks.js';
import { MODES } from './modes.js';
import { installPeers, PEER_VERSIONS } from './peers.js';
import { engineOf, isOurs, planTrials, SCENES } from './plan.js';
import { publish } from './publish.js';
import { formatTrial } from './report.js';
import { listFailures, newResultsPath, saveResults } from './results.js';
import { serveSite } from './site.js';
import { runTrial } from './trial.js';
import { formatVerdicts } from './verdicts.js';

/** Resolves to the run's results, which results.js describes. */
export async function runBenchmark(options) {
  const deadline = performance.now() + options.minutes * 60_000;
  const trials = planTrials(options);
  const engines = trials.flatMap(({ entrants }) => entrants.map(engineOf));
  if (engines.some((engine) => !isOurs(engine) && engine !== 'bare')) installPeers();
  const files = [
    ...engines.map((engine) => `engines/${engine}`),
    ...trials.map(({ scene }) => `scenes/${SCENES[scene].file ?? scene}`),
  ];
  const server = await serveSite({ files, source: options.source, minify: !options.profile });
  const path = newResultsPath();
  console.error(`Saving the results in ${path}`);

  const results = { machine: undefined, publishable: options.publishable, trials: [] };
  try {
    for (const trial of trials) {
      if (performance.now() > deadline) break;
      // A trial that fails is left out of the results, which `listFailures` reports.
      await measure({ url: server.url, deadline }, trial, results, options).catch(console.error);
      saveResults(path, results);
    }
  } finally {
    await server.close();
  }
  return results;
}

/** Prints the verdicts, and publishes if asked. Resolves to whether every check passed. */
export async function conclude(results, options) {
  const failures = listFailures(results, planTrials(options));
  console.log(`\n## Targets\n\n${formatVerdicts(results, failures)}`);
  if (options.write) await publish(results, failures);
  return failures.length === 0;
}

/** Each trial has a browser of its own, so that one which crashes takes no other with it. */
async function measure(site, trial, results, options) {
  const { scene, mode } = trial;
  const start = performance.now();
  const browser = await chromium.launch({ executablePath: findChromium(), args: MODES[mode].flags });
  try {
    results.machine ??= describeMachine(browser);
    const rows = await runTrial({ ...site, browser }, trial, options);
    const result = { scene, mode, rows, checks: await checkTrial({ scene, rows }) };
    results.trials.push(result);
    if (options.pictures) savePictures(options.pictures, result);
    console.log(`\n${formatTrial(result)}`);
  } finally {
    await browser.close();
    console.error(`${scene} (${mode}) took ${((performance.now() - start) / 1000).toFixed(1)} s`);
  }
}

function describeMachine(browser) {
  const peers = Object.entries(PEER_VERSIONS).map((entry) => entry.join(' '));
  const processor = `${cpus().length} x ${cpus()[0]?.model.trim()}`;
  return `Headless Chromium ${browser.version()} on ${processor}. Peers: ${peers.join(', ')}.`;
}

function savePictures(folder, { scene, mode, rows }) {
  mkdirSync(folder, { recursive: true });
  for (const { entrant, picture } of rows.filter((row) => row.picture)) {
    const name = `${scene}-${mode}-${entrant.replace(':', '-')}.png`;
    writeFileSync(join(folder, name), picture.split(',')[1], 'base64');
  }
}
