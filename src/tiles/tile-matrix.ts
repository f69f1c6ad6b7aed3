// How a tile's picture lies in a cell or in a tile object: its size, its tileset's offset, and its flips.
import { GID_FLIP_DIAGONAL, GID_FLIP_X, GID_FLIP_Y, GID_TURN_120 } from '../assets/maps/cells.js';
import type { Tile } from '../assets/maps/tile-table.js';
import type { AffineTransform, Rect, Size } from '../geometry.js';

export const UNIT_SQUARE: Rect = { x: 0, y: 0, width: 1, height: 1 };

/**
 * Sets `out` to take the unit square, measured down from the picture's top left, to where Tiled draws it.
 *
 * @param picture - The size of the frame being shown.
 * @param box - What the tile is stretched to, before its flips.
 */
export function placeTile(
  out: AffineTransform,
  { $set: tileset }: Tile,
  picture: Size,
  flips: number,
  box: Rect,
  isHexagonal: boolean,
): AffineTransform {
  let scaleX = box.width / picture.width;
  let scaleY = box.height / picture.height;
  if (tileset.keepsAspect) scaleX = scaleY = Math.min(scaleX, scaleY);
  const width = picture.width * scaleX;
  const height = picture.height * scaleY;
  const right = flips & GID_FLIP_X ? -1 : 1;
  const down = flips & GID_FLIP_Y ? 1 : -1;
  let centreX = box.x + box.width / 2 + tileset.offset.x * scaleX;
  let centreY = box.y + box.height / 2 - tileset.offset.y * scaleY;

  if (flips & GID_FLIP_DIAGONAL && !isHexagonal) {
    out.a = out.d = 0;
    out.b = down * width;
    out.c = right * height;
    // Lying on its side, it keeps its bottom left corner.
    centreX += (box.height - box.width) / 2;
    centreY -= (box.height - box.width) / 2;
  } else {
    const sixths = isHexagonal ? (flips & GID_FLIP_DIAGONAL ? 1 : 0) + (flips & GID_TURN_120 ? 2 : 0) : 0;
    const cos = sixths === 0 ? 1 : sixths === 3 ? -1 : 1.5 - sixths;
    const sin = sixths % 3 === 0 ? 0 : Math.sqrt(0.75);
    out.a = cos * right * width;
    out.b = -sin * right * width;
    out.c = sin * down * height;
    out.d = cos * down * height;
  }
  out.tx = centreX - (out.a + out.c) / 2;
  out.ty = centreY - (out.b + out.d) / 2;
  return out;
}
