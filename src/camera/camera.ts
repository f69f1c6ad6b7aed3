import { checkArea } from '../area.js';
import { finite, notNegative, object, positive, reject } from '../checks.js';
import { transformRect, type AffineTransform, type Point, type Rect, type Size } from '../geometry.js';
import { checkKeys } from '../option-keys.js';
import { noteEdit } from '../scene/fields.js';
import { Node } from '../scene/node.js';
import { convert, inverseOf, localMatrix } from '../scene/placement.js';
import type { Stage } from '../stage/stage.js';
import { Framing } from './framing.js';
import { Heading } from './heading.js';
import { driftersOn, NOT_DRIFTING, Parallax, setDrifter, type Drifting } from './parallax.js';
import { placeWorld, slideOf, visibleArea } from './placing.js';
import type { ShakeOptions } from './shake.js';
import { speedOf, Stopwatch } from './stopwatch.js';
import { bringUpToDate, locate, Target } from './target.js';

/** For a new {@link Camera}. */
export interface CameraOptions {
  /** See {@link Camera.zoom}. */
  zoom?: number;
  /** See {@link Camera.bounds}. */
  bounds?: Rect | null;
  /** See {@link Camera.viewport}. */
  viewport?: Rect | null;
}

/** For {@link Camera.follow}. Lengths are in the world's units. */
export interface CameraFollowOptions {
  /** Seconds by which the camera trails a moving target. 0, the default, keeps up exactly. */
  smoothing?: number;
  /** A box about the middle of the view, in which the target can move without moving the camera. */
  deadZone?: Size;
  /** From the target to the point that is followed. With `rotate`, it turns with the target. */
  offset?: Point;
  /** Whether the camera turns with the target, so that the target stays upright. False by default. */
  rotate?: boolean;
}

/** The active camera of each world. */
const drivers = /* @__PURE__ */ new WeakMap<Node, WeakRef<Camera>>();

/** Changes whenever a camera is found away from where it put itself. So a drag that pans is known not to be a click. */
let pans = 0;

function panCounter(stage: Stage): () => number {
  return () => {
    for (const camera of driftersOn(stage.$context)) if (camera instanceof Camera) camera.$readPosition();
    return pans;
  };
}

/**
 * A view of a world. Add it to the node that holds the world, and it moves, scales and turns that node so that the
 * camera's own position is in the middle of the view, and its rotation is upright. It does so just before each
 * frame is drawn, even while time is stopped. As it is a node, actions can move it.
 */
export class Camera extends Node {
  /** @internal */
  readonly $framing = new Framing();
  /** @internal */
  private $viewport: Readonly<Rect> | null = null;
  /** @internal */
  private $target: Target | null = null;
  /** @internal Only while it turns with its target. */
  private $heading: Heading | null = null;
  /** @internal */
  private readonly $stopwatch = new Stopwatch();
  /** @internal Whether time has run in this frame, so that there is following to do. */
  private $isDue = false;
  /** @internal Until its first step, it jumps to a target instead of gliding. */
  private $hasRun = false;
  /** @internal */
  $layers: Drifting[] = [];
  /** @internal */
  readonly $driftOrigin = { x: 0, y: 0 };

  constructor(options: CameraOptions = {}) {
    const subject = 'new Camera';
    const {
      zoom = 1,
      bounds,
      viewport,
    } = checkKeys(subject, 'the options', options, ['zoom', 'bounds', 'viewport']);
    positive(subject, 'zoom', zoom);
    const areas = [bounds, viewport].map((area) => (area == null ? null : checkArea(subject, area)));
    super();
    this.$framing.zoom = zoom;
    [this.$framing.bounds, this.$viewport] = areas;
  }

  /** Stage units to a unit of the world. 1 at first. */
  get zoom(): number {
    return this.$framing.zoom;
  }

  set zoom(value: number) {
    this.$framing.zoom = positive(this, 'zoom', value);
  }

  /** The part of the world that the view stays inside, or null. A part smaller than the view is centred. */
  get bounds(): Readonly<Rect> | null {
    return this.$framing.bounds;
  }

  set bounds(value: Readonly<Rect> | null) {
    this.$framing.bounds = value === null ? null : checkArea(this, value);
  }

  /** The view's box, in the space of the world's parent. Null, at first, is the visible stage. It does not clip. */
  get viewport(): Readonly<Rect> | null {
    return this.$viewport;
  }

  set viewport(value: Readonly<Rect> | null) {
    this.$viewport = value === null ? null : checkArea(this, value);
  }

