// Text and shapes are painted once, and then drawn as pictures: moved, faded and tinted as sprites are.
import { ERASE, NORMAL } from '../draw/blend.js';
import { newBox } from '../draw/boxes.js';
import type { Vector } from '../draw/content.js';
import { Placement, WHITE } from '../draw/placement.js';
import { scratchContext } from '../draw/scratch.js';
import type { Easel, Kind } from '../paint/kind.js';
import { drawQuads } from '../paint/kinds.js';
import type { NodeHandle } from '../scene/handle.js';
import { EXACT, motionOf, NEAR } from './motion.js';
import { pixelsOf, Rendition } from './rendition.js';

/** A shape's origin is placed to one part in this many of a pixel, which lets equal shapes share a picture. */
const PHASES = 16;
// In pixels. Up to these, a vector is one piece. Strokes are cut up sooner, as most of their box is clear.
const LARGEST_PIECE = 256 * 256;
const LARGEST_STROKED_PIECE = 128 * 128;
const LONGEST_SIDE = 1024;
/** Cells would show seams as they turned, so a vector that is turning stays one piece up to this. */
const LARGEST_TURNING_PIECE = 1 << 19;

/** How far a picture may be shrunk or enlarged while it waits to be painted at a new scale. */
const LEAST_STRETCH = 0.4;
const MOST_STRETCH = 1.5;

/** From the node's space to the pixels of its picture. */
const spot = /* @__PURE__ */ new Placement();
const box = /* @__PURE__ */ newBox();
/** A new node's content is often another's, as equal labels share theirs. */
const latest = /* @__PURE__ */ new WeakMap<Vector, Rendition>();

export const VECTOR: Kind<Vector> = { draw: drawVector, isCostlyToCut: () => true };

function drawVector(content: Vector, at: Placement, easel: Easel): void {
  const { backend } = easel;
  const signature = content.signature ?? at.stamp;
  findSpot(content, at);
  const motion = easel.isKeeping ? undefined : motionOf(easel);
  const pose = motion?.follow(at.owner as NodeHandle, signature, spot);
  // A picture that would be large, or seldom used, saves nothing where a canvas can take the vector's own calls.
  const gainsNothing = backend.paintsInPlace && (pose?.isFleeting || !isOnePiece(LARGEST_PIECE));
  const looksAlike = content.flat || (at.color >>> 24 === 255 && at.blend === NORMAL);
  // In Node, a stage can be given a canvas by a package from which no more can be had.
  if ((gainsNothing && looksAlike) || !scratchContext()) {
    roundOrigin(content, at);
    return backend.vector(content, at);
  }

  let fit = pose?.fit ?? EXACT;
  let inCells = false;
  if (fit === NEAR) {
    turnUpright(content, at);
    inCells = !isOnePiece(at.upright ? LARGEST_PIECE : LARGEST_TURNING_PIECE);
    if (inCells && !at.upright) {
      fit = EXACT;
      findSpot(content, at);
    } else if (!inCells && isNearEnough(pose!.rendition, signature, at) && motion!.makesDo(pose!)) {
      const { a, d, tx, ty } = pose!.rendition!.painted;
      spot.a = a;
      spot.d = d;
      spot.tx = tx;
      spot.ty = ty;
    }
  }
  if (fit !== NEAR) {
    if (snaps(content, at)) fit = EXACT;
    if (fit !== EXACT) spot.tx = spot.ty = 0;
    inCells = !isOnePiece(content.isSparse ? LARGEST_STROKED_PIECE : LARGEST_PIECE);
    if (fit === EXACT) roundOrigin(content, at);
  }
  let rendition = pose?.rendition ?? latest.get(content);
  if (!rendition?.isFor(signature, spot, inCells))
    latest.set(content, (rendition = new Rendition(signature, spot, inCells)));
  if (pose) pose.rendition = rendition;
  placePicture(at, rendition, fit);
  rendition.gather(content, at);
  drawQuads(backend, rendition, at);
}

/** Sets `spot` for painting the vector just as it lies. */
function findSpot(content: Vector, at: Placement): void {
  roundOrigin(content, spot.copy(at));
  spot.tx -= Math.floor(spot.tx);
  spot.ty -= Math.floor(spot.ty);
  spot.color = WHITE;
  // Shapes that add or multiply do so with each other too. A label's letters only ever cover their outline.
  if (content.flat || content.baseline !== undefined || at.blend === ERASE) spot.blend = NORMAL;
}

function snaps(content: Vector, at: Placement): boolean {
  return content.baseline !== undefined && at.upright;
}

function roundOrigin(content: Vector, at: Placement): void {
  if (snaps(content, at)) {
    const rise = at.d * content.baseline!;
    at.tx = Math.round(at.tx);
    at.ty = Math.round(at.ty + rise) - Math.round(rise * PHASES) / PHASES;
  } else {
    at.tx = Math.round(at.tx * PHASES) / PHASES;
    at.ty = Math.round(at.ty * PHASES) / PHASES;
  }
}

/** Scales go up in steps of √2. The margin keeps plain scales, such as 1, from lying just on a step. */
function turnUpright(content: Vector, { a, b, c, d }: Placement): void {
  spot.a = 2 ** (Math.ceil(Math.log2(a * a + b * b) + 0.1) / 2);
  spot.d = -(2 ** (Math.ceil(Math.log2(c * c + d * d) + 0.1) / 2));
  spot.b = spot.c = spot.tx = spot.ty = 0;
  roundOrigin(content, spot);
}

/** Whether a picture is at another scale than `spot`, but would pass for a few frames. */
function isNearEnough(
  old: Rendition | undefined,
  signature: string | number,
  { a, b, c, d }: Placement,
): boolean {
  if (!old || old.seamless || old.signature !== signature) return false;
  const { painted } = old;
  if (!painted.upright || (painted.a === spot.a && painted.d === spot.d)) return false;
  const across = Math.sqrt(a * a + b * b) / Math.abs(painted.a);
  const down = Math.sqrt(c * c + d * d) / Math.abs(painted.d);
  return Math.min(across, down) > LEAST_STRETCH && Math.max(across, down) < MOST_STRETCH;
}

function isOnePiece(mostPixels: number): boolean {
  const { width, height } = pixelsOf(box, spot);
  return width * height <= mostPixels && Math.max(width, height) <= LONGEST_SIDE;
}

/** Makes `at` take the rendition's pixels to the device's. */
function placePicture(at: Placement, { painted, seamless }: Rendition, fit: number): void {
  if (fit === NEAR) {
    at.a /= painted.a;
    at.b /= painted.a;
    at.c /= painted.d;
    at.d /= painted.d;
    at.tx -= at.a * painted.tx + at.c * painted.ty;
    at.ty -= at.b * painted.tx + at.d * painted.ty;
    return;
  }
  at.a = at.d = 1;
  at.b = at.c = 0;
  at.tx = seamless ? Math.round(at.tx - painted.tx) : at.tx - painted.tx;
  at.ty = seamless ? Math.round(at.ty - painted.ty) : at.ty - painted.ty;
}
