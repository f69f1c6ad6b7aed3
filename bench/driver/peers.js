// The peers' packages, which live in bench/'s own package.

import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const BENCH = new URL('../', import.meta.url);

const readJson = (path) => JSON.parse(readFileSync(new URL(path, BENCH), 'utf8'));

/** The exact version of each package, by name. */
export const PEER_VERSIONS = readJson('package.json').dependencies;

function isInstalled([name, version]) {
  const manifest = `node_modules/${name}/package.json`;
  return existsSync(new URL(manifest, BENCH)) && readJson(manifest).version === version;
}

export function installPeers() {
  if (Object.entries(PEER_VERSIONS).every(isInstalled)) return;
  console.error('Installing the engines to compare against.');
  const command = 'npm ci --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error';
  const { status } = spawnSync(command, { cwd: BENCH, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) throw new Error('`npm ci` failed in bench/. `--engine zelkova2d` runs without it.');
}
