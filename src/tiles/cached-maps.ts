// When tiles change inside a cached node, only the pieces of its picture that show them are drawn again.
import { OP_CACHED } from '../../assembly/layout.js';
import { core } from '../core/instance.js';
import * as records from '../core/records.js';
import { copyBox, cutBox, mapBox, newBox, newMatrix, roundOut } from '../draw/boxes.js';
import { RGB } from '../draw/placement.js';
import { nextStamp, NO_STAMP } from '../draw/stamp.js';
import { invert, type Rect } from '../geometry.js';
import { hasNewPixels } from '../paint/kind.js';
import type { KeptLayer } from '../paint/layers.js';
import { PIECE, PIECES_A_ROW, type Keeper, type Mend, type Mendable } from '../paint/mending.js';
import { nodes, paints } from '../scene/occupants.js';

/** The core's list for records that are read at once. */
const PASSING_LIST = 0;

/** The pixels of the picture that are looked through. Pieces outside them are dropped. */
const checked = /* @__PURE__ */ newBox();
const toPixels = /* @__PURE__ */ newMatrix();

export const mendCachedMap: Mend = (easel, record, area, damage) => {
  const node = nodes[records.idOf(record)]!;
  if (node.$belongings?.effect) return false;
  const picture = easel.cachedGroups.pictureOf(node);
  const { drawn, version } = picture;
  for (const id of picture.watched.values())
    if (paints[id] && hasNewPixels(paints[id], version)) return false;
  const toNode = invert(drawn);
  if (!toNode || !findChecked(picture, area)) return false;

  const { x, y, width, height } = checked;
  const { a, b, c, d, tx, ty, color } = drawn;
  core.buildSubtree(node.$at, PASSING_LIST, a, b, c, d, tx, ty, x, y, x + width, y + height, color & RGB);
  const boxes = findChanges(easel, version);
  if (!boxes) return false;
  keepPiecesBeside(picture, boxes);
  records.readMatrix(record, easel.at);
  for (const box of boxes) damage(mapBox(box, toNode, box));
  return true;
};

/** Sets `checked` to the pieces on show. */
function findChecked({ tiled, box, shift }: Mendable, area: Rect): boolean {
  copyBox(checked, box);
  if (tiled) {
    checked.x = Math.floor((area.x - shift.x) / PIECE) * PIECE;
    checked.y = Math.floor((area.y - shift.y) / PIECE) * PIECE;
    checked.width = Math.ceil((area.x + area.width - shift.x) / PIECE) * PIECE - checked.x;
    checked.height = Math.ceil((area.y + area.height - shift.y) / PIECE) * PIECE - checked.y;
  }
  return cutBox(checked, box);
}

/** The pixels that have changed among the subtree's records. Null if one of them cannot say. */
function findChanges(easel: Keeper, since: number): Rect[] | null {
  const boxes: Rect[] = [];
  const note = (inNode: Rect): void => {
    const box = roundOut(mapBox(newBox(), toPixels, inNode), 2);
    if (cutBox(box, checked)) boxes.push(box);
  };
  for (let at = records.firstRecord(), end = records.endOfRecords(); at < end; at += records.RECORD_WORDS) {
    if (!easel.isOutOfDate(at, since)) continue;
    records.readMatrix(at, toPixels);
    if (records.stateOf(at) & OP_CACHED || !easel.findChanges(at, since, checked, note)) return null;
  }
  return boxes;
}

/** Starts a new version of the picture, which has the checked pieces that no box reaches. */
function keepPiecesBeside(picture: Mendable, boxes: Rect[]): void {
  const last = picture.version;
  picture.version = nextStamp();
  forEachPiece(picture, checked, (piece) => {
    if (piece.version === last) piece.version = picture.version;
  });
  for (const box of boxes) forEachPiece(picture, box, (piece) => (piece.version = NO_STAMP));
}

function forEachPiece({ shelf, tiled }: Mendable, box: Rect, visit: (piece: KeptLayer) => void): void {
  const visitKey = (key: number): void => {
    if (shelf.entries.has(key)) visit(shelf.entries.get(key) as KeptLayer);
  };
  if (!tiled) return visitKey(0);
  for (let row = Math.floor(box.y / PIECE); row * PIECE < box.y + box.height; row++)
    for (let column = Math.floor(box.x / PIECE); column * PIECE < box.x + box.width; column++)
      visitKey(row * PIECES_A_ROW + column);
}
