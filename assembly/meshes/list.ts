// The list that the kernel is working on. It knows a vertex by the address of its point.
import { CORNER_PART, CORNER_SIZE, PART_SIZE, POINT_SIZE } from './layout';

export let scratch: usize = 0;

let points: usize = 0;
let corners: usize = 0;
let lastVertex: u32 = 0;
let parts: usize = 0;

/** There is at least one vertex. */
export function useList(
  firstPoint: usize,
  firstCorner: usize,
  count: u32,
  firstPart: usize,
  block: usize,
): void {
  points = firstPoint;
  corners = firstCorner;
  lastVertex = count - 1;
  parts = firstPart;
  scratch = block;
}

/** The vertex whose index is at an address. Any index is safe. */
export function vertexAt(index: usize): usize {
  return points + min(load<u32>(index), lastVertex) * POINT_SIZE;
}

export function cornerOf(vertex: usize): usize {
  return corners + (vertex - points) * (CORNER_SIZE / POINT_SIZE);
}

export function partOf(vertex: usize): usize {
  return parts + load<u32>(cornerOf(vertex), CORNER_PART) * PART_SIZE;
}
