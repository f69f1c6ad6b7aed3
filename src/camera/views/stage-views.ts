// The views on each stage, and the order in which they get ready for a frame.
import { HIDDEN } from '../../../assembly/layout.js';
import { holdError } from '../../callbacks.js';
import type { Frame } from '../../draw/backend.js';
import { hasFlag, parentOf } from '../../scene/fields.js';
import type { Node } from '../../scene/node.js';
import type { StageContext } from '../../scene/stage-context.js';
import { sees } from './cycles.js';
import type { View } from './view.js';

const NONE: readonly View[] = [];
const stages = /* @__PURE__ */ new WeakMap<StageContext, readonly View[]>();
// The last round in which each node was a source, was prepared as a view, and was culled as a hidden source.
const sources = /* @__PURE__ */ new WeakMap<Node, number>();
const prepared = /* @__PURE__ */ new WeakMap<Node, number>();
const culled = /* @__PURE__ */ new WeakMap<Node, number>();
let round = 0;
/** The indexes of the views that lie in some view's source. */
const nested: number[] = [];
let nestedCount = 0;

export function viewsOn(context: StageContext): readonly View[] {
  return stages.get(context) ?? NONE;
}

export function joinViews(context: StageContext, view: View): void {
  stages.set(context, [...viewsOn(context), view]);
}

export function leaveViews(context: StageContext, view: View): void {
  stages.set(
    context,
    viewsOn(context).filter((other) => other !== view),
  );
  view.$picture.forget();
}

export function prepare(context: StageContext, frame: Frame): void {
  const views = viewsOn(context);
  round = (round + 1) & 0x3fffffff;
  nestedCount = 0;
  for (let i = 0; i < views.length; i++) sources.set(views[i]!.$source, round);
  for (let i = 0; i < views.length; i++) {
    views[i]!.$picture.startFrame(frame);
    if (isInSource(views[i]!)) nested[nestedCount++] = i;
  }
  for (let i = 0; i < views.length; i++) prepareOne(views[i]!, views);
}

/** A view that changes is a change in the views that see it, so it goes first. */
function prepareOne(view: View, views: readonly View[]): void {
  if (prepared.get(view) === round) return;
  prepared.set(view, round);
  for (let i = 0; i < nestedCount; i++) {
    const inner = views[nested[i]!]!;
    if (sees(view, inner)) prepareOne(inner, views);
  }
  const source = view.$source;
  // One walk a frame puts nodes to sleep. A second would take a node that moves in every frame for one at rest.
  const culls = culled.get(source) !== round && !isWalkedByStage(source);
  try {
    if (view.$picture.check(culls) && culls) culled.set(source, round);
  } catch (error) {
    holdError(error);
  }
}

function isInSource(node: Node | null): boolean {
  while (node && sources.get(node) !== round) node = parentOf(node);
  return node !== null;
}

function isWalkedByStage(source: Node): boolean {
  if (!source.$context) return false;
  for (let node: Node | null = source; node; node = parentOf(node)) if (hasFlag(node, HIDDEN)) return false;
  return true;
}
