import { expect, test } from 'vitest';
import { memoryStats } from 'zelkova2d';
import { startGame } from './player';

test('50 restarts leave no node, timer, action or listener behind, and memory flat', () => {
  const { stage, play, flyLap, wait, waitFor, press, click } = startGame({ dt: 0.1 });
  wait(2);
  const baseline = { ...stage.counts };
  let warmBytes = 0;

  for (let round = 0; round <= 50; round++) {
    play();
    flyLap();
    expect(stage.counts.timers).toBeGreaterThan(baseline.timers);
    waitFor('over');
    if (round === 5) warmBytes = memoryStats().wasmBytes;
  }

  play();
  press('KeyP');
  wait(1);
  click('Quit');
  wait(2);
  expect(stage.counts).toEqual(baseline);
  expect(memoryStats().wasmBytes).toBe(warmBytes);
});
