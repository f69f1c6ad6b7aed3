// The short table in README.md.

import { formatTable } from './report.js';
import { BATCHED, PARTIAL_PEER, SUBJECT } from './roles.js';
import { times } from './verdicts.js';
import { FASTEST_PEER, findPair } from './whole-frame-targets.js';

const HEADLINES = [
  { title: '10,000 moving sprites', scene: 'swarm', mode: 'stubbed' },
  { title: '10,000 moving sprites', scene: 'swarm' },
  { title: '10,000 moving sprites in a `SpriteBatchNode`', scene: 'swarm', engine: BATCHED },
  { title: 'Scrolling 200,000 sprites, peers culled by hand', scene: 'world-culled' },
  { title: '20 sprites moving over 10,000 still ones', scene: 'still', rival: PARTIAL_PEER },
  { title: '50,000 particles', scene: 'particles', rival: 'phaser' },
];
const NAMES = { phaser: 'Phaser', pixi: 'PixiJS', konva: 'Konva', leafer: 'leafer-ui' };

const shortTime = ({ median }) => `${Number(median.toPrecision(median < 10 ? 2 : 3))} ms`;

export function formatHeadlines(scenes) {
  const rows = HEADLINES.flatMap((headline) => {
    const pair = findPair(scenes, { engine: SUBJECT, rival: FASTEST_PEER, ...headline });
    if (!pair) return [];
    const { ours, theirs } = pair;
    const { checks } = scenes.find(({ scene }) => scene === headline.scene);
    const caveat = checks.every(({ passed }) => passed) ? '' : ' (a check failed)';
    return [
      [
        headline.title + caveat,
        ours.mode === 'stubbed' ? 'engine time' : 'whole frame',
        shortTime(ours),
        `${NAMES[theirs.engine]}, ${shortTime(theirs)}`,
        times(theirs.median / ours.median),
      ],
    ];
  });
  return [
    formatTable(['Scene', 'Median of', SUBJECT, 'Fastest peer measured', 'Speed-up'], rows),
    'Every engine draws to a software 2D canvas in Chromium; engine time leaves out the canvas. ' +
      '[Performance](docs/performance.md) has the method and every result.',
  ].join('\n\n');
}
