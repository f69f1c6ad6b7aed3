// Sets a run's figures against the targets. A target whose figures the run lacks gets no row.

import { OURS } from './plan.js';
import { bytes, formatTable, twoDigits } from './report.js';
import { findFigures } from './results.js';
import { COMPARISONS, LIMITS } from './targets.js';

const FIGURES = { median: '', worst: 'worst', mainThread: 'main thread', bytesEach: 'bytes each' };

export const times = (value) => `${twoDigits(value)}x`;

/** Each target that the run has figures for, with `value`, and with its best rival's `rival` and `rivalValue`. */
export function measureTargets(results, targets) {
  return targets.flatMap((given) => {
    const target = { ours: OURS, figure: 'median', ...given };
    const valueOf = (side) => findFigures(results, side)?.[side.figure];
    const value = valueOf({ ...target, entrant: target.ours });
    const [best] = (target.rivals ?? [])
      .map((rival) => ({ rival, rivalValue: valueOf({ ...target, ...target.against, entrant: rival }) }))
      .filter(({ rivalValue }) => rivalValue !== undefined)
      .toSorted((a, b) => a.rivalValue - b.rivalValue);
    return value === undefined || (target.rivals && !best) ? [] : { ...target, value, ...best };
  });
}

/** `failures` is a list of what went wrong. */
export function formatVerdicts(results, failures) {
  const rows = measureTargets(results, [...COMPARISONS, ...LIMITS]).map((target) => [
    `${target.scene} (${target.mode})`,
    describe(target.ours, target),
    target.rival ? describe(target.rival, { ...target, ...target.against }, target.against?.scene) : '',
    ...judge(target),
  ]);
  const table = formatTable(['scene', 'ours', 'against', 'measured', 'required', 'goal', 'verdict'], rows, 3);
  return [table, failures.map((text) => `- FAILED: ${text}`).join('\n')].filter(Boolean).join('\n\n');
}

function describe(entrant, { phase, figure }, scene) {
  return [entrant, scene, phase, FIGURES[figure]].filter(Boolean).join(', ');
}

function judge({ value, rival, rivalValue, floor, goal, limit }) {
  if (limit) {
    const [measured, format] = rival ? [value / rivalValue, times] : [value, (size) => `${bytes(size)} B`];
    const unit = rival ? 'x' : ' B';
    return [format(measured), `at most ${limit}${unit}`, '', measured <= limit ? 'met' : 'MISSED'];
  }
  const speedUp = rivalValue / value;
  const required = floor ? `at least ${floor}x` : '';
  return [`${times(speedUp)} as fast`, required, goal ? `${goal}x` : '', verdictOn(speedUp, floor, goal)];
}

function verdictOn(speedUp, floor, goal) {
  if (speedUp >= goal) return 'goal met';
  if (floor) return speedUp >= floor ? 'met' : 'MISSED';
  return goal ? 'goal not met' : '';
}
