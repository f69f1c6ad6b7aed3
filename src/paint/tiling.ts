// A tiling: one fill with a pattern on a canvas, and one quad with a window on a repeating image in the compositor.
import { cutBox, mapBox, newBox, newMatrix } from '../draw/boxes.js';
import type { PatternTarget, TiledQuad, Tiling, TilingKind } from '../draw/content.js';
import { isSmoothed, type Picture } from '../draw/picture.js';
import { Placement, RGB } from '../draw/placement.js';
import { NUDGE, snapEnd, snapStart } from '../draw/snap.js';
import { NO_STAMP } from '../draw/stamp.js';
import { copyOf } from './copies.js';
import * as cache from './pixel-cache.js';
import { halvingsOf, shrunk } from './shrunk.js';

export const TILING: TilingKind = {
  draw: (content, at, { backend }) => backend.tiling(content, at),
  withQuad,
  fill,
};

class Pattern extends cache.Entry {
  fill!: CanvasPattern;
  revision = NO_STAMP;
}

/** In a node's units: how far a tile may fall short of the content box, and still count as filling it. */
const SLACK = 1e-3;
/** In texels. Where a pixel's centre lies between two, a canvas takes the one further right or down. */
const TIE = 1 / 128;

const quad: TiledQuad = {
  picture: undefined!,
  frame: /* @__PURE__ */ newBox(),
  repeats: 0,
  window: /* @__PURE__ */ newBox(),
  matrix: /* @__PURE__ */ newMatrix(),
};
/** The part of the content box to draw. */
const visible = /* @__PURE__ */ newBox();
const box = /* @__PURE__ */ newBox();
const tileAxes = /* @__PURE__ */ new Float32Array(4);
/** From the pattern's pixels to the device's. */
const inPattern = /* @__PURE__ */ new Placement();
/** For each axis, in device pixels: the start of the fill, where its margins meet the rest, and its end. */
const cuts = /* @__PURE__ */ new Float64Array(8);

function withQuad<T>(
  content: Tiling,
  at: Placement,
  use: (quad: TiledQuad, at: Placement, to: T) => boolean,
  to: T,
): boolean {
  try {
    return !findQuad(content, at) || use(quad, at, to);
  } finally {
    // It must keep no texture alive.
    quad.picture = undefined!;
  }
}

/** False if none of it is in view. */
function findQuad({ picture, tile, offset }: Tiling, at: Placement): boolean {
  const { frame, window, matrix } = quad;
  const smoothed = isSmoothed(picture.texture, at.pixelArt);
  tileAxes[0] = at.a * tile.width;
  tileAxes[1] = at.b * tile.width;
  tileAxes[2] = at.c * tile.height;
  tileAxes[3] = at.d * tile.height;
  const { width, height, trim } = (quad.picture = smoothed
    ? shrunk(picture, halvingsOf(picture, tileAxes, 0, false))
    : picture);
  frame.width = Math.round(width / (trim ? trim.width : 1)) || 1;
  frame.height = Math.round(height / (trim ? trim.height : 1)) || 1;
  frame.x = trim ? Math.round(trim.x * frame.width) : 0;
  frame.y = trim ? Math.round(trim.y * frame.height) : 0;

  // Only the part in view is drawn, as precision is lost far from it. Its edges, which are not filtered, stay out of view.
  const { view } = at;
  view.x -= Math.abs(tile.width) / frame.width;
  view.y -= Math.abs(tile.height) / frame.height;
  view.width += (2 * Math.abs(tile.width)) / frame.width;
  view.height += (2 * Math.abs(tile.height)) / frame.height;
  visible.x = visible.y = 0;
  visible.width = at.width;
  visible.height = at.height;
  if (!cutBox(visible, view)) return false;
  if (!smoothed && at.upright) snapVisible(at);

  const cornerX = tile.width < 0 ? at.width - offset.x : offset.x;
  const cornerY = tile.height < 0 ? at.height - offset.y : offset.y;
  // Where the middle tile fills an axis, as in a strip of hills, its far edge must not bleed into the near one.
  const middleX = cornerX + (Math.floor((at.width / 2 - cornerX) / tile.width) + 0.5) * tile.width;
  const middleY = cornerY + (Math.floor((at.height / 2 - cornerY) / tile.height) + 0.5) * tile.height;
  const repeatsAcross = Math.max(middleX, at.width - middleX) >= Math.abs(tile.width) / 2 + SLACK;
  const repeatsDown = Math.max(middleY, at.height - middleY) >= Math.abs(tile.height) / 2 + SLACK;
  quad.repeats = +repeatsAcross + 2 * +repeatsDown;

  const top = visible.y + visible.height;
  window.width = visible.width / tile.width;
  window.height = visible.height / tile.height;
  window.x = (visible.x - middleX) / tile.width + 0.5;
  window.y = (middleY - top) / tile.height + 0.5;
  if (repeatsAcross) window.x %= 1;
  if (repeatsDown) window.y %= 1;
  matrix.a = at.a * visible.width;
  matrix.b = at.b * visible.width;
  matrix.c = -at.c * visible.height;
  matrix.d = -at.d * visible.height;
  matrix.tx = at.tx + at.a * visible.x + at.c * top;
  matrix.ty = at.ty + at.b * visible.x + at.d * top;
  if (!smoothed) {
    window.x += (tileAxes[0] > 0 ? TIE : -TIE) / frame.width;
    window.y += (tileAxes[3] < 0 ? TIE : -TIE) / frame.height;
  }
  return true;
}

