// Folds the measurements of one engine, scene and mode into one row of figures.

import { total } from './probes.js';

/** The nearest-rank percentile: always one of the values, never an average of two. */
export function percentile(values, percent) {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.ceil((percent * sorted.length) / 100) - 1];
}

export function summarize({ times, garbage, selfTime, ...figures }) {
  return {
    ...figures,
    profile: selfTime && { selfTime, garbage },
    frames: times.length,
    median: percentile(times, 50),
    p99: percentile(times, 99),
    worst: percentile(times, 100),
    garbagePerFrame: garbage && total(garbage),
  };
}
