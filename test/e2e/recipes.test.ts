// Runs the code of docs/recipes.md in Chromium, with the real libraries.
import { join } from 'node:path';
import { chromium, type Browser } from 'playwright';
import { build } from 'rolldown';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { chromiumArgs, findChromium } from '../../scripts/browser.js';
import { png, serve } from '../assets/loader-site.js';
import { codeBlocks, ROOT } from '../docs/code-blocks.js';

const [SOUND, MUSIC, EFFECTS, SAVING, PHYSICS, REACT] = codeBlocks('docs/recipes.md', 'ts').map(
  ({ code }) => code,
);

/** What the recipes take as given. */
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
    '': '<!doctype html><link rel="icon" href="data:,"><body style="margin: 0"><div id="app"></div><script type="module" src="recipe.js"></script>',
    'recipe.js': (response) => response.setHeader('content-type', 'text/javascript').end(output[0].code),
    'hero.png': png(40, 40),
    'sounds/hit.wav': wav(),
    'sounds/calm.wav': wav(),
    'sounds/battle.wav': wav(),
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
  await page.waitForFunction('globalThis.isReady');
  return page;
}

test('music changes with a fade, and a crowd of hits sounds once', async () => {
  const game = `const plays = [];
    for (const [name, sound] of Object.entries({ hit, calm, battle })) sound.on('play', (id) => plays.push([name, id]));
    const hitMany = () => Array.from({ length: 100 }, () => playEffect(hit));
    const countOf = (name) => new Set(plays.filter((play) => play[0] === name).map((play) => play[1])).size;
    const volumesOf = (sound) => [...new Set(plays.map((play) => play[1]))].filter((id) => sound.playing(id)).map((id) => sound.volume(id));
    hero.on('pointerdown', () => [calm, calm].forEach(playMusic));`;
  const page = await run(
    GAME + SOUND + (MUSIC + EFFECTS).replaceAll(/^import type .*/gm, '') + game,
    'hit, calm, battle, playMusic, hitMany, countOf, volumesOf',
  );
  const eventually = (code) => expect.poll(() => page.evaluate(code), { timeout: 30_000 });
  expect(await page.evaluate('[hit.duration(), countOf("calm")]')).toEqual([expect.closeTo(0.1), 0]);
  await page.mouse.click(5, 145);
  await eventually('[countOf("calm"), volumesOf(calm)]').toEqual([1, [1]]);

  // The second change comes while the first track is still fading out.
  await page.evaluate('playMusic(battle), setTimeout(() => playMusic(calm), 200)');
  await eventually('[countOf("calm"), volumesOf(calm), volumesOf(battle)]').toEqual([2, [1], []]);

  // The clock is set by hand, as a busy machine could pause between two hits.
  await page.evaluate('for (const now of [0, 59, 60]) (performance.now = () => now), hitMany()');
  await eventually('countOf("hit")').toBe(2);
});

test('a game is saved as its page goes, and a damaged save starts a new one', async () => {
  const page = await run(GAME + SAVING, 'hero, progress');
  async function reloadAfter(code) {
    await page.evaluate(code);
    await page.reload();
    await page.waitForFunction('globalThis.isReady');
    return page.evaluate('[progress.coins, hero.x]');
  }
  expect(await reloadAfter('progress.coins += 7, hero.x += 10')).toEqual([7, 170]);
  const damage = `document.addEventListener('visibilitychange', () => localStorage.setItem(localStorage.key(0), '{'))`;
  expect(await reloadAfter(damage)).toEqual([0, 160]);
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
