// A tiling, as one fill with a pattern.
import type { Tiling } from '../../draw/content.js';
import { isSmoothed } from '../../draw/picture.js';
import { cutBox, mapBox, newBox, RGB, type Placement } from '../../draw/placement.js';
import { snapEnd, snapStart } from '../../draw/snap.js';
import * as cache from '../pixel-cache.js';
import { copyOf } from './copies.js';
import { stateFor, type Target } from './target.js';

class Pattern extends cache.Entry {
  fill!: CanvasPattern;
  /** The size of a tile, in the image's pixels. */
  width = 0;
  height = 0;
  revision = 0.5;
}

const visible = /* @__PURE__ */ newBox();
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

  context.beginPath();
  if (!smoothed && at.upright) {
    const { x, y, width, height } = mapBox(snapped, at, visible);
    const [left, top] = [snapStart(x), snapStart(y)];
    target.use(stateFor(at.color, at.blend));
    context.rect(left, top, snapEnd(x + width) - left, snapEnd(y + height) - top);
    target.place(at);
  } else {
    target.place(at);
    context.rect(visible.x, visible.y, visible.width, visible.height);
  }
  target.smooth(smoothed);
  // The pattern starts from a tile in view, because a canvas loses precision far from its origin.
  const top = visible.y + visible.height;
  const cornerX = tile.width < 0 ? at.width - offset.x : offset.x;
  const cornerY = tile.height < 0 ? at.height - offset.y : offset.y;
  context.translate(visible.x + ((cornerX - visible.x) % tile.width), top + ((cornerY - top) % tile.height));
  context.scale(tile.width / pattern.width, -tile.height / pattern.height);
  context.fillStyle = pattern.fill;
  context.fill();
  context.beginPath();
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
