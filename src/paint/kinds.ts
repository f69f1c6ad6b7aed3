// The kinds of content that a back end takes nearly as they are.
import type { Backend } from '../draw/backend.js';
import type { Quads, QuadSource } from '../draw/content.js';
import type { Placement } from '../draw/placement.js';
import { QuadList } from '../draw/quad-list.js';
import type { Described, Kind } from './kind.js';
import { paintSeamless } from './seamless.js';

const list = /* @__PURE__ */ new QuadList();

export const QUADS: Kind<Quads> = {
  draw(content, at, { backend, layers }) {
    if (content.seamless && !at.upright) paintSeamless(backend, layers, list, content, at);
    else drawQuads(backend, content, at);
  },
  isCostlyToCut: (content) => !content.seamless,
};

/** The content box, filled with the node's colour. */
export const SOLID: Described = { kind: { draw: (_, at, { backend }) => backend.solid(at) }, boxy: true };

export function drawQuads(backend: Backend, source: QuadSource, at: Placement): void {
  try {
    backend.quads(list.fill(source, at), at);
  } finally {
    list.clear();
  }
}
