// The entry point of `npm run bench`, which builds dist/ first. docs/performance.md describes the method.

import { existsSync } from 'node:fs';
import { parseOptions, USAGE } from './driver/options.js';
import { loadResults } from './driver/results.js';

function refuse(message) {
  console.error(message);
  process.exit(2);
}

let options;
let saved;
let earlier;
try {
  options = parseOptions(process.argv.slice(2));
  saved = options.from && loadResults(options.from);
  earlier = options.resume && loadResults([options.resume]);
} catch (error) {
  refuse(`${error.message}\n\n${USAGE}`);
}

if (options.help) {
  console.log(USAGE);
} else if (!saved && !options.source && !existsSync(new URL('../dist/index.js', import.meta.url))) {
  refuse('There is no dist/ to measure. Run `npm run bench`, which builds it.');
} else {
  // Imported late, so that the messages above appear even before any package is installed.
  const { conclude, runBenchmark } = await import('./driver/benchmark.js');
  const results = saved ?? (await runBenchmark(options, earlier));
  if (!(await conclude(results, options))) process.exitCode = 1;
}
