import { MATRIX_RESULT } from '../../assembly/layout.js';
import { finite, notNegative, object, reject } from '../checks.js';
import { core, heap } from '../core/instance.js';
import { addressOf } from '../core/parking.js';
import type { Rect } from '../geometry.js';
import { Scene } from '../nodes/scene.js';
import { startTask } from '../scene/belongings.js';
import { parentOf } from '../scene/fields.js';
import { Node } from '../scene/node.js';
import { Task, type Queues, type TaskQueue } from '../time/tasks.js';
import { Action } from './action.js';
import { failToReverse, type Run } from './motion.js';

/** The a, b, c, d, tx and ty of a transform. They are reused, so that following makes no garbage. */
const targetToLayer = /* @__PURE__ */ new Float64Array(6);
const layerToScreen = /* @__PURE__ */ new Float64Array(6);
const parentToScreen = /* @__PURE__ */ new Float64Array(6);

/**
 * A camera: run it on a layer, and it moves the layer to keep a node inside it in the middle of the stage, after all
 * else in the step has moved. With `bounds`, in the layer's space, nothing outside them comes into view. It never
 * ends, and holds still once the target is destroyed.
 */
export function follow(target: Node, bounds?: Rect): Action {
  if (!(target instanceof Node)) reject('follow', 'the target', 'a Node', target, 'NOT_A_NODE');
  const world = bounds === undefined ? undefined : copyBounds(bounds);
  return new Action({
    duration: Infinity,
    size: 0,
    // It has its first turn in this same step.
    start: (run) => void (startTask(new Following(run, target, world)).skippedStep = 0),
    update() {},
    reverse: () => failToReverse('follow', 'It has no end to start from.'),
  });
}

/** Actions run before the game's updates, which would leave the view a step behind. So this does the moving. */
class Following extends Task {
  private readonly action: Run;
  private readonly target: Node;
  private readonly world: Rect | undefined;

  constructor(action: Run, target: Node, world: Rect | undefined) {
    super(action.node);
    this.action = action;
    this.target = target;
    this.world = world;
  }

  queueIn(queues: Queues): TaskQueue {
    return queues.followers;
  }

  run(): void {
    const { target, world } = this;
    const { node: layer, isDone } = this.action;
    if (isDone) return this.end();
    if (target.isDestroyed()) return;
    const { width, height } = layer.$context!.stage;
    const parent = parentOf(layer);
    // A target that is not inside the layer counts as a child of it.
    const isInside = target !== layer && core.isWithin(addressOf(target), layer.$at);
    // Measure from the scene, not the stage. Otherwise following would cancel out a transition or a shake of the scene.
    let screen = parent;
    while (screen && !(screen instanceof Scene)) screen = parentOf(screen);
    const outer = compose(parentToScreen, parent, screen);
    const outerArea = outer[0]! * outer[3]! - outer[1]! * outer[2]!;
    if (!outerArea) return;
    layer.setPosition(0, 0);
    const view = compose(layerToScreen, layer, screen);
    const inner = compose(targetToLayer, isInside ? parentOf(target) : layer, layer);

    const ownX = heap.f64[target.$placeAt >> 3]!;
    const ownY = heap.f64[(target.$placeAt >> 3) + 1]!;
    let x = inner[0]! * ownX + inner[2]! * ownY + inner[4]!;
    let y = inner[1]! * ownX + inner[3]! * ownY + inner[5]!;
    const area = Math.abs(view[0]! * view[3]! - view[1]! * view[2]!);
    if (world && area) {
      x = confine(x, (Math.abs(view[3]!) * width + Math.abs(view[2]!) * height) / area, world.x, world.width);
      y = confine(
        y,
        (Math.abs(view[1]!) * width + Math.abs(view[0]!) * height) / area,
        world.y,
        world.height,
      );
    }
    const gapX = width / 2 - (view[0]! * x + view[2]! * y + view[4]!);
    const gapY = height / 2 - (view[1]! * x + view[3]! * y + view[5]!);
    layer.setPosition(
      (outer[3]! * gapX - outer[2]! * gapY) / outerArea,
      (outer[0]! * gapY - outer[1]! * gapX) / outerArea,
    );
  }
}

/** Writes the transform from a node's space to an ancestor's, or to the stage's if that is null. */
function compose(out: Float64Array, node: Node | null, ancestor: Node | null): Float64Array {
  out.fill(0);
  out[0] = out[3] = 1;
  for (; node && node !== ancestor; node = parentOf(node)) {
    core.nodeToParent(node.$at);
    const { f64 } = heap;
    const at = MATRIX_RESULT >> 3;
    for (let column = 0; column < 6; column += 2) {
      const x = out[column]!;
      const y = out[column + 1]!;
      out[column] = f64[at]! * x + f64[at + 2]! * y;
      out[column + 1] = f64[at + 1]! * x + f64[at + 3]! * y;
    }
    out[4]! += f64[at + 4]!;
    out[5]! += f64[at + 5]!;
  }
  return out;
}

function copyBounds(bounds: Rect): Rect {
  const { x, y, width, height } = object('follow', 'the bounds', bounds);
  return {
    x: finite('follow', "the bounds' x", x),
    y: finite('follow', "the bounds' y", y),
    width: notNegative('follow', "the bounds' width", width),
    height: notNegative('follow', "the bounds' height", height),
  };
}

/** The nearest centre for a view that stays inside the world. A world smaller than the view is centred. */
function confine(centre: number, view: number, start: number, length: number): number {
  const margin = Math.min(view, length) / 2;
  return Math.min(Math.max(centre, start + margin), start + length - margin);
}
