// Which tiles lie in an area, for the explanations. No frame uses this.
import { GID_BITS } from '../assets/maps/cells.js';
import type { Picture } from '../draw/picture.js';
import { intersection, transformRect, type AffineTransform, type Rect } from '../geometry.js';
import type { LayerPainter, TileTest } from './layer-painter.js';
import { UNIT_SQUARE } from './tile-matrix.js';

export interface PlacedTile {
  picture: Picture;
  /** From the unit square, measured down from the picture's top left. */
  matrix: AffineTransform;
  box: Rect;
  line: number;
}

/** From the top down, in the layer's space. Given a line, only its tiles, in a space that starts at its foot. */
export function* tilesIn(
  painter: LayerPainter,
  area: Rect,
  only?: TileTest,
  onlyLine?: number,
): Generator<PlacedTile> {
  const { grid } = painter;
  const foot = onlyLine === undefined ? 0 : grid.footOf(onlyLine);
  for (const { column, row, gid } of painter.cellsNear({ ...area, y: area.y + foot })) {
    const line = grid.lineOf(column, row);
    const tile = painter.tiles.get(gid & GID_BITS)!;
    if (line !== (onlyLine ?? line) || (only && !only(tile))) continue;
    const matrix = { ...painter.matrixOf(column, row, gid) };
    matrix.ty -= foot;
    const box = transformRect(matrix, UNIT_SQUARE);
    const shared = intersection(box, area);
    // Rounding must not make a tile that only touches the area overlap it.
    if (shared && Math.min(shared.width, shared.height) > 1e-6)
      yield { picture: painter.frameOf(tile).$picture, matrix, box, line };
  }
}
