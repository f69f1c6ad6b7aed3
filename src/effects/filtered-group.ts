// The filtered picture of a subtree. It is made at its size and angle on screen, for the part in view, and then kept
// as a cached node's is: it moves by whole pixels, and can be turned, until anything in it changes.
import { ID } from '../../assembly/layout.js';
import { holdError } from '../callbacks.js';
import { readInt } from '../core/instance.js';
import { endOfRecords, firstRecord } from '../core/records.js';
import { copyBox, cutBox, mapBox, newBox, roundOut } from '../draw/boxes.js';
import { Placement, RGB } from '../draw/placement.js';
import { snapStart } from '../draw/snap.js';
import { nextStamp, NO_STAMP } from '../draw/stamp.js';
import { ZelkovaError } from '../errors.js';
import type { Rect } from '../geometry.js';
import { placeOver, roomFor, type KeptLayer } from '../paint/layers.js';
import { clearShelf } from '../paint/pixel-cache.js';
import {
  EVERYWHERE,
  fractionOf,
  hasSameAxes,
  hasSameShape,
  placeTurned,
  type CachedGroups,
  type KeptPicture,
} from '../render/cached-groups.js';
import { closeSubtree, isInSubtree, measureSubtree, notePassing, openSubtree } from '../render/subtrees.js';
import type { WebglBackend } from '../render/webgl/backend.js';
import { FilterPipeline } from './filter-pipeline.js';
import { drawFresh, filterInMemory } from './in-memory.js';
import type { NodeEffect } from './node-effect.js';
import { Plan, readEdges } from './plan.js';

// In pixels. Past these, a subtree is drawn with half as many along each side, as often as it takes.
const LONGEST_SIDE = 8000;
const MOST_PIXELS = 4096 * 4096;
/** A picture up to this size is made whole, even if only a part is in view. */
const SMALL = 512 * 512;
/** In pixels: how much more than the view is filtered of a still subtree that has scrolled. */
const SLACK = 256;
/** Emptying a Map makes garbage, so a picture that keeps changing forgets what it has watched only this often. */
const WATCHED_FOR = 32;

/** What a KeptPicture lacks. That one's `box` is all that the filters can paint, and its `tile` the part that is kept. */
class Making {
  /** The placement that the picture was started for. Its own differs if it is upright, or has fewer pixels. */
  readonly asked = new Placement();
  isCoarse = false;
  count = 0;
}

const makings = /* @__PURE__ */ new WeakMap<KeptPicture, Making>();
/** One for each picture that is being made inside another. */
const plans: Plan[] = [];
let depth = 0;
const bounds = /* @__PURE__ */ newBox();
const limit = /* @__PURE__ */ newBox();

export function paintGroup(effect: NodeEffect, placement: Placement, groups: CachedGroups): void {
  const picture = groups.pictureOf(effect.node);
  const { drawn, tile, view } = picture;
  const at = picture.at.copy(placement);
  let making = makings.get(picture);
  if (!making) makings.set(picture, (making = new Making()));
  const { asked } = making;
  const id = readInt(effect.node.$at + ID);
  const isCurrent =
    picture.id === id &&
    asked.stamp === at.stamp &&
    !((asked.color ^ at.color) & RGB) &&
    asked.pixelArt === at.pixelArt &&
    (hasSameAxes(asked, at) || (!at.upright && hasSameShape(asked, at))) &&
    !groups.isOutOfDate(effect.node);
  if (isCurrent && !findView(picture, groups)) return;

  let kept = groups.layers.find(picture.shelf, 0);
  const isKept = isCurrent && kept?.version === picture.version && holds(tile, view);
  if (!isKept) {
    if (!isCurrent) restart(effect, picture, making);
    picture.id = id;
    effect.shelf = picture.shelf;
    const plan = (plans[depth++] ??= new Plan());
    try {
      kept = makePlan(plan, effect, picture, making, groups, isCurrent ? SLACK : 0)
        ? filter(plan, effect, picture, groups)
        : undefined;
    } finally {
      depth--;
      plan.gpu = null;
    }
  }
  if (!kept) return;

  if (hasSameAxes(drawn, at)) {
    const x = snapStart(at.tx - drawn.tx);
    const y = snapStart(at.ty - drawn.ty);
    placeOver(at, tile);
    at.tx += x;
    at.ty += y;
  } else placeTurned(picture);
  at.pixelArt &&= !making.isCoarse;
  if (isKept || groups.backend.name === 'webgl') groups.backend.drawLayer(kept.layer, at);
  else drawFresh(kept.layer, at, groups);
  // Its canvas has been tainted, and could never be read again.
  if (effect.hasReported && kept.version === NO_STAMP) clearShelf(picture.shelf);
}

