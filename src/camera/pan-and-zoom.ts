// A player's hand on a camera. It listens at the root, so it hears empty space too, and all else hears events first.
import { positive, reject } from '../checks.js';
import { clamp, type Point } from '../geometry.js';
import type { NodePointerEvent, NodeWheelEvent } from '../input/events.js';
import { DRAG_DISTANCE } from '../input/pointer.js';
import { isCovered, pathOf } from '../input/routing.js';
import { checkKeys } from '../option-keys.js';
import { distanceBetween } from '../points.js';
import { rectContainsPoint } from '../rects.js';
import { isListening } from '../scene/belongings.js';
import type { Node } from '../scene/node.js';
import type { Stage } from '../stage/stage.js';
import { Camera } from './camera.js';
import { ride } from './rider.js';
import { isView } from './views/cycles.js';

/** For {@link panAndZoom}. Equal limits turn zooming off. */
export interface PanAndZoomOptions {
  /** How far out the player can zoom. 0.25 by default. */
  minZoom?: number;
  /** How far in. 4 by default. */
  maxZoom?: number;
}

/** Where a press last had hold of the world, on the stage. */
interface Grip extends Point {
  isDrag: boolean;
}

/** CSS pixels of the wheel that zoom by a factor of e. A touchpad's pinch comes as a far shorter turn, with Ctrl. */
const WHEEL_TRAVEL = 500;
const PINCH_TRAVEL = 100;
const RIGHT_BUTTON = 2;

const steered = /* @__PURE__ */ new WeakMap<Node, () => void>();

/**
 * Lets the player drag a camera's world, and zoom it by the wheel or a pinch. Clicks still reach what is in the world,
 * and a drag ends in none. A later call for the camera takes the place of this one.
 *
 * @returns A function that stops it.
 */
export function panAndZoom(camera: Camera, options: PanAndZoomOptions = {}): () => void {
  const subject = 'panAndZoom';
  if (!(camera instanceof Camera)) reject(subject, 'the camera', 'a Camera', camera);
  const { minZoom = 0.25, maxZoom = 4 } = checkKeys(subject, 'the options', options, ['minZoom', 'maxZoom']);
  if (positive(subject, 'minZoom', minZoom) > positive(subject, 'maxZoom', maxZoom))
    reject(subject, 'minZoom', `at most maxZoom, which is ${maxZoom}`, minZoom, 'INVALID_NUMBER');
  return ride(camera, steered, (stage) => {
    const hand = new Hand(stage, camera, minZoom, maxZoom);
    const stops = [
      stage.root.on('pointerdown', (event) => hand.press(event)),
      stage.root.on('pointermove', (event) => hand.move(event)),
      stage.root.on('wheel', (event) => hand.turnWheel(event)),
    ];
    return () => stops.forEach((stop) => stop());
  });
}

class Hand {
  private readonly stage: Stage;
  private readonly camera: Camera;
  private readonly minZoom: number;
  private readonly maxZoom: number;
  /** By press, so that each ends with its press, however that ends. */
  private readonly grips = new WeakMap<object, Grip>();

  constructor(stage: Stage, camera: Camera, minZoom: number, maxZoom: number) {
    this.stage = stage;
    this.camera = camera;
    this.minZoom = minZoom;
    this.maxZoom = maxZoom;
  }

  press(event: NodePointerEvent): void {
    const { camera } = this;
    const press = this.stage.input.$pointers.get(event.pointerId)?.presses[0];
    if (!press || press.button === RIGHT_BUTTON || this.grips.has(press) || !this.isOverPicture(event))
      return;
    // Any other listener is a part of the HUD.
    if (!pathOf(press.listener).includes(camera.$space!) && !pathOf(camera).includes(press.listener)) return;
    this.grips.set(press, { x: event.x, y: event.y, isDrag: false });
    const held = this.held();
    if (held.length < 2) return;
    // Neither finger of a pinch may click, not even one that stays still.
    for (const each of held) each.taken = this.grips.get(each)!.isDrag = true;
  }

  move(event: NodePointerEvent): void {
    const { camera } = this;
    const press = this.stage.input.$pointers.get(event.pointerId)?.presses[0];
    const grip = press && this.grips.get(press);
    if (!grip) return;
    // Something in the world may have taken the press for a drag of its own.
    if ((press.taken && !grip.isDrag) || !this.isLive()) return void this.grips.delete(press);
    if (!grip.isDrag && distanceBetween(grip, event) <= DRAG_DISTANCE) return;
    grip.isDrag = true;
    event.takePress();
    if (!this.isLive()) return;

    const pair = this.held().slice(0, 2);
    if (pair.includes(press)) {
      const other = this.grips.get(pair.find((each) => each !== press) ?? press)!;
      const from = middleOf(grip, other);
      const to = other === grip ? event : middleOf(event, other);
      const [before, after] = [distanceBetween(grip, other), distanceBetween(event, other)];
      if (before && after) this.zoomBy(after / before, from);
      const [held, under] = [camera.fromStage(from), camera.fromStage(to)];
      camera.lookAt({ x: camera.x + held.x - under.x, y: camera.y + held.y - under.y });
    }
    grip.x = event.x;
    grip.y = event.y;
  }

  turnWheel(event: NodeWheelEvent): void {
    const travel = event.nativeEvent?.ctrlKey ? PINCH_TRAVEL : WHEEL_TRAVEL;
    if (this.isOverPicture(event)) this.zoomBy(Math.exp(-event.deltaY / travel), event);
  }

  /** A zoom that the game has set outside the limits does not jump. */
  private zoomBy(factor: number, point: Point): void {
    const { camera, minZoom, maxZoom } = this;
    const { zoom } = camera;
    camera.zoomAbout(clamp(zoom * factor, Math.min(minZoom, zoom), Math.max(maxZoom, zoom)), point);
  }

  private held(): { taken: boolean }[] {
    const presses = [...this.stage.input.$pointers.values()].flatMap((pointer) => pointer.presses);
    return presses.filter((press) => this.grips.has(press));
  }

  private isLive(): boolean {
    const { camera } = this;
    return isListening(camera) && camera.isActive && !isCovered(camera);
  }

  /** Whether it is this camera's picture that shows at a point, and not that of a view in front. */
  private isOverPicture(point: Point): boolean {
    const { camera, stage } = this;
    if (!this.isLive() || stage.input.$focus?.withholds()) return false;
    const world = camera.$space!;
    const frame = camera.parent === world ? world.parent : camera.parent;
    if (camera.viewport && !rectContainsPoint(camera.viewport, frame?.convertToNodeSpace(point) ?? point))
      return false;
    const view = stage.$hitsAt(point.x, point.y).find((hit) => isView(hit) && !pathOf(hit).includes(world));
    return view ? view === frame : camera.parent === world;
  }
}

function middleOf(one: Point, other: Point): Point {
  return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 };
}
