// Light adds up to white and no further, so what is in front of an additive sprite keeps a pixel short of white by some
// amount, however much is behind. Where both blend modes meet, that shortfall is kept for each pixel of a band.
import { BOX_LEFT, BOX_RIGHT } from './layout';
import { additiveLayer, normalLayer, rowSize, shortfallLayer } from './surface';

/** Dims the additive layer to the room that is left. */
export function applyShortfalls(top: i32, bottom: i32): void {
  const toAdditive = additiveLayer - normalLayer;
  const toShortfall = shortfallLayer - normalLayer;
  const alphas = i32x4.splat(0xff000000);
  for (let y = top; y < bottom; y++) {
    const row = normalLayer + y * rowSize;
    const end = row + load<i32>(BOX_RIGHT) * 4;
    for (let at = row + load<i32>(BOX_LEFT) * 4; at < end; at += 16) {
      const room = v128.not(i8x16.add_sat_u(v128.load(at), v128.load(at + toShortfall)));
      v128.store(at + toAdditive, i8x16.min_u(v128.load(at + toAdditive), v128.or(room, alphas)));
    }
  }
}
