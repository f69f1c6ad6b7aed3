import { checkArea } from '../area.js';
import { slideOf } from '../camera/placing.js';
import { reject } from '../checks.js';
import { newMatrix, newPoint } from '../draw/boxes.js';
import type { Rect } from '../geometry.js';
import { Scene } from '../nodes/scene.js';
import { speedOf } from '../camera/stopwatch.js';
import { Node } from '../scene/node.js';
import { settlePosition } from '../scene/placement.js';
import { composeWithin, locateWithin } from '../scene/within.js';
import { Action } from './action.js';
import { failToReverse, stateless, type Run } from './motion.js';

// Reused, so that following makes no garbage.
const point = /* @__PURE__ */ newPoint();
const outer = /* @__PURE__ */ newMatrix();
const view = /* @__PURE__ */ newMatrix();

/**
 * A camera: run it on a layer, and it moves the layer to keep a node inside it in the middle of the stage, just before
 * each frame is drawn. With `bounds`, in the layer's space, nothing outside them comes into view. It never ends, and
 * holds still once the target is destroyed.
 */
export function follow(target: Node, bounds?: Rect): Action {
  if (!(target instanceof Node)) reject('follow', 'the target', 'a Node', target, 'NOT_A_NODE');
  const world = bounds === undefined ? undefined : checkArea('follow', bounds, 'the bounds');
  return following(new WeakRef(target), world);
}

/** The target is held weakly, so that a level can be removed and forgotten. */
function following(target: WeakRef<Node>, world: Rect | undefined): Action {
  const joined = new WeakSet<Run>();
  // Actions run before the game's updates, so a run only joins the phase in which cameras move.
  const update = (run: Run): void => {
    if (!joined.has(run) && run.node.$context) join(run);
  };
  const join = (run: Run): void => {
    const context = run.node.$context!;
    const turn = (): void => {
      if (run.isDone || run.node.$context !== context) {
        joined.delete(run);
        context.phases.follow.delete(turn);
      } else if (speedOf(run.node)) centre(run.node, target.deref(), world);
    };
    joined.add(run);
    context.phases.follow.add(turn);
  };
  return new Action(
    stateless(Infinity, update, () => failToReverse('follow', 'It has no end to start from.')),
  );
}

function centre(layer: Node, target: Node | undefined, world: Rect | undefined): void {
  // One with no slot is destroyed, or has long been out of use.
  if (!target?.$at) return;
  settlePosition(target);
  if (target === layer || !locateWithin(layer, target, point)) {
    point.x = target.x;
    point.y = target.y;
  }
  // Measure from the scene, not the stage. Otherwise following would cancel out a transition or a shake of the scene.
  let screen = layer.parent;
  while (screen && !(screen instanceof Scene)) screen = screen.parent;
  composeWithin(screen, layer.parent, outer);
  const outerArea = outer.a * outer.d - outer.b * outer.c;
  if (!outerArea) return;
  layer.setPosition(0, 0);
  composeWithin(screen, layer, view);

  const { width, height } = layer.stage!;
  const { a, b, c, d } = view;
  let { x, y } = point;
  const area = Math.abs(a * d - b * c);
  if (world && area) {
    x = confine(x, (Math.abs(d) * width + Math.abs(c) * height) / area, world.x, world.width);
    y = confine(y, (Math.abs(b) * width + Math.abs(a) * height) / area, world.y, world.height);
  }
  const slide = slideOf(layer);
  const gapX = width / 2 + slide.x - (a * x + c * y + view.tx);
  const gapY = height / 2 + slide.y - (b * x + d * y + view.ty);
  layer.setPosition(
    (outer.d * gapX - outer.c * gapY) / outerArea,
    (outer.a * gapY - outer.b * gapX) / outerArea,
  );
}

/** The nearest centre for a view that stays inside the world. A world smaller than the view is centred. */
function confine(middle: number, size: number, start: number, length: number): number {
  const margin = Math.min(size, length) / 2;
  return Math.min(Math.max(middle, start + margin), start + length - margin);
}
