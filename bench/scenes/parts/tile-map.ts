// A square map of four layers.

import { createRandom } from '../../../demo/scenes/random.js';
import { fillDisc, paint } from '../../page/art.js';
import type { Kit } from '../../page/kit.js';

export const TILE_SIZE = 16;
/** The sheet has a row of this many tiles for each layer. */
const KINDS = 16;
/** The share of each layer's cells that have a tile: ground, paths, plants and roofs. */
const COVER = [1, 0.4, 0.2, 0.1];

/** Ground is opaque, and the rest is not. Each tile has an off-centre mark, so that a flip would show. */
function paintSheet(): ImageBitmap {
  return paint(KINDS * TILE_SIZE, COVER.length * TILE_SIZE, (pen) => {
    pen.scale(TILE_SIZE, TILE_SIZE);
    for (const row of COVER.keys()) {
      for (let kind = 0; kind < KINDS; kind++) {
        const color = `hsl(${100 + row * 80 + kind * 4} 50% ${25 + kind * 2}%)`;
        pen.fillStyle = color;
        if (row === 0) pen.fillRect(kind, row, 1, 1);
        else fillDisc(pen, kind + 0.5, row + 0.5, 0.55 - row * 0.08, color);
        fillDisc(pen, kind + 0.36, row + 0.32, 0.1, '#fff6d6');
      }
    }
  });
}

function makeLayers(side: number): Uint8Array[][] {
  const random = createRandom(1);
  return COVER.map((cover, layer) => {
    const pick = (): number => (random() < cover ? 1 + layer * KINDS + Math.floor(random() * KINDS) : 0);
    return Array.from({ length: side }, () => new Uint8Array(side).map(pick));
  });
}

/** Shows it, and returns its layer. */
export function addMap(kit: Kit, side: number): unknown {
  const layer = kit.layer();
  kit.tileMap!(layer, kit.texture(paintSheet()), { tileSize: TILE_SIZE, layers: makeLayers(side) });
  kit.show(layer);
  return layer;
}
