// Makes a user's project outside the checkout. The package is built from a copy of the sources, which proves
// that it needs no ignored file, and leaves alone the build that other tests are running against.
import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));

// Under a git hook, these would point every git command at the checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^GIT_(DIR|INDEX_FILE|WORK_TREE)$/.test(name)),
);

/** Resolves to the command's output, or rejects with all that it printed. */
export function run(cwd, command, ...args): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(command, args, { cwd, env }, (error, stdout) =>
      error ? reject(new Error(error.message + stdout)) : resolve(stdout),
    );
  });
}

export function npm(cwd, ...args) {
  // npm's own script, where it is known, since on Windows `npm` is a batch file that needs a shell.
  const cli = env.npm_execpath;
  return cli?.endsWith('npm-cli.js') ? run(cwd, process.execPath, cli, ...args) : run(cwd, 'npm', ...args);
}

/** Makes the checkout's copy of a path visible from another folder. */
export function lend(folder, path) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  symlinkSync(join(CHECKOUT, path), join(folder, path), 'junction');
}

/** Commits the working tree, with its uncommitted edits, to a new repository. */
export async function snapshot(folder) {
  const listing = await run(CHECKOUT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of listing.split('\0')) {
    if (file && existsSync(join(CHECKOUT, file))) cpSync(join(CHECKOUT, file), join(folder, file));
  }
  const settings = ['user.name=test', 'user.email=test@example.invalid', 'commit.gpgsign=false'];
  const git = (...args) => run(folder, 'git', ...settings.flatMap((setting) => ['-c', setting]), ...args);
  await git('init');
  await git('add', '.');
  await git('commit', '--quiet', '--no-verify', '--message', 'Snapshot');
}

/** Creates the project in fixtures/, and installs the package into it from a tarball or a git URL. */
export async function createProject(folder, source) {
  cpSync(join(CHECKOUT, 'test/package/fixtures'), folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ private: true, type: 'module' }));
  await npm(folder, 'install', '--prefer-offline', '--no-audit', '--no-fund', source);
  lend(folder, 'node_modules/@napi-rs/canvas');
  lend(folder, 'node_modules/@types/node');
}
