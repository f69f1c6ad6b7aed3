// Every scene, and who runs it in each mode of modes.js.
//
// An entrant is a file in engines/, or `ENGINE:VARIANT` to run it with one of the scene's `variants` as well.
//
//   file         The scene's file in scenes/, if not of the same name.
//   options      What that file is given.
//   thinned      What replaces those options on an accelerated canvas, whose emulated GPU needs a second for a crowd.
//   steady       Frames create nothing, so any garbage or WASM growth is the engine's own.
//   weighed      With stubs, also measure our memory. Given the options, this says how many things share it.
//   frames       Time exactly this many frames, in one run.
//   cold         Time from the first frame on, with no warm-up.
//   repeats      Pool the frames of this many fresh pages.
//   picture      The `frame` to compare (2), and the `tolerance` of checks.js. `false` if nothing is drawn.
//   ownPicture   In a variant's options: compare its picture only with that variant's.

export const OURS = 'zelkova2d';
export const NEVER = 'zelkova2d-never';
export const GRID = 'zelkova2d-grid';

export const engineOf = (entrant) => entrant.split(':')[0];
export const isOurs = (entrant) => entrant.startsWith(OURS);

const PEERS = ['phaser', 'pixi'];
/** The automatic compositor against none, on both kinds of canvas. `others` join on the software one. */
const bothWays = (...others) => ({ frame: [...others, OURS, NEVER], accelerated: [OURS, NEVER] });
const eachSprite = ({ sprites }) => sprites;
const CROWD = { sprites: 10_000 };
const FEW = { sprites: 1000 };
/** The menu and what follows the level both outlast the 180 frames after which zelkova2d lets go of a tree. */
const LEVEL = { sprites: 100_000, phases: { build: 250, play: 100, menu: 200, zoom: 60, 'play on': 450 } };
const SWITCHES = 4;
export const FLIGHT = { side: 1000, frames: { stop: 60, out: 120 }, zooms: [0.1, 0.3, 0.6, 0.75] };

export const ADDITIONS = ['bars', 'tags', 'shadows', 'numbers'];
const wearing = (...additions) => ({ wearing: additions, ownPicture: true });
const PARTLY_DRESSED = ['bare', ...ADDITIONS].map((variant) => `${OURS}:${variant}`);
export const TRAILING = `${OURS}:trails`;

