// The WASM instance that draws triangles, compiled on first use. It works in the compositor's memory.
import { SCRATCH_SIZE } from '../../assembly/meshes/layout.js';
import type { Address } from '../core/exports.js';
import { compile, bytesOf } from '../core/instance.js';
import { MESHES_WASM } from '../core/meshes-wasm.generated.js';
import { raster, rasterHeap } from '../core/raster.js';
import { allocate, forgetters, release } from '../render/compositor/memory.js';
import { VERTEX_WORDS, type TriangleList } from './triangle-list.js';

/** See assembly/meshes/. */
interface Kernel {
  useList(vertices: Address, vertexCount: number, parts: Address, scratch: Address): void;
  measure(first: Address, end: Address, left: number, top: number, right: number, bottom: number): Address;
  drawTriangles(first: Address, end: Address, image: Address, left: number, top: number): void;
}

/** Undefined until `loadList`. */
export let kernel: Kernel;
/** The kernel's scratch, and then the list. */
export let block: Address = 0;

let blockSize = 0;
let compiled: WebAssembly.Module | undefined;

/** Copies in a list that is not empty, and returns where its triangles start. */
export function loadList({ vertices, parts, indices }: TriangleList): Address {
  const bytes = SCRATCH_SIZE + vertices.head.byteLength + parts.head.byteLength + indices.head.byteLength;
  if (bytes > blockSize) grow(bytes);
  const firstVertex = block + SCRATCH_SIZE;
  const firstPart = firstVertex + vertices.length * 4;
  const firstIndex = firstPart + parts.length * 4;
  rasterHeap.i32.set(vertices.head, firstVertex >> 2);
  rasterHeap.i32.set(parts.head, firstPart >> 2);
  rasterHeap.i32.set(indices.head, firstIndex >> 2);
  kernel.useList(firstVertex, vertices.length / VERTEX_WORDS, firstPart, block);
  return firstIndex;
}

function grow(bytes: number): void {
  const larger = allocate(bytes);
  if (!block) start();
  release(block, blockSize);
  block = larger;
  blockSize = bytes;
}

function start(): void {
  const { exports } = compile(() => {
    compiled ??= new WebAssembly.Module(bytesOf(MESHES_WASM));
    return new WebAssembly.Instance(compiled, { env: { memory: raster.memory } });
  });
  kernel = exports as unknown as Kernel;
  forgetters.push(() => {
    block = blockSize = 0;
    kernel = undefined!;
  });
}
