// The compositor's WASM instance, compiled on first use, and the views of its memory.
import type { Address } from './exports.js';
import { compile, decodeHex, modules, outOfMemory } from './instance.js';
import { RASTER_WASM } from './raster-wasm.generated.js';

/** See assembly/raster/. */
export interface RasterExports {
  readonly memory: WebAssembly.Memory;
  /** Not zeroed, and aligned to 64 bytes. Throws OUT_OF_MEMORY. */
  usedBytes(): number;
  allocate(bytes: number): Address;
  release(block: Address, bytes: number): void;
  prepareImage(image: Address, width: number, height: number): void;
  useSurface(normal: Address, additive: Address, open: Address, width: number, height: number): void;
  survey(commands: Address, count: number, width: number, height: number): number;
  composite(commands: Address, count: number, pixelArt: boolean, softEdges: boolean): void;
  straighten(layer: Address): void;
  measureParticles(emitter: Address): number;
  writeParticles(emitter: Address, commands: Address, image: Address): number;
}

/** Undefined until `startRaster`. */
export let raster: RasterExports;

/** Any allocation may detach these views, so never hold one across `allocate`, `imageOf` or `composite`. */
export const rasterHeap = {
  u8: /* @__PURE__ */ new Uint8Array(0),
  i32: /* @__PURE__ */ new Int32Array(0),
  f32: /* @__PURE__ */ new Float32Array(0),
};

export function startRaster(): void {
  if (raster) return;
  const imports = { host: { memoryGrew, outOfMemory } };
  const { exports } = compile(
    () => new WebAssembly.Instance(new WebAssembly.Module(decodeHex(RASTER_WASM)), imports),
  );
  raster = exports as unknown as RasterExports;
  modules.push(raster);
  memoryGrew();
}

function memoryGrew(): void {
  const { buffer } = raster.memory;
  rasterHeap.u8 = new Uint8Array(buffer);
  rasterHeap.i32 = new Int32Array(buffer);
  rasterHeap.f32 = new Float32Array(buffer);
}
