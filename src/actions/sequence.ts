// Actions made of several others. Parts are placed by absolute time, so leftover time carries over and no error builds up.
import { fail } from '../checks.js';
import { playhead, TIME_TOLERANCE, type ActionRun } from '../time/action-protocol.js';
import type { Node } from '../scene/node.js';
import { Action, checkAction, irreversible } from './action.js';
import { isCutShort, type Player } from './player.js';
import { delayTime } from './tween.js';

class SequencePlayer implements Player {
  private index = 0;
  private readonly players: Player[];
  /** When each part starts, then when the last one ends. */
  private readonly times: Float64Array;

  constructor(parts: Action[], times: Float64Array) {
    this.players = parts.map((part) => part.$createPlayer());
    this.times = times;
  }

  start(node: Node): void {
    this.index = 0;
    this.players[0]!.start(node);
  }

  update(run: ActionRun, ending: boolean): void {
    const { time } = playhead;
    const { players, times } = this;
    while (ending || this.isPartOver()) {
      players[this.index]!.update(run, true);
      if (++this.index === players.length || isCutShort(run)) return;
      players[this.index]!.start(run.node);
      playhead.time = time;
    }
    // An easing may turn back, but a part that has ended stays ended.
    const start = times[this.index]!;
    if (start > 0) playhead.time = Math.max(time - start, 0);
    players[this.index]!.update(run, false);
  }

  /** What reaches the sequence's end waits for it, so that an easing can overshoot and come back. */
  private isPartOver(): boolean {
    const { times } = this;
    const end = times[this.index + 1]!;
    return end < times[times.length - 1]! && (end === 0 || playhead.time >= end - TIME_TOLERANCE);
  }
}

class SpawnPlayer implements Player {
  private readonly players: Player[];
  private readonly hasEnded: boolean[];
  /** When each part ends: Infinity for the longest, which wait for the spawn's own end. */
  private readonly ends: Float64Array;

  constructor(parts: Action[], ends: Float64Array) {
    this.players = parts.map((part) => part.$createPlayer());
    this.hasEnded = parts.map(() => false);
    this.ends = ends;
  }

  start(node: Node): void {
    for (let i = 0; i < this.players.length; i++) {
      this.hasEnded[i] = false;
      this.players[i]!.start(node);
    }
  }

  update(run: ActionRun, ending: boolean): void {
    const { time } = playhead;
    const { players, hasEnded, ends } = this;
    for (let i = 0; i < players.length && !run.isDone; i++) {
      if (hasEnded[i]) continue;
      const isOver = ending || ends[i] === 0 || time >= ends[i]! - TIME_TOLERANCE;
      hasEnded[i] = isOver;
      playhead.time = time;
      players[i]!.update(run, isOver);
    }
  }
}

function checkParts(maker: string, parts: Action[]): void {
  for (const [i, part] of parts.entries()) checkAction(maker, `argument ${i + 1}`, part);
}

/** Runs actions one after another. Only the last may be endless. */
export function sequence(...actions: Action[]): Action {
  checkParts('sequence', actions);
  if (actions.length < 2) return actions[0] ?? delayTime(0);
  const times = new Float64Array(actions.length + 1);
  for (const [i, { duration }] of actions.entries()) {
    if (times[i] === Infinity) {
      fail(
        'INVALID_ARGUMENT',
        'sequence',
        `argument ${i} never ends, so the rest would never run. Put it last, or use spawn.`,
      );
    }
    times[i + 1] = times[i]! + duration;
  }
  const duration = times[actions.length]!;
  return new Action(
    duration,
    () => new SequencePlayer(actions, times),
    duration === Infinity
      ? irreversible('sequence', 'It has no end to start from.')
      : () => sequence(...actions.map((action) => action.reverse()).reverse()),
  );
}

/** Runs actions together, and lasts as long as the longest. */
export function spawn(...actions: Action[]): Action {
  checkParts('spawn', actions);
  if (actions.length < 2) return actions[0] ?? delayTime(0);
  const longest = actions.reduce((most, { duration }) => Math.max(most, duration), 0);
  const ends = Float64Array.from(actions, ({ duration }) => (duration < longest ? duration : Infinity));
  // Backwards, the parts end together.
  const reversePart = (part: Action): Action =>
    part.duration < longest ? sequence(delayTime(longest - part.duration), part.reverse()) : part.reverse();
  return new Action(
    longest,
    () => new SpawnPlayer(actions, ends),
    longest === Infinity
      ? irreversible('spawn', 'It has no end to start from.')
      : () => spawn(...actions.map(reversePart)),
  );
}
