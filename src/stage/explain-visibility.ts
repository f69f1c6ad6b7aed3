// Why a node cannot be seen. Clips and cover are judged at sample points across the node.
import * as layout from '../../assembly/layout.js';
import type { View } from '../camera/views/view.js';
import { intersection, invert, transformPoint, transformRect, type Point, type Rect } from '../geometry.js';
import { checkNode } from '../scene/arguments.js';
import { fadersOf, opacityOnScreen } from '../scene/fading.js';
import { hasFlag } from '../scene/fields.js';
import { hitShapeOf } from '../scene/hit-shape.js';
import { isNotPart } from '../scene/life.js';
import type { Node } from '../scene/node.js';
import { appendChildren } from '../scene/occupants.js';
import { ownerOf } from '../scene/parts.js';
import { viewHooks } from '../scene/view-hooks.js';
import {
  clipsAround,
  coverOf,
  holds,
  keepInside,
  pictureBox,
  surelyHides,
  tilesOf,
} from './explain-cover.js';
import { ancestry, explainOrder } from './explain-order.js';
import { Texels } from './explain-texels.js';
import type { Stage } from './stage.js';

/** Samples along each side. The fine grid is tried only if the coarse one finds nothing inside the clips. */
const COARSE = 16;
const FINE = 256;
/** Samples along each side before a node is called covered. */
const SURE = 40;
/** How far inside a box its outermost samples are, as a share of its size. */
const INSET = 1e-6;
/** Up to this many tiles in view are sampled one by one. More are taken to fill their layer's box. */
const MOST_TILES = 200;
/** An opacity below this was probably meant as a fraction. */
const FAINT = 16;

/** The first thing found that keeps a node from being seen, in this order. */
export type VisibilityReason =
  | 'detached'
  | 'hidden'
  | 'transparent'
  | 'zeroSize'
  | 'paintsNothing'
  | 'offScreen'
  | 'clipped'
  | 'covered'
  | 'visible';

export interface VisibilityExplanation {
  visible: boolean;
  reason: VisibilityReason;
  /** The node to look at: this one, an ancestor, or the one in front. Null if it is visible. */
  cause: Node | null;
  /** The reason and a remedy, for a person. It quotes nodes' names, so show it as text. */
  message: string;
}

/**
 * Says why a node does not show, or that it does. A node is `covered` only if plain colour or opaque pixels lie in
 * front of every point tried across its box. It changes nothing, and is too slow to call every frame.
 */
export function explainVisibility(node: Node): VisibilityExplanation {
  checkNode('explainVisibility', 'the argument', node);
  const own = explain(node, node);
  const views = own.visible ? undefined : viewHooks?.viewsShowing(node).filter((each) => showsIn(each, own));
  if (!views?.length) return own;
  const message = `${node.$describe()} is drawn only in ${views.map(describeView).join(' and ')}, where others may hide it.`;
  return { visible: true, reason: 'visible', cause: null, message };
}

/** Not by its class, whose name a minifier takes away. */
function describeView(view: Node): string {
  if (view.name) return `the view ${JSON.stringify(view.name)}`;
  const { x, y, width, height } = transformRect(view.getNodeToWorldTransform(), {
    x: 0,
    y: 0,
    ...view.getContentSize(),
  });
  return `the ${Math.round(width)}x${Math.round(height)} view at (${Math.round(x)}, ${Math.round(y)})`;
}

/** A view leaves out what is done to its source, but not what happens inside it. */
function showsIn(view: Node, { reason, cause }: VisibilityExplanation): boolean {
  const isInside = ancestry(cause!).indexOf((view as View).source) > 0;
  return (reason === 'offScreen' || !isInside) && explainVisibility(view).visible;
}

