// The colliders' WASM instance, compiled on first use. It works in the core's memory.
import { COLLISION_WASM } from '../core/collision-wasm.generated.js';
import type { Address } from '../core/exports.js';
import { compile, core, bytesOf } from '../core/instance.js';

/** See assembly/collision/. Booleans cross as 0 and 1. */
interface Kernels {
  exchangeAddress(): Address;
  resultsAddress(): Address;
  createTree(capacity: number): Address;
  releaseTree(tree: Address): void;
  setSpace(tree: Address, space: Address): void;
  openBody(tree: Address, index: number): Address;
  dropBody(tree: Address, index: number): void;
  refitBody(tree: Address, index: number): number;
  refitAll(tree: Address, onlyMoved: number): number;
  locate(node: Address, space: Address, top: Address, index: number): number;
  findInArea(tree: Address, isBox: number): number;
  findPairs(mine: Address, theirs: Address): number;
  findRanked(tree: Address, casts: number, wanted: number): number;
  describeHit(tree: Address, index: number): number;
  distanceTo(tree: Address, index: number): number;
  partPairs(mine: Address, theirs: Address): number;
}

/** Undefined until `startKernels`, which needs the core to have started. */
export let kernels: Kernels;
/** The index in `heap.f64` at which the exchange starts. */
export let exchange: number;

export function startKernels(): void {
  if (kernels) return;
  const imports = { env: { memory: core.memory }, core: { allocate: core.allocate, release: core.release } };
  const { exports } = compile(
    () => new WebAssembly.Instance(new WebAssembly.Module(bytesOf(COLLISION_WASM)), imports),
  );
  kernels = exports as unknown as Kernels;
  exchange = kernels.exchangeAddress() >> 3;
}
