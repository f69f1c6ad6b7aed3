// Arranges a source as one view sees it: with some nodes hidden, and with parallax layers where that view's camera
// would put them. It writes the rows directly and puts them back, so nothing else takes it for an edit.
import { ASLEEP, CACHES, HIDDEN } from '../../../assembly/layout.js';
import type { Address } from '../../core/exports.js';
import { core, heap } from '../../core/instance.js';
import { newMatrix, newPoint } from '../../draw/boxes.js';
import { hasFlag, parentOf, writeFlag } from '../../scene/fields.js';
import type { Node } from '../../scene/node.js';
import { composeWithin } from '../../scene/within.js';
import { Camera } from '../camera.js';
import { driftersOn, type Drifter, type Drifting } from '../parallax.js';
import { toPixel } from '../placing.js';
import type { View } from './view.js';

/** What has been done to one node. */
class Change {
  node: Node | null = null;
  at: Address = 0;
  wasAsleep = false;
  isHidden = false;
  isMoved = false;
  /** Its position: as the game sees it, without any parallax, and in this view. */
  readonly own = newPoint();
  readonly home = newPoint();
  readonly seen = newPoint();
}

const changes: Change[] = [];
/** Where each node last had its change. */
const indexes = /* @__PURE__ */ new WeakMap<Node, number>();
let count = 0;
let arranged: View | null = null;

const toSource = /* @__PURE__ */ newMatrix();
const middle = /* @__PURE__ */ newPoint();

/** Null puts everything back. Returns the view that it was arranged for until now, to pass in afterwards. */
export function arrangeFor(view: View | null): View | null {
  const before = arranged;
  while (count) undo(changes[--count]!);
  arranged = view;
  if (!view?.$source.$at) return before;
  const { $source: source, $excluded: excluded, $camera: camera } = view;
  for (let i = 0; i < excluded.length; i++) settleAbove(excluded[i]!.deref(), source);
  for (let i = 0; i < excluded.length; i++) {
    const node = excluded[i]!.deref();
    if (!isBelow(node, source) || hasFlag(node, HIDDEN)) continue;
    changeOf(node).isHidden = true;
    writeFlag(node.$at, HIDDEN, true);
  }
  // Cameras go before maps, which may lie in their layers. The view's own factors have the last word on both.
  const drifters = driftersOn(source.$context);
  for (let pass = 0; pass < 2; pass++) {
    for (let i = 0; i < drifters.length; i++) {
      const drifter = drifters[i]!;
      if (drifter instanceof Camera === !pass) drift(view, drifter, drifter.$drifting);
    }
    drift(view, camera, camera.$layers);
  }
  return before;
}

function isBelow(node: Node | undefined, source: Node): node is Node {
  return !!node?.$at && node !== source && !!core.isWithin(node.$at, source.$at);
}

/** A cached node must take in its edits while the node is shown, or it would find them again in every frame. */
function settleAbove(node: Node | undefined, source: Node): void {
  if (!isBelow(node, source)) return;
  for (let up = node; up !== source;) {
    up = parentOf(up)!;
    if (hasFlag(up, CACHES)) core.measureSubtree(up.$at);
  }
}

function drift(view: View, drifter: Drifter, layers: readonly Drifting[]): void {
  const { $source: source, $camera: camera } = view;
  if (!layers.length || !composeWithin(source, drifter.$space, toSource)) return;
  const { a, b, c, d, tx, ty } = toSource;
  const { centre } = camera.$framing;
  const determinant = a * d - b * c;
  if (!determinant) return;
  middle.x = (d * (centre.x - tx) - c * (centre.y - ty)) / determinant - drifter.$driftOrigin.x;
  middle.y = (a * (centre.y - ty) - b * (centre.x - tx)) / determinant - drifter.$driftOrigin.y;
  const density = b === 0 ? camera.$framing.density * a : 0;
  for (let i = 0; i < layers.length; i++) {
    const { parallax } = layers[i]!;
    const node = layers[i]!.layer.deref();
    if (!isBelow(node, source)) continue;
    const change = changeOf(node);
    const { own, home, seen } = change;
    if (drifter !== camera) {
      home.x = own.x - parallax.shift.x;
      home.y = own.y - parallax.shift.y;
    }
    seen.x = home.x + toPixel(middle.x * parallax.drift.x, density);
    seen.y = home.y + toPixel(middle.y * parallax.drift.y, density);
    if (!change.isMoved && seen.x === own.x && seen.y === own.y) continue;
    // Bounds are only right for where it was.
    core.wake(node.$at);
    change.wasAsleep = false;
    change.isMoved = true;
    heap.f64[node.$placeAt >> 3] = seen.x;
    heap.f64[(node.$placeAt >> 3) + 1] = seen.y;
  }
}

function changeOf(node: Node): Change {
  const known = indexes.get(node) ?? count;
  if (known < count && changes[known]!.node === node) return changes[known]!;
  indexes.set(node, count);
  const change = (changes[count++] ??= new Change());
  change.node = node;
  change.at = node.$at;
  change.wasAsleep = hasFlag(node, ASLEEP);
  change.isHidden = change.isMoved = false;
  change.own.x = change.home.x = heap.f64[node.$placeAt >> 3]!;
  change.own.y = change.home.y = heap.f64[(node.$placeAt >> 3) + 1]!;
  return change;
}

function undo(change: Change): void {
  const { at, own, seen, isHidden, isMoved } = change;
  const node = change.node!;
  change.node = null;
  // A CanvasNode may have destroyed it, or moved it.
  if (node.$at !== at) return;
  const position = node.$placeAt >> 3;
  if (isHidden) writeFlag(at, HIDDEN, false);
  if (isMoved && heap.f64[position] === seen.x) heap.f64[position] = own.x;
  if (isMoved && heap.f64[position + 1] === seen.y) heap.f64[position + 1] = own.y;
  // If it fell asleep meanwhile, its bounds are this view's.
  if ((isHidden || isMoved) && !change.wasAsleep) core.wake(at);
}