/** `subject` is the node itself, or the widget or map that it is a part of. */
function explain(node: Node, subject: Node): VisibilityExplanation {
  const path = ancestry(node);
  const top = path.at(-1)!;
  const who = (cause: Node): string => (cause === node || cause === subject ? 'it' : cause.$describe());
  const because = (reason: VisibilityReason, cause: Node, why: string): VisibilityExplanation => ({
    visible: false,
    reason,
    cause: cause === node ? subject : ownerOf(cause),
    message: `${subject.$describe()} does not show: ${why}`,
  });

  const { stage } = top;
  if (!stage) {
    const why = `${who(top)} has no parent. Add that to the stage's root or to a running scene.`;
    return because('detached', top, why);
  }
  const hidden = path.find((step) => !step.visible);
  if (hidden) return because('hidden', hidden, `${who(hidden)} is hidden. Set its visible to true.`);
  const faded = fadersOf(node).find((step) => step.getDisplayedOpacity() === 0);
  if (faded) {
    const faint = faintestOf(ancestry(faded));
    return because(
      'transparent',
      faint,
      `${who(faint)} has opacity ${faint.getOpacity()}. Opacity runs from 0 to 255.`,
    );
  }
  const flat = path.find((step) => !invert(step.getNodeToParentTransform()));
  if (flat) return because('zeroSize', flat, `${who(flat)} is scaled or skewed flat. Check its scale.`);

  let box = pictureBox(node);
  const paints = hasFlag(node, layout.PAINTS);
  if ((!box.width || !box.height) && (paints || !(node.getChildrenCount() || isMadeOfParts(node)))) {
    return because('zeroSize', node, 'it has no area. Give it something to paint, or a content size.');
  }
  if (!paints) {
    const ofParts = isMadeOfParts(node) ? explainParts(node) : undefined;
    return (
      ofParts ?? because('paintsNothing', node, 'it has no picture of its own. Only its children can show.')
    );
  }

  box = node.$belongings?.effect?.around(box) ?? box;
  let points = samplesOf(stage, node, box, COARSE);
  if (!points.length) {
    if (tilesOf(node, box))
      return because('offScreen', node, 'none of its tiles is in view. Move it, or the camera.');
    const { x, y } = node.convertToWorldSpace(node.getAnchorPointInPoints());
    const where = `(${Math.round(x)}, ${Math.round(y)}), outside the ${Math.round(stage.width)}x${Math.round(stage.height)} stage`;
    return because('offScreen', node, `it is at ${where}. Y points up, from the bottom left.`);
  }
  const clips = clipsAround(node);
  const holder = isNotPart(node) && clips.find((clip) => !isNotPart(clip));
  if (holder)
    return because(
      'clipped',
      holder,
      `it is in the stencil of ${who(ownerOf(holder))}, which is never drawn.`,
    );
  points = clips.reduce(keepInside, points);
  const isSliver = !points.length;
  if (isSliver) {
    points = samplesOf(stage, node, box, FINE);
    for (const clip of clips) {
      points = keepInside(points, clip);
      if (!points.length)
        return because('clipped', clip, `${who(clip)} clips it away. Move it into the stencil.`);
    }
  }

  const suspect = coverOf(stage.root, node, points);
  if (suspect && !isSliver)
    points = points.concat(clips.reduce(keepInside, samplesOf(stage, node, box, SURE)));
  const cover = suspect && coverOf(stage.root, node, points, surelyHides(new Texels()));
  if (cover) {
    const order = explainOrder(stage.root, cover, subject);
    return because('covered', cover, `it is behind ${who(cover)}. ${order.message}`);
  }
  const isForeign = suspect && (node === subject || !ancestry(suspect).includes(subject));
  return {
    visible: true,
    reason: 'visible',
    cause: null,
    message: `${subject.$describe()} is in view.${caveats(subject)}${isForeign ? ` Some or all of it may be hidden by ${who(suspect)}.` : ''}`,
  };
}

function caveats(node: Node): string {
  const opacity = Math.round(opacityOnScreen(node) * 255);
  const { width, height } = node.getContentSize();
  const faint = opacity < FAINT ? ` Its opacity is only ${opacity} of 255.` : '';
  const canBeHit = (width > 0 && height > 0) || hitShapeOf(node) || isMadeOfParts(node);
  return faint + (canBeHit ? '' : ' It has no content size, so the pointer cannot hit it.');
}

/** A widget or a map paints through children that the library made, so it shows if one of them does. */
function isMadeOfParts(node: Node): boolean {
  return !!(node.$belongings?.companion || node.$belongings?.parts) || '$isMadeOfParts' in node;
}

function explainParts(whole: Node): VisibilityExplanation | undefined {
  let first: VisibilityExplanation | undefined;
  const parts: Node[] = appendChildren([], whole.$at);
  for (const part of parts) {
    if (!part.visible) continue;
    appendChildren(parts, part.$at);
    if (!hasFlag(part, layout.PAINTS)) continue;
    const explanation = explain(part, whole);
    if (explanation.visible) return explanation;
    // Where some of it is in view, what hides that is the reason.
    if (!first || first.reason === 'offScreen') first = explanation;
  }
  return first;
}

/** Of the nodes whose opacity cascades to the first of this path. */
function faintestOf(path: Node[]): Node {
  let faintest = path[0]!;
  for (let i = 1; path[i]?.isCascadeOpacityEnabled() && !hasFlag(path[i]!, layout.ONE_PICTURE); i++)
    if (path[i]!.opacity < faintest.opacity) faintest = path[i]!;
  return faintest;
}

/** Points of what the node paints that are on the screen. One grid suits a thin, turned box, and the other a huge one. */
function samplesOf(stage: Stage, node: Node, whole: Rect, perSide: number): Point[] {
  const toStage = node.getNodeToWorldTransform();
  const toNode = invert(toStage);
  if (!toNode) return [];
  const screen = { ...stage.getVisibleOrigin(), ...stage.getVisibleSize() };
  const boxes = tileBoxesOf(node, transformRect(toNode, screen)) ?? [whole];
  const perBox = Math.max(3, Math.ceil(perSide / Math.sqrt(boxes.length)));
  return boxes.flatMap((box) => {
    const onScreen = intersection(transformRect(toStage, box), screen);
    if (!onScreen) return [];
    return [
      ...grid(box, perBox)
        .map((point) => transformPoint(toStage, point.x, point.y))
        .filter((point) => holds(screen, point)),
      ...grid(onScreen, perBox).filter((point) => holds(box, transformPoint(toNode, point.x, point.y))),
    ];
  });
}

function tileBoxesOf(node: Node, area: Rect): Rect[] | undefined {
  const tiles = tilesOf(node, area);
  const boxes: Rect[] = [];
  for (const { box } of tiles ?? []) if (boxes.push(box) > MOST_TILES) return undefined;
  return tiles && boxes;
}

/** It reaches the edges, so that a strip that sticks out from behind a cover is found. */
function grid({ x, y, width, height }: Rect, perSide: number): Point[] {
  const share = (index: number): number => INSET + ((1 - 2 * INSET) * index) / (perSide - 1);
  return Array.from({ length: perSide * perSide }, (_, i) => ({
    x: x + width * share(i % perSide),
    y: y + height * share(Math.floor(i / perSide)),
  }));
}
