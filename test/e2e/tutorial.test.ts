// Follows the tutorial and the README as a reader would: their code is copied into an empty folder,
// served by Vite and played in Chromium. The page's clock is the test's, so every run is the same.

import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { chromium, type Browser, type Page } from 'playwright';
import { build, preview, type PreviewServer } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { chromiumArgs, findChromium } from '../../scripts/browser.js';
import { codeBlocks, ROOT, TUTORIAL, tutorialSteps } from '../docs/code-blocks.js';

const COLORS = { basket: 0xb5763a, apple: 0xd9382e, sky: 0xbee3f0, gameOver: 0x20402c };
const README_PAGE =
  '<!doctype html><link rel="icon" href="data:,"><body style="margin: 0"><canvas></canvas>' +
  '<script type="module" src="./main.ts"></script>';

let folder: string;
let server: PreviewServer;
let browser: Browser;

function writePage(name: string, html: string, code: string) {
  mkdirSync(join(folder, name));
  writeFileSync(join(folder, name, 'index.html'), html);
  writeFileSync(join(folder, name, 'main.ts'), `${code}\nObject.assign(globalThis, { stage });`);
  return join(folder, name, 'index.html');
}

/** 64 by 32: red on the left, blue on the right. */
function heroPng() {
  const canvas = createCanvas(64, 32);
  const context = canvas.getContext('2d');
  context.fillStyle = '#ff0000';
  context.fillRect(0, 0, 32, 32);
  context.fillStyle = '#0000ff';
  context.fillRect(32, 0, 32, 32);
  return canvas.toBuffer('image/png');
}

beforeAll(async () => {
  folder = realpathSync(mkdtempSync(join(tmpdir(), 'zelkova2d-tutorial-')));
  const html = codeBlocks(TUTORIAL, 'html')[0]!.code;
  const input = tutorialSteps().map((code, index) => writePage(`step-${index + 1}`, html, code));
  input.push(writePage('readme', README_PAGE, codeBlocks('README.md', 'ts')[0]!.code));
  const config = { configFile: false, root: folder, logLevel: 'error' } as const;
  await build({
    ...config,
    resolve: { alias: { zelkova2d: join(ROOT, 'src/index.ts') } },
    build: { rolldownOptions: { input } },
  });
  writeFileSync(join(folder, 'dist/readme/hero.png'), heroPng());
  server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
  browser = await chromium.launch({ executablePath: findChromium(), args: chromiumArgs });
});

afterAll(async () => {
  await browser?.close();
  await server?.close();
  rmSync(folder, { recursive: true, force: true });
});

/** Runs in the page: frames come only from `play`, ten a second, and apples fall in known places. */
function takeOverTimeAndChance() {
  let waiting = new Map<number, FrameRequestCallback>();
  let lastId = 0;
  let now = 0;
  let draws = 0;
  Math.random = () => [0.1, 0.8, 0.35, 0.95, 0.55][draws++ % 5]!;
  globalThis.requestAnimationFrame = (callback) => (waiting.set(++lastId, callback), lastId);
  globalThis.cancelAnimationFrame = (id) => void waiting.delete(id);
  globalThis.play = (seconds) => {
    for (let frame = 0; frame < Math.round(seconds * 10); frame++) {
      const due = waiting;
      waiting = new Map();
      now += 100;
      due.forEach((callback) => callback(now));
    }
  };
}

const play = (page: Page, seconds: number) => page.evaluate((time) => globalThis.play(time), seconds);

async function open(name: string, viewport = { width: 640, height: 480 }) {
  const page = await browser.newPage({ viewport });
  const problems: string[] = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });
  await page.addInitScript(takeOverTimeAndChance);
  await page.goto(`${server.resolvedUrls!.local[0]}${name}/`);
  await expect.poll(() => page.evaluate(() => 'stage' in globalThis), { timeout: 30_000 }).toBe(true);
  await play(page, 0.1);
  return page;
}

/** Takes a screenshot, and returns a function that lists the points of one colour, top row first. */
async function look(page: Page) {
  const image = await loadImage(await page.screenshot());
  const context = createCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  const pixels = new DataView(context.getImageData(0, 0, image.width, image.height).data.buffer);
  return (color: number) => {
    const points: { x: number; y: number }[] = [];
    for (let index = 0; index < image.width * image.height; index++) {
      if (pixels.getUint32(index * 4) >>> 8 !== color) continue;
      points.push({ x: (index % image.width) + 0.5, y: Math.floor(index / image.width) + 0.5 });
    }
    return points;
  };
}

