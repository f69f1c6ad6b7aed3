import { animate } from '../actions/animate.js';
import { repeatForever } from '../actions/repeat.js';
import { Atlas } from '../assets/atlas.js';
import { checkName, failUnknown } from '../assets/names.js';
import { isFrame, type SpriteFrame } from '../assets/sprite-frame.js';
import { Texture } from '../assets/texture.js';
import { notNegative, object, positive, reject, show } from '../checks.js';
import { checkKeys } from '../option-keys.js';
import type { RunningAction } from '../scene/running-action.js';
import { frameOf } from './pieces/pieced-sprite.js';
import { Sprite } from './sprite.js';

const SUBJECT = 'new AnimatedSprite';
const SECONDS_PER_FRAME = 0.1;
const PLAY_KEYS = ['loop', 'restart', 'secondsPerFrame'];
const NO_OPTIONS = {};

type Frames = readonly (SpriteFrame | Texture)[];

/** For a new {@link AnimatedSprite}. */
export interface AnimatedSpriteOptions {
  /** By default each frame's own duration, or 0.1 if the animation's frames have none. */
  secondsPerFrame?: number;
}

/** For {@link AnimatedSprite.play}. */
export interface PlayOptions extends AnimatedSpriteOptions {
  /** False plays it once, and stays on its last frame. True by default. */
  loop?: boolean;
  /** True starts it again even if it is the current one. */
  restart?: boolean;
}

/** A sprite that plays animations by name. It shows its first frame until {@link play} is called. */
export class AnimatedSprite extends Sprite {
  /** @internal */
  private readonly $framesOf: (name: string) => Frames;
  /** @internal */
  private readonly $secondsPerFrame: number | undefined;
  /** @internal */
  private $playing: string | null = null;
  /** @internal */
  private $playback: (RunningAction & { reachedEnd?: boolean }) | null = null;
  /** @internal */
  private $playbackSpeed = 1;
  /** @internal */
  private $loops = true;

  /** @param animations - An atlas, whose names are those of `getAnimation`, or lists of frames by name. */
  constructor(
    animations: Atlas | Readonly<Record<string, readonly (SpriteFrame | Texture)[]>>,
    options: AnimatedSpriteOptions = {},
  ) {
    const { secondsPerFrame } = checkKeys(SUBJECT, 'the options', options, ['secondsPerFrame']);
    if (secondsPerFrame !== undefined) positive(SUBJECT, 'secondsPerFrame', secondsPerFrame);
    const isAtlas = animations instanceof Atlas;
    super(isAtlas ? animations.getFrame(animations.frameNames[0] ?? '') : checkLists(animations)[0][0]);
    this.$secondsPerFrame = secondsPerFrame;
    this.$framesOf = isAtlas
      ? (name) => animations.getAnimation(name)
      : (name) =>
          Object.hasOwn(animations, name)
            ? animations[name]
            : failUnknown(this, 'animation named', name, Object.keys(animations));
  }

  /** The current animation's name. One that has played once stays current; it is null after one is stopped. */
  get animation(): string | null {
    const playback = this.$playback;
    return playback?.isDone && !playback.reachedEnd ? null : this.$playing;
  }

  /** Multiplies the pace of this animation and later ones. 1 at first; 0 holds the frame. */
  get animationSpeed(): number {
    return this.$playbackSpeed;
  }

  set animationSpeed(value: number) {
    this.$playbackSpeed = notNegative(this, 'animationSpeed', value);
    if (this.$playback) this.$playback.speed = value;
  }

  /**
   * Shows an animation's first frame now, and plays it in place of the last. Playing the current one again, with the same
   * `loop`, changes nothing and allocates nothing, so call it every step. Throws INVALID_NAME, suggesting the nearest name.
   *
   * @returns Its run. Awaiting that gives true when it has played once, or false when another replaces it.
   */
  play(name: string, options: PlayOptions = NO_OPTIONS): RunningAction {
    if (
      name !== null &&
      name === this.animation &&
      !options?.restart &&
      (options?.loop ?? true) === this.$loops
    )
      return this.$playback!;
    const { loop = true, secondsPerFrame = this.$secondsPerFrame } = checkKeys(
      this,
      'the options',
      options,
      PLAY_KEYS,
    );
    const frames = this.$framesOf(checkName(this, name));
    const isTimed = frames.every((frame) => isFrame(frame) && frame.duration);
    const once = animate(frames, secondsPerFrame ?? (isTimed ? undefined : SECONDS_PER_FRAME));
    const playback = this.runAction(loop ? repeatForever(once) : once);
    playback.speed = this.$playbackSpeed;
    this.stop();
    this.$playback = playback;
    this.$playing = name;
    this.$loops = loop;
    this.setSpriteFrame(frameOf(this, frames[0]));
    return playback;
  }

  /** Stays on the frame shown. The next {@link play} starts afresh. */
  stop(): void {
    this.$playback?.stop();
    this.$playback = this.$playing = null;
  }

  /** @internal A sprite that goes back to a pool must be able to play the same explosion again. */
  override $exited(): void {
    if (this.$playback?.isDone) this.stop();
  }
}

function checkLists(animations: Readonly<Record<string, Frames>>): Frames[] {
  const entries = Object.entries(object(SUBJECT, 'the animations', animations));
  if (entries.length === 0 || Array.isArray(animations))
    reject(SUBJECT, 'the animations', 'an atlas, or lists of frames such as { walk: frames }', animations);
  for (const [name, frames] of entries) {
    if (
      !Array.isArray(frames) ||
      frames.length === 0 ||
      !frames.every((frame) => isFrame(frame) || frame instanceof Texture)
    )
      reject(
        SUBJECT,
        `the animation ${show(name)}`,
        'an array of one or more SpriteFrames or Textures',
        frames,
      );
  }
  return entries.map(([, frames]) => frames);
}
