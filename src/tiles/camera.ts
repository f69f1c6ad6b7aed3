import { finite, notNegative, object, positive, reject } from '../checks.js';
import { newBox, newPoint } from '../draw/boxes.js';
import { transformRect, type Point, type Rect, type Size } from '../geometry.js';
import { checkKeys } from '../option-keys.js';
import { Node } from '../scene/node.js';
import type { Stage } from '../stage/stage.js';
import { Axis } from './camera-axis.js';
import { ChasePacer } from './chase-pacer.js';
import { pixelDensity, startFollowing, stopFollowing } from './follower.js';
import { Parallax } from './parallax.js';
import { Shake, type ShakeOptions } from './shake.js';
import { checkArea } from './shapes.js';
import { locateWithin } from './within.js';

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
  /** From the target to the point that is followed. */
  offset?: Point;
}

/**
 * A view of a world. Add it to the node that holds the world, and it moves, scales and turns that node so that the
 * camera's own position is in the middle of the view, and its rotation is upright. It does so in every step, after
 * the game's code, and also while time is stopped. As it is a node, actions can move it.
 */
export class Camera extends Node {
  /** @internal */
  private $zoom = 1;
  /** @internal */
  private $bounds: Readonly<Rect> | null = null;
  /** @internal */
  private $viewport: Readonly<Rect> | null = null;
  /** @internal */
  private $target: Node | null = null;
  /** @internal */
  private $offset: Point = { x: 0, y: 0 };
  /** @internal */
  private readonly $axes = { x: new Axis(), y: new Axis() };
  /** @internal */
  private $shake: Shake | null = null;
  /** @internal */
  private $shakeCount = 0;
  /** @internal Until its first step, it jumps to a target instead of gliding. */
  private $hasRun = false;
  /** @internal Weakly, so that a layer can be removed and forgotten. */
  private $layers: { layer: WeakRef<Node>; parallax: Parallax }[] = [];
  /** @internal */
  readonly $place = (): void => {
    const dt = this.$pacer.beforeDraw(this, this.$locateTarget());
    if (dt > 0) this.$chase(dt);
    else if (!this.$placedByStep || this.stage!.onBeforeDraw) this.$move(null);
    this.$placedByStep = false;
  };
  /** @internal Whether a step has placed the world since the last frame. */
  private $placedByStep = false;
  /** @internal */
  private readonly $pacer = new ChasePacer();

  constructor(options: CameraOptions = {}) {
    const subject = 'new Camera';
    const {
      zoom = 1,
      bounds,
      viewport,
    } = checkKeys(subject, 'the options', options, ['zoom', 'bounds', 'viewport']);
    positive(subject, 'zoom', zoom);
    const areas = [bounds, viewport].map((area) => (area ? checkArea(subject, area) : null));
    super();
    this.$zoom = zoom;
    [this.$bounds, this.$viewport] = areas;
  }

  /** Stage units to a unit of the world. 1 at first. */
  get zoom(): number {
    return this.$zoom;
  }

  set zoom(value: number) {
    this.$zoom = positive(this, 'zoom', value);
  }

  /** The part of the world that the view stays inside, or null. A part smaller than the view is centred. */
  get bounds(): Readonly<Rect> | null {
    return this.$bounds;
  }

  set bounds(value: Readonly<Rect> | null) {
    this.$bounds = value === null ? null : checkArea(this, value);
  }

  /** The view's box, in the space of the world's parent. Null, at first, is the visible stage. It does not clip. */
  get viewport(): Readonly<Rect> | null {
    return this.$viewport;
  }

  set viewport(value: Readonly<Rect> | null) {
    this.$viewport = value === null ? null : checkArea(this, value);
  }

  /** Jumps to a point of the world, or to a node in it. Following carries on from there. */
  lookAt(target: Point | Node): void {
    const point =
      target instanceof Node ? (this.$locate(target) ?? target) : object(this, 'the point', target);
    this.setPosition(point.x, point.y);
    this.$move(null);
  }

  /** Keeps a node in view, at any depth in the world, or stops with null. While it is out of the world, the camera waits. */
  follow(target: Node | null, options: CameraFollowOptions = {}): void {
    if (target !== null && !(target instanceof Node))
      reject(this, 'the target', 'a node or null', target, 'NOT_A_NODE');
    checkKeys(this, 'the options', options, ['smoothing', 'deadZone', 'offset']);
    const { smoothing = 0, deadZone = { width: 0, height: 0 }, offset = { x: 0, y: 0 } } = options;
    notNegative(this, 'smoothing', smoothing);
    notNegative(this, "the dead zone's width", deadZone?.width);
    notNegative(this, "the dead zone's height", deadZone.height);
    this.$offset = {
      x: finite(this, "the offset's x", offset?.x),
      y: finite(this, "the offset's y", offset.y),
    };
    this.$target = target;
    const { x, y } = this.$axes;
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
    const share = this.$zoom / zoom;
    this.$zoom = zoom;
    this.lookAt({ x: fixed.x + (this.x - fixed.x) * share, y: fixed.y + (this.y - fixed.y) * share });
  }

  /** Shakes the view within its bounds, in place of any earlier shake. The camera's position does not change. */
  shake(options: ShakeOptions = {}): void {
    this.$shake = new Shake(this, options, this.$shakeCount + 1);
    this.$shakeCount++;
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
    this.$move(null);
  }

  /** Where a point of the world is on the stage. */
  toStage(point: Point): Point {
    return this.$world().convertToWorldSpace(point);
  }

