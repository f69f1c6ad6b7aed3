import { expect, test } from 'vitest';
import { memoryStats } from 'zelkova2d';
import { startGame } from './player';

test('50 restarts leave no node, timer, action or listener behind, and memory flat', () => {
  const { stage, play, flyLap, wait, waitFor, press, click } = startGame({ dt: 0.1 });
  wait(2);
  const baseline = { ...stage.counts };

  function loseThenQuit(rounds) {
    for (let round = 0; round < rounds; round++) {
      play();
      flyLap();
      expect(stage.counts.timers).toBeGreaterThan(baseline.timers);
      waitFor('over');
    }
    play();
    press('KeyP');
    wait(1);
    click('Quit');
    wait(2);
  }

  // Memory grows to fit the busiest frame, so every screen and transition is shown several times first.
  for (const rounds of [1, 10, 10]) loseThenQuit(rounds);
  const warmBytes = memoryStats().wasmBytes;
  for (let visit = 0; visit < 5; visit++) {
    loseThenQuit(10);
    expect(stage.counts).toEqual(baseline);
    expect(memoryStats().wasmBytes).toBe(warmBytes);
  }
});