/** Moves its edges to whole pixels, and leaves the tiles where they are. */
function snapVisible(at: Placement): void {
  const { x, y, width, height } = mapBox(box, at, visible);
  const left = (snapStart(x) - at.tx) / at.a;
  const right = (snapEnd(x + width) - at.tx) / at.a;
  const upper = (snapStart(y) - at.ty) / at.d;
  const lower = (snapEnd(y + height) - at.ty) / at.d;
  visible.x = Math.min(left, right);
  visible.y = Math.min(upper, lower);
  visible.width = Math.abs(right - left);
  visible.height = Math.abs(lower - upper);
}

function fill(
  { picture, frame, repeats, window, matrix }: TiledQuad,
  at: Placement,
  target: PatternTarget,
): boolean {
  const { context } = target;
  const smoothed = isSmoothed(picture.texture, at.pixelArt);
  const padX = ~repeats & 1;
  const padY = (~repeats >> 1) & 1;
  context.fillStyle = patternOf(context, picture, at.color & RGB, padX, padY);
  box.x = window.x * frame.width + padX;
  box.y = window.y * frame.height + padY;
  box.width = window.width * frame.width;
  box.height = window.height * frame.height;
  inPattern.copy(at);
  const a = (inPattern.a = Math.fround(matrix.a / box.width));
  const b = (inPattern.b = matrix.b / box.width);
  const c = (inPattern.c = matrix.c / box.height);
  const d = (inPattern.d = Math.fround(matrix.d / box.height));
  const tx = (inPattern.tx = matrix.tx - a * box.x - c * box.y - (smoothed && a !== 1 ? NUDGE : 0));
  const ty = (inPattern.ty = matrix.ty - b * box.x - d * box.y - (smoothed && d !== 1 ? NUDGE : 0));
  // Unlike a path's, the edges of fillRect come out the same wherever a patch cuts them.
  if (!smoothed || !at.upright) {
    target.place(inPattern);
    target.smooth(smoothed);
    context.fillRect(box.x, box.y, box.width, box.height);
    return true;
  }

  for (let axis = 0; axis < 2; axis++) cutAxis(axis);
  for (let row = 4; row < 7; row++) {
    for (let column = 0; column < 3; column++) {
      const width = cuts[column + 1]! - cuts[column]!;
      const height = cuts[row + 1]! - cuts[row]!;
      if (width <= 0 || height <= 0) continue;
      // A margin takes the nearest texel from just inside, as the centre of its outer pixel may lie outside.
      inPattern.tx = tx + (column - 1) * 0.51;
      inPattern.ty = ty + (row - 5) * 0.51;
      target.place(inPattern);
      target.smooth(column === 1 && row === 5);
      context.fillRect(
        (cuts[column]! - inPattern.tx) / a,
        (cuts[row]! - inPattern.ty) / d,
        width / a,
        height / d,
      );
    }
  }
  return true;
}

/** Where an upright tiling ends on the edge of a tile, filtering would show a line of the next. That is its margin. */
function cutAxis(axis: number): void {
  const { frame, matrix, repeats } = quad;
  const origin = axis ? matrix.ty : matrix.tx;
  const length = axis ? matrix.d : matrix.a;
  const scale = axis ? inPattern.d : inPattern.a;
  const texels = axis ? frame.height : frame.width;
  const start = (cuts[axis * 4] = origin + Math.min(length, 0));
  const end = (cuts[axis * 4 + 3] = start + Math.abs(length));
  for (let side = 0; side < 2; side++) {
    const edge = side ? end : start;
    const along = (edge - (axis ? inPattern.ty : inPattern.tx)) / scale;
    const toTile = Math.round(along / texels) * texels - along;
    const reach = edge + toTile * scale + (Math.abs(scale) - 0.02) * (0.5 - side);
    const inner = repeats & (1 << axis) && Math.abs(toTile) < 0.5 ? Math.round(reach) : edge;
    cuts[axis * 4 + 1 + side] = Math.min(Math.max(inner, cuts[axis * 4 + side]!), end);
  }
}

/** A pad of 1 repeats the tile's outermost pixels at both ends of that axis. */
function patternOf(
  context: CanvasRenderingContext2D,
  picture: Picture,
  rgb: number,
  padX: number,
  padY: number,
): CanvasPattern {
  const { texture, trim } = picture;
  const shelf = cache.shelfOf(picture);
  const key = rgb | (padX << 24) | (padY << 25);
  const kept = cache.find<Pattern>(shelf, key);
  if (kept?.revision === texture.$revision && !texture.live) return kept.fill;
  if (kept) cache.evict(kept);

  const { x, y, width, height } = quad.frame;
  let image = copyOf(picture, rgb);
  if (trim || padX || padY) {
    const padded = cache.createContext(width + 2 * padX, height + 2 * padY);
    padded.drawImage(image, padX + x, padY + y);
    repeatEdges(padded, padX, padY);
    image = padded.canvas;
  }
  const pattern = new Pattern();
  pattern.fill = context.createPattern(image, 'repeat')!;
  pattern.revision = texture.$revision;
  if (!texture.live && cache.makeRoom(width * height * 4))
    cache.keep(shelf, key, pattern, width * height * 4);
  return pattern.fill;
}

function repeatEdges(context: CanvasRenderingContext2D, padX: number, padY: number): void {
  const { canvas } = context;
  const { width, height } = canvas;
  if (padX) {
    context.drawImage(canvas, 1, 0, 1, height, 0, 0, 1, height);
    context.drawImage(canvas, width - 2, 0, 1, height, width - 1, 0, 1, height);
  }
  if (padY) {
    context.drawImage(canvas, 0, 1, width, 1, 0, 0, width, 1);
    context.drawImage(canvas, 0, height - 2, width, 1, 0, height - 1, width, 1);
  }
}