/** Chooses the picture's matrix. Lengths can be measured in a turned picture only if it is not squashed or skewed. */
function restart(
  { filters, portable, outset }: NodeEffect,
  { at, drawn, watched }: KeptPicture,
  making: Making,
): void {
  const { a, b, c, d } = at;
  making.asked.copy(at);
  making.isCoarse = false;
  if (making.count++ % WATCHED_FOR === 0) watched.clear();
  const across = a * a + b * b;
  const up = c * c + d * d;
  let mayTurn = !outset || Math.abs(across - up) + Math.abs(a * c + b * d) < across * 1e-4;
  for (let i = 0; i < filters.length; i++) mayTurn &&= !filters[i]!.$hasGrain;
  for (let i = 0; i < portable.length; i++) mayTurn &&= !portable[i]!.$hasGrain;
  drawn.copy(at);
  drawn.tx = fractionOf(at.tx);
  drawn.ty = fractionOf(at.ty);
  if (at.upright || mayTurn) return;
  drawn.a = Math.sqrt(across);
  drawn.d = -Math.sqrt(up);
  drawn.b = drawn.c = drawn.tx = drawn.ty = 0;
}

/** Sets the picture's `box` and `tile` too. False if none of it is in view. */
function makePlan(
  plan: Plan,
  { node, filters, outset }: NodeEffect,
  picture: KeptPicture,
  making: Making,
  groups: CachedGroups,
  slack: number,
): boolean {
  const { drawn, box, tile, view } = picture;
  const gpu = groups.backend.name === 'webgl' ? (groups.backend as WebglBackend).batcher.gpu : null;
  // A layer is a little larger than what it holds.
  const longestSide = gpu ? Math.min((gpu.longestSide * 0.8) | 0, LONGEST_SIDE) : LONGEST_SIDE;
  picture.version = nextStamp();
  for (;;) {
    box.width = box.height = 0;
    if (!measureSubtree(node.$at, bounds)) return false;
    roundOut(mapBox(limit, drawn, bounds), 2);
    bounds.x += outset;
    bounds.y += outset;
    bounds.width -= 2 * outset;
    bounds.height -= 2 * outset;
    if (!cutBox(roundOut(mapBox(tile, drawn, bounds), 2), EVERYWHERE)) return false;
    plan.start(drawn, tile, gpu);
    for (let i = 0; i < filters.length; i++) filters[i]!.$plan(plan);
    plan.measure(box);
    cutBox(box, limit);

    if (!plan.isSoft && !plan.isTooFine) {
      if (!findView(picture, groups)) return false;
      copyBox(tile, box.width * box.height <= SMALL ? box : view);
      cutBox(roundOut(tile, slack), box);
      if (plan.fit(tile, longestSide, MOST_PIXELS)) return true;
    }
    if (slack) {
      slack = 0;
      continue;
    }
    making.isCoarse = true;
    drawn.a /= 2;
    drawn.b /= 2;
    drawn.c /= 2;
    drawn.d /= 2;
  }
}

/** Draws the subtree, and runs the plan on it. */
function filter(plan: Plan, effect: NodeEffect, picture: KeptPicture, groups: CachedGroups): KeptLayer {
  const { drawn, shelf, tile } = picture;
  const { last } = plan;
  const source = plan.steps[0]!;
  // Without a GPU, one layer holds the subtree and then the result.
  const width = Math.max(last.width, plan.gpu ? 0 : source.width);
  const height = Math.max(last.height, plan.gpu ? 0 : source.height);
  const kept = groups.layers.keep(shelf, 0, roomFor(width), roomFor(height));
  kept.version = NO_STAMP;
  openSubtree(effect.node.$at, drawn, readEdges(bounds, source.box), drawn.color & RGB);
  // So that text and shapes that move in it are not painted afresh each time.
  notePassing(1);
  try {
    const first = firstRecord();
    const end = endOfRecords();
    if (plan.gpu) plan.gpu.pipeline(FilterPipeline).filter(plan, kept.layer, groups, first, end);
    else if (!filterInMemory(plan, kept.layer, groups, first, end)) {
      readEdges(tile, source.box);
      reportUnreadable(effect);
      return kept;
    }
    if (!groups.frame.isSpoilt) kept.version = picture.version;
    groups.watch(picture.watched, first, end);
    return kept;
  } finally {
    notePassing(-1);
    closeSubtree();
  }
}

/**
 * Sets the picture's `view` to those of its pixels that can be seen, and says whether there are any. That does not depend
 * on which patch of the canvas is being painted, so the picture serves them all.
 */
function findView({ at, drawn, view, box }: KeptPicture, { frame }: CachedGroups): boolean {
  if (!isInSubtree()) at.area = frame.inside;
  if (hasSameAxes(drawn, at)) {
    copyBox(view, at.area);
    view.x -= snapStart(at.tx - drawn.tx);
    view.y -= snapStart(at.ty - drawn.ty);
  } else roundOut(mapBox(view, drawn, at.view), 1);
  return cutBox(view, box);
}

function holds(outer: Rect, { x, y, width, height }: Rect): boolean {
  return (
    x >= outer.x && y >= outer.y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height
  );
}

function reportUnreadable(effect: NodeEffect): void {
  if (effect.hasReported) return;
  effect.hasReported = true;
  const problem =
    'its filters were left out, since it shows pixels from another origin. Serve them with CORS headers, ' +
    "and load them with Texture.load or set the element's crossOrigin.";
  holdError(new ZelkovaError('UNREADABLE_IMAGE', `${effect.node.$describe()}: ${problem}`));
}
