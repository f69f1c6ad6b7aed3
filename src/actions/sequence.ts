// Actions made of several others. Parts are placed by absolute time, so leftover time carries over and no error builds up.
import { fail } from '../checks.js';
import { playhead, TIME_TOLERANCE } from '../time/action-protocol.js';
import { Action, motionOf } from './action.js';
import { delay, depthAround, failToReverse, isCutShort, type Motion, type Run } from './motion.js';

/** A part this deep is opened up if it can be, unless it has so many parts of its own that copying them would be slow. */
const DEEP = 8;
const MOST_COPIED = 128;

/** Its state is the index of the part that is playing, then that part's own. */
class Sequence implements Motion {
  readonly duration: number;
  readonly size: number;
  readonly depth: number;
  readonly parts: Motion[];
  /** When each part ends. */
  private readonly ends: number[];

  constructor(parts: Motion[]) {
    let end = 0;
    this.ends = parts.map(({ duration }) => (end += duration));
    this.duration = end;
    this.size = 1 + parts.reduce((most, { size }) => Math.max(most, size), 0);
    this.depth = depthAround('sequence', parts);
    this.parts = parts;
  }

  start(run: Run, at: number): void {
    run.state[at] = 0;
    this.parts[0]!.start(run, at + 1);
  }

  update(run: Run, at: number, ending: boolean): void {
    const { time } = playhead;
    const { parts } = this;
    let index = run.state[at]! | 0;
    while (ending || this.isOver(index)) {
      parts[index]!.update(run, at + 1, true);
      run.state[at] = ++index;
      if (index === parts.length || isCutShort(run)) return;
      parts[index]!.start(run, at + 1);
      playhead.time = time;
    }
    // An easing may turn back, but a part that has ended stays ended.
    if (index > 0 && this.ends[index - 1]! > 0) playhead.time = Math.max(time - this.ends[index - 1]!, 0);
    parts[index]!.update(run, at + 1, false);
  }

  reverse(): Motion {
    if (this.duration === Infinity) failToReverse('sequence', 'It has no end to start from.');
    return new Sequence(this.parts.map((part) => part.reverse()).reverse());
  }

  /** What reaches the sequence's end waits for it, so that an easing can overshoot and come back. */
  private isOver(index: number): boolean {
    const end = this.ends[index]!;
    return end < this.duration && (end === 0 || playhead.time >= end - TIME_TOLERANCE);
  }
}

/** Its state has, for each part, whether that has ended and then the part's own. */
class Spawn implements Motion {
  readonly duration: number;
  readonly size: number;
  readonly depth: number;
  readonly parts: Motion[];
  /** When each part ends: Infinity for the longest, which wait for the spawn's own end. */
  private readonly ends: number[];

  constructor(parts: Motion[]) {
    const longest = parts.reduce((most, { duration }) => Math.max(most, duration), 0);
    this.ends = parts.map(({ duration }) => (duration < longest ? duration : Infinity));
    this.duration = longest;
    this.size = parts.reduce((sum, { size }) => sum + 1 + size, 0);
    this.depth = depthAround('spawn', parts);
    this.parts = parts;
  }

  start(run: Run, at: number): void {
    for (let i = 0; i < this.parts.length; at += 1 + this.parts[i++]!.size) {
      run.state[at] = 0;
      this.parts[i]!.start(run, at + 1);
    }
  }

  update(run: Run, at: number, ending: boolean): void {
    const { time } = playhead;
    const { parts, ends } = this;
    for (let i = 0; i < parts.length; at += 1 + parts[i++]!.size) {
      if (run.state[at]) continue;
      if (isCutShort(run)) return;
      const isOver = ending || ends[i] === 0 || time >= ends[i]! - TIME_TOLERANCE;
      run.state[at] = +isOver;
      playhead.time = time;
      parts[i]!.update(run, at + 1, isOver);
    }
  }

  reverse(): Motion {
    const { duration } = this;
    if (duration === Infinity) failToReverse('spawn', 'It has no end to start from.');
    // Backwards, the parts end together.
    return new Spawn(
      this.parts.map((part) =>
        part.duration < duration
          ? new Sequence([delay(duration - part.duration), part.reverse()])
          : part.reverse(),
      ),
    );
  }
}

function partsOf(maker: string, actions: Action[]): Motion[] {
  return actions.map((action, i) => motionOf(maker, `argument ${i + 1}`, action));
}

/** Keeps shallow a chain that a loop builds, as by `chain = sequence(chain, step)`. */
function opened(parts: Motion[], Kind: typeof Sequence | typeof Spawn): Motion[] {
  const at = parts.findIndex(
    (part) => part instanceof Kind && part.depth >= DEEP && part.parts.length < MOST_COPIED,
  );
  return at < 0
    ? parts
    : parts.slice(0, at).concat((parts[at] as Sequence | Spawn).parts, parts.slice(at + 1));
}

/** Runs actions one after another. Only the last may be endless. */
export function sequence(...actions: Action[]): Action {
  const parts = partsOf('sequence', actions);
  if (parts.length < 2) return actions[0] ?? new Action(delay(0));
  const endless = parts.findIndex(({ duration }) => duration === Infinity) + 1;
  if (endless && endless < parts.length) {
    fail(
      'INVALID_ARGUMENT',
      'sequence',
      `argument ${endless} never ends, so the rest would never run. Put it last, or use spawn.`,
    );
  }
  return new Action(new Sequence(opened(parts, Sequence)));
}

/** Runs actions together, and lasts as long as the longest. */
export function spawn(...actions: Action[]): Action {
  const parts = partsOf('spawn', actions);
  return parts.length < 2
    ? (actions[0] ?? new Action(delay(0)))
    : new Action(new Spawn(opened(parts, Spawn)));
}
