// The action that shows one sprite frame after another.
import { SpriteFrame } from '../assets/sprite-frame.js';
import { Texture } from '../assets/texture.js';
import { frameOf } from '../nodes/pieces/pieced-sprite.js';
import { fail, positive, reject } from '../checks.js';
import { playhead, TIME_TOLERANCE } from '../time/action-protocol.js';
import type { Node } from '../scene/node.js';
import { Action } from './action.js';
import type { Motion, Run } from './motion.js';

type Animated = Node & { setSpriteFrame?(frame: SpriteFrame): void };

/** Its state is the index of the frame that it last showed. */
class Animation implements Motion {
  readonly duration: number;
  readonly size = 1;
  private readonly frames: readonly SpriteFrame[];
  private readonly secondsPerFrame: number | undefined;
  /** When each frame gives way to the next. */
  private readonly ends: number[];

  constructor(frames: readonly SpriteFrame[], secondsPerFrame: number | undefined) {
    let end = 0;
    this.ends = frames.map(({ duration }, index) =>
      secondsPerFrame ? (index + 1) * secondsPerFrame : (end += duration!),
    );
    this.duration = this.ends.at(-1)!;
    this.frames = frames;
    this.secondsPerFrame = secondsPerFrame;
  }

  start(run: Run, at: number): void {
    run.state[at] = -1;
  }

  update(run: Run, at: number, ending: boolean): void {
    const shown = run.state[at]! | 0;
    const node: Animated = run.node;
    const { ends } = this;
    const last = ends.length - 1;
    const time = playhead.time + TIME_TOLERANCE;
    let index = ending ? last : Math.max(shown, 0);
    while (index < last && ends[index]! <= time) index++;
    // An easing can turn back.
    if (!ending) while (index > 0 && ends[index - 1]! > time) index--;
    if (index === shown) return;
    if (!node.setSpriteFrame) {
      fail('INVALID_ARGUMENT', node, 'animate needs a node that shows frames. Run it on a Sprite.');
    }
    run.state[at] = index;
    node.setSpriteFrame(this.frames[index]!);
  }

  reverse(): Motion {
    return new Animation(this.frames.toReversed(), this.secondsPerFrame);
  }
}

/**
 * Shows each frame in turn on a sprite, and stays on the last. Wrap it in `repeatForever` to loop.
 * On a node that has no `setSpriteFrame`, it stops with INVALID_ARGUMENT.
 * @param secondsPerFrame - By default each frame's own `duration`. Throws if a frame then has none.
 */
export function animate(frames: readonly (SpriteFrame | Texture)[], secondsPerFrame?: number): Action {
  if (!Array.isArray(frames)) reject('animate', 'the frames', 'an array of SpriteFrames or Textures', frames);
  if (!frames.length) fail('INVALID_ARGUMENT', 'animate', 'there are no frames. Give it at least one.');
  if (secondsPerFrame !== undefined) positive('animate', 'secondsPerFrame', secondsPerFrame);
  const shown = Array.from(frames, (frame) => (frame instanceof Texture ? frameOf('animate', frame) : frame));
  for (const [index, frame] of shown.entries()) {
    if (!(frame instanceof SpriteFrame))
      reject('animate', `frame ${index}`, 'a SpriteFrame or a Texture', frame);
    if (secondsPerFrame === undefined && frame.duration === null)
      fail('INVALID_ARGUMENT', 'animate', `frame ${index} has no duration of its own. Pass secondsPerFrame.`);
  }
  return new Action(new Animation(shown, secondsPerFrame));
}
