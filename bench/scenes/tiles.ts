// A camera crosses a square map of four layers. On a large map it keeps meeting new ground.

import { VIEW, type Kit, type Step } from '../page/kit.js';
import { addMap, TILE_SIZE } from './parts/tile-map.js';
import { toAndFro } from './parts/to-and-fro.js';

/** In whole pixels, as no two engines agree on how to draw a tile between them. */
const SCROLL_A_FRAME = { x: 4, y: 3 };

export default function tiles(kit: Kit, { side }: { side: number }): Step {
  const layer = addMap(kit, side);
  let frames = 0;
  return () => {
    frames++;
    const left = toAndFro(frames * SCROLL_A_FRAME.x, side * TILE_SIZE - VIEW.width);
    const top = toAndFro(frames * SCROLL_A_FRAME.y, side * TILE_SIZE - VIEW.height);
    kit.scroll(layer, -left, VIEW.height + top, 1);
  };
}
