import { startRaster } from '../core/raster.js';
import { Node } from '../scene/node.js';
import { setGroup } from '../scene/content.js';

/**
 * A container that asks for the compositor, whatever the stage's `compositor` is: the sprites under it are composited
 * in WebAssembly and drawn as one image. It takes any children, with any textures, and is always a sorting group.
 * What it cannot composite, or would composite more slowly, is drawn the ordinary way, in order: see
 * `stage.stats.unbatchedItems`.
 */
export class SpriteBatchNode extends Node {
  /** The first one compiles the compositor, and throws WASM_UNAVAILABLE if that is not allowed. */
  constructor() {
    startRaster();
    super();
    setGroup(this, { batch: true });
  }
}