  /** Where a point of the stage, such as a pointer event, is in the world. */
  fromStage(point: Point): Point {
    return this.$world().convertToNodeSpace(point);
  }

  /** The upright box around the part of the world that is in view. */
  getVisibleRect(): Rect {
    const matrix = this.$world().getParentToNodeTransform();
    return transformRect(matrix, this.$view() ?? { x: 0, y: 0, width: 0, height: 0 });
  }

  /** @internal */
  override $entered(stage: Stage): void {
    startFollowing(this, stage, 'follow');
    this.$move(0);
  }

  /** @internal */
  override $exited(stage: Stage): void {
    stopFollowing(this, stage, 'follow');
    for (const { layer, parallax } of this.$layers) {
      const node = layer.deref();
      if (node && this.$locate(node)) parallax.apply(node, ORIGIN, 0);
    }
  }

  /** @internal */
  $follow(dt: number): void {
    if (this.$shake?.advance(dt) === false) this.$shake = null;
    this.$placedByStep = this.$pacer.chasesInStep(dt, this.$locateTarget());
    if (this.$placedByStep) this.$chase(dt);
  }

  /** @internal */
  private $locateTarget(): Point | null {
    return this.$target && this.$locate(this.$target);
  }

  /** @internal */
  private $chase(dt: number): void {
    this.$move(dt);
    this.$hasRun = true;
  }

  /** @internal The parent, brought up to date. */
  private $world(): Node {
    this.$move(null);
    return this.parent ?? reject(this, 'its parent', 'the world. Add the camera to it first', null);
  }

  /** @internal */
  private $view(): Rect | null {
    const { stage } = this;
    if (this.$viewport || !stage) return this.$viewport;
    const { offsetX, offsetY, scaleX, scaleY } = stage.$viewport;
    // As `getVisibleOrigin`, which would make garbage.
    const x = Math.max(0, -offsetX / scaleX);
    const y = Math.max(0, -offsetY / scaleY);
    visible.x = x;
    visible.y = y;
    visible.width = stage.width - x * 2;
    visible.height = stage.height - y * 2;
    return visible;
  }

  /** @internal A node's position in the world, or null if it is not in it. It is valid until the next call. */
  private $locate(node: Node): Point | null {
    return this.parent && locateWithin(this.parent, node, located) ? located : null;
  }

  /** @internal Follows its target for a time, or with null only keeps to its bounds. Then it places the world. */
  private $move(dt: number | null): void {
    const { x, y } = this.$axes;
    const fromX = (x.position = this.x);
    const fromY = (y.position = this.y);
    const point = dt !== null && this.$locateTarget();
    if (point) {
      x.follow(point.x + this.$offset.x, dt, this.$hasRun);
      y.follow(point.y + this.$offset.y, dt, this.$hasRun);
    }
    this.$placeWorld();
    // Even writing the same values would cost the stage a walk.
    if (x.position !== fromX || y.position !== fromY) this.setPosition(x.position, y.position);
  }

  /** @internal */
  private $placeWorld(): void {
    const { parent: world, $zoom: zoom, $bounds: bounds, $axes: axes } = this;
    const view = this.$view();
    if (!world || !view) return;
    const angle = (this.rotation * Math.PI) / 180;
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    if (bounds) {
      const width = (Math.abs(cos) * view.width + Math.abs(sin) * view.height) / zoom;
      const height = (Math.abs(sin) * view.width + Math.abs(cos) * view.height) / zoom;
      axes.x.keepInside(width, bounds.x, bounds.width);
      axes.y.keepInside(height, bounds.y, bounds.height);
    }

    const pixels = angle === 0 ? pixelDensity(this) : 0;
    const density = pixels * zoom;
    const followed = this.$target !== null;
    centre.x = axes.x.snap(density, followed);
    centre.y = axes.y.snap(density, followed);
    if (this.$shake) {
      for (const [index, name] of (['x', 'y'] as const).entries()) {
        const offset = this.$shake.offset(index) / zoom;
        centre[name] += toPixel(bounds ? axes[name].bounce(offset) : offset, density);
      }
    }
    const middleX = toPixel(view.x + view.width / 2, pixels);
    const middleY = toPixel(view.y + view.height / 2, pixels);

    // The world turns and scales about its anchor, which is also what its position places, unless it ignores it.
    const pivot = world.getAnchorPointInPoints();
    const ignored = world.isIgnoreAnchorPointForPosition() ? 1 : 0;
    const toPivotX = (pivot.x - centre.x) * zoom;
    const toPivotY = (pivot.y - centre.y) * zoom;
    const x = middleX + cos * toPivotX - sin * toPivotY - pivot.x * ignored;
    const y = middleY + sin * toPivotX + cos * toPivotY - pivot.y * ignored;
    if (world.x !== x || world.y !== y) world.setPosition(x, y);
    if (world.scaleX !== zoom || world.scaleY !== zoom) world.setScale(zoom);
    if (world.rotation !== -this.rotation) world.rotation = 0 - this.rotation;

    for (const { layer, parallax } of this.$layers) {
      const node = layer.deref();
      if (node?.$context && this.$locate(node)) parallax.apply(node, centre, density);
    }
  }
}

const ORIGIN = { x: 0, y: 0 };
// Reused, so that a step makes no garbage.
const located = /* @__PURE__ */ newPoint();
const centre = /* @__PURE__ */ newPoint();
const visible = /* @__PURE__ */ newBox();

function toPixel(value: number, density: number): number {
  return density ? Math.round(value * density) / density : value;
}
