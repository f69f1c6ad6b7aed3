// The command line.

import { readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { MODES } from './modes.js';
import { engineOf, SCENES } from './plan.js';

/** Every published median has at least this many frames behind it. */
export const FEWEST_FRAMES = 30;

export const USAGE = `Usage: npm run bench -- [options]

  --scene NAME    Run only this scene. Repeat it, or use commas, for several.
  --mode NAME     Likewise: ${Object.keys(MODES).join(', ')}.
  --engine NAME   Run these engines in place of each scene's own. NAME:VARIANT picks a variant of the scene.
  --source        Measure src/ as it stands, with no build of the package.
  --profile       Also list the functions that take the most time and make the most garbage.
  --pictures DIR  Save the picture that each engine drew.
  --frames N      The fewest frames to time in each page (default ${FEWEST_FRAMES}).
  --time-limit S  Give up on a page after this many seconds of its own work (default 90).
  --minutes N     Stop after this many minutes, and keep what has been measured (default 20).
  --write         Rewrite bench/results.md, and the figures in docs/performance.md and README.md.
  --from FILE     Measure nothing, and read results saved in build/bench/. Repeat it to join runs.
  --resume FILE   Keep the trials that a saved run finished, and measure the rest.
  --help          Show this text.`;

/** Throws an Error whose message says what to correct. */
export function parseOptions(args) {
  const list = { type: 'string', multiple: true };
  const flag = { type: 'boolean', default: false };
  const { values } = parseArgs({
    args,
    options: {
      scene: list,
      mode: list,
      engine: list,
      from: list,
      source: flag,
      profile: flag,
      write: flag,
      help: flag,
      resume: { type: 'string' },
      pictures: { type: 'string' },
      frames: { type: 'string', default: `${FEWEST_FRAMES}` },
      'time-limit': { type: 'string', default: '90' },
      minutes: { type: 'string', default: '20' },
    },
  });
  const publishable = !(values.engine || values.source || values.profile);
  if (values.write && (!publishable || values.scene || values.mode))
    throw new Error(
      '--write publishes every result. To measure a part again, run it, then join it with --from.',
    );
  const scenes = choose('scene', values.scene, Object.keys(SCENES));
  return {
    ...values,
    publishable,
    scenes,
    modes: choose('mode', values.mode, Object.keys(MODES)),
    entrants: values.engine && chooseEntrants(values.engine, scenes),
    frames: wholeNumber('frames', values.frames),
    timeLimitSeconds: wholeNumber('time-limit', values['time-limit']),
    minutes: wholeNumber('minutes', values.minutes),
  };
}

const splitLists = (lists) => [...new Set(lists.flatMap((list) => list.split(',')))];

function choose(kind, requested, available) {
  const names = splitLists(requested ?? available);
  const unknown = names.find((name) => !available.includes(name));
  if (unknown === undefined) return names;
  throw new Error(`There is no ${kind} "${unknown}". Choose from: ${available.join(', ') || 'none'}.`);
}

function chooseEntrants(requested, scenes) {
  const entrants = splitLists(requested);
  const engines = readdirSync(new URL('../engines/', import.meta.url)).map((file) => file.replace('.ts', ''));
  choose('engine', entrants.map(engineOf), engines);
  const variants = entrants.flatMap((entrant) => entrant.split(':').slice(1));
  for (const scene of scenes) choose(`${scene} variant`, variants, Object.keys(SCENES[scene].variants ?? {}));
  return entrants;
}

function wholeNumber(option, text) {
  if (!/^[1-9]\d{0,4}$/.test(text)) {
    throw new Error(`--${option} takes a whole number from 1 to 99999, not "${text}".`);
  }
  return Number(text);
}
