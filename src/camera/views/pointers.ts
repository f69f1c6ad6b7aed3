// Hits and events through views. A node that is seen in a view is told of the point of the stage where it really lies,
// so `convertToNodeSpace(event)`, and so every widget, works as if there were no view.
import { HIDDEN } from '../../../assembly/layout.js';
import { bringInSubtree } from '../../core/parking.js';
import { invert, transformPoint, type Point } from '../../geometry.js';
import type { NodePointerEvent } from '../../input/events.js';
import { hasFlag, parentOf, writeFlag } from '../../scene/fields.js';
import type { Node } from '../../scene/node.js';
import { localMatrix, worldMatrix } from '../../scene/placement.js';
import type { StageContext } from '../../scene/stage-context.js';
import type { HitTest } from '../../scene/view-hooks.js';
import { arrangeFor } from './arrangement.js';
import { isView, sees } from './cycles.js';
import { viewsOn } from './stage-views.js';
import type { View } from './view.js';

/** The views through which a node was hit, outermost first. Weakly, as it is remembered. */
type Way = readonly WeakRef<View>[];

/** The way to each node that a hit test found, and to its ancestors. */
interface Ways extends Point {
  toNode: WeakMap<Node, Way>;
}

const DIRECT: Way = [];
const latest = /* @__PURE__ */ new WeakMap<StageContext, Ways>();
/** For each pointer and its first press, the way that it began. A drag keeps to that view, even outside it. */
const pressed = /* @__PURE__ */ new WeakMap<object, Way>();

export function hitsAt(root: Node, x: number, y: number, test: HitTest): Node[] {
  const context = root.$context;
  const direct = test(root, x, y);
  if (!context || !viewsOn(context).length) return direct;
  const found = new Set<Node>();
  const toNode = new WeakMap<Node, Way>();
  const add = (hits: Node[], way: Way, pointFor: (node: Node) => Point | null): void => {
    for (const hit of hits) {
      const point = isOpenView(hit) && !way.includes(hit.$ref) && pointFor(hit);
      if (point) add(hitsIn(hit, point, test), [...way, hit.$ref], (node) => carry(hit, point, node));
      found.add(hit);
      for (let node: Node | null = hit; node && !toNode.has(node); node = parentOf(node)) {
        toNode.set(node, way);
        if (node === way.at(-1)?.deref()?.$source) break;
      }
    }
  };
  add(direct, DIRECT, () => ({ x, y }));
  latest.set(context, { x, y, toNode });
  return [...found];
}

export function retell(
  type: string,
  fields: object,
  listeners: Node[],
): ((listener: Node) => object) | undefined {
  const context = listeners[0]?.$context;
  if (!context || !('x' in fields) || !viewsOn(context).length) return undefined;
  const event = fields as NodePointerEvent;
  const views = wayOf(context, type, event, listeners[0]!).flatMap((ref) => ref.deref() ?? []);
  if (!views.length) return undefined;
  return (listener) => {
    const depth = views.findLastIndex((view) => !listener.isDestroyed() && sees(view, listener));
    const way = views.slice(0, depth + 1);
    const now = carryAlong(way, event, listener) ?? event;
    const told = { view: views.at(-1), x: now.x, y: now.y };
    const then = carryAlong(way, { x: event.x - event.deltaX, y: event.y - event.deltaY }, listener);
    const isMove = type !== 'wheel' && way.length && then;
    return isMove ? { ...told, deltaX: now.x - then.x, deltaY: now.y - then.y } : told;
  };
}

export function hasLostView(press: object): boolean {
  return !!pressed.get(press)?.some((ref) => !ref.deref()?.$context);
}

function wayOf(context: StageContext, type: string, event: NodePointerEvent, listener: Node): Way {
  const { x, y, target, pointerId } = event;
  const { stage } = context;
  const pointer = stage.input.$pointers.get(pointerId);
  // A click by a key or a gamepad.
  if (!pointer && type !== 'wheel') return DIRECT;
  const presses = pointer?.presses.length ?? 0;
  const begins = type === 'pointerdown' && presses === 1;
  const held = pointer && pressed.get(pointer);
  if (pointer && !presses) pressed.delete(pointer);
  if (held && !begins && (presses || type === 'pointerup' || type === 'pointercancel')) return held;

  if (latest.get(context)?.x !== x || latest.get(context)?.y !== y) stage.$hitsAt(x, y);
  const toNode = latest.get(context)?.toNode;
  const way = toNode?.get(target) ?? toNode?.get(listener) ?? DIRECT;
  if (begins) pressed.set(pointer!, way).set(pointer!.presses[0]!, way);
  return way;
}

function isOpenView(node: Node): node is View {
  return isView(node) && node.picksSource && node.pickable && !node.$source.isDestroyed();
}

/** What is seen in a view at a point of the stage. */
function hitsIn(view: View, point: Point, test: HitTest): Node[] {
  const source = view.$source;
  const inView = unmap(view, point);
  const inSource = inView && toSource(view, inView);
  // Its hit area may be larger than its picture.
  if (!inSource || inView.x < 0 || inView.y < 0 || inView.x > view.width || inView.y > view.height) return [];
  bringInSubtree(source);
  const { x, y } = transformPoint(localMatrix(source), inSource.x, inSource.y);
  const isHidden = hasFlag(source, HIDDEN);
  const outer = arrangeFor(view);
  writeFlag(source.$at, HIDDEN, false);
  try {
    return test(source, x, y);
  } finally {
    writeFlag(source.$at, HIDDEN, isHidden);
    arrangeFor(outer);
  }
}

function carryAlong(views: View[], start: Point, listener: Node): Point | null {
  let point: Point | null = start;
  for (let i = 0; point && i < views.length; i++) point = carry(views[i]!, point, views[i + 1] ?? listener);
  return point;
}

/** From a point of the stage over a view, to where the spot of a node that is seen there really lies. */
function carry(view: View, point: Point, node: Node): Point | null {
  if (view.isDestroyed() || view.$source.isDestroyed() || node.isDestroyed()) return null;
  const inView = unmap(view, point);
  const inSource = inView && toSource(view, inView);
  if (!inSource) return null;
  const { x, y } = transformPoint(worldMatrix(view.$source), inSource.x, inSource.y);
  const outer = arrangeFor(view);
  const seen = worldMatrix(node);
  arrangeFor(outer);
  const real = worldMatrix(node);
  return { x: x + real.tx - seen.tx, y: y + real.ty - seen.ty };
}

function unmap(view: View, { x, y }: Point): Point | null {
  const toView = invert(worldMatrix(view));
  return toView && transformPoint(toView, x, y);
}

function toSource(view: View, { x, y }: Point): Point | null {
  const fromView = invert(view.$camera.$toView());
  return fromView && transformPoint(fromView, x, y);
}
