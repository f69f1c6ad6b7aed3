// The entry point of `npm run bench`, which builds dist/ first. docs/performance.md describes the method.

import { existsSync } from 'node:fs';
import { parseOptions, USAGE } from './driver/options.js';

function refuse(message) {
  console.error(message);
  process.exit(2);
}

let options;
try {
  options = parseOptions(process.argv.slice(2));
} catch (error) {
  refuse(`${error.message}\n\n${USAGE}`);
}

if (options.help) {
  console.log(USAGE);
} else if (!existsSync(new URL('../dist/index.js', import.meta.url))) {
  refuse('There is no dist/ to measure. Run `npm run bench`, which builds it.');
} else {
  // Imported late, so that the messages above appear even before any package is installed.
  const { runBenchmark } = await import('./driver/benchmark.js');
  if (!(await runBenchmark(options))) process.exitCode = 1;
}
