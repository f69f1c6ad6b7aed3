// Starting a WASM module that has a memory of its own, beside the core's.
import type { Address } from './exports.js';
import { compile, bytesOf, modules, outOfMemory } from './instance.js';

export interface SideModule {
  readonly memory: WebAssembly.Memory;
  usedBytes(): number;
  /** Not zeroed, and aligned to 64 bytes. Throws OUT_OF_MEMORY. */
  allocate(bytes: number): Address;
  release(block: Address, bytes: number): void;
}

/** Any allocation may detach these, so never hold one across a call that allocates. */
export interface Views {
  u8: Uint8Array<ArrayBuffer>;
  i32: Int32Array;
  f32: Float32Array;
}

export function newViews(buffer = new ArrayBuffer(0)): Views {
  return { u8: new Uint8Array(buffer), i32: new Int32Array(buffer), f32: new Float32Array(buffer) };
}

/** Compiles it, and keeps `views` up to date from then on. */
export function startModule<T extends SideModule>(text: string, views: Views, host: object = {}): T {
  const memoryGrew = (): void => void Object.assign(views, newViews(started.memory.buffer));
  const imports = { host: { ...host, memoryGrew, outOfMemory } };
  const { exports } = compile(() => new WebAssembly.Instance(new WebAssembly.Module(bytesOf(text)), imports));
  const started = exports as unknown as T;
  modules.push(started);
  memoryGrew();
  return started;
}

/** WASM memory cannot shrink, but all of it can be left to the collector. */
export function stopModule(module: SideModule, views: Views): void {
  modules.splice(modules.indexOf(module), 1);
  Object.assign(views, newViews());
}
