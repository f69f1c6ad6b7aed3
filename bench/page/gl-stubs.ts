// Replaces the WebGL calls that fill pixels, which an emulated GPU is slow at. Uploads stay real.

const QUADS = 0;
const counts = new Float64Array(1);

/** A quad is six vertices as triangles, or four as a strip. */
function countQuads(vertices: number, instances: number): void {
  counts[QUADS]! += instances * Math.round(vertices / 6);
}

const STUBS = {
  clear(): void {},
  drawArrays: (_mode: number, _first: number, count: number) => countQuads(count, 1),
  drawElements: (_mode: number, count: number) => countQuads(count, 1),
  drawArraysInstanced: (_mode: number, _first: number, count: number, instances: number) =>
    countQuads(count, instances),
  drawElementsInstanced: (_mode: number, count: number, _type: number, _offset: number, instances: number) =>
    countQuads(count, instances),
};

/** Stubs this context for good. */
export function stubGl(gl: WebGLRenderingContext | WebGL2RenderingContext): void {
  // On the context itself, since Phaser puts WebGL 1's instancing extension there under these names.
  Object.assign(gl, STUBS);
}

/** How many quads the stubs have been asked to draw so far. */
export function quadsDrawn(): number {
  return counts[QUADS]!;
}
