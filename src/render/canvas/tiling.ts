// A tiling, as one fill with a pattern.
import { cutBox, mapBox, newBox } from '../../draw/boxes.js';
import type { Tiling } from '../../draw/content.js';
import { isSmoothed } from '../../draw/picture.js';
import { Placement, RGB } from '../../draw/placement.js';
import { snapEnd, snapStart } from '../../draw/snap.js';
import { NO_STAMP } from '../../draw/stamp.js';
import * as cache from '../../paint/pixel-cache.js';
import { copyOf } from '../../paint/copies.js';
import { NUDGE, type Target } from './target.js';

class Pattern extends cache.Entry {
  fill!: CanvasPattern;
  /** The size of a tile, in the image's pixels. */
  width = 0;
  height = 0;
  revision = NO_STAMP;
}

/** In a node's units: how far a tile may fall short of the content box, and still count as filling it. */
const SLACK = 1e-3;

const visible = /* @__PURE__ */ newBox();
/** From the pattern's pixels to the device's. */
const inPattern = /* @__PURE__ */ new Placement();
const snapped = /* @__PURE__ */ newBox();

export function drawTiling(target: Target, content: Tiling, at: Placement): void {
  const { context } = target;
  const { tile, offset } = content;
  visible.x = visible.y = 0;
  visible.width = at.width;
  visible.height = at.height;
  if (!cutBox(visible, at.view)) return;
  const smoothed = isSmoothed(content.picture.texture, at.pixelArt);

  const cornerX = tile.width < 0 ? at.width - offset.x : offset.x;
  const cornerY = tile.height < 0 ? at.height - offset.y : offset.y;
  // Where the middle tile fills an axis, as in a strip of hills, its far edge must not bleed into the near one.
  const middleX = cornerX + (Math.floor((at.width / 2 - cornerX) / tile.width) + 0.5) * tile.width;
  const middleY = cornerY + (Math.floor((at.height / 2 - cornerY) / tile.height) + 0.5) * tile.height;
  const padX = +(Math.max(middleX, at.width - middleX) < Math.abs(tile.width) / 2 + SLACK);
  const padY = +(Math.max(middleY, at.height - middleY) < Math.abs(tile.height) / 2 + SLACK);
  const pattern = patternOf(context, content, at.color & RGB, padX, padY);
  const scaleX = tile.width / pattern.width;
  const scaleY = -tile.height / pattern.height;

  // The pattern starts from a tile in view, because a canvas loses precision far from its origin.
  const top = visible.y + visible.height;
  const originX = padX ? middleX - tile.width / 2 - scaleX : visible.x + ((cornerX - visible.x) % tile.width);
  const originY = padY ? middleY + tile.height / 2 - scaleY : top + ((cornerY - top) % tile.height);
  inPattern.copy(at);
  inPattern.a *= scaleX;
  inPattern.b *= scaleX;
  inPattern.c *= scaleY;
  inPattern.d *= scaleY;
  inPattern.tx += at.a * originX + at.c * originY - (inPattern.a === 1 ? 0 : NUDGE);
  inPattern.ty += at.b * originX + at.d * originY - (inPattern.d === 1 ? 0 : NUDGE);
  target.place(inPattern);
  target.smooth(smoothed);
  context.fillStyle = pattern.fill;

  // Unlike a path's, the edges of fillRect come out the same wherever a patch cuts them.
  if (!smoothed && at.upright) {
    const { x, y, width, height } = mapBox(snapped, at, visible);
    const { a, d, tx, ty } = inPattern;
    const left = snapStart(x);
    const upper = snapStart(y);
    context.fillRect(
      (left - tx) / a,
      (upper - ty) / d,
      (snapEnd(x + width) - left) / a,
      (snapEnd(y + height) - upper) / d,
    );
  } else {
    const { x, y, width, height } = visible;
    context.fillRect((x - originX) / scaleX, (y - originY) / scaleY, width / scaleX, height / scaleY);
  }
}

/** A pad of 1 repeats the tile's outermost pixels at both ends of that axis. */
function patternOf(
  context: CanvasRenderingContext2D,
  content: Tiling,
  rgb: number,
  padX: number,
  padY: number,
): Pattern {
  const { picture } = content;
  const { texture, trim } = picture;
  const shelf = cache.shelfOf(picture);
  const key = rgb | (padX << 24) | (padY << 25);
  const kept = cache.find<Pattern>(shelf, key);
  if (kept?.revision === texture.$revision && !texture.live) return kept;
  if (kept) cache.evict(kept);

  const pattern = new Pattern();
  pattern.width = Math.round(picture.width / (trim?.width ?? 1)) || 1;
  pattern.height = Math.round(picture.height / (trim?.height ?? 1)) || 1;
  let image = copyOf(picture, rgb);
  if (trim || padX || padY) {
    const { width, height } = pattern;
    const padded = cache.createContext(width + 2 * padX, height + 2 * padY);
    padded.drawImage(
      image,
      padX + Math.round((trim?.x ?? 0) * width),
      padY + Math.round((trim?.y ?? 0) * height),
    );
    repeatEdges(padded, padX, padY);
    image = padded.canvas;
  }
  pattern.fill = context.createPattern(image, 'repeat')!;
  if (texture.live) return pattern;
  pattern.revision = texture.$revision;
  const bytes = pattern.width * pattern.height * 4;
  return cache.makeRoom(bytes) ? cache.keep(shelf, key, pattern, bytes) : pattern;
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
