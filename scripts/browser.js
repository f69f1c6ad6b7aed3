// Finds the browsers that the tests and benchmarks drive, and installs Chromium if the machine has none.
import { execFileSync } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, dirname, join } from 'node:path';

const require = createRequire(import.meta.url);

const COMMANDS = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
  'chrome.exe',
];

/** Where Chrome's own installers put it without adding it to PATH. */
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

const DISABLED_FEATURES = [
  // Even headless, each window would spend most of a second loading its address bar.
  ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'WebUIOmniboxFullPopup'],
  // This list replaces Playwright's, so it repeats those that keep the browser off the network.
  [
    'MediaRouter',
    'OptimizationHints',
    'NetworkTimeServiceQuerying',
    'AimEnabled',
    'LensOverlay',
    'Translate',
  ],
].flat();

/** Keeps the browser off the network, and draws in software, WebGL too, so that pixels match across machines. */
export const chromiumArgs = [
  '--disable-gpu',
  '--enable-unsafe-swiftshader',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  `--disable-features=${DISABLED_FEATURES.join()}`,
];

/** The same, but with canvases on SwiftShader, a GPU that Chromium emulates on the processor. */
export const acceleratedArgs = [
  ...chromiumArgs.filter((flag) => flag !== '--disable-gpu'),
  '--use-gl=angle',
  '--use-angle=swiftshader',
  '--ignore-gpu-blocklist',
  '--enable-gpu-rasterization',
];

function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function onPath(commands) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return commands.flatMap((command) => folders.map((folder) => join(folder, command))).find(isProgram);
}

function chosenIn(variable) {
  const chosen = process.env[variable];
  if (!chosen) return undefined;
  if (isProgram(chosen)) return chosen;
  throw new Error(
    `${variable} is "${chosen}", which is not a program. Correct it, or unset it to search PATH.`,
  );
}

function installed() {
  const system = onPath(COMMANDS) ?? USUAL_PLACES.find(isProgram);
  return system ?? [require('playwright').chromium.executablePath()].find(isProgram);
}

function run(command, ...args) {
  // Progress goes to stderr, because a caller's stdout may be a report.
  execFileSync(command, args, {
    stdio: ['ignore', 2, 2],
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
}

function install() {
  if (process.getuid?.() === 0 && onPath(['apt-get'])) {
    console.error("No Chrome or Chromium found: installing Debian's chromium package.");
    run('apt-get', 'update');
    run('apt-get', 'install', '--yes', '--no-install-recommends', 'chromium');
  } else {
    console.error("No Chrome or Chromium found: downloading Playwright's Chromium.");
    const cli = join(dirname(require.resolve('playwright/package.json')), 'cli.js');
    run(process.execPath, cli, 'install', '--no-shell', 'chromium');
  }
}

/**
 * The path of a Chrome or Chromium: the one in CHROME_PATH, else one on the machine, else a newly installed one.
 * @returns {string}
 */
export function findChromium() {
  const found = chosenIn('CHROME_PATH') ?? installed();
  if (found) return found;

  const remedy =
    'Could not install a browser. Install Chrome or Chromium, and put it on PATH or in CHROME_PATH.';
  try {
    install();
  } catch (cause) {
    throw new Error(remedy, { cause });
  }
  const added = installed();
  if (!added) throw new Error(remedy);
  return added;
}

/**
 * The path of a Firefox: the one in FIREFOX_PATH, else the one on PATH.
 * @returns {string}
 */
export function findFirefox() {
  const found = chosenIn('FIREFOX_PATH') ?? onPath(['firefox', 'firefox-esr', 'firefox.exe']);
  if (!found) throw new Error('No Firefox found. Install it, and put it on PATH or in FIREFOX_PATH.');
  return found;
}

/**
 * The path of WebKitGTK's WebDriver.
 * @returns {string}
 */
export function findWebKitDriver() {
  const found = onPath(['WebKitWebDriver']);
  if (found) return found;
  throw new Error('No WebKitWebDriver on PATH. On Debian, install webkit2gtk-driver.');
}
