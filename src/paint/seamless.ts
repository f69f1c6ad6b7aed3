// Quads that meet edge to edge, in a node that is turned. Slanted edges are antialiased and would show as seams, so
// the quads are put together upright first, and that picture is turned.
import type { Backend } from '../draw/backend.js';
import { NORMAL } from '../draw/blend.js';
import { copyBox, cutBox, newBox } from '../draw/boxes.js';
import type { Quads } from '../draw/content.js';
import { Placement, RGB } from '../draw/placement.js';
import type { QuadList } from '../draw/quad-list.js';
import { nextStamp } from '../draw/stamp.js';
import { hasChanged } from './kind.js';
import type { KeptLayer, Layers } from './layers.js';
import { shelfOf } from './pixel-cache.js';

// In pixels. Up to the first, all of the picture is made and kept. Past it, the part in view is made in each frame.
const LONGEST_KEPT_SIDE = 1024;
/** The limit of a picture's side, which only a steep skew or a very large screen can reach. */
const LONGEST_SIDE = 4096;

const box = /* @__PURE__ */ newBox();
const turned = /* @__PURE__ */ new Placement();
/** The content's stamp and colour that each kept layer shows. */
const shown = /* @__PURE__ */ new WeakMap<KeptLayer, { stamp: number; rgb: number; pixelArt: boolean }>();

/** It changes `at`. */
export function paintSeamless(
  backend: Backend,
  layers: Layers,
  list: QuadList,
  content: Quads,
  at: Placement,
): void {
  const pixelsAcross = Math.sqrt(at.a * at.a + at.b * at.b);
  const pixelsUp = Math.sqrt(at.c * at.c + at.d * at.d);
  copyBox(box, at.ink);
  const isKept = Math.max(box.width * pixelsAcross, box.height * pixelsUp) <= LONGEST_KEPT_SIDE;
  if (!cutBox(box, isKept ? at.ink : at.view)) return;
  const width = wholePixels(box.width * pixelsAcross);
  const height = wholePixels(box.height * pixelsUp);
  const scaleX = width / box.width;
  const scaleY = height / box.height;
  const top = box.y + box.height;

  turned.copy(at);
  turned.tx += at.a * box.x + at.c * top;
  turned.ty += at.b * box.x + at.d * top;
  turned.a /= scaleX;
  turned.b /= scaleX;
  turned.c /= -scaleY;
  turned.d /= -scaleY;
  turned.width = width;
  turned.height = height;

  const kept = isKept ? layers.keep(shelfOf(content), 0, width, height) : layers.borrow(width, height);
  if (!isKept || !shows(kept, content, at)) {
    at.a = scaleX;
    at.b = at.c = 0;
    at.d = -scaleY;
    at.tx = -box.x * scaleX;
    at.ty = top * scaleY;
    at.color |= ~RGB;
    at.blend = NORMAL;
    box.x = box.y = 0;
    box.width = width;
    box.height = height;
    at.area = box;
    layers.push(kept.layer, box);
    try {
      backend.quads(list.fill(content, at), at);
    } finally {
      list.clear();
      layers.pop(0);
    }
    kept.version = nextStamp();
    if (kept.shelf === shelfOf(content))
      shown.set(kept, { stamp: at.stamp, rgb: at.color & RGB, pixelArt: at.pixelArt });
  }
  backend.drawLayer(kept.layer, turned);
}

function shows(kept: KeptLayer, content: Quads, { stamp, color, pixelArt }: Placement): boolean {
  const last = shown.get(kept);
  if (last?.stamp !== stamp || last.rgb !== (color & RGB) || last.pixelArt !== pixelArt) return false;
  return !hasChanged(content, kept.version);
}

function wholePixels(length: number): number {
  return Math.min(Math.max(Math.round(length), 1), LONGEST_SIDE);
}
