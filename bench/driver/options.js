// The command line.

import { readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';

export const USAGE = `Usage: npm run bench -- [options]

  --scene NAME        Run only this scene. Repeat it, or use commas, for several.
  --engine NAME       Run only this engine. Likewise.
  --engine-time-only  Skip the slow trials that draw real pixels.
  --profile           Also list the functions that take the most time and make the most garbage.
  --rounds N          Fresh pages for each engine and scene (default 3).
  --time-limit S      Give up on a page after this many seconds (default 30).
  --help              Show this text.`;

/** Throws an Error whose message says what to correct. */
export function parseOptions(args) {
  const { values } = parseArgs({
    args,
    options: {
      scene: { type: 'string', multiple: true },
      engine: { type: 'string', multiple: true },
      'engine-time-only': { type: 'boolean', default: false },
      profile: { type: 'boolean', default: false },
      rounds: { type: 'string', default: '3' },
      'time-limit': { type: 'string', default: '30' },
      help: { type: 'boolean', default: false },
    },
  });
  return {
    scenes: choosePlugins('scene', values.scene),
    engines: choosePlugins('engine', values.engine),
    modes: values['engine-time-only'] ? ['stubbed'] : ['stubbed', 'pixels'],
    profile: values.profile,
    rounds: wholeNumber('rounds', values.rounds),
    timeLimitSeconds: wholeNumber('time-limit', values['time-limit']),
    help: values.help,
  };
}

function choosePlugins(kind, requested) {
  const available = readdirSync(new URL(`../${kind}s/`, import.meta.url))
    .filter((file) => file.endsWith('.ts'))
    .map((file) => file.slice(0, -'.ts'.length));
  const names = requested?.flatMap((list) => list.split(',')) ?? available;
  for (const name of names) {
    if (!available.includes(name)) {
      throw new Error(`There is no ${kind} "${name}". Choose from: ${available.join(', ')}.`);
    }
  }
  return [...new Set(names)];
}

function wholeNumber(option, text) {
  if (!/^[1-9]\d{0,4}$/.test(text)) {
    throw new Error(`--${option} takes a whole number from 1 to 99999, not "${text}".`);
  }
  return Number(text);
}
