// Installs the development tools unless they already match the lock file, so that every npm script works
// on a fresh clone. It runs before anything is installed, and so imports only from Node.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

function isInstalled([folder, { version, optional }]) {
  const manifest = `${folder}/package.json`;
  // Optional packages are mostly binaries for other platforms.
  return existsSync(manifest) ? readJson(manifest).version === version : optional === true;
}

const locked = Object.entries(readJson('package-lock.json').packages).filter(([folder]) => folder !== '');

if (!locked.every(isInstalled)) {
  console.error('Installing the development tools.');
  // No dependency needs an install script, and this package's own `prepare` would call this file again.
  const command =
    'npm ci --include=dev --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error';
  process.exit(spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] }).status ?? 1);
}