export const SCENES = {
  dressed: {
    title: 'A crowd of 3,000 with bars, name tags, shadows and damage numbers',
    options: { sprites: 3000, wearing: ADDITIONS },
    thinned: { sprites: 300 },
    variants: {
      bare: wearing(),
      trails: wearing(...ADDITIONS, 'trails'),
      ...Object.fromEntries(ADDITIONS.map((name) => [name, wearing(name)])),
    },
    // The peers' bitmap fonts are softer than a label, and space and outline each letter alone. That changes under 3%
    // of the pixels, where leaving the crowd bare changes over 6%.
    picture: { tolerance: 0.04 },
    modes: { gl: [...PEERS, OURS, TRAILING], ...bothWays(...PEERS, ...PARTLY_DRESSED, TRAILING) },
  },
  outlines: {
    title: '200 outlined sprites in a crowd of 3,000',
    file: 'dressed',
    options: { sprites: 3000, wearing: ['outlines'] },
    variants: { bare: wearing() },
    steady: true,
    modes: { gl: ['pixi', OURS], frame: [OURS, `${OURS}:bare`] },
  },
  blur: {
    title: 'A live blur over the whole view',
    // Few sprites, so that it is the blur that is timed.
    options: { sprites: 20, deviation: 8 },
    variants: { narrow: { deviation: 3, ownPicture: true }, wide: { deviation: 30, ownPicture: true } },
    modes: { frame: ['bare', OURS, `${OURS}:narrow`, `${OURS}:wide`] },
  },
  views: {
    title: 'A crowd of 3,000 on a split screen',
    options: { sprites: 3000, views: 2 },
    variants: { one: { views: 1, ownPicture: true } },
    modes: { frame: [OURS, `${OURS}:one`], gl: [OURS, `${OURS}:one`] },
  },
  swarm: {
    title: '10,000 moving sprites',
    options: CROWD,
    thinned: FEW,
    steady: true,
    weighed: eachSprite,
    modes: {
      engine: [...PEERS, 'phaser-blitter', OURS],
      gl: [...PEERS, 'pixi-particles', OURS],
      ...bothWays('bare', ...PEERS),
    },
  },
  'swarm-large': {
    title: '100,000 moving sprites',
    file: 'swarm',
    options: { sprites: 100_000 },
    // An emulated GPU takes many seconds over one frame, and `swarm` checks the same code.
    picture: false,
    modes: { gl: [...PEERS, 'pixi-particles', OURS] },
  },
  'few-moving': {
    title: '20 of 100,000 visible sprites moving',
    options: { sprites: 100_000 },
    steady: true,
    // As in `swarm-large`.
    picture: false,
    modes: { gl: ['pixi', OURS] },
  },
  'swarm-rotated': {
    title: '10,000 moving, turning sprites',
    file: 'swarm',
    options: { ...CROWD, turning: true },
    thinned: FEW,
    modes: bothWays('bare'),
  },
  'swarm-few': {
    title: '1,000 moving sprites',
    file: 'swarm',
    options: FEW,
    modes: { frame: ['bare', OURS, NEVER], 'gl-frame': [...PEERS, OURS] },
  },
  'swarm-faint': {
    title: '2,000 half-transparent sprites at pixel ratio 2',
    file: 'swarm',
    options: { sprites: 2000, opacity: 0.5 },
    thinned: { sprites: 200 },
    pixelRatio: 2,
    modes: bothWays('bare'),
  },
  ysort: {
    title: '10,000 sprites sorted by y',
    file: 'swarm',
    options: { ...CROWD, sorted: true },
    steady: true,
    weighed: eachSprite,
    // From the second frame on, engines break ties in z by different rules.
    picture: { frame: 1 },
    modes: { engine: [...PEERS, OURS], gl: [...PEERS, OURS] },
  },
  churn: {
    title: '500 of 10,000 sprites replaced each frame',
    options: CROWD,
    modes: { engine: [...PEERS, OURS], gl: [...PEERS, OURS] },
  },
  rigs: {
    title: '1,000 rigs of ten turning parts',
    options: CROWD,
    steady: true,
    weighed: eachSprite,
    modes: { engine: [...PEERS, OURS], gl: [...PEERS, OURS] },
  },
  tweens: {
    title: '10,000 tweens',
    options: CROWD,
    steady: true,
    weighed: eachSprite,
    modes: { engine: ['phaser', OURS] },
  },
  bullets: {
    title: '1,000 bullets against 10,000 moving enemies',
    options: { bullets: 1000, enemies: 10_000 },
    steady: true,
    picture: false,
    modes: { engine: ['phaser', GRID, OURS] },
  },
  world: {
    title: 'Scrolling 200,000 sprites',
    options: { sprites: 200_000, culling: 'own' },
    variants: { scan: { culling: 'scan' }, unculled: { culling: 'none' } },
    steady: true,
    weighed: eachSprite,
    modes: {
      engine: ['phaser', 'phaser:scan', 'pixi:scan', OURS],
      gl: ['pixi:unculled', 'phaser-gpu', OURS],
      'gl-frame': ['phaser:scan', 'pixi:scan', OURS],
      ...bothWays('phaser:scan', 'pixi:scan'),
    },
  },
  still: {
    title: '20 sprites moving over 10,000 still ones',
    options: CROWD,
    thinned: FEW,
    // leafer-ui repaints one box around all that changed, so it does best when the changes are close together.
    variants: { huddled: { huddle: 160, ownPicture: true } },
    // The movers are so small a part of the picture that the usual check would pass if they stood still.
    picture: { frame: 5, tolerance: 0.0005 },
    modes: bothWays('bare', 'leafer:huddled', `${OURS}:huddled`),
  },
  'stop-start': {
    title: '10,000 sprites that stop and start',
    file: 'still',
    options: { ...CROWD, rhythm: { moving: 10, stopped: 40 } },
    thinned: FEW,
    frames: 150,
    modes: bothWays(),
  },
  shooter: {
    title: 'A shooter: background, 200 sprites, glows, HUD',
    options: { sprites: 200 },
    modes: bothWays('bare', ...PEERS, 'konva', 'leafer'),
  },
  particles: {
    title: '20,000 particles',
    options: { sprites: 20_000 },
    thinned: { sprites: 1200 },
    // Each engine draws its own random numbers.
    picture: { frame: 1, onAverage: true },
    modes: bothWays('phaser'),
  },
  skeletons: {
    title: '20 Spine skeletons of 750 triangles',
    options: { count: 20 },
    // spine-canvas leaves a seam along the edge of every triangle.
    picture: { tolerance: 0.05 },
    modes: { frame: ['spine-canvas', OURS], gl: ['spine-pixi', OURS] },
  },
  tiles: {
    title: 'Scrolling a 1,000 x 1,000 map of four layers',
    options: { side: 1000 },
    variants: { small: { side: 100, ownPicture: true } },
    weighed: ({ side }) => 4 * side ** 2,
    modes: {
      gl: ['phaser', 'phaser-gpu', OURS, `${OURS}:small`],
      'gl-frame': ['phaser', OURS],
      ...bothWays('phaser', `${OURS}:small`),
    },
  },
  // The first frame of each turn meets cold caches, so the worst frame is taken from one unbroken run.
  'tiles-tour': {
    title: 'Scrolling the same map for four seconds on end',
    file: 'tiles',
    options: { side: 1000 },
    frames: 240,
    modes: { frame: [OURS], gl: [OURS] },
  },
  'tiles-zoom': {
    title: 'Zooming out from the same map, and scrolling it from afar',
    options: FLIGHT,
    frames: FLIGHT.frames.out + FLIGHT.frames.stop * (FLIGHT.zooms.length + 2),
    cold: true,
    modes: { frame: [OURS], gl: [OURS] },
  },
  cached: {
    title: 'Scrolling a cached subtree of 3,000 sprites',
    options: { sprites: 3000, cached: true },
    variants: { uncached: { cached: false } },
    // A cached picture moves by whole pixels, and by this frame so has the scene.
    picture: { frame: 3 },
    modes: bothWays(`${NEVER}:uncached`, `${OURS}:uncached`),
  },
  list: {
    title: 'Scrolling a list of 10,000 buttons',
    options: { rows: 10_000 },
    variants: { small: { rows: 100, ownPicture: true } },
    modes: { engine: [OURS, `${OURS}:small`], ...bothWays(`${OURS}:small`) },
  },
  level: {
    title: "A level's life",
    options: LEVEL,
    frames: Object.values(LEVEL.phases).reduce((sum, frames) => sum + frames, SWITCHES),
    cold: true,
    picture: { frame: LEVEL.phases.build + 5 },
    modes: { engine: [...PEERS, OURS] },
  },
  'level-at-once': {
    title: 'Building a level of 100,000 in one go',
    options: LEVEL,
    frames: 1,
    cold: true,
    repeats: 3,
    picture: false,
    modes: { engine: [OURS] },
  },
  'world-size': {
    title: 'Scrolling 1,000,000 sprites, of which 1,000 walk under ySort',
    file: 'world',
    options: { sprites: 1_000_000, walkers: 1000 },
    variants: { small: { sprites: 100_000, ownPicture: true } },
    modes: { engine: [OURS, `${OURS}:small`] },
  },
  hits: {
    title: '1,000 hit tests among 1,000,000 sprites',
    options: { sprites: 1_000_000 },
    variants: { small: { sprites: 20_000, ownPicture: true } },
    modes: { engine: [OURS, `${OURS}:small`] },
  },
  siblings: {
    title: 'Editing 100,000 siblings',
    options: { nodes: 100_000, family: 100_000 },
    variants: { small: { family: 10_000 } },
    frames: 180,
    picture: false,
    modes: { engine: [OURS, `${OURS}:small`] },
  },
};

/** What an entrant's scene is given. */
export function optionsOf({ scene, mode, entrant }) {
  const { options, thinned, variants } = SCENES[scene];
  return { ...options, ...(mode === 'accelerated' && thinned), ...variants?.[entrant.split(':')[1]] };
}

/** A list of `{ scene, mode, entrants }`. Given `entrants`, they stand in for the plan's in every trial. */
export function planTrials({ scenes, modes, entrants }) {
  return modes.flatMap((mode) =>
    scenes
      .filter((scene) => mode in SCENES[scene].modes || (entrants && modes.length === 1))
      .map((scene) => ({ scene, mode, entrants: entrants ?? SCENES[scene].modes[mode] })),
  );
}
