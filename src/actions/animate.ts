// The action that shows one sprite frame after another.
import { SpriteFrame } from '../assets/sprite-frame.js';
import { fail, positive, reject } from '../checks.js';
import { playhead, TIME_TOLERANCE, type ActionRun } from '../time/action-protocol.js';
import type { Node } from '../scene/node.js';
import { Action } from './action.js';
import type { Player } from './player.js';

type Animated = Node & { setSpriteFrame?(frame: SpriteFrame): void };

class FramePlayer implements Player {
  private shown = -1;
  private readonly frames: readonly SpriteFrame[];
  /** When each frame gives way to the next. */
  private readonly ends: Float64Array;

  constructor(frames: readonly SpriteFrame[], ends: Float64Array) {
    this.frames = frames;
    this.ends = ends;
  }

  start(): void {
    this.shown = -1;
  }

  update(run: ActionRun, ending: boolean): void {
    const node: Animated = run.node;
    const { ends } = this;
    const last = ends.length - 1;
    const time = playhead.time + TIME_TOLERANCE;
    let index = ending ? last : Math.max(this.shown, 0);
    while (index < last && ends[index]! <= time) index++;
    // An easing can turn back.
    if (!ending) while (index > 0 && ends[index - 1]! > time) index--;
    if (index === this.shown) return;
    if (!node.setSpriteFrame) {
      fail('INVALID_ARGUMENT', node, 'animate needs a node that shows frames. Run it on a Sprite.');
    }
    this.shown = index;
    node.setSpriteFrame(this.frames[index]!);
  }
}

/**
 * Shows each frame in turn on a sprite, and stays on the last. Wrap it in `repeatForever` to loop.
 * On a node that has no `setSpriteFrame`, it stops with INVALID_ARGUMENT.
 * @param secondsPerFrame - By default each frame's own `duration`. Throws if a frame then has none.
 */
export function animate(frames: readonly SpriteFrame[], secondsPerFrame?: number): Action {
  if (!Array.isArray(frames)) reject('animate', 'the frames', 'an array of SpriteFrames', frames);
  if (!frames.length) fail('INVALID_ARGUMENT', 'animate', 'there are no frames. Give it at least one.');
  if (secondsPerFrame !== undefined) positive('animate', 'secondsPerFrame', secondsPerFrame);
  const own = [...frames];
  let seconds = 0;
  const ends = Float64Array.from(own, (frame, index) => {
    if (!(frame instanceof SpriteFrame)) reject('animate', `frame ${index}`, 'a SpriteFrame', frame);
    if (secondsPerFrame !== undefined) return (index + 1) * secondsPerFrame;
    if (frame.duration === null) {
      fail('INVALID_ARGUMENT', 'animate', `frame ${index} has no duration of its own. Pass secondsPerFrame.`);
    }
    return (seconds += frame.duration);
  });
  return new Action(
    ends[ends.length - 1]!,
    () => new FramePlayer(own, ends),
    () => animate(own.toReversed(), secondsPerFrame),
  );
}
