// The node that a camera follows.
import { newMatrix, newPoint } from '../draw/boxes.js';
import type { Point } from '../geometry.js';
import type { Node } from '../scene/node.js';
import { settlePosition } from '../scene/placement.js';
import { composeWithin, locateWithin } from '../scene/within.js';

/** A camera, as far as finding its target goes. */
interface Seeker {
  readonly $space: Node | null;
}

const located = /* @__PURE__ */ newPoint();
const toWorld = /* @__PURE__ */ newMatrix();

/** Pins move after cameras, so one that is followed is moved early too. Undefined in a game with no pins. */
let catchUpPins: ((node: Node) => void) | undefined;

export function setPinCatcher(catcher: typeof catchUpPins): void {
  catchUpPins = catcher;
}

/** Does now what the rest of the frame would do to the place of a node on stage. */
export function bringUpToDate(node: Node): void {
  settlePosition(node);
  catchUpPins?.(node);
}

export class Target {
  readonly offset: Point;
  /** Its rotation in the world, as of the last `turn`. */
  angle = NaN;
  private readonly uprightOffset: Point;
  /**
   * Whether it last moved during a step, and not just before drawing. With fixed steps the camera then moves in steps
   * too, or else the target would tremble on the screen.
   */
  movesInSteps = false;
  /** Weakly, so that a level can be removed and forgotten. */
  private readonly node: WeakRef<Node>;
  /** Where it was last seen. */
  private x = NaN;
  private y = NaN;

  constructor(node: Node, offset: Point) {
    this.node = new WeakRef(node);
    this.offset = { ...offset };
    this.uprightOffset = offset;
  }

  is(node: unknown): boolean {
    return node === this.node.deref();
  }

  locate(camera: Seeker): Point | null {
    return locate(camera, this.node.deref());
  }

  /** Reads its angle, and turns the offset by that. It must be in the world. */
  turn(camera: Seeker): void {
    composeWithin(camera.$space, this.node.deref()!, toWorld);
    // By its y axis, so that mirroring a character does not turn the world over.
    const radians = Math.atan2(toWorld.c, toWorld.d);
    const { x, y } = this.uprightOffset;
    this.angle = (radians * 180) / Math.PI;
    this.offset.x = x * Math.cos(radians) + y * Math.sin(radians);
    this.offset.y = y * Math.cos(radians) - x * Math.sin(radians);
  }

  /** Notes any move since the last look as one that was, or was not, made in a step. */
  look(camera: Seeker, afterSteps: boolean): void {
    const point = this.locate(camera);
    if (!point || (point.x === this.x && point.y === this.y)) return;
    this.movesInSteps = afterSteps;
    this.x = point.x;
    this.y = point.y;
  }
}

/** A node's position in a camera's world, or null if it is not in it. It is valid until the next call. */
export function locate({ $space: world }: Seeker, node: Node | undefined): Point | null {
  // Reading a node that has left the stage would count as using it, and so keep it in memory.
  if (!node || !world || (world.$context && node.$context !== world.$context)) return null;
  if (node.$context) bringUpToDate(node);
  return locateWithin(world, node, located) ? located : null;
}