  /** Whether it is the camera that moves its world. Of several in one world, that is the first, until it leaves. */
  get isActive(): boolean {
    const world = this.parent;
    if (!world) return false;
    const driver = drivers.get(world)?.deref();
    if (driver && !driver.isDestroyed() && driver.parent === world) return driver === this;
    if (this.$context) drivers.set(world, new WeakRef(this));
    return true;
  }

  /** Takes its world over from any other camera there. The others go on following, unseen. */
  activate(): void {
    const world = this.$world();
    const before = drivers.get(world)?.deref();
    if (before && !before.isDestroyed() && before.parent === world) before.$sendLayersHome();
    drivers.set(world, new WeakRef(this));
    this.$move(null);
  }

  /** Jumps to a point of the world, or to a node in it. Following carries on from there. */
  lookAt(target: Point | Node): void {
    const point =
      target instanceof Node ? (locate(this, target) ?? target) : object(this, 'the point', target);
    const offset = this.$target?.is(target) ? this.$target.offset : null;
    this.setPosition(offset ? point.x + offset.x : point.x, offset ? point.y + offset.y : point.y);
    this.$move(null);
  }

  /** Keeps a node in view, at any depth in the world, or stops with null. While it is out of the world, the camera waits. */
  follow(target: Node | null, options: CameraFollowOptions = {}): void {
    if (target !== null && !(target instanceof Node))
      reject(this, 'the target', 'a node or null', target, 'NOT_A_NODE');
    checkKeys(this, 'the options', options, ['smoothing', 'deadZone', 'offset', 'rotate']);
    const {
      smoothing = 0,
      deadZone = { width: 0, height: 0 },
      offset = { x: 0, y: 0 },
      rotate = false,
    } = options;
    if (typeof rotate !== 'boolean') reject(this, 'rotate', 'true or false', rotate);
    notNegative(this, 'smoothing', smoothing);
    notNegative(this, "the dead zone's width", deadZone?.width);
    notNegative(this, "the dead zone's height", deadZone.height);
    const shift = {
      x: finite(this, "the offset's x", offset?.x),
      y: finite(this, "the offset's y", offset.y),
    };
    this.$target = target && new Target(target, shift);
    this.$heading = rotate ? new Heading(smoothing) : null;
    const { x, y } = this.$framing;
    x.chase.slack = deadZone.width / 2;
    y.chase.slack = deadZone.height / 2;
    x.chase.smoothing = y.chase.smoothing = smoothing;
    x.seen = y.seen = NaN;
    this.$move(0);
  }

  /** Sets the zoom, keeping what is at a point of the stage there, as under a pointer or between two fingers. */
  zoomAbout(zoom: number, stagePoint: Point): void {
    positive(this, 'zoom', zoom);
    const fixed = this.fromStage(stagePoint);
    const share = this.$framing.zoom / zoom;
    this.$framing.zoom = zoom;
    this.lookAt({ x: fixed.x + (this.x - fixed.x) * share, y: fixed.y + (this.y - fixed.y) * share });
  }

  /** Shakes the view within its bounds. Of several shakes, the strongest shows. The camera's position does not change. */
  shake(options: ShakeOptions = {}): void {
    this.$framing.shakes.add(this, options);
  }

  /**
   * Has a child of the world scroll at a share of its speed: 0.5 is far away, 0 stays with the view, and 1 is normal.
   * It is at its own position when the camera is at (0, 0).
   */
  setParallax(layer: Node, factorX: number, factorY: number = factorX): void {
    if (!(layer instanceof Node)) reject(this, 'the layer', 'a node', layer, 'NOT_A_NODE');
    const drift = { x: 1 - finite(this, 'the factor', factorX), y: 1 - finite(this, 'the factor', factorY) };
    this.$layers = this.$layers.filter((entry) => entry.layer.deref());
    const known = this.$layers.find((entry) => entry.layer.deref() === layer);
    if (known) Object.assign(known.parallax.drift, drift);
    else this.$layers.push({ layer: new WeakRef(layer), parallax: new Parallax(drift) });
    noteEdit(this);
    this.$move(null);
  }

  /** Where a point of the world is on the stage. */
  toStage(point: Point): Point {
    const { x, y } = convert(this, this.$toView(), point);
    const world = this.$world();
    const slide = slideOf(world);
    const inView = { x: x + slide.x, y: y + slide.y };
    return world.parent?.convertToWorldSpace(inView) ?? inView;
  }

  /** Where a point of the stage, such as a pointer event, is in the world. */
  fromStage(point: Point): Point {
    const world = this.$world();
    const { x, y } = world.parent?.convertToNodeSpace(point) ?? object(this, 'the point', point);
    const slide = slideOf(world);
    return convert(this, inverseOf(this, this.$toView()), { x: x - slide.x, y: y - slide.y });
  }

