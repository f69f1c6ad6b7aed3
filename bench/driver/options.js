// The command line.

import { readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';

export const USAGE = `Usage: npm run bench -- [options]

  --scene NAME        Run only this scene. Repeat it, or use commas, for several.
  --engine NAME       Run only this engine. Likewise.
  --engine-time-only  Skip the slow trials that draw real pixels.
  --scale-only        Run only the scale checks. They are left out when a scene or an engine is named.
  --write             Rewrite the tables and the chart of docs/performance.md and README.md. Needs a full run.
  --from FILE         Measure nothing, and publish results saved in build/bench/. Repeat it to join runs.
  --profile           Also list the functions that take the most time and make the most garbage.
  --turns N           Slices of 25 ms for which each page is timed (default 30).
  --time-limit S      Give up on a page after this many seconds of its own work (default 60).
  --help              Show this text.`;

/** Throws an Error whose message says what to correct. */
export function parseOptions(args) {
  const { values } = parseArgs({
    args,
    options: {
      scene: { type: 'string', multiple: true },
      engine: { type: 'string', multiple: true },
      'engine-time-only': { type: 'boolean', default: false },
      'scale-only': { type: 'boolean', default: false },
      write: { type: 'boolean', default: false },
      from: { type: 'string', multiple: true },
      profile: { type: 'boolean', default: false },
      turns: { type: 'string', default: '30' },
      'time-limit': { type: 'string', default: '60' },
      help: { type: 'boolean', default: false },
    },
  });
  const narrowed = Boolean(values.scene || values.engine);
  const scaleOnly = values['scale-only'];
  if (scaleOnly && narrowed) throw new Error('--scale-only takes no --scene or --engine.');
  const write = values.write || Boolean(values.from);
  if (write && (narrowed || scaleOnly || values['engine-time-only'] || values.profile)) {
    throw new Error('--write and --from publish a full run, so they go only with --turns and --time-limit.');
  }
  return {
    scenes: scaleOnly ? [] : choosePlugins('scene', values.scene),
    engines: scaleOnly ? [] : choosePlugins('engine', values.engine),
    scale: !narrowed,
    write,
    from: values.from,
    publishable: !(values.engine || values['engine-time-only'] || values.profile),
    modes: values['engine-time-only'] ? ['stubbed'] : ['stubbed', 'pixels'],
    profile: values.profile,
    turns: wholeNumber('turns', values.turns),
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
