// Folds the rounds of one engine, scene and mode into one row of figures.

import { total } from './probes.js';

/** The nearest-rank percentile: always one of the values, never an average of two. */
export function percentile(values, percent) {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.ceil((percent * sorted.length) / 100) - 1];
}

export function summarize({ rounds, ...trial }) {
  const skipped = rounds.find((round) => round.skipped)?.skipped;
  if (skipped) return { ...trial, skipped };

  const worstRound = (pick) => percentile(rounds.map(pick), 100);
  const times = rounds.flatMap((round) => round.times);
  const { sceneInfo, picture, selfTime, garbage } = rounds.at(-1);
  return {
    ...trial,
    sceneInfo,
    picture,
    profile: selfTime && { selfTime, garbage },
    frames: times.length,
    median: percentile(times, 50),
    p99: percentile(times, 99),
    worst: percentile(times, 100),
    drawsPerFrame: worstRound((round) => round.drawsPerFrame),
    garbagePerFrame: worstRound((round) => round.garbage && total(round.garbage)),
    bytesPerSprite: worstRound((round) => round.bytesPerSprite),
    wasmGrowth: worstRound((round) => round.wasmGrowth),
  };
}