function middle(points: { x: number; y: number }[]) {
  const mean = (axis) => Math.round(points.reduce((sum, point) => sum + point[axis], 0) / points.length);
  return { x: mean('x'), y: mean('y') };
}

const whereIs = async (page: Page, color: number) => middle((await look(page))(color));

/** The text of the labels that are children of the current scene. */
const labels = (page: Page) =>
  page.evaluate(() => globalThis.stage.scene.getChildren().flatMap((child) => child.text ?? []));

test('step 1 draws the basket, scaled to fit the window', async () => {
  const page = await open('step-1', { width: 400, height: 240 });
  const find = await look(page);
  expect(middle(find(COLORS.basket)).x).toBe(200);
  expect(middle(find(COLORS.basket)).y).toBeGreaterThan(205);
  expect(middle(find(COLORS.basket)).y).toBeLessThan(220);
  expect(find(COLORS.sky)[0]!.x).toBeGreaterThanOrEqual(40);
});

test('step 2 moves the basket by pointer and by key', async () => {
  const page = await open('step-2');
  await page.mouse.move(100, 200);
  await play(page, 0.1);
  expect((await whereIs(page, COLORS.basket)).x).toBe(100);
  await page.keyboard.down('ArrowRight');
  await play(page, 0.5);
  await page.keyboard.up('ArrowRight');
  expect((await whereIs(page, COLORS.basket)).x).toBe(400);
  await page.keyboard.down('ArrowLeft');
  await play(page, 1);
  expect((await whereIs(page, COLORS.basket)).x).toBe(50);
});

test('step 3 drops apples', async () => {
  const page = await open('step-3');
  expect((await look(page))(COLORS.apple)).toHaveLength(0);
  await play(page, 2.1);
  const before = await whereIs(page, COLORS.apple);
  await play(page, 0.2);
  expect((await whereIs(page, COLORS.apple)).y).toBeGreaterThan(before.y + 20);
});

test('step 4 counts an apple that is caught, and not one that is missed', async () => {
  const page = await open('step-4');
  await page.mouse.move(104, 200);
  await play(page, 4.8);
  expect(await labels(page)).toEqual(['Score: 1']);
});

test('the finished game is played, lost and played again', async () => {
  const page = await open('step-5');
  const catchLowestApple = async () => {
    await page.mouse.move((await look(page))(COLORS.apple).at(-1)!.x, 200);
    await play(page, 0.8);
  };
  await play(page, 3);
  for (let catches = 0; catches < 3; catches++) await catchLowestApple();
  expect(await labels(page)).toEqual(['Score: 3']);
  // Set TUTORIAL_PICTURE=docs/images/tutorial.png to retake the tutorial's picture.
  if (process.env.TUTORIAL_PICTURE) await page.screenshot({ path: process.env.TUTORIAL_PICTURE });

  await play(page, 2);
  expect(await labels(page)).toEqual(['You caught 3']);
  const find = await look(page);
  expect(find(COLORS.gameOver).length).toBeGreaterThan(250_000);
  expect(find(0xffffff).length).toBeGreaterThan(1000);

  await page.mouse.click(320, 280);
  await play(page, 0.6);
  expect(await labels(page)).toEqual(['Score: 0']);
  await play(page, 2);
  await catchLowestApple();
  await play(page, 0.2);
  expect(await labels(page)).toEqual(['Score: 1']);
});

test("the README's first example shows the hero, turning clockwise", async () => {
  const page = await open('readme');
  let find = await look(page);
  expect(find(0x14281d).length).toBeGreaterThan(640 * 360 - 66 * 34);
  expect(middle(find(0xff0000))).toEqual({ x: 304, y: 180 });
  expect(middle(find(0x0000ff))).toEqual({ x: 336, y: 180 });
  await play(page, 1);
  find = await look(page);
  expect(middle(find(0xff0000))).toEqual({ x: 320, y: 164 });
  expect(middle(find(0x0000ff))).toEqual({ x: 320, y: 196 });
});
