import {
  AnimationState,
  AnimationStateData,
  Physics,
  Skeleton,
  SkeletonData,
  SkeletonPhysicsMovement,
  Vector2,
  type SkeletonPhysicsMovementAdapter,
} from '@esotericsoftware/spine-core';
import { failUnknown } from '../assets/names.js';
import { beginOperation, endOperation, holdError } from '../callbacks.js';
import { callable, reject } from '../checks.js';
import { addressOf } from '../core/parking.js';
import { copyBox, newMatrix } from '../draw/boxes.js';
import { invert, transformPoint, type Rect } from '../geometry.js';
import { Pulse } from '../meshes/pulse.js';
import { Node } from '../scene/node.js';
import { localMatrix } from '../scene/placement.js';
import { composeWithin } from '../scene/within.js';
import type { Stage } from '../stage/stage.js';
import type { SpineData } from './load-spine.js';
import { Slice } from './slice.js';
import { Sockets } from './sockets.js';
import { Survey } from './survey.js';

const placed = /* @__PURE__ */ newMatrix();

/**
 * A Spine skeleton, whose origin is the node's position. It plays while on a stage and not paused, is hit where its
 * triangles are, and needs no freeing.
 */
export class Spine extends Node {
  /** Spine-core's own: bones, slots, skins and constraints. */
  readonly skeleton: Skeleton;
  /** Spine-core's own: tracks, mixing and events. */
  readonly state: AnimationState;
  /**
   * Spine-core's own: how much physics constraints feel the node move. At first they feel all of a change in its
   * position, and none of a turn.
   */
  readonly physicsMovement: SkeletonPhysicsMovement;
  /** @internal */
  readonly $hitShape: Slice;
  /** @internal */
  private readonly $pulse = new Pulse(this, 'beforeDraw');
  /** @internal */
  private $sockets: Sockets | null = null;
  /** @internal */
  private $physicsSpace: Node | null = null;
  /** @internal */
  private $onPose: (() => void) | null = null;
  /** @internal Whether it has yet to be posed on its stage. */
  private $isNew = true;
  /** @internal */
  private $isPosing = false;

  /** It starts in the setup pose, with no animation. */
  constructor(data: SpineData) {
    if (!(data?.skeletonData instanceof SkeletonData))
      reject('new Spine', 'the data', 'from loadSpine', data);
    const skeleton = new Skeleton(data.skeletonData);
    super();
    this.skeleton = skeleton;
    this.state = new AnimationState(new AnimationStateData(data.skeletonData));
    this.physicsMovement = new SkeletonPhysicsMovement(skeleton, movementOf(this), {
      positionInheritanceX: 1,
      positionInheritanceY: 1,
    });
    (this.$hitShape = new Slice(new Survey(skeleton))).takeHits(this);
    skeleton.updateWorldTransform(Physics.none);
    this.$refresh();
  }

  /** Called in each step after the animations have posed the skeleton. What it does to bones overrides them. */
  get onPose(): (() => void) | null {
    return this.$onPose;
  }

  set onPose(callback: (() => void) | null) {
    this.$onPose = callback === null ? null : callable(this, 'onPose', callback);
  }

  /** The ancestor that stands still, as far as physics constraints are concerned. Null, at first, means the parent. */
  get physicsSpace(): Node | null {
    return this.$physicsSpace;
  }

  set physicsSpace(space: Node | null) {
    if (space !== null && !(space instanceof Node)) reject(this, 'physicsSpace', 'a Node or null', space);
    this.$physicsSpace = space;
    this.physicsMovement.resetTransform();
  }

  /** A child that follows a bone, in front of the skeleton. Add your own nodes to it. Throws INVALID_NAME. */
  getBoneNode(name: string): Node {
    const bone = named(this, 'bone', name, this.skeleton.bones);
    return this.$settled(this.$openSockets().nodeFor(bone, null));
  }

  /** The same for a slot's bone, but drawn just after that slot, wherever it is in the draw order. */
  getSlotNode(name: string): Node {
    const slot = named(this, 'slot', name, this.skeleton.slots);
    return this.$settled(this.$openSockets().nodeFor(slot.bone, slot));
  }

