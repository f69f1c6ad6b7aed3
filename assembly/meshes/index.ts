// The kernel for textured triangles: a module of its own, which works in the compositor's memory.
export { useList } from './list';
export { isSparse, measure, narrow } from './measure';
export { drawTriangles } from './triangles';
