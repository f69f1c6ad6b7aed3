// Why a node cannot be seen. Clips and cover are judged at sample points across the node.
import * as layout from '../../assembly/layout.js';
import { invert, transformPoint, transformRect, type Point, type Rect } from '../geometry.js';
import { checkNode } from '../scene/arguments.js';
import { paintedBox } from '../scene/bounds.js';
import { hasFlag } from '../scene/fields.js';
import type { Node } from '../scene/node.js';
import { groupOf } from '../scene/paint.js';
import { ancestry, explainOrder } from './explain-order.js';
import { hitsAt } from './queries.js';
import type { Stage } from './stage.js';

/** Samples along each side. The fine grid is tried only if the coarse one finds nothing inside the clips. */
const COARSE = 16;
const FINE = 256;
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
 * Says why a node does not show, or that it does. It judges by boxes, not pixels: a node that is `covered` may still
 * show through transparent parts of the picture in front. It changes nothing, and is too slow to call every frame.
 */
export function explainVisibility(node: Node): VisibilityExplanation {
  checkNode('explainVisibility', 'the argument', node);
  const path = ancestry(node);
  const top = path.at(-1)!;
  const who = (cause: Node): string => (cause === node ? 'it' : cause.$describe());
  const because = (reason: VisibilityReason, cause: Node, why: string): VisibilityExplanation => {
    return { visible: false, reason, cause, message: `${node.$describe()} does not show: ${why}` };
  };

  const { stage } = top;
  if (!stage) {
    const why = `${who(top)} has no parent. Add that to the stage's root or to a running scene.`;
    return because('detached', top, why);
  }
  const hidden = path.find((step) => !step.visible);
  if (hidden) return because('hidden', hidden, `${who(hidden)} is hidden. Set its visible to true.`);
  if (node.getDisplayedOpacity() === 0) {
    const faint = faintestOf(path);
    return because(
      'transparent',
      faint,
      `${who(faint)} has opacity ${faint.opacity}. Opacity runs from 0 to 255.`,
    );
  }
  const flat = path.find((step) => !invert(step.getNodeToParentTransform()));
  if (flat) return because('zeroSize', flat, `${who(flat)} is scaled or skewed flat. Check its scale.`);

  const box = paintedBox(node);
  const paints = hasFlag(node, layout.PAINTS);
  if ((!box.width || !box.height) && (paints || !node.getChildrenCount())) {
    return because('zeroSize', node, 'it has no area. Give it something to paint, or a content size.');
  }
  if (!paints)
    return because('paintsNothing', node, 'it has no picture of its own. Only its children can show.');

  let points = samplesOf(stage, node, box, COARSE);
  if (!points.length) {
    const { x, y } = node.convertToWorldSpace(node.getAnchorPointInPoints());
    const where = `(${Math.round(x)}, ${Math.round(y)}), outside the ${stage.width}x${stage.height} stage`;
    return because('offScreen', node, `it is at ${where}. Y points up, from the bottom left.`);
  }
  const clips = clipsAround(node);
  points = clips.reduce(keepInside, points);
  if (!points.length) {
    points = samplesOf(stage, node, box, FINE);
    for (const clip of clips) {
      points = keepInside(points, clip);
      if (!points.length)
        return because('clipped', clip, `${who(clip)} clips it away. Move it into the stencil.`);
    }
  }

  const cover = coverOf(stage, node, points);
  if (cover) {
    const order = explainOrder(stage.root, cover, node);
    return because('covered', cover, `it is behind ${who(cover)}. ${order.message}`);
  }
  return {
    visible: true,
    reason: 'visible',
    cause: null,
    message: `${node.$describe()} is in view.${caveats(node)}`,
  };
}

function caveats(node: Node): string {
  const opacity = node.getDisplayedOpacity();
  const { width, height } = node.getContentSize();
  const faint = opacity < FAINT ? ` Its opacity is only ${opacity} of 255.` : '';
  return faint + (width > 0 && height > 0 ? '' : ' It has no content size, so the pointer cannot hit it.');
}