  /** Poses it now, with no time passing. Steps do that anyway, so call it only while it is paused or off the stage. */
  invalidate(): void {
    addressOf(this);
    const operation = beginOperation();
    this.$pose(0);
    if (!this.isDestroyed()) this.$refresh();
    endOperation(operation);
  }

  /** The least box around its attachments, in the node's own space. It makes every vertex. Null if none shows. */
  getDrawnBounds(): Rect | null {
    const [corner, size] = [new Vector2(), new Vector2()];
    this.skeleton.getBounds(corner, size);
    return size.x >= 0 ? { x: corner.x, y: corner.y, width: size.x, height: size.y } : null;
  }

  /** @internal */
  override $entered(stage: Stage): void {
    this.$isNew = true;
    this.$pulse.start(stage);
  }

  /** @internal */
  override $exited(stage: Stage): void {
    this.$pulse.stop(stage);
  }

  /** @internal */
  $advance(dt: number): void {
    this.$pose(dt);
    // Whatever follows a bone must be in place for the rest of the step.
    if (this.$sockets && !this.isDestroyed()) this.$refresh();
  }

  /** @internal A node sits out the step in which it enters, and must not show its setup pose for that frame. */
  $settle(): void {
    if (this.$isNew) this.$pose(0);
    if (!this.isDestroyed()) this.$refresh();
  }

  /** @internal For `explainOrder`: the slice that matters to another node, unless that is its own. */
  $partFacing(other: Node): Node | undefined {
    const toSkeleton = invert(this.getNodeToWorldTransform());
    const { x, y } = other.convertToWorldSpace({ x: other.width / 2, y: other.height / 2 });
    return toSkeleton ? this.$sockets?.partAt(transformPoint(toSkeleton, x, y)) : undefined;
  }

  /** @internal The game's callbacks run in here, and may do anything. */
  private $pose(dt: number): void {
    const { state, skeleton, physicsMovement } = this;
    if (this.$isPosing) return;
    this.$isPosing = true;
    if (this.$isNew) physicsMovement.resetTransform();
    else if (skeleton.physics.length) physicsMovement.applyTransformMovement();
    this.$isNew = false;
    try {
      state.update(dt);
      state.apply(skeleton);
      this.$onPose?.();
    } catch (error) {
      // A listener that throws would leave spine-core never calling another.
      state.queue.clear();
      state.queue.drainDisabled = false;
      holdError(error);
    }
    this.$isPosing = false;
    skeleton.update(dt);
    skeleton.updateWorldTransform(Physics.update);
  }

  /** @internal */
  private $refresh(): void {
    const { survey, bounds } = this.$hitShape;
    const hasChanged = survey.look();
    copyBox(bounds, survey.bounds);
    const isRecut = this.$sockets?.update(hasChanged);
    if (hasChanged || isRecut) this.$hitShape.showOn(this);
  }

  /** @internal */
  private $openSockets(): Sockets {
    addressOf(this);
    return (this.$sockets ??= new Sockets(this, this.$hitShape));
  }

  /** @internal */
  private $settled(socket: Node): Node {
    this.$refresh();
    return socket;
  }
}

function named<T extends { data: { name: string } }>(spine: Spine, kind: string, name: string, all: T[]): T {
  if (typeof name !== 'string') reject(spine, `the ${kind}'s name`, 'a string', name);
  const names = all.map(({ data }) => data.name);
  return all[names.indexOf(name)] ?? failUnknown(spine, kind, name, names);
}

/** Tells spine-core where a node lies in its physics space. */
function movementOf(spine: Spine): SkeletonPhysicsMovementAdapter {
  return {
    readTransform(out) {
      const space = spine.physicsSpace;
      if (!space || !composeWithin(space, spine, placed)) localMatrix(spine, placed);
      out.x = placed.tx;
      out.y = placed.ty;
      // By the y axis, which a flip from left to right leaves alone.
      out.rotation = (Math.atan2(-placed.c, placed.d) * 180) / Math.PI;
    },
    worldToSkeleton(point) {
      const { a, b, c, d, tx, ty } = placed;
      const { x, y } = point;
      const determinant = a * d - b * c || Infinity;
      point.x = (d * (x - tx) - c * (y - ty)) / determinant;
      point.y = (a * (y - ty) - b * (x - tx)) / determinant;
    },
  };
}
