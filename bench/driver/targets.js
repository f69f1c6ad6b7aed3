// Sets a run's figures against the project's targets. A figure that the run lacks has no row.

import { GARBAGE_LIMIT_BYTES } from './checks.js';
import { formatTable, whole } from './report.js';
import { fastestPeer, findRow, SUBJECT } from './roles.js';
import { atLeast, atMost, times, under } from './verdicts.js';
import { wholeFrameTargets } from './whole-frame-targets.js';

/** How many times faster than the fastest peer, in engine time. */
const SPEED_UPS = {
  swarm: { floor: 4, goal: 10 },
  rigs: { floor: 3, goal: 10 },
  ysort: { floor: 10, goal: 20 },
  churn: { floor: 15, goal: 40 },
  tweens: { floor: 3 },
  world: { floor: 50, goal: 200 },
  'world-culled': { floor: 50, goal: 200 },
};
const SPRITE_LIMIT_BYTES = 450;

const bytes = (value) => `${whole(value)} B`;

/** `scenes` is a list of `{ scene, rows }`, and `failures` a list of what went wrong. */
export function formatTargets(scenes, scale, failures) {
  const judged = Object.keys(SPEED_UPS).flatMap((name) => scenes.filter(({ scene }) => scene === name));
  const pairs = judged
    .map(({ scene, rows }) => ({
      scene,
      ours: findRow(rows, SUBJECT, 'stubbed'),
      rival: fastestPeer(rows, 'stubbed'),
    }))
    .filter(({ ours, rival }) => ours && rival);

  const rows = [
    ...pairs.map(speedUpTarget),
    ...wholeFrameTargets(scenes),
    ...pairs.map(slowFrameTarget),
    ...scenes.flatMap((result) => findRow(result.rows, SUBJECT, 'pixels') ?? []).flatMap(realGarbageTarget),
    ...memoryTargets(judged.flatMap((result) => findRow(result.rows, SUBJECT, 'stubbed') ?? [])),
    ...(scale ? scaleTargets(scale) : []),
  ];
  const table = formatTable(['target', 'measured', 'required', 'goal', 'verdict'], rows);
  return [table, failures.map((text) => `- FAILED: ${text}`).join('\n')].filter(Boolean).join('\n\n');
}

function speedUpTarget({ scene, ours, rival }) {
  const { floor, goal } = SPEED_UPS[scene];
  return atLeast(
    `${scene}: engine time, speed-up over ${rival.engine}`,
    rival.median / ours.median,
    floor,
    goal,
  );
}

function realGarbageTarget({ scene, garbagePerFrame }) {
  if (garbagePerFrame === undefined) return [];
  return [under(`${scene}: garbage in a whole frame`, garbagePerFrame, GARBAGE_LIMIT_BYTES, bytes)];
}

function slowFrameTarget({ scene, ours, rival }) {
  return under(`${scene}: p99, as a multiple of ${rival.engine}'s median`, ours.p99 / rival.median, 1, times);
}

function memoryTargets(rows) {
  const steady = rows.filter((row) => row.sceneInfo.steady);
  // The limit is for a sprite alone, and the tweens scene's figure includes each sprite's actions.
  const plain = rows.filter((row) => row.scene !== 'tweens');
  const worst = (among, figure) => Math.max(...among.map((row) => row[figure]));
  return [
    steady.length > 0 &&
      under(
        'garbage in a steady frame, worst scene',
        worst(steady, 'garbagePerFrame'),
        GARBAGE_LIMIT_BYTES,
        bytes,
      ),
    steady.length > 0 &&
      atMost('WASM growth in steady frames, worst scene', worst(steady, 'wasmGrowth'), 0, bytes),
    plain.length > 0 &&
      atMost(
        'memory for a sprite, worst scene without actions',
        worst(plain, 'bytesPerSprite'),
        SPRITE_LIMIT_BYTES,
        bytes,
      ),
  ].filter(Boolean);
}

function scaleTargets({ worlds, siblings, hits: [smallest, ...larger], idleCalls }) {
  return [
    ...worlds.map(({ name, small, large }) =>
      atMost(`ten times the world: ${name}`, large / small, 2, times),
    ),
    ...larger.map(({ sprites, microseconds }) =>
      atMost(
        `hit test among ${whole(sprites)} sprites, as a multiple of ${whole(smallest.sprites)}`,
        microseconds / smallest.microseconds,
        2,
        times,
      ),
    ),
    atMost('canvas calls in an idle frame', idleCalls, 0, whole),
    ...siblings.map(({ name, small, large }) =>
      atMost(`ten times the siblings: ${name}`, large / small, 20, times),
    ),
  ];
}
