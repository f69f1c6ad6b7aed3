import { startRaster } from '../core/raster.js';
import { Node } from '../scene/node.js';
import { setGroup } from '../scene/paint.js';

/**
 * A container that composites the sprites under it in WebAssembly and draws them as one image, which is several times
 * faster for thousands of small sprites. It takes any children, with any textures, and is always a sorting group.
 * What it cannot composite, or would composite more slowly, is drawn the ordinary way, in order: see
 * `stage.stats.batched` and `stage.stats.unbatched`.
 */
export class SpriteBatchNode extends Node {
  /** The first one compiles the compositor, and throws WASM_UNAVAILABLE if that is not allowed. */
  constructor() {
    startRaster();
    super();
    setGroup(this, { batch: true });
  }
}
