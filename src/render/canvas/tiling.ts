// A tiling, as one fill with a pattern.
import { cutBox, mapBox, newBox } from '../../draw/boxes.js';
import type { Tiling } from '../../draw/content.js';
import { isSmoothed } from '../../draw/picture.js';
import { Placement, RGB } from '../../draw/placement.js';
import { snapEnd, snapStart } from '../../draw/snap.js';
import { NO_STAMP } from '../../draw/stamp.js';
import * as cache from '../pixel-cache.js';
import { copyOf } from './copies.js';
import { NUDGE, type Target } from './target.js';

class Pattern extends cache.Entry {
  fill!: CanvasPattern;
  /** The size of a tile, in the image's pixels. */
  width = 0;
  height = 0;
  revision = NO_STAMP;
}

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
  const pattern = patternOf(context, content, at.color & RGB);
  const smoothed = isSmoothed(content.picture.texture, at.pixelArt);

  // The pattern starts from a tile in view, because a canvas loses precision far from its origin.
  const top = visible.y + visible.height;
  const cornerX = tile.width < 0 ? at.width - offset.x : offset.x;
  const cornerY = tile.height < 0 ? at.height - offset.y : offset.y;
  const originX = visible.x + ((cornerX - visible.x) % tile.width);
  const originY = top + ((cornerY - top) % tile.height);
  const scaleX = tile.width / pattern.width;
  const scaleY = -tile.height / pattern.height;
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

function patternOf(context: CanvasRenderingContext2D, content: Tiling, rgb: number): Pattern {
  const { picture } = content;
  const { texture, trim } = picture;
  const shelf = cache.shelfOf(picture);
  const kept = cache.find<Pattern>(shelf, rgb);
  if (kept?.revision === texture.$revision && !texture.live) return kept;
  if (kept) cache.evict(kept);

  const pattern = new Pattern();
  pattern.width = Math.round(picture.width / (trim?.width ?? 1)) || 1;
  pattern.height = Math.round(picture.height / (trim?.height ?? 1)) || 1;
  let image = copyOf(picture, rgb);
  if (trim) {
    const padded = cache.createContext(pattern.width, pattern.height);
    padded.drawImage(image, Math.round(trim.x * pattern.width), Math.round(trim.y * pattern.height));
    image = padded.canvas;
  }
  pattern.fill = context.createPattern(image, 'repeat')!;
  if (texture.live) return pattern;
  pattern.revision = texture.$revision;
  const bytes = pattern.width * pattern.height * 4;
  return cache.makeRoom(bytes) ? cache.keep(shelf, rgb, pattern, bytes) : pattern;
}
