// The targets on whole frames, with real pixels.

import { BATCHED, fastestPeer, findRow, labelOf, PARTIAL_PEER, SUBJECT } from './roles.js';
import { atLeast, atMost, times } from './verdicts.js';

export const FASTEST_PEER = 'the fastest peer';

/** `engine` is at least `floor` times as fast as `rival`, or takes at most `limit` times as long. */
const TARGETS = [
  { scene: 'swarm', engine: SUBJECT, rival: 'bare', limit: 1.1 },
  ...['world', 'world-culled'].flatMap((scene) =>
    [SUBJECT, BATCHED].map((engine) => ({ scene, engine, rival: FASTEST_PEER, floor: 2.5 })),
  ),
  { scene: 'swarm-whole', engine: BATCHED, rival: 'bare', floor: 4, goal: 10 },
  { scene: 'swarm', engine: BATCHED, rival: 'bare', floor: 3, goal: 10 },
  { scene: 'swarm-rotated', engine: BATCHED, rival: 'bare', floor: 3, goal: 10 },
  ...['swarm-few', 'swarm-translucent', 'swarm-2x'].map((scene) => ({
    scene,
    engine: BATCHED,
    rival: SUBJECT,
    limit: 1.2,
  })),
  { scene: 'still', engine: SUBJECT, rival: 'bare', floor: 7 },
  { scene: 'still', engine: SUBJECT, rival: PARTIAL_PEER, floor: 1 },
  { scene: 'still-huddled', engine: SUBJECT, rival: PARTIAL_PEER, floor: 1 },
  { scene: 'particles', engine: SUBJECT, rival: 'phaser', floor: 4 },
];

export const hasWholeFrameTarget = (name) => TARGETS.some(({ scene }) => scene === name);

/** The two rows that a comparison needs, as `{ ours, theirs }`. Undefined if the run lacks either. */
export function findPair(scenes, { scene, engine, rival, mode = 'pixels' }) {
  const rows = scenes.find((result) => result.scene === scene)?.rows ?? [];
  const ours = findRow(rows, engine, mode);
  const theirs = rival === FASTEST_PEER ? fastestPeer(rows, mode) : findRow(rows, rival, mode);
  return ours && theirs && { ours, theirs };
}

export function wholeFrameTargets(scenes) {
  return TARGETS.flatMap((target) => {
    const pair = findPair(scenes, target);
    return pair ? [judge(target, pair)] : [];
  });
}

function judge({ scene, engine, floor, goal, limit }, { ours, theirs }) {
  const name = `${scene}: whole frame${engine === BATCHED ? ' with a SpriteBatchNode' : ''}`;
  const rival = theirs.engine === SUBJECT ? 'the ordinary path' : labelOf(theirs.engine);
  return limit
    ? atMost(`${name}, as a multiple of ${rival}'s`, ours.median / theirs.median, limit, times)
    : atLeast(`${name}, speed-up over ${rival}`, theirs.median / ours.median, floor, goal);
}
