// Draws tiles upright, on whole pixels of a layer, and then turns or scales that layer as one picture. Drawn one by one,
// their edges would be blended separately, and what is behind would show between them.
import { ERASE, NORMAL } from '../draw/blend.js';
import { copyBox, cutBox, newBox, roundOut } from '../draw/boxes.js';
import type { QuadSource } from '../draw/content.js';
import { Placement, WHITE } from '../draw/placement.js';
import { FRACTION } from '../fraction.js';
import type { Easel } from '../paint/kind.js';
import { drawQuads } from '../paint/kinds.js';

/** In pixels. A picture that would be larger is made in pieces. */
const LONGEST_SIDE = 2048;
/** Along each side. Only a steep skew, or a view from very far, would need more. */
const MOST_PIECES = 4;

/** How the tiles are put together. */
export class Assembly {
  /** The layer's pixels to a unit of the node. */
  scaleX = FRACTION;
  scaleY = FRACTION;
  /** Whether the tiles go into the layer unsmoothed, and whether the layer is drawn so. */
  hasHardTiles = false;
  isHard = false;
}

const inside = /* @__PURE__ */ new Placement();
const outside = /* @__PURE__ */ new Placement();
const piece = /* @__PURE__ */ new Placement();
const pixels = /* @__PURE__ */ newBox();
const pieceBox = /* @__PURE__ */ newBox();

/** False, with nothing drawn, if the picture would be too large. */
export function drawAssembled(source: QuadSource, at: Placement, easel: Easel, how: Assembly): boolean {
  if (!measure(at, how)) return true;
  const cuts = Math.ceil(Math.max(pixels.width, pixels.height) / LONGEST_SIDE);
  if (cuts === 1) drawWhole(source, at, easel, how);
  else if (cuts <= MOST_PIECES) drawPieces(source, at, easel, how, cuts);
  return cuts <= MOST_PIECES;
}

function drawPieces(source: QuadSource, at: Placement, easel: Easel, how: Assembly, cuts: number): void {
  const { area } = at;
  const width = Math.ceil(area.width / cuts);
  const height = Math.ceil(area.height / cuts);
  for (let y = 0; y < area.height; y += height) {
    for (let x = 0; x < area.width; x += width) {
      pieceBox.x = area.x + x;
      pieceBox.y = area.y + y;
      pieceBox.width = width;
      pieceBox.height = height;
      // Isolating cuts the piece off at whole pixels.
      piece.copy(at).color = WHITE;
      if (!easel.layers.isolate(pieceBox, piece, 0)) continue;
      try {
        piece.color = at.color;
        if (measure(piece, how)) drawWhole(source, piece, easel, how, at.blend);
      } finally {
        easel.layers.finishIsolating();
      }
    }
  }
}

/** Sets `pixels` to what is in view, on a grid that starts at the node's origin and so holds still as it scrolls. */
function measure(at: Placement, how: Assembly): boolean {
  copyBox(pixels, at.view);
  if (!cutBox(pixels, at.ink)) return false;
  pixels.x *= how.scaleX;
  pixels.y = -(pixels.y + pixels.height) * how.scaleY;
  pixels.width *= how.scaleX;
  pixels.height *= how.scaleY;
  roundOut(pixels, 2);
  return true;
}

/** Each tile is faded and blended on its own, as it is when it is drawn directly. */
function drawWhole(
  source: QuadSource,
  at: Placement,
  { backend, frame, layers }: Easel,
  how: Assembly,
  blend = at.blend,
): void {
  outside.copy(at);
  outside.a /= how.scaleX;
  outside.b /= how.scaleX;
  outside.c /= -how.scaleY;
  outside.d /= -how.scaleY;
  outside.tx += outside.a * pixels.x + outside.c * pixels.y;
  outside.ty += outside.b * pixels.x + outside.d * pixels.y;
  outside.width = pixels.width;
  outside.height = pixels.height;
  outside.color = WHITE;
  outside.pixelArt = how.isHard;

  inside.copy(at);
  inside.a = how.scaleX;
  inside.b = inside.c = 0;
  inside.d = -how.scaleY;
  inside.tx = -pixels.x;
  inside.ty = -pixels.y;
  inside.blend = blend === ERASE ? NORMAL : blend;

  const { layer } = layers.borrow(pixels.width, pixels.height);
  pixels.x = pixels.y = 0;
  layers.push(layer, pixels);
  inside.area = layers.area;
  const { pixelArt } = frame;
  frame.pixelArt = inside.pixelArt = pixelArt || how.hasHardTiles;
  try {
    drawQuads(backend, source, inside);
  } finally {
    layers.pop(0);
    frame.pixelArt = pixelArt;
  }
  backend.drawLayer(layer, outside);
}
