// The kernel for textured triangles: a module of its own, which works in the compositor's memory.
export { useList } from './list';
export { measure } from './measure';
export { drawTriangles } from './triangles';
