// Runs every trial and prints the report. Progress goes to stderr, so stdout can be saved as Markdown.

import { cpus } from 'node:os';
import { chromium } from 'playwright';
import { chromiumArgs, findChromium } from '../../scripts/browser.js';
import { checkScene } from './checks.js';
import { installPeers, PEER_VERSIONS } from './peers.js';
import { planTrials, surveyEngines } from './plan.js';
import { publish } from './publish.js';
import { formatScene } from './report.js';
import { listFailures, newResultsPath, saveResults } from './results.js';
import { isOurs } from './roles.js';
import { formatScale, measureScale } from './scale.js';
import { serveSite } from './site.js';
import { formatTargets } from './targets.js';
import { runTrial } from './trial.js';

/** Resolves to the run's results, which results.js describes. */
export async function runBenchmark(options) {
  if (options.engines.some((engine) => !isOurs(engine) && engine !== 'bare')) installPeers();
  const server = await serveSite({ engines: options.engines, minify: !options.profile });
  let browser;
  try {
    browser = await chromium.launch({
      executablePath: findChromium(),
      // Reading pixels back moves a GPU canvas to software partway through, so start it there.
      args: [...chromiumArgs, '--disable-accelerated-2d-canvas'],
    });
    return await measureAll({ browser, url: server.url }, options);
  } finally {
    await browser?.close();
    await server.close();
  }
}

/** Prints the targets, and publishes if asked. Resolves to whether every check passed. */
export async function conclude(results, options) {
  const failures = listFailures(results, options);
  console.log(`\n### Targets\n\n${formatTargets(results.scenes, results.scale, failures)}`);
  if (options.write) await publish(results, failures);
  return failures.length === 0;
}

async function measureAll(site, options) {
  const machine = describeMachine(site.browser);
  console.log(machine);
  const path = newResultsPath();
  console.error(`Saving the results in ${path}`);

  const survey = await surveyEngines(site, options);
  const failures = survey.flatMap(({ engine, skipped }) => (skipped ? `${engine} starts: ${skipped}` : []));
  const results = { machine, publishable: options.publishable, scenes: [], failures };

  /** A part that fails is left out of the results, which `listFailures` reports. */
  async function attempt(measure) {
    try {
      console.log(`\n${await measure()}`);
    } catch (error) {
      console.error(error);
    }
    saveResults(path, results);
  }

  for (const scene of options.scenes) {
    await attempt(async () => {
      const rows = await measureScene(site, planTrials(scene, survey, options), options);
      const checks = await checkScene(rows);
      results.scenes.push({ scene, rows, checks });
      return rows.length > 0 ? formatScene(scene, rows, checks) : `${scene}: nothing to run.`;
    });
  }
  if (options.scale)
    await attempt(async () => formatScale((results.scale = await measureScale(site, options))));
  return results;
}

function describeMachine(browser) {
  const peers = Object.entries(PEER_VERSIONS).map((entry) => entry.join(' '));
  const processor = `${cpus().length} x ${cpus()[0]?.model.trim()}`;
  return `Headless Chromium ${browser.version()} with a software canvas, on ${processor}. Peers: ${peers.join(', ')}.`;
}

async function measureScene(site, trials, options) {
  const rows = [];
  for (const trial of trials) {
    process.stderr.write(`${trial.scene} (${trial.mode}):`);
    const start = performance.now();
    rows.push(...(await runTrial(site, trial, options)));
    console.error(`, done in ${((performance.now() - start) / 1000).toFixed(1)} s`);
  }
  return rows;
}
