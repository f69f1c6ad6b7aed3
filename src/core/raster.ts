// The compositor's WASM instance, compiled on first use, and the views of its memory.
import type { Address } from './exports.js';
import { RASTER_WASM } from './raster-wasm.generated.js';
import { newViews, startModule, type SideModule } from './side-module.js';

/** See assembly/raster/. */
export interface RasterExports extends SideModule {
  prepareImage(image: Address, width: number, height: number): void;
  useSurface(block: Address, layerSize: number, width: number): void;
  survey(commands: Address, count: number, left: number, top: number, right: number, bottom: number): void;
  compositeBand(commands: Address, count: number, top: number, bottom: number, edges: number): void;
  finishBand(top: number, bottom: number, merged: boolean): void;
}

/** Undefined until `startRaster`. */
export let raster: RasterExports;

export const rasterHeap = /* @__PURE__ */ newViews();

export function startRaster(): void {
  raster ??= startModule<RasterExports>(RASTER_WASM, rasterHeap);
}
