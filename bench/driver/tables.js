// The tables for readers: every comparison for docs/performance.md, and the headlines for README.md.

import { MODES } from './modes.js';
import { SCENES } from './plan.js';
import { formatTable, twoDigits } from './report.js';
import { findFigures, findTrial } from './results.js';
import { COMPARISONS } from './targets.js';
import { measureTargets, times } from './verdicts.js';

const NAMES = {
  bare: 'a bare loop',
  konva: 'Konva',
  leafer: 'leafer-ui',
  phaser: 'Phaser',
  'phaser-blitter': "Phaser's Blitter",
  'phaser-gpu': "Phaser's GPU layer",
  pixi: 'PixiJS',
  'pixi-particles': "PixiJS's ParticleContainer",
  'spine-canvas': 'spine-canvas',
  'spine-pixi': 'spine-pixi-v8',
  'zelkova2d-grid': 'a grid written for the scene',
};
const VARIANTS = { scan: 'culled by hand', unculled: 'not culled' };

function nameOf(entrant) {
  const [engine, variant] = entrant.split(':');
  return [NAMES[engine], VARIANTS[variant]].filter(Boolean).join(', ');
}

function countQuads(results, comparison) {
  const [ours, theirs] = [comparison.ours, comparison.rival].map((entrant) =>
    twoDigits(findFigures(results, { ...comparison, entrant }).drawnPerFrame),
  );
  return `we send ${ours} quads and it sends ${theirs}`;
}

/** Each comparison that the run has figures for, with its `title` and its rival's `name` in a reader's words. */
export function describeComparisons(results) {
  return measureTargets(results, COMPARISONS).map((comparison) => {
    const { scene, note, phase, figure, rival, quads } = comparison;
    const { checks } = findTrial(results.trials, comparison);
    const parts = [
      SCENES[scene].title,
      note,
      phase,
      figure === 'worst' && 'worst frame',
      quads && countQuads(results, comparison),
    ];
    const caveat = checks.every(({ passed }) => passed) ? '' : ' (a check failed)';
    return { ...comparison, title: parts.filter(Boolean).join(', ') + caveat, name: nameOf(rival) };
  });
}

export function formatComparisons(comparisons) {
  const rows = comparisons.map(({ title, mode, name, value, rivalValue }) => [
    title,
    MODES[mode].title,
    name,
    twoDigits(rivalValue),
    twoDigits(value),
    rivalValue >= value ? times(rivalValue / value) : `**${times(rivalValue / value)}, a loss**`,
  ]);
  return formatTable(['Scene', 'Measure', 'Against', 'Its ms', 'Our ms', 'Speed-up'], rows, 3);
}

/** The headlines in the order of the scenes, each followed by any rival that beats the same code in the same trial. */
export function chooseHeadlines(comparisons) {
  const scenes = Object.keys(SCENES);
  const lossesBeside = ({ scene, mode, ours }) =>
    comparisons.filter(
      (other) =>
        !other.headline &&
        other.scene === scene &&
        other.mode === mode &&
        other.ours === ours &&
        other.rivalValue < other.value,
    );
  return comparisons
    .filter(({ headline }) => headline)
    .toSorted((a, b) => scenes.indexOf(a.scene) - scenes.indexOf(b.scene))
    .flatMap((headline) => [headline, ...lossesBeside(headline)]);
}

export function formatHeadlines(comparisons) {
  return [
    formatComparisons(chooseHeadlines(comparisons)),
    'Medians in Chromium, against a bare `drawImage` loop or the fastest general scene graph measured. Where a peer has a ' +
      'special container that beats us in one of these rows, that is a row too. Whole frames are on a ' +
      'software canvas; engine time and WebGL leave out the filling of pixels. **No hardware GPU was measured.** ' +
      '[Performance](docs/performance.md) has the method and every result, losses included.',
  ].join('\n\n');
}
