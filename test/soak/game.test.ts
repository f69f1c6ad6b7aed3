// `npm run test:soak` runs this at full length, and `npm test` at a tenth of it.

import { getHeapSpaceStatistics } from 'node:v8';
import { expect, test } from 'vitest';
import { memoryStats } from 'zelkova2d';
import { validateCore } from '../../src/core/diagnostics';
import { startGame } from '../game/player';
import { randomPlayer } from './random-player';

const IS_FULL = process.env.npm_lifecycle_event === 'test:soak';
const FRAMES = IS_FULL ? 200_000 : 20_000;
const LEGS = 10;
const WARM_UP_LEGS = 5;
const VALIDATE_EVERY = 500;
const SEED = 1;
const HOUR = 3_600_000;
/** The heap of a program that leaks nothing still wanders, as the engine compiles and drops code. */
const HEAP_SLACK = 512 * 1024;
const SCREEN_CHANGES = [
  'title to playing',
  'playing to paused',
  'paused to playing',
  'paused to title',
  'playing to over',
  'over to playing',
];

/** What is still reachable on the JavaScript heap, without machine code. */
async function liveHeapBytes() {
  for (let pass = 0; pass < 2; pass++) {
    await new Promise((resolve) => setTimeout(resolve));
    globalThis.gc();
  }
  return getHeapSpaceStatistics()
    .filter((space) => !space.space_name.startsWith('code'))
    .reduce((bytes, space) => bytes + space.space_used_size, 0);
}

/** Plays on until it can quit, so that every measurement is of the same screen. */
function quitToTitle({ game, wait, press, click }) {
  for (let tries = 0; tries < 20; tries++) {
    wait(2);
    if (game.screen === 'title') return;
    if (game.screen === 'over') press('Enter');
    else if (game.screen === 'playing') game.pause();
    else click('Quit');
  }
  expect.unreachable(`stuck on the screen "${game.screen}"`);
}

test(`${FRAMES} frames of random play keep memory flat and the core valid`, { timeout: HOUR }, async () => {
  const player = startGame({ seed: SEED });
  const { stage, game } = player;
  const { playFrame, letGo } = randomPlayer(player, SEED);
  player.wait(2);
  const countsAtTitle = { ...stage.counts };
  const changes = {};
  const samples = [];

  for (let leg = 0; leg < LEGS; leg++) {
    for (let frame = 1; frame <= FRAMES / LEGS; frame++) {
      const from = game.screen;
      playFrame();
      const change = `${from} to ${game.screen}`;
      if (game.screen !== from) changes[change] = (changes[change] ?? 0) + 1;
      if (frame % VALIDATE_EVERY === 0) validateCore();
    }
    letGo();
    quitToTitle(player);
    validateCore();
    expect(stage.counts).toEqual(countsAtTitle);
    // Removed trees stay reachable for a while, so a varying number of them would be measured.
    for (let frame = 0; frame < 200; frame++) stage.render();
    const heapBytes = await liveHeapBytes();
    const { wasmBytes, capacity } = memoryStats();
    samples.push({ wasmBytes, capacity, heapBytes });
    if (IS_FULL) console.log(`${((leg + 1) * FRAMES) / LEGS} frames:`, samples[leg]);
  }
  if (IS_FULL) console.log(changes);

  expect(Object.keys(changes)).toEqual(expect.arrayContaining(SCREEN_CHANGES));
  const [warm, ...later] = samples.slice(WARM_UP_LEGS - 1);
  for (const { wasmBytes, capacity, heapBytes } of later) {
    expect({ wasmBytes, capacity }).toEqual({ wasmBytes: warm.wasmBytes, capacity: warm.capacity });
    expect(heapBytes - warm.heapBytes).toBeLessThan(HEAP_SLACK);
  }
});
