// Asking the core about one subtree, in the space of its top node.
import { BOX_RESULT } from '../../assembly/layout.js';
import type { Address } from '../core/exports.js';
import { core, readFloat } from '../core/instance.js';
import type { AffineTransform, Rect } from '../geometry.js';

/** How many subtrees' lists are being read. A CanvasNode in one can start on another. */
let listsInUse = 0;

/** How many of those are for a picture that is made whole, and as often as every frame, as a filter's is. */
let passingLists = 0;

export function isKeeping(): boolean {
  return listsInUse > passingLists;
}

/** Call it with 1 after opening such a list, and with -1 before closing it. */
export function notePassing(change: number): void {
  passingLists += change;
}

export function isInSubtree(): boolean {
  return listsInUse > 0;
}

/** Sets a box around the subtree, which may be immense. False if there is nothing in it. */
export function measureSubtree(node: Address, box: Rect): boolean {
  core.measureSubtree(node);
  box.x = readFloat(BOX_RESULT);
  box.y = readFloat(BOX_RESULT + 8);
  box.width = readFloat(BOX_RESULT + 16) - box.x;
  box.height = readFloat(BOX_RESULT + 24) - box.y;
  return box.width >= 0 && box.height >= 0;
}

/**
 * Publishes the records of the node's picture within a box of pixels, with the box's top left as their origin.
 * They last until the matching `closeSubtree`.
 */
export function openSubtree(node: Address, toPixels: AffineTransform, box: Rect, rgb: number): void {
  const { a, b, c, d, tx, ty } = toPixels;
  // List 0 is for views, which copy it at once.
  const list = listsInUse + 1;
  core.buildSubtree(node, list, a, b, c, d, tx - box.x, ty - box.y, 0, 0, box.width, box.height, rgb);
  listsInUse = list;
}

export function closeSubtree(): void {
  listsInUse--;
}
