// The WASM instance that works out particles, compiled on first use.
import type { Address } from '../core/exports.js';
import { PARTICLES_WASM } from '../core/particles-wasm.generated.js';
import { newViews, startModule, stopModule, type SideModule } from '../core/side-module.js';

interface Kernels extends SideModule {
  measureParticles(emitter: Address): number;
  writeParticles(emitter: Address, commands: Address, image: Address): number;
}

/** Undefined until `startKernels`. */
export let kernels: Kernels;

export const kernelHeap = /* @__PURE__ */ newViews();

export function startKernels(): void {
  kernels ??= startModule<Kernels>(PARTICLES_WASM, kernelHeap);
}

/** Starts afresh, with a small memory. */
export function restartKernels(): void {
  stopModule(kernels, kernelHeap);
  kernels = startModule<Kernels>(PARTICLES_WASM, kernelHeap);
}
