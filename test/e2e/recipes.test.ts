// Runs the code of docs/recipes.md in Chromium, with the real libraries.
import { join } from 'node:path';
import { chromium, type Browser } from 'playwright';
import { build } from 'rolldown';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { chromiumArgs, findChromium } from '../../scripts/browser.js';
import { png, serve } from '../assets/loader-site.js';
import { codeBlocks, ROOT } from '../docs/code-blocks.js';

const [SOUND, PHYSICS, REACT] = codeBlocks('docs/recipes.md', 'ts').map(({ code }) => code);

/** What the first two recipes take as given. */
const GAME = `
  import * as library from 'zelkova2d';
  const stage = new library.Stage({ canvas: document.body.appendChild(document.createElement('canvas')) });
  const texture = await library.Texture.load('hero.png');
  const hero = stage.root.addChild(new library.Sprite(texture));
`;

let browser: Browser;
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: findChromium(), args: chromiumArgs });
});
afterAll(() => browser?.close());

/** A tenth of a second of 8-bit silence. */
function wav() {
  const file = Buffer.alloc(844, 128);
  file.write('RIFF....WAVEfmt ');
  file.write('data', 36);
  const words = { 4: 836, 16: 16, 20: 0x10001, 24: 8000, 28: 8000, 32: 0x80001, 40: 800 };
  for (const [at, word] of Object.entries(words)) file.writeUint32LE(word, Number(at));
  return file;
}

/** The names in `shared` become the page's globals. */
async function run(code: string, shared: string) {
  const input = join(ROOT, 'recipe.ts');
  const source = `${code}\nObject.assign(globalThis, { ${shared}, isReady: true });`;
  const { output } = await build({
    input,
    plugins: [
      {
        name: 'recipe',
        resolveId: (id) => (id === input ? id : null),
        load: (id) => (id === input ? source : null),
      },
    ],
    resolve: { alias: { zelkova2d: join(ROOT, 'src/index.ts') } },
    // Strict mode only acts in React's development build.
    transform: { define: { 'process.env.NODE_ENV': '"development"' } },
    output: { codeSplitting: false },
    write: false,
  });
  const { url } = await serve({
    '': '<!doctype html><link rel="icon" href="data:,"><body style="margin: 0"><div id="app"></div>',
    'hero.png': png(40, 40),
    'sounds/jump.wav': wav(),
  });
  const page = await browser.newPage({ deviceScaleFactor: 2 });
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });
  await page.goto(url(''));
  await page.addScriptTag({ type: 'module', content: output[0].code });
  await page.waitForFunction('globalThis.isReady');
  return page;
}

test('a sound loads, and plays when its sprite is pressed', async () => {
  const page = await run(
    `${GAME}${SOUND}\nconst plays = []; jump.on('play', (id) => plays.push(id));`,
    'jump, plays',
  );
  expect(await page.evaluate('[jump.duration(), plays.length]')).toEqual([expect.closeTo(0.1), 0]);
  await page.mouse.click(5, 145);
  await expect.poll(() => page.evaluate('plays.length'), { timeout: 30_000 }).toBe(1);
});

test('a crate falls, tips onto its nearest side, and rests on the ground', async () => {
  const page = await run(GAME + PHYSICS, 'stage, crate');
  const [y, rotation] = await page.evaluate(() => {
    for (let frame = 0; frame < 300; frame++) stage.step(1 / 60);
    return [crate.y, crate.rotation];
  });
  expect(Math.abs(y - 20)).toBeLessThan(1);
  expect(Math.abs(rotation - 90)).toBeLessThan(1);
});

test('React mounts a stage twice in strict mode, which then draws at its own size', async () => {
  const count = `const disposed = []; const { dispose } = Stage.prototype;
    Stage.prototype.dispose = function () { disposed.push(this); dispose.call(this); };`;
  const page = await run(REACT + count, 'root, disposed');
  // The picture's mark is 2 units from its top left.
  const opacity = "document.querySelector('canvas')?.getContext('2d').getImageData(284, 204, 1, 1).data[3]";
  await expect.poll(() => page.evaluate(opacity), { timeout: 30_000 }).toBe(255);
  expect(await page.locator('canvas').boundingBox()).toMatchObject({ width: 320, height: 240 });
  expect(await page.evaluate('[disposed.length, root.unmount(), disposed.length]')).toEqual([
    1,
    undefined,
    2,
  ]);
});
