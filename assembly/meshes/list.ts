// The list that the kernel is working on.
import { PART_SIZE, VERTEX_PART, VERTEX_SIZE } from './layout';

export let scratch: usize = 0;

let vertices: usize = 0;
let lastVertex: u32 = 0;
let parts: usize = 0;

/** There is at least one vertex. */
export function useList(firstVertex: usize, vertexCount: u32, firstPart: usize, block: usize): void {
  vertices = firstVertex;
  lastVertex = vertexCount - 1;
  parts = firstPart;
  scratch = block;
}

/** The vertex whose index is at an address. Any index is safe. */
export function vertexAt(index: usize): usize {
  return vertices + min(load<u32>(index), lastVertex) * VERTEX_SIZE;
}

export function partOf(vertex: usize): usize {
  return parts + load<u32>(vertex, VERTEX_PART) * PART_SIZE;
}
