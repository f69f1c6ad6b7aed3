// A run's raw results, which are saved after each trial so that a later failure loses nothing.
//
// They are `{ machine, publishable, trials }`, where each trial is `{ scene, mode, rows, checks }`.

import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';

const nameOf = ({ scene, mode }) => `${scene} (${mode})`;

export const findTrial = (trials, wanted) => trials.find((trial) => nameOf(trial) === nameOf(wanted));
export const isFinished = ({ rows }) => !rows.some((row) => row.skipped);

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

/** Joins saved runs. A trial in a later file replaces that of an earlier one. */
export function loadResults(paths) {
  const runs = paths.map(loadRun);
  const { machine } = runs[0];
  if (runs.some((run) => run.machine !== machine))
    throw new Error('These results come from different machines or versions, so they cannot be joined.');
  const trials = new Map(runs.flatMap((run) => run.trials).map((trial) => [nameOf(trial), trial]));
  return { machine, trials: [...trials.values()] };
}

function loadRun(path) {
  let run;
  try {
    run = JSON.parse(readFileSync(path, 'utf8'));
  } catch (error) {
    throw new Error(`Cannot read results from ${path}: ${error.message}`, { cause: error });
  }
  if (!Array.isArray(run?.trials)) throw new Error(`${path} is not one of the results in build/bench/.`);
  if (!run.publishable)
    throw new Error(`${path} was run with --engine, --source or --profile, so it cannot be published.`);
  return run;
}

/** A line for all that went wrong, including any of the `planned` trials that has no result. */
export function listFailures({ trials }, planned) {
  const measured = new Set(trials.map(nameOf));
  return [
    ...trials.flatMap((trial) =>
      trial.checks.filter(({ passed }) => !passed).map(({ text }) => `${nameOf(trial)}: ${text}`),
    ),
    ...planned.map(nameOf).flatMap((name) => (measured.has(name) ? [] : `${name} was not measured`)),
  ];
}

/** The figures of an entrant that finished, or of one phase of its run. Undefined if the results lack them. */
export function findFigures({ trials }, { scene, mode, entrant, phase }) {
  const row = findTrial(trials, { scene, mode })?.rows.find(
    (candidate) => candidate.entrant === entrant && !candidate.skipped,
  );
  return phase ? row?.phases[phase] : row;
}
