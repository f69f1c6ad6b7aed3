// A run's raw results, which are saved as it goes so that a later failure loses nothing.
//
// They are `{ machine, publishable, scenes, scale, failures }`, where each scene is `{ scene, rows, checks }`.

import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A path in build/bench/ that no earlier run has used. */
export function newResultsPath() {
  const name = new Date().toISOString().replaceAll(':', '-');
  return fileURLToPath(new URL(`../../build/bench/${name}.json`, import.meta.url));
}

export function saveResults(path, results) {
  mkdirSync(dirname(path), { recursive: true });
  // A run that is stopped halfway through a write keeps what it saved before.
  writeFileSync(
    `${path}.part`,
    JSON.stringify(results, (key, value) => (key === 'picture' ? undefined : value)),
  );
  renameSync(`${path}.part`, path);
}

/** Joins saved runs. A scene, or the scale checks, in a later file replaces that of an earlier one. */
export function loadResults(paths) {
  const runs = paths.map(loadRun);
  const { machine } = runs[0];
  if (runs.some((run) => run.machine !== machine))
    throw new Error('These results come from different machines or versions, so they cannot be joined.');
  const scenes = new Map(runs.flatMap((run) => run.scenes).map((result) => [result.scene, result]));
  return {
    machine,
    scenes: [...scenes.values()],
    scale: runs.findLast((run) => run.scale)?.scale,
    failures: [...new Set(runs.flatMap((run) => run.failures))],
  };
}

function loadRun(path) {
  let run;
  try {
    run = JSON.parse(readFileSync(path, 'utf8'));
  } catch (error) {
    throw new Error(`Cannot read results from ${path}: ${error.message}`, { cause: error });
  }
  if (!Array.isArray(run?.scenes)) throw new Error(`${path} is not one of the results in build/bench/.`);
  if (!run.publishable)
    throw new Error(
      `${path} was run with --engine, --engine-time-only or --profile, so it cannot be published.`,
    );
  return run;
}

/** A line for all that went wrong, including any of the wanted `scenes` and `scale` that has no result. */
export function listFailures(results, { scenes, scale }) {
  const measured = new Set(results.scenes.map(({ scene }) => scene));
  return [
    ...results.failures,
    ...results.scenes.flatMap(({ scene, checks }) =>
      checks.filter(({ passed }) => !passed).map(({ text }) => `${scene}: ${text}`),
    ),
    ...scenes.filter((scene) => !measured.has(scene)).map((scene) => `${scene} was not measured`),
    ...(scale && !results.scale ? ['the scale checks were not measured'] : []),
    ...(results.scale?.idleCalls ? ['an idle frame called the canvas'] : []),
  ];
}
