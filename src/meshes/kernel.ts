// The WASM instance that draws triangles, compiled on first use. It works in the compositor's memory.
import { SCRATCH_SIZE } from '../../assembly/meshes/layout.js';
import type { Address } from '../core/exports.js';
import { compile, bytesOf } from '../core/instance.js';
import { MESHES_WASM } from '../core/meshes-wasm.generated.js';
import { raster, rasterHeap } from '../core/raster.js';
import { allocate, forgetters, release } from '../render/compositor/memory.js';
import type { TriangleList } from './triangle-list.js';
import type { Words } from './words.js';

/** See assembly/meshes/. */
interface Kernel {
  useList(points: Address, corners: Address, vertexCount: number, parts: Address, scratch: Address): void;
  measure(first: Address, end: Address, left: number, top: number, right: number, bottom: number): Address;
  isSparse(first: Address, end: Address): number;
  narrow(first: Address, end: Address, left: number, top: number, right: number, bottom: number): void;
  drawTriangles(first: Address, end: Address, image: Address, left: number, top: number): void;
}

/** Undefined until `loadList`. */
export let kernel: Kernel;
/** The kernel's scratch, and then the list. */
export let block: Address = 0;

let blockSize = 0;
let compiled: WebAssembly.Module | undefined;

/** Copies in a list that is not empty, and returns where its triangles start. */
export function loadList({ points, corners, parts, indices }: TriangleList): Address {
  const words = points.head.length + corners.head.length + parts.head.length + indices.head.length;
  if (SCRATCH_SIZE + words * 4 > blockSize) grow(SCRATCH_SIZE + words * 4);
  const firstPoint = block + SCRATCH_SIZE;
  const firstCorner = copyIn(points, firstPoint);
  const firstPart = copyIn(corners, firstCorner);
  const firstIndex = copyIn(parts, firstPart);
  copyIn(indices, firstIndex);
  kernel.useList(firstPoint, firstCorner, points.length / 2, firstPart, block);
  return firstIndex;
}

/** Returns where the words end. */
function copyIn({ head, length }: Words, address: Address): Address {
  rasterHeap.i32.set(head, address >> 2);
  return address + length * 4;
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
