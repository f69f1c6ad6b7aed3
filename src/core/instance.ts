// The one WASM instance, compiled on first use, and the views of its memory.
import { converters, instantiateSync } from 'as-bind/dist/as-bind.esm.js';
import { ZelkovaError } from '../errors.js';
import type { Address, CoreExports } from './exports.js';
import { CORE_WASM } from './core-wasm.generated.js';

/** Undefined until `startCore`, which creating a node calls. */
export let core: CoreExports;

interface Views {
  u8: Uint8Array;
  i32: Int32Array;
  f32: Float32Array;
  f64: Float64Array;
}

// Empty until the core starts: V8 compiles a prototype's field as a constant for as long as it has had one value.
const views = {} as Views;

/**
 * Growth detaches these views, and a write through a detached view vanishes silently. So never hold one across a core
 * call or a callback, and work out an address before indexing: `heap.i32[f()]` reads the view before `f` runs.
 */
export const heap = { __proto__: views } as unknown as Readonly<Views>;

/** Each WASM module that has started. */
export const modules: { usedBytes(): number }[] = [];

export function readInt(address: Address): number {
  return heap.i32[address >> 2]!;
}

export function writeInt(address: Address, value: number): void {
  heap.i32[address >> 2] = value;
}

export function readFloat(address: Address): number {
  return heap.f64[address >> 3]!;
}

export function writeFloat(address: Address, value: number): void {
  heap.f64[address >> 3] = value;
}

export function startCore(): void {
  if (core) return;
  // as-bind's own string converter misreads the type table of current AssemblyScript.
  converters.set('~lib/string/String', {
    jsToAsc: (_, text) => writeString(text),
    ascToJs: (_, address) => readString(address),
  });
  const bound = compile(() => instantiateSync(bytesOf(CORE_WASM), { host: { memoryGrew, outOfMemory } }));
  const exports: Record<string, unknown> = { ...bound.loadedModule.instance.exports };
  for (const name in bound.typeDescriptor.exportedFunctions) exports[name] = bound.exports[name];
  core = exports as unknown as CoreExports;
  modules.push(core);
  memoryGrew();
}

export function compile<T>(instantiate: () => T): T {
  try {
    return instantiate();
  } catch (cause) {
    throw new ZelkovaError(
      'WASM_UNAVAILABLE',
      `The core could not start (${String(cause)}). It needs WebAssembly with SIMD, Chrome must be 115 or later, ` +
        "and a Content-Security-Policy must allow 'wasm-unsafe-eval'.",
      { cause },
    );
  }
}

/** Reads a module as scripts/build-wasm.js embeds it. */
export function bytesOf(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code < 36) bytes[length] = code === 32 ? 91 : 182;
    else bytes[length++]! += code - 36 - 4;
  }
  return bytes.subarray(0, length);
}

let utf16: Uint16Array;

function memoryGrew(): void {
  const { buffer } = core.memory;
  views.u8 = new Uint8Array(buffer);
  views.i32 = new Int32Array(buffer);
  views.f32 = new Float32Array(buffer);
  views.f64 = new Float64Array(buffer);
  utf16 = new Uint16Array(buffer);
}

export function outOfMemory(): never {
  throw new ZelkovaError(
    'OUT_OF_MEMORY',
    'The core is out of memory. Remove or destroy nodes, then try again.',
  );
}

function writeString(text: string): Address {
  const address = core.borrowString(text.length);
  for (let i = 0; i < text.length; i++) utf16[(address >> 1) + i] = text.charCodeAt(i);
  return address;
}

function readString(address: Address): string {
  return String.fromCharCode(...utf16.subarray(address >> 1, (address + readInt(address - 4)) >> 1));
}
