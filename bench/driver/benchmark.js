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
import { formatTargets } from './targets.js';
import { runTrial } from './trial.js';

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
  const rows = [];
  for (const mode of options.modes) {
    process.stderr.write(`${scene} (${mode}):`);
    const start = performance.now();
    rows.push(...(await runTrial(site, { scene, mode }, options)));
    console.error(`, done in ${((performance.now() - start) / 1000).toFixed(1)} s`);
  }
  return rows;
}
