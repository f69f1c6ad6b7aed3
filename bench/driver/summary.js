// Folds the measurements of one entrant into one row of figures.

import { total } from './probes.js';

/** The nearest-rank percentile: always one of the values, never an average of two. */
function percentile(sorted, percent) {
  return sorted[Math.ceil((percent * sorted.length) / 100) - 1];
}

function describe(times) {
  const sorted = times.toSorted((a, b) => a - b);
  const [median, p99, p999, worst] = [50, 99, 99.9, 100].map((percent) => percentile(sorted, percent));
  return { frames: times.length, median, p99, p999, worst, worstAt: times.indexOf(worst) };
}

export function summarize({ timings, garbage, selfTime, ...figures }, { stubbed, gpu }) {
  const timesOf = (frames) => frames.map(({ main, whole }) => (stubbed ? main : whole));
  const describeFrames = (frames) => ({
    ...describe(timesOf(frames)),
    // An emulated GPU is far slower than a real one, so there the main thread's share says more than the whole.
    mainThread: gpu && !stubbed ? describe(frames.map(({ main }) => main)).median : undefined,
  });
  const phases = [...new Set(timings.flatMap(({ phase }) => phase ?? []))];
  return {
    ...figures,
    ...describeFrames(timings),
    phases: Object.fromEntries(
      phases.map((name) => [name, describeFrames(timings.filter(({ phase }) => phase === name))]),
    ),
    garbagePerFrame: garbage && total(garbage),
    profile: selfTime && { selfTime, garbage },
  };
}
