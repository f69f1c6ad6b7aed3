// What a run is judged by. Each target sets one of our figures against the best of its `rivals`.
//
//   ours         Our entrant, if not plain zelkova2d.
//   figure       Which of a row's figures is compared, if not the median. `phase` narrows both rows to one.
//   against      What differs on the rival's side: its scene, phase or figure.
//   floor, goal  We must be, and hope to be, this many times as fast. With neither, it is only reported.
//   limit        Instead: we take at most this many times as long. With no rivals, it is a number of bytes.
//   note         What to add to the scene's title.
//   quads        Also say how many quads each side sent to the GPU.
//   headline     It also goes in README.md and the chart. So does any loss in the same scene and mode.

import { ADDITIONS, FLIGHT, GRID, NEVER, OURS, SCENES, TRAILING } from './plan.js';

const PEERS = ['phaser', 'pixi', 'konva', 'leafer'];
const SCANNING_PEERS = ['phaser:scan', 'pixi:scan'];
const BARE = ['bare'];
const LEVEL_PHASES = Object.keys(SCENES.level.options.phases);

const inMode = (mode, targets) => targets.map((target) => ({ mode, rivals: PEERS, ...target }));

/** Against other engines. These are the table of docs/performance.md. */
export const COMPARISONS = [
  ...inMode('frame', [
    { scene: 'dressed', floor: 3, goal: 10, headline: true },
    { scene: 'swarm', rivals: BARE, floor: 15, goal: 25 },
    { scene: 'swarm', headline: true },
    { scene: 'swarm-rotated', rivals: BARE, floor: 8, goal: 25 },
    { scene: 'swarm-few', rivals: BARE },
    { scene: 'swarm-faint', rivals: BARE, floor: 3 },
    { scene: 'shooter', floor: 2, headline: true },
    { scene: 'world', rivals: SCANNING_PEERS, floor: 4, headline: true },
    { scene: 'still', rivals: BARE, floor: 12, headline: true },
    { scene: 'still', note: 'close together', ours: `${OURS}:huddled`, rivals: ['leafer:huddled'], floor: 1 },
    { scene: 'particles', floor: 4 },
    { scene: 'skeletons', rivals: ['spine-canvas'], floor: 10, goal: 30 },
    { scene: 'blur', rivals: BARE, floor: 1.5, goal: 4 },
    { scene: 'tiles', floor: 4, headline: true },
  ]),
  ...inMode('engine', [
    { scene: 'swarm', floor: 4, goal: 10, headline: true },
    { scene: 'swarm', rivals: ['phaser-blitter'], floor: 1 },
    { scene: 'ysort', floor: 10, goal: 20 },
    { scene: 'churn', floor: 15, goal: 40 },
    { scene: 'rigs', floor: 3 },
    { scene: 'tweens', floor: 3 },
    { scene: 'bullets', floor: 5 },
    { scene: 'bullets', rivals: [GRID], floor: 1 },
    { scene: 'world', floor: 50, goal: 200 },
    { scene: 'world', rivals: SCANNING_PEERS, floor: 50, goal: 200 },
    ...[...LEVEL_PHASES, 'switch'].map((phase) => ({ scene: 'level', phase, figure: 'worst', floor: 1 })),
  ]),
  ...inMode('gl', [
    { scene: 'dressed', floor: 3, goal: 10, headline: true },
    ...['swarm', 'swarm-large'].flatMap((scene) => [
      { scene, floor: 4, headline: scene === 'swarm-large' },
      { scene, rivals: ['pixi-particles'], floor: 1, goal: 2 },
    ]),
    { scene: 'outlines', floor: 10 },
    { scene: 'few-moving', floor: 2 },
    { scene: 'ysort', floor: 8 },
    { scene: 'churn', floor: 12 },
    { scene: 'rigs', floor: 3 },
    { scene: 'world', rivals: ['pixi:unculled'], goal: 1, quads: true, headline: true },
    { scene: 'world', rivals: ['phaser-gpu'], quads: true },
    { scene: 'tiles', floor: 4 },
    { scene: 'tiles', rivals: ['phaser-gpu'], goal: 1 },
    { scene: 'skeletons', rivals: ['spine-pixi'], floor: 1.2 },
  ]),
  ...inMode('gl-frame', [
    { scene: 'swarm-few', floor: 1 },
    { scene: 'world', rivals: SCANNING_PEERS, floor: 1 },
    { scene: 'tiles', floor: 1 },
  ]),
];

