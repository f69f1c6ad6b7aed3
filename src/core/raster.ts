// The compositor's WASM instance, compiled on first use, and the views of its memory.
import type { Address } from './exports.js';
import { RASTER_WASM } from './raster-wasm.generated.js';
import { newViews, startModule, stopModule, type SideModule } from './side-module.js';

/** See assembly/raster/. */
interface RasterExports extends SideModule {
  premultiplyImage(image: Address): void;
  finishImage(image: Address, repeatsAcross: boolean, repeatsDown: boolean): void;
  useSurface(block: Address, width: number): void;
  survey(commands: Address, end: Address, left: number, top: number, right: number, bottom: number): void;
  compositeBand(
    commands: Address,
    end: Address,
    top: number,
    bottom: number,
    edges: number,
    modes: number,
  ): number;
  straightenBand(top: number, bottom: number): void;
  keepBand(image: Address, x: number, y: number, top: number, bottom: number): void;
}

/** A stage that another module brings. See `sample` in assembly/raster/host.ts. */
export type Sampler = (
  extras: Address,
  image: Address,
  left: number,
  top: number,
  entry: Address,
  end: Address,
  samples: Address,
) => void;

/** Undefined until `startRaster`. It is replaced after `stopRaster`, and every address is then void. */
export let raster: RasterExports;

export const rasterHeap = /* @__PURE__ */ newViews();

/** By the number that a command's extras give. The first two numbers are the compositor's own. */
export const samplers: (Sampler | null)[] = [null, null];

export function startRaster(): void {
  raster ??= startModule<RasterExports>(RASTER_WASM, rasterHeap, { sample });
}

export function stopRaster(): void {
  stopModule(raster, rasterHeap);
  raster = undefined!;
}

function sample(
  sampler: number,
  extras: Address,
  image: Address,
  left: number,
  top: number,
  entry: Address,
  end: Address,
  samples: Address,
): void {
  samplers[sampler]!(extras, image, left, top, entry, end, samples);
}
