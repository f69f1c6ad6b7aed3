/** A DOM class's instances, or `unknown` in a project without the DOM library, so that our types compile there too. */
export type Dom<Name extends string> =
  typeof globalThis extends Record<Name, { prototype: infer Instance }> ? Instance : unknown;

/** A canvas element, an OffscreenCanvas, or a canvas from a Node package. */
export interface StageCanvas {
  width: number;
  height: number;
  getContext(kind: '2d'): unknown;
}