/** The automatic compositor may cost 15% at most, in every scene that is run both ways. */
const NO_HARM = ['frame', 'accelerated'].flatMap((mode) =>
  Object.entries(SCENES).flatMap(([scene, { modes, options }]) =>
    (modes[mode] ?? [])
      .filter((entrant) => entrant.startsWith(NEVER))
      .flatMap((never) => {
        const pair = { scene, mode, ours: never.replace(NEVER, OURS), rivals: [never], limit: 1.15 };
        const pairs = options.rhythm
          ? Object.keys(options.rhythm).map((phase) => ({ ...pair, phase }))
          : [pair];
        return mode === 'frame'
          ? pairs
          : [...pairs, ...pairs.map((each) => ({ ...each, figure: 'mainThread' }))];
      }),
  ),
);

const SMALL = [`${OURS}:small`];
const TILE_LIMITS = [
  { scene: 'tiles', rivals: SMALL, limit: 1.5 },
  { scene: 'tiles-tour', figure: 'worst', rivals: [OURS], against: { figure: 'median' }, limit: 3 },
];
const FAR_LIMITS = [
  ...FLIGHT.zooms.map((zoom) => ({ phase: `zoom ${zoom}`, limit: 3 })),
  { phase: 'zooming out', figure: 'worst', limit: 5 },
].map((limit) => ({
  scene: 'tiles-zoom',
  rivals: [OURS],
  against: { phase: 'zoom 1', figure: 'median' },
  ...limit,
}));
const SIBLING_PHASES = [
  'add all',
  'find each by name',
  'drain by a shared tag',
  'shuffle z and sort',
  'remove in random order',
];

/** Against ourselves, or a number. */
export const LIMITS = [
  ...inMode('frame', [
    ...ADDITIONS.map((name) => ({
      scene: 'dressed',
      ours: `${OURS}:${name}`,
      rivals: [`${OURS}:bare`],
      limit: 1.5,
    })),
    {
      scene: 'stop-start',
      figure: 'worst',
      rivals: [OURS],
      against: { phase: 'moving', figure: 'median' },
      limit: 3,
    },
    { scene: 'outlines', rivals: [`${OURS}:bare`], limit: 1.5 },
    { scene: 'blur', ours: `${OURS}:wide`, rivals: [`${OURS}:narrow`], limit: 1.1 },
    { scene: 'cached', rivals: [`${NEVER}:uncached`], floor: 5 },
    { scene: 'list', rivals: SMALL, limit: 2 },
    ...TILE_LIMITS,
    ...FAR_LIMITS,
  ]),
  ...inMode('gl', [
    ...TILE_LIMITS,
    ...FAR_LIMITS,
    { scene: 'tiles', figure: 'bytesEach', rivals: undefined, limit: 5 },
  ]),
  ...inMode('engine', [
    ...LEVEL_PHASES.map((phase) => ({
      scene: 'level',
      phase,
      figure: 'worst',
      rivals: [OURS],
      against: { scene: 'level-at-once', phase: undefined, figure: 'median' },
      limit: 0.25,
    })),
    { scene: 'world-size', rivals: SMALL, limit: 2 },
    { scene: 'list', rivals: SMALL, limit: 2 },
    { scene: 'hits', rivals: SMALL, limit: 2 },
    ...SIBLING_PHASES.map((phase) => ({ scene: 'siblings', phase, rivals: SMALL, limit: 2 })),
    ...['swarm', 'ysort', 'rigs', 'world', 'tweens'].map((scene) => ({
      scene,
      figure: 'bytesEach',
      rivals: undefined,
      limit: scene === 'tweens' ? 1200 : 480,
    })),
  ]),
  ...['frame', 'gl'].map((mode) => ({ mode, scene: 'dressed', ours: TRAILING, rivals: [OURS], limit: 1.5 })),
  ...['frame', 'gl'].map((mode) => ({ mode, scene: 'views', rivals: [`${OURS}:one`], limit: 2.2 })),
  ...NO_HARM,
];
