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
import { findTrial, isFinished, listFailures, newResultsPath, saveResults } from './results.js';
import { serveSite } from './site.js';
import { runTrial } from './trial.js';
import { formatVerdicts } from './verdicts.js';

/** Resolves to the run's results, which results.js describes. Trials that `earlier` results finished are kept. */
export async function runBenchmark(options, earlier) {
  const deadline = performance.now() + options.minutes * 60_000;
  const kept = earlier?.trials.filter(isFinished) ?? [];
  const trials = planTrials(options).filter((trial) => !findTrial(kept, trial));
  const engines = trials.flatMap(({ entrants }) => entrants.map(engineOf));
  if (engines.some((engine) => !isOurs(engine) && engine !== 'bare')) installPeers();
  const files = [
    ...engines.map((engine) => `engines/${engine}`),
    ...trials.map(({ scene }) => `scenes/${SCENES[scene].file ?? scene}`),
  ];
  const server = await serveSite({ files, source: options.source, minify: !options.profile });
  const path = newResultsPath();
  console.error(`Saving the results in ${path}`);

  const results = { machine: earlier?.machine, publishable: options.publishable, trials: kept };
  saveResults(path, results);
  const browsers = new Browsers();
  try {
    for (const trial of trials) {
      if (performance.now() > deadline) break;
      try {
        const browser = await browsers.open(MODES[trial.mode].flags);
        results.machine ??= describeMachine(browser);
        const result = await measure({ browser, url: server.url, deadline }, trial, options);
        results.trials.push(result);
        saveResults(path, results);
        if (!isFinished(result)) await browsers.close();
      } catch (error) {
        // The trial is left out of the results, which `listFailures` reports.
        console.error(error);
        await browsers.close();
      }
    }
  } finally {
    await browsers.close();
    await server.close();
  }
  if (!trials.every((trial) => findTrial(results.trials.filter(isFinished), trial)))
    console.error(`To measure what did not finish, run this again with --resume ${path}`);
  return results;
}

/** Trials share a browser while they need the same flags. After a failure it is closed, in case it was the cause. */
class Browsers {
  async open(flags) {
    if (flags !== this.flags) {
      await this.close();
      this.browser = await chromium.launch({ executablePath: findChromium(), args: flags });
      this.flags = flags;
    }
    return this.browser;
  }

  async close() {
    this.flags = undefined;
    await this.browser?.close();
  }
}

/** Prints the verdicts, and publishes if asked. Resolves to whether every check passed. */
export async function conclude(results, options) {
  const failures = listFailures(results, planTrials(options));
  console.log(`\n## Targets\n\n${formatVerdicts(results, failures)}`);
  if (options.write) await publish(results, failures);
  return failures.length === 0;
}

async function measure(site, trial, options) {
  const { scene, mode } = trial;
  const start = performance.now();
  const rows = await runTrial(site, trial, options);
  const result = { scene, mode, rows, checks: await checkTrial({ scene, rows }) };
  if (options.pictures) savePictures(options.pictures, result);
  console.log(`\n${formatTrial(result)}`);
  console.error(`${scene} (${mode}) took ${((performance.now() - start) / 1000).toFixed(1)} s`);
  return result;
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
