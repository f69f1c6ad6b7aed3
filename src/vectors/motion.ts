// Decides how closely each vector's picture fits its node. At rest it is painted for the very spot. In motion one
// picture is moved about like a sprite, and a few frames after the node stops it is painted for the spot again.
// It counts frames and never reads a clock, so the same steps give the same pixels.
import type { Frame } from '../draw/backend.js';
import type { Placement } from '../draw/placement.js';
import { FRACTION } from '../fraction.js';
import type { Easel } from '../paint/kind.js';
import { renewContent } from '../scene/content.js';
import type { NodeHandle } from '../scene/handle.js';
import type { Rendition } from './rendition.js';

/** Painted with the node's own matrix. */
export const EXACT = 0;
/** Painted at the node's scale and angle, but on a whole pixel. */
const SLIDING = 1;
/** Painted upright and a little larger, which serves every angle and all scales near it. */
export const NEAR = 2;

/** So many frames without a change are a rest. A game may step less often than the screen shows frames. */
const REST_FRAMES = 8;
/** How many vectors a frame paints for the spot when it need not, which bounds the cost of a start or a stop. */
const FEW = 16;
/** When a zoom outgrows many pictures at once, they are painted again over this many frames. */
const RESCALING_FRAMES = 6;
const LONG_AGO = -(2 ** 29);

/** How a node's vector was last drawn. */
class Pose {
  fit = EXACT;
  /** Whether the vector itself keeps changing, so that a picture of it would serve for only a frame. */
  isFleeting = false;
  rendition: Rendition | undefined = undefined;
  signature: string | number | undefined = undefined;
  a = FRACTION;
  b = FRACTION;
  c = FRACTION;
  d = FRACTION;
  /** Where its origin lay within a pixel. */
  x = FRACTION;
  y = FRACTION;
  // The frames in which it last moved in any way, changed its scale or angle, and changed what it paints.
  movedIn = LONG_AGO;
  reshapedIn = LONG_AGO;
  rewrittenIn = LONG_AGO;
  /** The frame in which it last asked for a picture at another scale, and whether it had to make do with the old one. */
  askedIn = LONG_AGO;
  makesDo = false;
  /** Its node, while it waits for a rest. */
  waiting: NodeHandle | null = null;
}

const motions = /* @__PURE__ */ new WeakMap<Easel, Motion>();

export function motionOf(easel: Easel): Motion {
  let motion = motions.get(easel);
  if (!motion) motions.set(easel, (motion = new Motion(easel)));
  return motion;
}

class Motion {
  private readonly frame: Frame;
  private readonly poses = new WeakMap<object, Pose>();
  private readonly restless: (Pose | undefined)[] = [];
  private restlessCount = 0;
  private now = 0;
  /** How many vectors have moved in this frame, and moved in the one before. */
  private moves = 0;
  private lastMoves = 0;
  private rescaled = 0;

  constructor({ frame, chores }: Easel) {
    this.frame = frame;
    chores.push(() => this.startFrame());
  }

  /**
   * Notes where a vector is being drawn. Only a change alters the answer, so every patch of a frame gets the same.
   * @param spot - The matrix, with its origin moved into the first pixel.
   */
  follow(node: NodeHandle, signature: string | number, spot: Placement): Pose {
    let pose = this.poses.get(node);
    const isNew = !pose;
    if (!pose) this.poses.set(node, (pose = new Pose()));
    const isReshaped = pose.a !== spot.a || pose.b !== spot.b || pose.c !== spot.c || pose.d !== spot.d;
    if (!isNew && (isReshaped || pose.x !== spot.tx || pose.y !== spot.ty)) this.move(node, pose, isReshaped);
    if (!isNew && pose.signature !== signature) {
      pose.isFleeting = this.now - pose.rewrittenIn <= 2;
      pose.rewrittenIn = this.now;
    } else if (pose.rewrittenIn !== this.now) {
      pose.isFleeting = false;
    }
    pose.signature = signature;
    pose.a = spot.a;
    pose.b = spot.b;
    pose.c = spot.c;
    pose.d = spot.d;
    pose.x = spot.tx;
    pose.y = spot.ty;
    return pose;
  }

  /** For a NEAR pose whose picture is at another scale than it wants: whether that has to do until its turn comes. */
  makesDo(pose: Pose): boolean {
    if (pose.askedIn !== pose.movedIn) {
      pose.askedIn = pose.movedIn;
      pose.makesDo =
        this.frame.isStepped && ++this.rescaled > Math.max(FEW, (this.lastMoves / RESCALING_FRAMES) | 0);
    }
    return pose.makesDo;
  }

  /** A frame that no step led to may be the last for a long time, so such frames are exact more readily. */
  private get restFrames(): number {
    return this.frame.isStepped ? REST_FRAMES : 1;
  }

  private move(node: NodeHandle, pose: Pose, isReshaped: boolean): void {
    const { now } = this;
    const wasResting = now - pose.movedIn > this.restFrames;
    const isAmongFew = Math.max(++this.moves, this.lastMoves) <= FEW;
    pose.movedIn = now;
    if (isReshaped) pose.reshapedIn = now;
    if (this.frame.isStepped ? wasResting && isAmongFew : wasResting || isAmongFew) pose.fit = EXACT;
    else pose.fit = now - pose.reshapedIn <= REST_FRAMES ? NEAR : SLIDING;
    if (pose.fit === EXACT || pose.waiting) return;
    pose.waiting = node;
    this.restless[this.restlessCount++] = pose;
  }

  /** Has the vectors that came to rest drawn again. */
  private startFrame(): void {
    const { restless, restlessCount } = this;
    const restedSince = this.now++ - this.restFrames;
    let allowed = this.frame.isStepped ? FEW : restlessCount;
    this.lastMoves = this.moves;
    this.moves = this.rescaled = this.restlessCount = 0;
    for (let i = 0; i < restlessCount; i++) {
      const pose = restless[i]!;
      restless[i] = undefined;
      if (pose.movedIn > restedSince || allowed-- <= 0) {
        restless[this.restlessCount++] = pose;
        continue;
      }
      if (pose.fit !== EXACT) renewContent(pose.waiting!);
      pose.fit = EXACT;
      pose.waiting = null;
    }
  }
}