/** Of the nodes whose opacity cascades to the first of this path. */
function faintestOf(path: Node[]): Node {
  let faintest = path[0]!;
  for (let i = 1; path[i]?.isCascadeOpacityEnabled(); i++)
    if (path[i]!.opacity < faintest.opacity) faintest = path[i]!;
  return faintest;
}

/** Points of the box that are on the screen. One grid suits a thin, turned box, and the other a huge one. */
function samplesOf(stage: Stage, node: Node, box: Rect, perSide: number): Point[] {
  const toStage = node.getNodeToWorldTransform();
  const toNode = invert(toStage);
  const screen = { ...stage.getVisibleOrigin(), ...stage.getVisibleSize() };
  const bounds = transformRect(toStage, box);
  const x = Math.max(bounds.x, screen.x);
  const y = Math.max(bounds.y, screen.y);
  const width = Math.min(bounds.x + bounds.width, screen.x + screen.width) - x;
  const height = Math.min(bounds.y + bounds.height, screen.y + screen.height) - y;
  if (!toNode || !(width > 0 && height > 0)) return [];
  return [
    ...grid(box, perSide)
      .map((point) => transformPoint(toStage, point.x, point.y))
      .filter((point) => holds(screen, point)),
    ...grid({ x, y, width, height }, perSide).filter((point) =>
      holds(box, transformPoint(toNode, point.x, point.y)),
    ),
  ];
}

function grid({ x, y, width, height }: Rect, perSide: number): Point[] {
  return Array.from({ length: perSide * perSide }, (_, i) => ({
    x: x + (width * ((i % perSide) + 0.5)) / perSide,
    y: y + (height * (Math.floor(i / perSide) + 0.5)) / perSide,
  }));
}

function holds({ x, y, width, height }: Rect, point: Point): boolean {
  return (point.x - x) * (point.x - x - width) <= 0 && (point.y - y) * (point.y - y - height) <= 0;
}

function keepInside(points: Point[], clipper: Node): Point[] {
  const clip = groupOf(clipper)!.clip!;
  const toClip = clipper.getWorldToNodeTransform();
  return points.filter((point) => {
    const { x, y } = transformPoint(toClip, point.x, point.y);
    return clip.contains(x, y);
  });
}

/** If every point has something solid in front of the node, whichever hides the most. */
function coverOf(stage: Stage, node: Node, points: Point[]): Node | undefined {
  const hidden = new Map<Node, number>();
  const inFront = (other: Node): boolean =>
    other !== node && explainOrder(stage.root, other, node).front === other;
  for (const point of points) {
    const known = [...hidden.keys()].find((other) => coversPoint(other, point));
    // Each hit test walks all that is in view, so try the covers already found first.
    const cover =
      known ?? hitsAt(stage.root, point.x, point.y).find((other) => fillsItsBox(other) && inFront(other));
    if (!cover) return undefined;
    hidden.set(cover, (hidden.get(cover) ?? 0) + 1);
  }
  return [...hidden].sort((a, b) => b[1] - a[1])[0]?.[0];
}

function clipsAround(node: Node): Node[] {
  return ancestry(node).filter((step) => groupOf(step)?.clip);
}

function coversPoint(node: Node, point: Point): boolean {
  const inBox = holds(paintedBox(node), node.convertToNodeSpace(point));
  return inBox && clipsAround(node).reduce(keepInside, [point]).length > 0;
}

/** Text and shapes have ink of their own, and leave most of their box clear. */
function fillsItsBox(node: Node): boolean {
  const solid = node.getDisplayedOpacity() === 255 && node.blendMode === 'normal';
  return solid && hasFlag(node, layout.PAINTS) && !hasFlag(node, layout.HAS_INK);
}
