// Runs every trial and prints the report. Progress goes to stderr, so stdout can be saved as Markdown.

import { cpus } from 'node:os';
import { chromium } from 'playwright';
import { chromiumArgs, findChromium } from '../../scripts/browser.js';
import { checkScene } from './checks.js';
import { installPeers, PEER_VERSIONS } from './peers.js';
import { publish } from './publish.js';
import { formatScene } from './report.js';
import { SUBJECT } from './roles.js';
import { formatScale, measureScale } from './scale.js';
import { serveSite } from './site.js';
import { percentile, summarize } from './summary.js';
import { formatTargets, rivalOf } from './targets.js';
import { NOT_IMPLEMENTED, runTrial } from './trial.js';

/** A page that takes longer than this, as one with a huge scene to build does, is not run again. */
const SLOW_PAGE_SECONDS = 8;

/** Resolves to whether every check passed. */
export async function runBenchmark(options) {
  if (options.engines.some((engine) => engine !== SUBJECT && engine !== 'bare')) installPeers();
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

async function measureAll(site, options) {
  const machine = describeMachine(site.browser);
  console.log(machine);

  const scenes = [];
  const details = [];
  function report(section) {
    details.push(section);
    console.log(`\n${section}`);
  }

  let passed = true;
  for (const scene of options.scenes) {
    const rows = await measureScene(site, scene, options);
    const checks = await checkScene(rows);
    scenes.push({ scene, rows });
    report(formatScene(scene, rows, checks));
    passed &&= checks.every((check) => check.passed);
  }

  const scale = options.scale ? await measureScale(site, options) : undefined;
  if (scale) report(formatScale(scale));
  passed &&= !scale?.idleCalls;

  const targets = formatTargets(scenes, scale);
  console.log(`\n### Targets\n\n${targets}`);
  if (options.write) await publish({ machine, targets, details: details.join('\n\n') }, scenes);
  return passed;
}

function describeMachine(browser) {
  const peers = Object.entries(PEER_VERSIONS).map((entry) => entry.join(' '));
  const processor = `${cpus().length} x ${cpus()[0]?.model.trim()}`;
  return `Headless Chromium ${browser.version()} with a software canvas, on ${processor}. Peers: ${peers.join(', ')}.`;
}

async function measureScene(site, scene, options) {
  const trials = options.modes.flatMap((mode) =>
    options.engines.map((engine) => ({ scene, engine, mode, rounds: [] })),
  );
  for (const trial of trials) await runRound(site, trial, options);

  // Rivals take turns, in alternating order, so that a busy spell on the machine falls on both.
  const repeated = worthRepeating(trials);
  for (let round = 2; round <= options.rounds; round++) {
    for (const trial of round % 2 === 1 ? repeated : repeated.toReversed())
      await runRound(site, trial, options);
  }
  return trials.map(summarize).filter((row) => row.skipped !== NOT_IMPLEMENTED);
}

/** zelkova2d's engine time, and both sides of every comparison that a target makes. */
function worthRepeating(trials) {
  const rows = trials.map(summarize);
  return trials.filter(({ scene, engine, mode, rounds: [first] }) => {
    if (first.skipped || first.seconds > SLOW_PAGE_SECONDS) return false;
    const rival = rivalOf(rows, scene, mode);
    return engine === SUBJECT ? mode === 'stubbed' || rival !== undefined : engine === rival?.engine;
  });
}

async function runRound(site, trial, options) {
  const { scene, engine, mode, rounds } = trial;
  process.stderr.write(`${scene}, round ${rounds.length + 1}, ${engine} (${mode}): `);
  const start = performance.now();
  const result = await runTrial(site, trial, options);
  const seconds = (performance.now() - start) / 1000;
  console.error(
    result.skipped ?? `${percentile(result.times, 50).toFixed(3)} ms a frame, in ${seconds.toFixed(1)} s`,
  );
  rounds.push({ ...result, seconds });
}
