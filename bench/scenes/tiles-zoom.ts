// The camera scrolls over the large map, zooms out until all of it is in view, and then scrolls at each of some zooms.

import { VIEW, type Kit, type Step } from '../page/kit.js';
import { addMap, TILE_SIZE } from './parts/tile-map.js';

interface Options {
  side: number;
  /** The frames of each phase. */
  frames: { stop: number; out: number };
  zooms: number[];
}

/** In pixels. */
const SCROLL_A_FRAME = 4;

export default function tilesZoom(kit: Kit, options: Options): Step {
  const script = fly(kit, addMap(kit, options.side), options);
  return () => script.next().value;
}

function* fly(kit: Kit, layer: unknown, { side, frames, zooms }: Options): Generator<string, void> {
  const middle = (side * TILE_SIZE) / 2;
  const look = (zoom: number, shift: number): void =>
    kit.scroll(layer, VIEW.width / 2 - middle * zoom - shift, VIEW.height / 2 + middle * zoom, zoom);

  function* stop(zoom: number, phase: string): Generator<string, void> {
    for (let i = 0; i < frames.stop; i++) {
      look(zoom, (i + 1 - frames.stop) * SCROLL_A_FRAME);
      yield phase;
    }
  }

  yield* stop(1, 'start');
  yield* stop(1, 'zoom 1');
  for (let i = 1; i <= frames.out; i++) {
    look((VIEW.height / (middle * 2)) ** (i / frames.out), 0);
    yield 'zooming out';
  }
  for (const zoom of zooms) yield* stop(zoom, `zoom ${zoom}`);
}