  /** The upright box around the part of the world that is in view. */
  getVisibleRect(): Rect {
    return transformRect(
      inverseOf(this, this.$toView()),
      this.$view() ?? { x: 0, y: 0, width: 0, height: 0 },
    );
  }

  /** @internal Its world, if it has one. */
  get $space(): Node | null {
    return this.parent;
  }

  /** @internal */
  get $drifting(): readonly Drifting[] {
    return this.$layers.length && this.isActive ? this.$layers : NOT_DRIFTING;
  }

  /** @internal */
  override $entered(stage: Stage): void {
    setDrifter(stage.$context, this, true);
    stage.input.$countPans ??= panCounter(stage);
    const { afterSteps, follow } = stage.$context.phases;
    afterSteps.add(this.$afterSteps);
    follow.add(this.$finishFrame);
    this.$stopwatch.last = stage.time;
    this.$move(0);
  }

  /** @internal */
  override $exited(stage: Stage): void {
    setDrifter(stage.$context, this, false);
    const { afterSteps, follow } = stage.$context.phases;
    afterSteps.delete(this.$afterSteps);
    follow.delete(this.$finishFrame);
    this.$isDue = false;
    this.$sendLayersHome();
  }

  /** @internal */
  private readonly $afterSteps = (): void => {
    this.$isDue = !this.stage!.isPaused() && speedOf(this) > 0;
    this.$target?.look(this, true);
    if (!this.$isDue) this.$stopwatch.last = this.stage!.time;
  };

  /** @internal */
  private readonly $finishFrame = (): void => {
    bringUpToDate(this);
    this.$catchUp();
    this.$isDue = false;
  };

  /** @internal Moves on to the game time that this frame shows. A second call in a frame takes no more time. */
  private $catchUp(): void {
    if (!this.$isDue) return this.$move(null);
    const stage = this.stage!;
    this.$target?.look(this, false);
    const lead = this.$target?.movesInSteps ? 0 : stage.stepFraction * stage.fixedStep;
    const dt = this.$stopwatch.lap(this, stage.time + lead);
    this.$framing.shakes.advance(dt);
    this.$move(dt);
    this.$hasRun = true;
  }

  /** @internal */
  private $world(): Node {
    return this.$space ?? reject(this, 'its parent', 'the world. Add the camera to it first', null);
  }

  /** @internal */
  private $view(): Rect | null {
    return this.$viewport ?? this.$wholeView();
  }

  /** @internal */
  protected $wholeView(): Rect | null {
    return this.stage && visibleArea(this.stage);
  }

  /** @internal From the world to the view, brought up to date. With no view yet, it is the world's own transform. */
  $toView(): AffineTransform {
    const world = this.$world();
    this.$catchUp();
    return this.$view() ? this.$framing.toView : localMatrix(world);
  }

  /** @internal Gives the axes its position, which the game may have changed. */
  $readPosition(): void {
    const { x, y } = this.$framing;
    if (x.position !== this.x || y.position !== this.y) pans = (pans + 1) & 0x3fffffff;
    x.position = this.x;
    y.position = this.y;
  }

  /** @internal Follows its target for a time, or with null only keeps to its bounds. Then it places the world. */
  private $move(dt: number | null): void {
    const { $framing: framing, $target: target, $space: world } = this;
    const { x, y } = framing;
    this.$readPosition();
    const fromX = x.position;
    const fromY = y.position;
    const point = dt !== null && target?.locate(this);
    if (point) {
      const heading = this.$heading;
      if (heading) {
        target!.turn(this);
        const rotation = heading.follow(this.rotation, target!.angle, dt, this.$hasRun);
        if (rotation !== this.rotation) this.rotation = rotation;
      }
      x.follow(point.x + target!.offset.x, dt, this.$hasRun);
      y.follow(point.y + target!.offset.y, dt, this.$hasRun);
    }
    const view = world && this.$view();
    if (view) framing.fit(this, view, target !== null);
    // Even writing the same values would cost the stage a walk.
    if (x.position !== fromX || y.position !== fromY) this.setPosition(x.position, y.position);
    if (view && this.isActive) this.$place(world);
  }

  /** @internal */
  protected $place(world: Node): void {
    const framing = this.$framing;
    placeWorld(world, framing.toView, framing.zoom, 0 - this.rotation);
    for (const { layer, parallax } of this.$layers) {
      const node = layer.deref();
      if (node?.$context && locate(this, node)) parallax.apply(node, framing.centre, framing.density);
    }
  }

  /** @internal */
  private $sendLayersHome(): void {
    for (const { layer, parallax } of this.$layers) {
      const node = layer.deref();
      if (node && locate(this, node)) parallax.apply(node, { x: 0, y: 0 }, 0);
    }
  }
}
