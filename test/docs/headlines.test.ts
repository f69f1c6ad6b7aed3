import { expect, test } from 'vitest';
import { chooseHeadlines } from '../../bench/driver/tables.js';
import { COMPARISONS } from '../../bench/driver/targets.js';

/** The rivals in the README's rows for a scene, in a run that we win against all but some. */
function headlinesOf(scene, mode, winners) {
  const run = COMPARISONS.map((target) => {
    const [rival] = target.rivals;
    return { ours: 'zelkova2d', ...target, rival, value: 1, rivalValue: winners.includes(rival) ? 0.9 : 2 };
  });
  return chooseHeadlines(run)
    .filter((row) => row.scene === scene && row.mode === mode)
    .map(({ rival }) => rival);
}

test.each([
  ['swarm', 'engine', 'phaser-blitter'],
  ['swarm-large', 'gl', 'pixi-particles'],
  ['world', 'gl', 'phaser-gpu'],
])("the README's row for %s (%s) hides no loss to %s", (scene, mode, special) => {
  expect(headlinesOf(scene, mode, [])).not.toContain(special);
  expect(headlinesOf(scene, mode, [special])).toContain(special);
});
