// Draws every animation of the skeletons in a folder with the library, on each of its three paths, and with Spine's own
// spine-webgl. It exits with 1 if any pair differs. Each skeleton's worst pictures are left in build/spine.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright';
import { build } from 'rolldown';
import { installPeers } from '../bench/driver/peers.js';
import { chromiumArgs, findChromium } from './browser.js';

/** Of the painted pixels. */
const ALLOWED = 0.03;
/** The page answers for this address itself, and no server is started. */
const SITE = 'http://localhost/';

const fromRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const [given, samples = 4] = process.argv.slice(2);
if (!given || !(Number(samples) >= 1)) {
  console.error('Usage: npm run check:spine -- FOLDER [SAMPLES_OF_EACH_ANIMATION]');
  process.exit(2);
}
const folder = resolve(process.env.INIT_CWD ?? '.', given);
const files = readdirSync(folder, { recursive: true }).map((file) => file.replaceAll('\\', '/'));

/** Of the atlases beside a skeleton, the one whose name starts most like its own. */
function atlasOf(skeleton) {
  const likeness = (atlas) => [...atlas].findIndex((letter, i) => letter !== skeleton[i]);
  const beside = files.filter((file) => /\.atlas(\.txt)?$/.test(file) && dirname(file) === dirname(skeleton));
  return beside.toSorted((a, b) => likeness(b) - likeness(a))[0];
}

const skeletons = files.filter((file) => /\.(json|skel(\.bytes)?)$/.test(file) && atlasOf(file)).toSorted();
if (!skeletons.length) {
  console.error(`${folder} has no .json or .skel file with an .atlas beside it.`);
  process.exit(2);
}

installPeers();
const { output } = await build({
  input: fromRoot('scripts/spine/page.js'),
  tsconfig: fromRoot('tsconfig.build.json'),
  resolve: {
    alias: { '@esotericsoftware/spine-webgl': fromRoot('bench/node_modules/@esotericsoftware/spine-webgl') },
  },
  write: false,
  output: { codeSplitting: false },
});
const pictures = fromRoot('build/spine');
rmSync(pictures, { recursive: true, force: true });
mkdirSync(pictures, { recursive: true });

const browser = await chromium.launch({ executablePath: findChromium(), args: chromiumArgs });
try {
  const page = await browser.newPage();
  await page.route('**', (route) => {
    const file = decodeURIComponent(route.request().url().slice(SITE.length));
    if (!file) return route.fulfill({ contentType: 'text/html', body: '' });
    return route.fulfill(files.includes(file) ? { path: join(folder, file) } : { status: 404 });
  });
  await page.goto(SITE);
  await page.addScriptTag({ type: 'module', content: output[0].code });
  await page.waitForFunction(() => globalThis.compare);
  for (const skeleton of skeletons) {
    const job = { skeleton, atlas: atlasOf(skeleton), samples: Number(samples) };
    const { error, poses, worst } = await page.evaluate((each) => globalThis.compare(each), job);
    console.log(`${skeleton}: ${error ?? `${poses} poses`}`);
    if (error) process.exitCode = 1;
    for (const { path, share, pose, ours, theirs } of worst ?? []) {
      console.log(`  ${path.padEnd(10)} at worst ${(share * 100).toFixed(2)}% differs, in ${pose}`);
      if (share > ALLOWED) process.exitCode = 1;
      for (const [whose, url] of Object.entries({ ours, theirs }))
        writeFileSync(
          join(pictures, `${basename(skeleton)}-${path}-${whose}.png`),
          url.split(',')[1],
          'base64',
        );
    }
  }
} finally {
  await browser.close();
}
