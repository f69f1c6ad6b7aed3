// A tiling, as one command that shows a window on an image that repeats.
import { FILLED, SHARP, WINDOWED } from '../../../assembly/raster/layout.js';
import { cutBox, mapBox, newBox, newMatrix } from '../../draw/boxes.js';
import type { Tiling } from '../../draw/content.js';
import { isSmoothed } from '../../draw/picture.js';
import type { Placement } from '../../draw/placement.js';
import { snapEnd, snapStart } from '../../draw/snap.js';
import { shelfOf } from '../../paint/pixel-cache.js';
import type { Commands } from './commands.js';
import { imageOf, obstacleTo } from './images.js';

/** In a node's units: how far a tile may fall short of the content box, and still count as filling it. */
const SLACK = 1e-3;
/** In texels. Where a pixel's centre lies between two, a canvas takes the one further right or down. */
const TIE = 1 / 128;

const visible = /* @__PURE__ */ newBox();
const box = /* @__PURE__ */ newBox();
const matrix = /* @__PURE__ */ newMatrix();

/** False if its image cannot be had. */
export function addTiling(list: Commands, { picture, tile, offset }: Tiling, at: Placement): boolean {
  const { trim } = picture;
  visible.x = visible.y = 0;
  visible.width = at.width;
  visible.height = at.height;
  if (!cutBox(visible, at.view)) return true;
  const smoothed = isSmoothed(picture.texture, at.pixelArt);
  if (!smoothed && at.upright) snapVisible(at);

  const cornerX = tile.width < 0 ? at.width - offset.x : offset.x;
  const cornerY = tile.height < 0 ? at.height - offset.y : offset.y;
  // Where the middle tile fills an axis, as in a strip of hills, its far edge must not bleed into the near one.
  const middleX = cornerX + (Math.floor((at.width / 2 - cornerX) / tile.width) + 0.5) * tile.width;
  const middleY = cornerY + (Math.floor((at.height / 2 - cornerY) / tile.height) + 0.5) * tile.height;
  const repeatsAcross = Math.max(middleX, at.width - middleX) >= Math.abs(tile.width) / 2 + SLACK;
  const repeatsDown = Math.max(middleY, at.height - middleY) >= Math.abs(tile.height) / 2 + SLACK;
  const repeats = +repeatsAcross + 2 * +repeatsDown;
  const across = (box.width = Math.round(picture.width / (trim ? trim.width : 1)) || 1);
  const down = (box.height = Math.round(picture.height / (trim ? trim.height : 1)) || 1);
  box.x = trim ? Math.round(trim.x * across) : 0;
  box.y = trim ? Math.round(trim.y * down) : 0;
  // The canvas's patterns are on the same shelf, under keys that are not negative.
  const image = obstacleTo(picture) ? 0 : imageOf(picture, shelfOf(picture), ~repeats, box, repeats);
  if (!image) return false;

  const top = visible.y + visible.height;
  box.width = visible.width / tile.width;
  box.height = visible.height / tile.height;
  box.x = (visible.x - middleX) / tile.width + 0.5;
  box.y = (middleY - top) / tile.height + 0.5;
  if (repeatsAcross) box.x %= 1;
  if (repeatsDown) box.y %= 1;
  if (!smoothed && at.a * tile.width > 0) box.x += TIE / across;
  if (!smoothed && at.d * tile.height < 0) box.y += TIE / down;
  matrix.a = at.a * visible.width;
  matrix.b = at.b * visible.width;
  matrix.c = -at.c * visible.height;
  matrix.d = -at.d * visible.height;
  matrix.tx = at.tx + at.a * visible.x + at.c * top;
  matrix.ty = at.ty + at.b * visible.x + at.d * top;
  list.add(
    matrix,
    image | FILLED | (smoothed ? 0 : SHARP) | at.blend | list.addExtras(0, WINDOWED, box),
    at.color,
  );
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
